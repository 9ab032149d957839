"""Dyade: a claim that stays unknown. A valid position breaks it, but no game that gets there is found."""

from regelwerk.dyade.vocabulary import BLACK, SILVER, claim, dyades, feet

FORMAT = 1


@claim
def armies_never_swap(setting, position):
    """The two full armies never stand on each other's four home ranks."""
    silver, black = dyades(position, SILVER), dyades(position, BLACK)
    return not (
        len(silver) + len(black) == 16
        and all(foot.rank >= 8 for dyade in silver for foot in feet(dyade))
        and all(foot.rank <= 4 for dyade in black for foot in feet(dyade))
    )
