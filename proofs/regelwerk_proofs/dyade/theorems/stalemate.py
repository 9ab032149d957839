"""Nobody is stalemated, because sixteen feet cannot crowd the 44 squares of a colour.

A foot has *room* if a diagonal neighbour of its square holds no own foot, and neither does a neighbour of
that one. The solver checks each step:

1. A dyade with room can move: once onto the first free square, or, if it must go on, onto both.
2. Where no foot has room, no two free squares of the side's colour touch. So each block of two by two squares
   holds a foot.
3. Seventeen such blocks do not overlap. Counted block by block, they hold more feet than a side has.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

from regelwerk.dyade.pieces import SQUARES, Move, Position, Setting, Square, Step
from regelwerk.rules_in_force import RulesInForce
from regelwerk.subset import exists
from regelwerk_proofs.dyade.theorems.legality import is_swing, swings
from regelwerk_proofs.dyade.theorems.predicates import ends, is_running, lifted_dyade, other_end, stands_on
from regelwerk_proofs.dyade.world import any_square, lifted_comes_first
from regelwerk_proofs.prover.obligations import Obligation
from regelwerk_proofs.prover.theorem import theorem
from regelwerk_proofs.symbolic.terms import Bool, all_of, and_, any_of, not_

Agreed = tuple[RulesInForce, Setting]
# Blocks of two by two squares, each by its lower left corner.
BLOCKS = [square for square in SQUARES if square.rank % 2 and square.file % 2][:17]


def is_playable(agreed: Agreed, position: Position, move: Move) -> bool:
    rules, setting = agreed
    return len(move.steps) > 0 and rules.code.refusal(setting, position, move) is None


def candidates(agreed: Agreed, position: Position) -> Any:
    rules, setting = agreed
    return rules.code.moves_to_try(setting, position)


def touch(one: Square, other: Square) -> bool:
    return abs(one.rank - other.rank) == 1 and abs(one.file - other.file) == 1


def has_room(position: Position, foot: Square, near: Square, far: Square) -> bool:
    is_free = not stands_on(position.own, near) and not stands_on(position.own, far)
    return touch(foot, near) and touch(near, far) and stands_on(position.own, foot) and is_free


def uses_room(agreed: Agreed, position: Position, foot: Square, near: Square, far: Square) -> bool:
    second = Step(foot, far)
    first = Step(other_end(ends(lifted_dyade(position, Move((second,)))), foot), near)
    moves = (Move((first,)), Move((first,), True), Move((first, second)))
    return any(is_playable(agreed, position, move) for move in moves)


def covers_a_square(position: Position, corner: Square) -> bool:
    """`fills_block`, square by square."""
    rank, file = corner
    return any(stands_on(position.own, Square(rank + up, file + right)) for up in (0, 1) for right in (0, 1))


def fills_block(position: Position, corner: Square) -> bool:
    """Whether an own foot stands in the block with this lower left corner."""
    return any(
        0 <= foot.rank - corner.rank <= 1 and 0 <= foot.file - corner.file <= 1
        for dyade in position.own
        for foot in ends(dyade)
    )


def has_feet(position: Position, corner: Square, number: int) -> bool:
    """Whether this block and those before it hold so many own feet."""
    return number <= sum(
        foot.rank < corner.rank or (foot.rank <= corner.rank + 1 and foot.file <= corner.file + 1)
        for dyade in position.own
        for foot in ends(dyade)
    )


def by_counting(obligation: Obligation) -> Iterator[list[Bool]]:
    """Each query refutes the opposite of a fact that a later one assumes. The last leaves no stalemate."""
    world, premises = obligation.world, obligation.premises

    def holds(function: Any, *args: Any) -> Bool:
        return obligation.session.call(function, *args).holds

    position, agreed = world.position, (obligation.rules, world.setting)
    foot, near, far = map(any_square, ("foot", "near", "far"))
    room = [holds(has_room, position, foot, near, far), lifted_comes_first(position.own, foot)]
    yield [*premises, *room, not_(holds(uses_room, agreed, position, foot, near, far))]

    around = {one: [other for other in SQUARES if touch(one, other)] for one in SQUARES}
    ways = [(foot, near, far) for near in SQUARES for foot, far in product(around[near], repeat=2)]
    crowded = not_(any_of(holds(has_room, position, *way) for way in ways))
    covered = {corner: holds(covers_a_square, position, corner) for corner in BLOCKS}
    yield [obligation.session.valid(()), *obligation.conditions, crowded, not_(all_of(covered.values()))]
    filled = {corner: holds(fills_block, position, corner) for corner in BLOCKS}
    yield [any_of(and_(covered[corner], not_(filled[corner])) for corner in BLOCKS)]

    counted: Bool = True
    for number, corner in enumerate(BLOCKS, 1):
        before, counted = counted, holds(has_feet, position, corner, number)
        yield [before, filled[corner], not_(counted)]
    yield [counted]


def is_hemmed_in(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """A house rule has ended the game; or under `no-retreat`, a few dyades block each other's swings."""
    if rules.code.has_ended(setting, position):
        return len(position.own) == 1 == len(position.enemy)
    if setting.readings.direction != "no-retreat" or len(position.own) > 4:
        return False
    return all(
        stands_on(position.own, landing) or not is_swing(setting, position, Step(foot, landing), pivot)
        for low, high, _ in position.own
        for foot, pivot in ((low, high), (high, low))
        for landing in swings(foot, pivot)
    )


@theorem(
    "positions",
    assumes=("on-own-colour", "feet-apart"),
    when=is_running,
    only={"direction": ("any",)},
    proof=by_counting,
    suspects=is_hemmed_in,
)
def no_stalemate(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """While both sides have dyades, the side on turn has a legal move, and so never has to pass."""
    return exists(is_playable, candidates, (rules, setting), position)
