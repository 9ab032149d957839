"""What is legal, said once more and in other words, so that a rule which is too strict is noticed."""

from collections.abc import Iterator
from itertools import product

from regelwerk.games.dyade.pieces import SILVER, Move, Position, Setting, Square, Step
from regelwerk.language.subset import exists
from regelwerk_proofs.games.dyade.theorems.passing import pass_from_moves
from regelwerk_proofs.games.dyade.theorems.predicates import (
    ends,
    first_chain,
    goal_rank,
    is_running,
    is_square,
    last_chain,
    lies_across,
    lifted_dyade,
    stands_on,
)
from regelwerk_proofs.prover.theorem import theorem


def can_swing(setting: Setting, position: Position) -> bool:
    return exists(is_allowed, swinging_moves, setting, position)


@theorem(
    "actions",
    assumes=("chained", "on-own-colour", "feet-apart"),
    proof=pass_from_moves(can_swing),
)
def legal_exactly_when(setting: Setting, position: Position, action: Move, refusal: str | None) -> bool:
    """While both sides have dyades, exactly these actions are legal. An own foot swings round its partner,
    by a quarter or half turn, to a square with no own foot (not homeward under `no-retreat`). A gold dyade
    swings once or twice, as the readings say. A plain one that arrives on the far rank may take the spare
    gold. A side that can do none of this passes."""
    allowed = is_allowed(setting, position, action) if action.steps else not can_swing(setting, position)
    return (refusal is None) == (is_running(position) and allowed)


def is_allowed(setting: Setting, position: Position, move: Move) -> bool:
    first = move.steps[0]
    if len(move.steps) > 2 or not stands_on(position.own, first.lifted):
        return False
    pivot, _ = first_chain(position, move)
    if not is_swing(setting, position, first, pivot) or stands_on(position.own, first.landing):
        return False
    if not lifted_dyade(position, move).gold:
        return len(move.steps) == 1 and (not move.exchange or earns_gold(setting, position, move))
    if move.exchange:
        return False
    if must_stop(setting, position, move):
        return len(move.steps) == 1
    if len(move.steps) == 1:
        return setting.readings.gold_steps != "both"
    return may_swing_again(setting, position, move)


def swings(foot: Square, pivot: Square) -> tuple[Square, ...]:
    """Where a foot comes down after a quarter, a half and three quarters of a turn round the pivot."""
    opposite = Square(2 * pivot.rank - foot.rank, 2 * pivot.file - foot.file)
    return (Square(foot.rank, opposite.file), opposite, Square(opposite.rank, foot.file))


def is_swing(setting: Setting, position: Position, step: Step, pivot: Square) -> bool:
    lifted, landing = step
    homeward = landing.rank < lifted.rank if position.turn == SILVER else landing.rank > lifted.rank
    if homeward and setting.readings.direction == "no-retreat":
        return False
    return is_square(landing) and landing in swings(lifted, pivot)


def earns_gold(setting: Setting, position: Position, move: Move) -> bool:
    # The pivot is a rank away from the landing, so only the lifted foot can have been on the far rank.
    lifted, landing = move.steps[0]
    if lifted.rank == landing.rank and setting.readings.arrival == "dyade":
        return False
    in_stock = position.own_spare and setting.readings.gold_supply in ("reusable", "once", "unlimited")
    return in_stock and landing.rank == goal_rank(position)


def must_stop(setting: Setting, position: Position, move: Move) -> bool:
    """Whether a gold dyade's first swing takes an enemy, and so ends its move."""
    chain, reading = first_chain(position, move), setting.readings.gold_capture
    spared = tuple(not lies_across(chain, enemy) for enemy in position.enemy)
    return (reading == "ends-move" and not all(spared)) or (reading == "each-step" and not any(spared))


def may_swing_again(setting: Setting, position: Position, move: Move) -> bool:
    first, second = move.steps[0], move.steps[1]
    stood, landed = first_chain(position, move)
    may_lift = second.lifted == stood or (
        second.lifted == landed and setting.readings.gold_steps == "any-two"
    )
    is_free = second.landing == first.lifted or not stands_on(position.own, second.landing)
    return may_lift and is_free and is_swing(setting, position, second, last_chain(position, move)[0])


def swinging_moves(setting: Setting, position: Position) -> Iterator[Move]:
    """Every move of one or two swings. The search needs them only when an example is replayed."""

    def steps(one: Square, other: Square) -> list[tuple[Step, Square]]:
        ways = ((one, other), (other, one))
        return [(Step(foot, landing), pivot) for foot, pivot in ways for landing in swings(foot, pivot)]

    for dyade, exchange in product(position.own, (False, True)):
        for first, pivot in steps(*ends(dyade)):
            yield Move((first,), exchange)
            yield from (Move((first, second), exchange) for second, _ in steps(pivot, first.landing))
