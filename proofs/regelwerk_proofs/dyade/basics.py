"""Theorems that every game has."""

from regelwerk_proofs.theorem import theorem


@theorem("dyade.stays-valid", "validity")
def stays_valid() -> None:
    """Every legal action keeps a position valid."""
