"""Theorems that every game has."""

from regelwerk_proofs.theorem import theorem


@theorem("diabolo.stays-valid", "validity")
def stays_valid() -> None:
    """Every legal action keeps a position valid."""
