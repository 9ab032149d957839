"""Dyade: a side down to two dyades loses."""

from regelwerk.dyade.vocabulary import dyades, opponent


def wins(setting, position, side):
    """A side has won once the other is down to two dyades."""
    return len(dyades(position, opponent(side))) <= 2
