"""Any Diabolo position, action and readings, on every valid board or on a real one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, get_args

from regelwerk.diabolo.pieces import (
    CENTRE,
    COLOURS,
    HIGHEST_THROW,
    NOWHERE,
    PASS,
    RED,
    SEATINGS,
    START,
    Action,
    Field,
    Phase,
    Position,
    Readings,
    Setting,
)
from regelwerk.diabolo.terms import is_over
from regelwerk.diabolo.validity import CONDITIONS
from regelwerk.subset import Condition
from regelwerk_proofs.diabolo.boards import MOST_FIELDS, MOST_FIGURES, MOST_STONES, AnyBoard, between
from regelwerk_proofs.prover.world import Call, World, slots
from regelwerk_proofs.symbolic.arithmetic import add, at_most, total
from regelwerk_proofs.symbolic.sequences import item_at
from regelwerk_proofs.symbolic.terms import Bool, Int, all_of, and_, iff, integer, pick_int
from regelwerk_proofs.symbolic.values import Seq, Value, as_seq, equal, length, one_of, truth

# The notation's limits.
LAST_NUMBER, LAST_THROW = 9999, 99
ALL_STONES = MOST_STONES * len(COLOURS)


def within(figures: int, stones: int) -> Condition:
    def representable(setting: Setting, position: Position) -> bool:
        """There are no more figures and stones than a game can have, and no number is out of range."""
        lists = (*position.figures, position.stones, position.crossed)
        return (
            all(len(fields) <= figures for fields in position.figures)
            and len(position.stones) <= stones
            and len(position.crossed) <= stones
            and all(
                0 <= f.ring <= CENTRE.ring and 0 <= f.number <= MOST_FIELDS for some in lists for f in some
            )
            and all(0 <= held <= MOST_STONES for held in position.hands)
            and 0 <= position.turn <= 3
            and 0 <= position.throw <= HIGHEST_THROW
        )

    return Condition("representable", representable)


def any_field(name: str, last_number: int = MOST_FIELDS) -> Value:
    return Field._make((integer(f"{name}.ring", 0, CENTRE.ring), integer(f"{name}.number", 0, last_number)))


def any_name(name: str) -> Value:
    """A field as an action may name it, on the board or not."""
    return any_field(name, LAST_NUMBER)


def is_named(field: Value) -> Bool:
    return iff(between(START.ring + 1, field.ring, CENTRE.ring - 1), truth(field.number))


class DiaboloWorld(World):
    encoding = "integers"
    readings_type = Readings
    pieces = "pieces, counting figures and stones"
    is_over = is_over
    conditions = CONDITIONS
    real_boards = ("mini", "labyrinth", "moat")
    supports: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "representable": ("stone-count", "hands-fit-phase"),
        "off-barriers": ("stones-apart", "stones-on-rings"),
        "off-bare-green": ("crossed-are-free-bridges",),
        "hands-fit-phase": ("seating",),
        "crossed-are-free-bridges": ("stones-apart", "crossed-fits-phase"),
    }

    def __init__(self, readings: Mapping[str, str], board: Any = None, players: int | None = None) -> None:
        super().__init__(readings, board, players)
        self.setting = Setting._make((self.readings, board or AnyBoard()))
        figures, stones = (board.figures, 4 * board.stones) if board else (MOST_FIGURES, ALL_STONES)
        self.representable = within(figures, stones)
        self.position = Position._make(
            (
                tuple(slots(f"figures.{colour}", figures, any_field) for colour in COLOURS),
                slots("stones", stones, any_field),
                tuple(integer(f"hands.{colour}", 0, MOST_STONES) for colour in COLOURS),
                slots("crossed", stones, any_field),
                integer("turn", 0, 3),
                one_of("phase", get_args(Phase)),
                integer("throw", 0, HIGHEST_THROW),
            )
        )
        source, target = any_name("source"), any_name("target")
        # The rules refuse a seventh step unseen, so seven stand for any greater number.
        move, well_formed = self.any_move("path", HIGHEST_THROW + 1)
        # With a name of its own, the last field is compared with each piece once, not once for each length.
        last = any_name("last")
        well_formed, move = and_(well_formed, equal(last, move.target)), move._replace(target=last)
        self.actions = {
            "roll": Action._make(("roll", (), NOWHERE, NOWHERE, integer("roll", 0, LAST_THROW))),
            "move": move,
            "put": Action("put", target=target),
            "shift": Action("shift", source=source, target=target),
            "pass": PASS,
        }
        seats = SEATINGS[players] if players else ()
        seated = [iff(truth(self.position.figures[colour]), colour in seats) for colour in COLOURS if seats]
        self.given = all_of((well_formed, is_named(source), is_named(target), *seated))

    @property
    def size(self) -> Int:
        """Figures, and stones on the board or in a hand."""
        return total(
            (*map(length, self.position.figures), length(self.position.stones), *self.position.hands)
        )

    def any_move(self, name: str, steps: int = HIGHEST_THROW) -> tuple[Value, Bool]:
        path = slots(name, steps + 1, any_name, "prefix", least=2)
        move = Action._make(("move", path, item_at(path, 0)[1], item_at(path, -1)[1], 0))
        return move, all_of(is_named(field) for _, field in path.slots)

    def is_move(self, move: Value) -> Bool:
        (has_first, first), (_, last) = item_at(move.path, 0), item_at(move.path, -1)
        return and_(
            has_first, equal((move.kind, move.source, move.target, move.throw), ("move", first, last, 0))
        )

    def likely_moves(self, position: Value) -> Iterable[Value]:
        """Each of the mover's figures straight round its ring, either way."""
        for _, (ring, number) in as_seq(item_at(position.figures, position.turn)[1]).slots:
            size = item_at(self.setting.board.sizes, ring)[1]
            for way, last, first in ((1, size, 1), (-1, 1, size)):
                numbers = [number]
                for _ in range(HIGHEST_THROW):
                    numbers.append(pick_int(equal(numbers[-1], last), first, add(numbers[-1], way)))
                fields = [
                    (n < 2 or at_most(n, position.throw), Field(ring, at)) for n, at in enumerate(numbers)
                ]
                path = Seq(fields, "prefix")
                yield Action._make(("move", path, fields[0][1], item_at(path, -1)[1], 0))

    def start(self, rules: Any) -> Call:
        seatings = [seats for count, seats in SEATINGS.items() if self.players in (None, count)]
        seating, first = one_of("start", [(seats, colour) for seats in seatings for colour in seats])
        return rules.components, (self.setting, seating, first)

    def scope(self) -> str:
        players = f"{self.players} players" if self.players else "2 to 4 players"
        return f"{players}, " + (f"the board {self.board.name}" if self.board else "every valid board")

    def plain(self) -> Sequence[Bool]:
        return (equal(self.position.turn, RED), equal(self.position.hands, (0, 0, 0, 0)))
