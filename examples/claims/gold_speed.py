"""Dyade: how far one move can take a dyade."""

from regelwerk.dyade.vocabulary import claim, feet, is_pass, mover, placements

FORMAT = 1


def lower_rank(dyade):
    return feet(dyade)[0].rank


@claim
def gold_speed(setting, position, move, after):
    """A move takes a plain dyade at most one rank up or down the board, and a gold one at most two."""
    if is_pass(move):
        return True
    dyade = mover(position, move)
    most = 2 if dyade.gold else 1
    return all(abs(lower_rank(placed) - lower_rank(dyade)) <= most for placed in placements(position, move))
