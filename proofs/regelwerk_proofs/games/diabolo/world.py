"""Any Diabolo position, action and readings, on every valid board or on a real one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import ClassVar, get_args

from regelwerk import BadInput
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOUR_NAMES,
    COLOURS,
    HIGHEST_THROW,
    MOST_DEALT,
    MOST_FACES,
    MOST_STONES,
    PASS,
    RED,
    START,
    Field,
    Move,
    Phase,
    Put,
    Roll,
    Shift,
)
from regelwerk.language.domains import Bound, domain_of
from regelwerk.language.subset import Bag, Between
from regelwerk_proofs.games.diabolo.boards import AnyBoard, between
from regelwerk_proofs.prover.solver import solve
from regelwerk_proofs.prover.world import World
from regelwerk_proofs.symbolic.arithmetic import add, at_most, total
from regelwerk_proofs.symbolic.evaluator import Evaluator
from regelwerk_proofs.symbolic.sequences import item_at
from regelwerk_proofs.symbolic.terms import Bool, Int, all_of, and_, iff, integer, pick_int
from regelwerk_proofs.symbolic.unknowns import slots, unknown
from regelwerk_proofs.symbolic.values import Longer, Seq, Value, as_seq, equal, length, truth

# The notation's limits.
LAST_NUMBER, LAST_THROW = 9999, 99
any_field = partial(unknown, domain_of(Field))
# A field as an action may name it, on the board or not.
any_name = partial(unknown, domain_of(Field, number=Between(0, LAST_NUMBER)))


def is_named(field: Value) -> Bool:
    return iff(between(START.ring + 1, field.ring, CENTRE.ring - 1), truth(field.number))


class DiaboloWorld(World):
    encoding = "integers"
    pieces = "pieces, counting figures and stones"
    searches_anywhere = True
    real_boards = ("mini", "labyrinth", "moat")
    supports: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "representable": ("stone-count", "hands-fit-phase"),
        "off-barriers": ("stones-apart", "stones-on-rings"),
        "off-bare-green": ("crossed-are-free-bridges",),
        "hands-fit-phase": ("seating",),
        "crossed-are-free-bridges": ("stones-apart", "crossed-fits-phase"),
    }

    @property
    def longest_move(self) -> int:
        return MOST_FACES if "diabolo.faces" in self.redefined else HIGHEST_THROW

    def any_setting(self) -> Value:
        if self.board:
            return self.game.setting_for(self.readings, self.board)
        board = AnyBoard()
        if "diabolo.deal" in self.redefined:
            dealt = Evaluator().call(self.game.rules.code.deal, AnyBoard())
            if dealt.fault is not False and solve([dealt.fault], "integers").status != "unsat":
                raise BadInput(
                    "deal may give too few or too many pieces on some valid board; choose a --board"
                )
            board.figures, board.stones = dealt.value
        return self.game.setting._replace(readings=self.readings, board=board)

    def bounds(self) -> Mapping[str, Bound]:
        figures, stones = (
            min(getattr(it, "high", it), MOST_DEALT)
            for it in (self.setting.board.figures, self.setting.board.stones)
        )
        lying, held = Bag(len(COLOURS) * stones or 1), Between(0, max(stones, MOST_STONES))
        return {
            "figures": Bag(figures),
            "stones": lying,
            "crossed": lying,
            "hands": held,
            "throw": Between(0, self.longest_move),
        }

    def any_action(self) -> tuple[Mapping[str, Value], Bool]:
        source, target = any_name("source"), any_name("target")
        move, well_formed = self.any_move("path", Move, more=1)
        # With a name of its own, the last field is compared with each piece once, not once for each length.
        last = any_name("last")
        well_formed, move.path.last = and_(well_formed, equal(last, item_at(move.path, -1)[1])), last
        roll = Roll._make([integer("roll", 0, LAST_THROW)])
        actions = {
            "roll": roll,
            "move": move,
            "put": Put(target),
            "shift": Shift(source, target),
            "pass": PASS,
        }
        return actions, all_of((well_formed, is_named(source), is_named(target)))

    @property
    def facts(self) -> Bool:
        return True if self.board else self.setting.board.has_room()

    @property
    def too_long(self) -> Value:
        move = self.actions["move"]
        return move._replace(path=Longer.than(tuple(field for _, field in move.path.slots), move.path.last))

    def longest(self) -> str:
        return f" of up to {self.longest_move + 1} steps"

    @cached_property
    def size(self) -> Int:
        """Figures, and stones on the board or in a hand."""
        return total(
            (*map(length, self.position.figures), length(self.position.stones), *self.position.hands)
        )

    def any_move(self, name: str, kind: object, more: int = 0) -> tuple[Value, Bool]:
        path = slots(name, self.longest_move + more + 1, any_name, "prefix", least=2)
        return Move._make([path]), all_of(is_named(field) for _, field in path.slots)

    def likely_moves(self, position: Value) -> Iterable[Value]:
        """Each of the mover's figures straight round its ring, either way; and each single step inward."""
        yield from (Move(link) for link in sorted(self.board.links))
        yield from (Move((START, field)) for _, field in sorted(self.board.entries))
        for _, (ring, number) in as_seq(item_at(position.figures, position.turn)[1]).slots:
            size = item_at(self.setting.board.sizes, ring)[1]
            for way, last, first in ((1, size, 1), (-1, 1, size)):
                numbers = [number]
                for _ in range(self.longest_move):
                    numbers.append(pick_int(equal(numbers[-1], last), first, add(numbers[-1], way)))
                fields = [
                    (n < 2 or at_most(n, position.throw), Field(ring, at)) for n, at in enumerate(numbers)
                ]
                yield Move._make([Seq(fields, "prefix")])

    def scope(self) -> str:
        return super().scope() + ("" if self.board else ", every valid board")

    def measures(self) -> list[str]:
        of_a_colour = (
            "len(figures(position, {}))",
            "figures(position, {}).count(START)",
            "hand(position, {})",
        )
        return [
            *(text.format(name.upper()) for text in of_a_colour for name in COLOUR_NAMES),
            *(f"position.turn == {name.upper()}" for name in COLOUR_NAMES),
            *(f'position.phase == "{phase}"' for phase in get_args(Phase)),
            *("len(position.stones)", "len(position.crossed)", "position.throw", "player_count(position)"),
            *("setting.board.figures", "setting.board.stones * player_count(position)"),
            "len(position.stones) + sum(hand(position, colour) for colour in COLOURS)",
            *self.measures_of_state(),
        ]

    def plain(self) -> Sequence[Bool]:
        return (equal(self.position.turn, RED), equal(self.position.hands, (0, 0, 0, 0)))
