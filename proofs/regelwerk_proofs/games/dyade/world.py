"""Any Dyade position with up to eight dyades a side, any action, and any readings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar

from regelwerk.games.dyade.pieces import (
    PASS,
    SILVER,
    Move,
    Position,
    Setting,
    Square,
    Step,
)
from regelwerk.games.dyade.terms import far_rank
from regelwerk.language.domains import domain_of
from regelwerk.language.subset import Between, Condition
from regelwerk_proofs.prover.world import World
from regelwerk_proofs.symbolic.arithmetic import add
from regelwerk_proofs.symbolic.terms import (
    Bool,
    Int,
    all_of,
    and_,
    any_of,
    boolean,
    implies,
    not_,
    or_,
)
from regelwerk_proofs.symbolic.unknowns import slots, unknown
from regelwerk_proofs.symbolic.values import Longer, Value, as_seq, equal, length, less

# The furthest square that the notation can name is z99.
NAMEABLE = {"rank": Between(1, 99), "file": Between(1, 26)}
any_square, any_step = partial(unknown, domain_of(Square)), partial(unknown, domain_of(Step, **NAMEABLE))


def lower_foot_first(position: Position) -> bool:
    return all(it.low <= it.high for it in position.own + position.enemy)


def no_gold(setting: Setting, position: Position) -> bool:
    """No gold dyade ever comes onto the board."""
    return not any(dyade.gold for dyade in position.own + position.enemy)


def is_hemmed_in(setting: Setting, position: Position) -> bool:
    """Under `no-retreat`, four dyades that fill the far rank can only block each other."""
    far = far_rank(position.turn)
    are_far = all(far in (dyade.low.rank, dyade.high.rank) for dyade in position.own)
    return setting.readings.direction == "no-retreat" and len(position.own) == 4 and are_far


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
    never_legal = ("more-steps",)
    searched = ("one-step", "two-steps")
    hemmed_in = staticmethod(is_hemmed_in)
    pieces = "dyades"
    searches_anywhere = True
    lasting_facts = (no_gold,)
    supports: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "on-own-colour": ("chained",),
        "uncrossed": ("chained", "on-own-colour"),
    }

    def any_action(self) -> tuple[Mapping[str, Value], Bool]:
        steps = tuple(any_step(f"step.{n}") for n in range(3))
        actions = {
            kind: Move._make((steps[:count], boolean("exchange")))
            for count, kind in enumerate(("one-step", "two-steps", "more-steps"), 1)
        } | {"pass": PASS}
        return actions, True

    @cached_property
    def slot_order(self) -> Bool:
        return lifted_comes_first(self.position.own, self.actions["one-step"].steps[0].lifted)

    @property
    def too_long(self) -> Value:
        move = self.actions["more-steps"]
        return move._replace(steps=Longer.than(move.steps))

    def longest(self) -> str:
        return " of up to 3 steps"

    @cached_property
    def representable(self) -> Condition:
        positions = self.positions

        def representable(setting: Setting, position: Position) -> bool:
            """A side has at most eight dyades, all on the board, each with its lower foot first."""
            return positions.contains(position) and lower_foot_first(position)

        return Condition("representable", representable)

    @cached_property
    def size(self) -> Int:
        return add(length(self.position.own), length(self.position.enemy))

    def any_move(self, name: str, kind: Any) -> tuple[Value, Bool]:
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

    def scope(self) -> str:
        return "up to eight dyades a side"

    def measures(self) -> list[str]:
        of_a_side = (
            "has_spare(position, {})",
            "sum(dyade.gold for dyade in dyades(position, {}))",
            "len(dyades(position, {}))",
        )
        ours = [text.format(side) for text in of_a_side for side in ("SILVER", "BLACK")]
        return [*ours, "position.turn == SILVER", *self.measures_of_state()]

    def plain(self) -> Sequence[Bool]:
        gold = any_of(and_(g, d.gold) for side in self.position[:2] for g, d in side.slots)
        return (equal(self.position.turn, SILVER), not_(gold), not_(boolean("exchange")))
