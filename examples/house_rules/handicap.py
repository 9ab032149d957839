"""Dyade: another set-up, as a handicap."""

from regelwerk.dyade.vocabulary import SILVER, parse_dyades, standard, with_dyades

SIX = parse_dyades("c1d2,e1f2,a3b4,c3d4,e3f4,g3h4")


def setup(setting):
    """Silver begins without the two dyades in its corners."""
    return with_dyades(standard.setup(setting), SILVER, SIX)
