"""Dyade: Black begins."""

from regelwerk.dyade.vocabulary import BLACK, standard, with_turn


def setup(setting):
    """The dyades stand as usual, and Black has the first move."""
    return with_turn(standard.setup(setting), BLACK)
