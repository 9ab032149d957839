"""Theorems about who acts next."""

from regelwerk.diabolo.pieces import COLOURS, Action, Position
from regelwerk_proofs.prover.theorem import theorem


@theorem("legal actions", on=("roll",), assumes=())
def throw_stands(position: Position, action: Action, after: Position) -> bool:
    """After a throw, the same player is to move by the number thrown."""
    return (after.turn, after.phase, after.throw) == (position.turn, "move", action.throw)


def is_next_clockwise(position: Position, after: Position) -> bool:
    """Seats rise clockwise, so the next is the lowest above the mover's, or else the lowest of all."""
    seated = tuple(colour for colour in COLOURS if position.figures[colour])
    return after.turn == min((seat for seat in seated if seat > position.turn), default=min(seated))


@theorem("legal actions", on=("move", "put", "shift", "pass"), assumes=("seating", "crossed-fits-phase"))
def turn_order(position: Position, after: Position) -> bool:
    """Play goes clockwise and skips nobody. The turn passes after each stone of the set-up, and later once
    the mover has neither won nor a stone to put or shift."""
    if after.phase in ("setup", "roll"):
        return is_next_clockwise(position, after)
    return after.phase != "move" and position.phase != "setup" and after.turn == position.turn
