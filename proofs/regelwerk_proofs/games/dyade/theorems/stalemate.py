"""Nobody is stalemated, because sixteen feet cannot crowd the 44 squares of a colour.

A foot has *room* if a diagonal neighbour of its square holds no own foot, and neither does a neighbour of
that one. Then:

1. A dyade with room can move: once onto the first free square, or, if it must go on, onto both.
2. Where no foot has room, no two free squares of the side's colour touch. So each block of two by two squares
   holds a foot.
3. Seventeen such blocks do not overlap. Counted block by block, they hold more feet than a side has.
"""

from itertools import product
from typing import Any

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.dyade.pieces import SQUARES, Move, Position, Setting, Square, Step
from regelwerk.language.subset import exists
from regelwerk_proofs.games.dyade.theorems.predicates import (
    ends,
    is_running,
    lifted_dyade,
    other_end,
    stands_on,
)
from regelwerk_proofs.games.dyade.world import any_square, is_hemmed_in
from regelwerk_proofs.prover.proof import Proof
from regelwerk_proofs.prover.theorem import theorem
from regelwerk_proofs.symbolic.terms import Bool, Term, all_of, and_, any_of, boolean, implies, not_, or_

Agreed = tuple[RulesInForce, Setting]
# Blocks of two by two squares, each by its lower left corner.
BLOCKS = [square for square in SQUARES if square.rank % 2 and square.file % 2][:17]


def is_playable(agreed: Agreed, position: Position, move: Move) -> bool:
    rules, setting = agreed
    return len(move.steps) > 0 and rules.code.refusal(setting, position, move) is None


def candidates(agreed: Agreed, position: Position) -> Any:
    rules, setting = agreed
    return rules.code.actions_to_try(setting, position)


def touch(one: Square, other: Square) -> bool:
    return abs(one.rank - other.rank) == 1 and abs(one.file - other.file) == 1


AROUND = {one: [other for other in SQUARES if touch(one, other)] for one in SQUARES}
WAYS = [(foot, near, far) for near in SQUARES for foot, far in product(AROUND[near], repeat=2)]


def has_room(position: Position, foot: Square, near: Square, far: Square) -> bool:
    is_free = not stands_on(position.own, near) and not stands_on(position.own, far)
    return touch(foot, near) and touch(near, far) and stands_on(position.own, foot) and is_free


def room_is_enough(rules: RulesInForce, setting: Setting, position: Position, *way: Square) -> bool:
    return not has_room(position, *way) or exists(is_playable, candidates, (rules, setting), position)


def moves_into_room(position: Position, foot: Square, near: Square, far: Square) -> tuple[Move, ...]:
    second = Step(foot, far)
    first = Step(other_end(ends(lifted_dyade(position, Move((second,)))), foot), near)
    return (Move((first,)), Move((first,), True), Move((first, second)))


def block(corner: Square) -> list[Square]:
    return [Square(corner.rank + up, corner.file + right) for up in (0, 1) for right in (0, 1)]


def room_or_crowd(*taken: Bool) -> Bool:
    """If any squares are taken, a foot on one of them has room, or each block has one."""
    has = dict(zip(SQUARES, taken, strict=True))
    roomy = any_of(all_of((has[foot], not_(has[near]), not_(has[far]))) for foot, near, far in WAYS)
    return implies(
        any_of(taken), or_(roomy, all_of(any_of(map(has.__getitem__, block(it))) for it in BLOCKS))
    )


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


def by_counting(proof: Proof) -> list[Bool]:
    holds, position, can_move = proof.holds, proof.world.position, proof.obligation.claim
    assert isinstance(can_move, Term)

    way = (proof.world.actions["one-step"].steps[0].lifted, any_square("near"), any_square("far"))
    moves = proof.session.call(moves_into_room, position, *way).value
    enough = holds(room_is_enough, proof.obligation.rules, proof.world.setting, position, *way)
    proof.have(enough, *proof.premises, *(proof.found(can_move, move) for move in moves))
    facts = [proof.in_any_order(room_is_enough, way, WAYS)]

    taken, any_taken = (
        tuple(holds(stands_on, position.own, it) for it in SQUARES),
        tuple(map(boolean, map(str, SQUARES))),
    )
    facts.append(proof.have(any_of(taken), proof.session.valid(()), *proof.obligation.conditions))
    proof.have(room_or_crowd(*any_taken))
    facts.append(proof.instances(room_or_crowd, any_taken, [taken]))
    filled = [holds(fills_block, position, corner) for corner in BLOCKS]
    for corner, is_filled in zip(BLOCKS, filled, strict=True):
        facts.append(
            proof.have(implies(any_of(holds(stands_on, position.own, it) for it in block(corner)), is_filled))
        )

    counted: Bool = True
    for number, corner in enumerate(BLOCKS, 1):
        before, counted = counted, holds(has_feet, position, corner, number)
        facts.append(proof.have(implies(and_(before, filled[number - 1]), counted)))
    proof.have(can_move, *facts, proof.have(not_(counted)))
    return []


def is_suspect(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """A house rule has ended the game, or the dyades block each other."""
    is_bare = len(position.own) == 1 == len(position.enemy)
    return is_bare if rules.code.has_ended(setting, position) else is_hemmed_in(setting, position)


@theorem(
    "positions",
    assumes=("on-own-colour", "feet-apart"),
    when=is_running,
    only={"direction": ("any",)},
    proof=by_counting,
    suspects=is_suspect,
)
def no_stalemate(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """While both sides have dyades, the side on turn has a legal move, and so never has to pass."""
    return exists(is_playable, candidates, (rules, setting), position)
