"""Nobody is stalemated, because sixteen feet cannot crowd the 44 squares of a colour.

A foot has *room* if a diagonal neighbour of its square holds no own foot, and neither does a neighbour of that
one. The solver checks each step:

1. A dyade with room can move: once onto the first free square, or, if it must go on, onto both.
2. Where no foot has room, no two free squares of the side's colour touch. So each block of two by two squares
   holds a foot.
3. Ranks 1 to 10 are twenty such blocks. Counted two ranks at a time, that is more feet than a side has.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

from regelwerk.dyade.pieces import SQUARES, Move, Position, Setting, Square, Step
from regelwerk.rules_in_force import RulesInForce
from regelwerk.subset import exists
from regelwerk_proofs.dyade.legality import is_swing, swings
from regelwerk_proofs.dyade.sight import ends, is_running, lifted_dyade, other_end, stands_on
from regelwerk_proofs.dyade.world import any_square, lifted_comes_first
from regelwerk_proofs.obligations import Obligation
from regelwerk_proofs.symbolic.terms import Bool, any_of, not_
from regelwerk_proofs.theorem import theorem

Agreed = tuple[RulesInForce, Setting]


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
    return is_playable(agreed, position, Move((first,))) or is_playable(
        agreed, position, Move((first, second))
    )


def fills_blocks(position: Position, rank: int) -> bool:
    """Whether each of the four blocks on this rank and the next holds an own foot."""
    return all(
        any(stands_on(position.own, Square(rank + up, file + right)) for up in (0, 1) for right in (0, 1))
        for file in (1, 3, 5, 7)
    )


def has_feet(position: Position, lowest: int, highest: int) -> bool:
    """Whether these ranks hold two own feet for each rank."""
    count = sum(lowest <= foot.rank <= highest for dyade in position.own for foot in ends(dyade))
    return count >= 2 * (highest - lowest + 1)


def by_counting(obligation: Obligation) -> Iterator[list[Bool]]:
    """Each query refutes the opposite of a fact that a later one assumes. The last leaves no stalemate."""
    world, premises = obligation.world, obligation.premises

    def holds(function: Any, *args: Any) -> Bool:
        return obligation.stage.call(function, *args).holds

    position, agreed = world.position, (obligation.rules, world.setting)
    foot, near, far = map(any_square, ("foot", "near", "far"))
    room = [holds(has_room, position, foot, near, far), lifted_comes_first(position.own, foot)]
    yield [*premises, *room, not_(holds(uses_room, agreed, position, foot, near, far))]

    around = {one: [other for other in SQUARES if touch(one, other)] for one in SQUARES}
    ways = [(foot, near, far) for near in SQUARES for foot, far in product(around[near], repeat=2)]
    crowded = not_(any_of(holds(has_room, position, *way) for way in ways))
    filled = {rank: holds(fills_blocks, position, rank) for rank in (1, 3, 5, 7, 9)}
    yield [obligation.stage.valid(()), *obligation.conditions, crowded, any_of(map(not_, filled.values()))]

    below: Bool = True
    for rank, is_filled in filled.items():
        here, so_far = holds(has_feet, position, rank, rank + 1), holds(has_feet, position, 1, rank + 1)
        yield [is_filled, not_(here)]
        yield [below, here, not_(so_far)]
        below = so_far
    yield [below]


def is_hemmed_in(setting: Setting, position: Position) -> bool:
    """Under `no-retreat`, a few dyades have own feet wherever they might swing."""
    if setting.readings.direction != "no-retreat" or len(position.own) > 4:
        return False
    return all(
        stands_on(position.own, landing) or not is_swing(setting, position, Step(foot, landing), pivot)
        for low, high, _ in position.own
        for foot, pivot in ((low, high), (high, low))
        for landing in swings(foot, pivot)
    )


@theorem(
    "dyade.no-stalemate",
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
