"""Dyade: two claims that are proved by induction from the start, the second with the help of the first."""

from regelwerk.dyade.vocabulary import BLACK, SILVER, claim, dyades, has_spare

FORMAT = 1


@claim
def spares_stay(setting, position):
    """Where gold is unlimited, or not played with, both sides keep their spares."""
    return setting.readings.gold_supply in ("reusable", "once") or (
        has_spare(position, SILVER) and has_spare(position, BLACK)
    )


@claim
def gold_is_never_lost(setting, position):
    """Unless gold can be used only once, each side has gold: on the board, or as its spare."""
    return setting.readings.gold_supply == "once" or all(
        has_spare(position, side) or any(dyade.gold for dyade in dyades(position, side))
        for side in (SILVER, BLACK)
    )
