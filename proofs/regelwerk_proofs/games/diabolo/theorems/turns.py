"""Theorems about who acts next, and how."""

from regelwerk.games.diabolo.pieces import CENTRE, COLOURS, Action, Position, Setting
from regelwerk_proofs.games.diabolo.theorems.predicates import lands_on, takes_barrier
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
    the mover has no stone to put or shift, unless a move to the centre has won."""
    if after.phase in ("setup", "roll"):
        return is_next_clockwise(position, after)
    return after.phase != "move" and position.phase != "setup" and after.turn == position.turn


@theorem(
    "legal actions",
    on=("move", "put", "shift", "pass"),
    assumes=("crossed-fits-phase", "hands-fit-phase", "throw-fits-phase"),
)
def what_is_due(setting: Setting, position: Position, action: Action, after: Position) -> bool:
    """Stones are put until all hands are empty. Later, unless a move to the centre has won, a barrier that
    was taken must be put; then, while a bridge is listed as crossed, shifts are due; and then a throw. No
    throw is kept."""
    if after.throw or after.phase == "over":
        return not after.throw and lands_on(action, CENTRE)
    if position.phase == "setup":
        return after.phase == ("setup" if any(after.hands) else "roll")
    return after.phase == (
        "put" if takes_barrier(setting, position, action) else "shift" if after.crossed else "roll"
    )
