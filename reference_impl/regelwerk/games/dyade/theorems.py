"""What always holds in Dyade. A copy of the game begins with these."""

from regelwerk.vocabulary import theorem

from .pieces import SIDES, SILVER, Action, Pass, Position, Setting
from .terms import dyades


@theorem
def one_colour(setting: Setting, position: Position) -> bool:
    """Both feet of every dyade stand on their side's colour."""
    # A square has the colour of a1, silver, when its rank and file add up to an even number.
    own = 0 if position.turn == SILVER else 1
    return all(
        (foot.rank + foot.file) % 2 == parity
        for side, parity in ((position.own, own), (position.enemy, 1 - own))
        for dyade in side
        for foot in (dyade.low, dyade.high)
    )


@theorem
def diagonal_feet(setting: Setting, position: Position) -> bool:
    """The two feet of a dyade stand on squares that touch at a corner."""
    everyone = position.own + position.enemy
    return all(abs(high.rank - low.rank) == abs(high.file - low.file) == 1 for low, high, _ in everyone)


@theorem
def sides_alternate(setting: Setting, position: Position, action: Action, after: Position) -> bool:
    """After every action the other side is on turn, and the side that acted has lost no dyade."""
    return after.turn != position.turn and len(after.enemy) == len(position.own)


@theorem
def pass_changes_nothing(setting: Setting, position: Position, action: Pass, after: Position) -> bool:
    """A pass leaves every dyade where it is."""
    return all(dyades(after, side) == dyades(position, side) for side in SIDES)
