"""Diabolo: stones that begin on the board. It needs a board with these fields, such as ours."""

from regelwerk.diabolo.vocabulary import parse_fields, standard, with_stones

LAID_OUT = parse_fields("b1,b2,b7,b8")


def components(setting, seating, first):
    """Four stones lie on b1, b2, b7 and b8, and nobody has one in hand. All figures wait on start."""
    return with_stones(standard.components(setting, seating, first), LAID_OUT, 0)
