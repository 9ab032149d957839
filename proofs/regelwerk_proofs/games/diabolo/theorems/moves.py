"""Theorems about where a move goes."""

from itertools import pairwise

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOUR_NAMES,
    OUTER_RING,
    START,
    Action,
    Board,
    Field,
    Position,
    Setting,
)
from regelwerk_proofs.games.diabolo.theorems.predicates import follows, is_innermost, is_occupied, lands_on
from regelwerk_proofs.prover.theorem import theorem


def is_one_ring_in(board: Board, here: Field, there: Field) -> bool:
    if here == START:
        return there.ring == OUTER_RING
    return is_innermost(board, here) if there == CENTRE else there.ring == here.ring + 1


def are_neighbours(board: Board, here: Field, there: Field) -> bool:
    return follows(board, here, there) or follows(board, there, here) or is_one_ring_in(board, here, there)


@theorem("legal actions", on=("move",), assumes=())
def exact_throw(setting: Setting, position: Position, action: Action) -> bool:
    """A move is exactly the throw long: it makes as many steps as the die shows, each to the next field of
    the ring or one ring further in."""
    steps = tuple(pairwise(action.path))
    return len(steps) == position.throw and all(are_neighbours(setting.board, a, b) for a, b in steps)


@theorem("legal actions", on=("move",), assumes=())
def never_outward(action: Action) -> bool:
    """A move never goes outward: no step leads to a ring further out, onto start or off the centre."""
    return all(
        here.ring <= there.ring and there != START and here != CENTRE for here, there in pairwise(action.path)
    )


def touches_centre(action: Action) -> bool:
    """The path touches the centre."""
    return CENTRE in action.path


@theorem("legal actions", on=("move",), when=touches_centre, assumes=())
def centre_exact_count(setting: Setting, position: Position, action: Action) -> bool:
    """The centre needs the exact count: a move that touches it does so with the last pip of the throw, from
    the innermost ring, and ends there."""
    return (
        action.path.index(CENTRE) == position.throw
        and action.path[-1] == CENTRE
        and is_innermost(setting.board, action.path[-2])
    )


@theorem("legal actions", assumes=("centre-ends-game",))
def centre_wins(
    rules: RulesInForce, setting: Setting, position: Position, action: Action, after: Position
) -> bool:
    """The game ends exactly when a move ends on the centre, and the mover is then the winner."""
    winner, draw, _ = rules.code.ending(setting, after)
    if not lands_on(action, CENTRE):
        return after.phase != "over" and not is_occupied(after, CENTRE) and winner is None and not draw
    has_arrived = (
        after.phase == "over" and after.turn == position.turn and CENTRE in after.figures[after.turn]
    )
    return has_arrived and winner == COLOUR_NAMES[position.turn]
