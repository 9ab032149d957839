"""Theorems about where feet stand."""

from regelwerk.dyade.pieces import SILVER, Position
from regelwerk_proofs.theorem import theorem


@theorem("dyade.one-colour", "invariant", assumes=("chained",))
def one_colour(position: Position) -> bool:
    """Both feet of every dyade stand on their side's colour."""
    # A square has the colour of a1, silver, when its rank and file add up to an even number.
    own = 0 if position.turn == SILVER else 1
    return all(
        (foot.rank + foot.file) % 2 == parity
        for side, parity in ((position.own, own), (position.enemy, 1 - own))
        for dyade in side
        for foot in (dyade.low, dyade.high)
    )
