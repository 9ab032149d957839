"""Any Dyade position with up to eight dyades a side, any action, and any readings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from regelwerk.dyade.pieces import (
    DYADES_A_SIDE,
    FILES,
    PASS,
    RANKS,
    SIDES,
    SILVER,
    Dyade,
    Move,
    Position,
    Readings,
    Setting,
    Square,
    Step,
)
from regelwerk.dyade.terms import is_over
from regelwerk.dyade.validity import CONDITIONS
from regelwerk.subset import Condition
from regelwerk_proofs.prover.world import Call, World, slots
from regelwerk_proofs.symbolic.arithmetic import add
from regelwerk_proofs.symbolic.terms import (
    Bool,
    Int,
    all_of,
    and_,
    any_of,
    boolean,
    implies,
    integer,
    not_,
    or_,
)
from regelwerk_proofs.symbolic.values import Value, as_seq, equal, length, less, one_of

# The furthest square that the notation can name is z99.
LAST_FILE, LAST_RANK = 26, 99


def representable(setting: Setting, position: Position) -> bool:
    """A side has at most eight dyades, all on the board, each with its lower foot first."""
    return all(
        len(side) <= DYADES_A_SIDE
        and all(dyade.low <= dyade.high for dyade in side)
        and all(1 <= foot.rank <= RANKS and 1 <= foot.file <= FILES for d in side for foot in (d.low, d.high))
        for side in (position.own, position.enemy)
    )


def no_gold(setting: Setting, position: Position) -> bool:
    """No gold dyade ever comes onto the board."""
    return not any(dyade.gold for dyade in position.own + position.enemy)


def any_square(name: str, ranks: int = RANKS, files: int = FILES) -> Value:
    return Square._make((integer(f"{name}.rank", 1, ranks), integer(f"{name}.file", 1, files)))


def any_dyade(name: str, ranks: int = RANKS, files: int = FILES) -> Value:
    low, high = any_square(f"{name}.low", ranks, files), any_square(f"{name}.high", ranks, files)
    return Dyade._make((low, high, boolean(f"{name}.gold")))


def any_step(name: str) -> Value:
    return Step(*[any_square(f"{name}.{end}", LAST_RANK, LAST_FILE) for end in Step._fields])


def lifted_comes_first(own: Value, lifted: Value) -> Bool:
    """The least own dyade with a foot on the lifted square, if there is one, has the first slot.

    Slots may hold a side's dyades in any order, so this leaves out no position and no action. It spares the
    solver from going through one proof eight times.
    """
    (is_first, first), *others = [
        (and_(guard, or_(equal(dyade.low, lifted), equal(dyade.high, lifted))), dyade)
        for guard, dyade in as_seq(own).slots
    ]
    return all_of(implies(is_lifted, and_(is_first, not_(less(dyade, first)))) for is_lifted, dyade in others)


class DyadeWorld(World):
    encoding = "bits"
    readings_type = Readings
    never_legal = ("more-steps",)
    pieces = "dyades"
    is_over = is_over
    lasting_facts = (no_gold,)
    conditions = CONDITIONS
    representable = Condition("representable", representable)
    supports: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "on-own-colour": ("chained",),
        "uncrossed": ("chained", "on-own-colour"),
    }

    def __init__(self, readings: Mapping[str, str], board: Any = None, players: int | None = None) -> None:
        super().__init__(readings)
        self.setting = Setting(self.readings)
        sides = [slots(side, DYADES_A_SIDE, any_dyade) for side in ("own", "enemy")]
        self.position = Position._make(
            (*sides, boolean("own.spare"), boolean("enemy.spare"), one_of("turn", SIDES))
        )
        steps = tuple(any_step(f"step.{n}") for n in range(3))
        # The rules refuse a third step unseen, so three stand for any greater number.
        self.actions = {
            kind: Move._make((steps[:count], boolean("exchange")))
            for count, kind in enumerate(("one-step", "two-steps", "more-steps"), 1)
        } | {"pass": PASS}
        self.given = lifted_comes_first(self.position.own, steps[0].lifted)

    @property
    def size(self) -> Int:
        return add(length(self.position.own), length(self.position.enemy))

    def any_move(self, name: str) -> tuple[Value, Bool]:
        return Move._make((slots(name, 2, any_step, "prefix", least=1), boolean(f"{name}.exchange"))), True

    def likely_moves(self, position: Value) -> Iterable[Value]:
        """Each single step of the first dyade: enough for the smallest positions."""
        for _, (low, high, _) in as_seq(position.own).slots[:1]:
            for lifted, (rank, file) in ((low, high), (high, low)):
                for up, right in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
                    landing = Square._make((add(rank, up), add(file, right)))
                    yield Move((Step(lifted, landing),))

    def move_like(self, move: Any, position: Value, values: Callable[[Value], Any]) -> Value:
        real = move.steps[0].lifted
        feet = (foot for guard, dyade in as_seq(position.own).slots if values(guard) for foot in dyade[:2])
        rank, file = next((foot for foot in feet if values(foot) == real), real)

        def beside(square: Square) -> Value:
            return Square._make((add(rank, square.rank - real.rank), add(file, square.file - real.file)))

        return move._replace(steps=tuple(Step(*map(beside, step)) for step in move.steps))

    def start(self, rules: Any) -> Call:
        return rules.setup, (self.setting,)

    def scope(self) -> str:
        return "up to eight dyades a side"

    def plain(self) -> Sequence[Bool]:
        gold = any_of(and_(g, d.gold) for side in self.position[:2] for g, d in side.slots)
        return (equal(self.position.turn, SILVER), not_(gold), not_(boolean("exchange")))
