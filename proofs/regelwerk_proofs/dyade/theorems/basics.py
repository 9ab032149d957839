"""The end of the game. The theorems that every game has are in `prover/theorem.py`."""

from regelwerk.dyade.pieces import Position
from regelwerk_proofs.dyade.theorems.predicates import is_running
from regelwerk_proofs.prover.theorem import theorem


def a_side_is_gone(position: Position) -> bool:
    return not is_running(position)


@theorem("actions", assumes=(), when=a_side_is_gone)
def nothing_after_end(refusal: str | None) -> bool:
    """Once a side has no dyade left, no action is legal, not even a pass."""
    return refusal is not None
