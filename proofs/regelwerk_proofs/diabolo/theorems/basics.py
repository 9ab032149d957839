"""The end of the game. The theorems that every game has are in `prover/theorem.py`."""

from regelwerk.diabolo.pieces import CENTRE, Position
from regelwerk_proofs.prover.theorem import theorem


def centre_is_taken(position: Position) -> bool:
    return any(CENTRE in fields for fields in position.figures)


@theorem("actions", when=centre_is_taken, assumes=("centre-ends-game",))
def nothing_after_end(refusal: str | None) -> bool:
    """Once a figure stands on the centre, no action is legal."""
    return refusal is not None
