"""Diabolo: two figures must reach the centre."""

from regelwerk.diabolo.vocabulary import CENTRE, figures


def wins(setting, position, colour):
    """A player wins with the second figure that reaches the centre."""
    return figures(position, colour).count(CENTRE) >= 2
