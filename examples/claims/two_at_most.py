"""Dyade: a claim about a move. It is proved of every valid position."""

from regelwerk.dyade.vocabulary import claim, dyades, opponent

FORMAT = 1


@claim
def two_at_most(setting, position, move, after):
    """A move takes at most two dyades."""
    enemy = opponent(position.turn)
    return len(dyades(after, enemy)) >= len(dyades(position, enemy)) - 2
