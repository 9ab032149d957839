"""What a comparison knows of Dyade."""

from collections.abc import Iterator

from regelwerk.dyade.pieces import Position, Setting

PIECES = "dyades"


def no_gold(setting: Setting, position: Position) -> bool:
    """No gold dyade ever comes onto the board."""
    return not any(dyade.gold for dyade in position.own + position.enemy)


# Facts that some interpretations keep from the start on. Each is proved before it is used.
LASTING_FACTS = (no_gold,)


def plainer(setting: Setting, position: Position) -> Iterator[Position]:
    """Positions of the same size that are more like the start. Some may be invalid."""
    if not position.own_spare:
        yield position._replace(own_spare=True)
    if not position.enemy_spare:
        yield position._replace(enemy_spare=True)
