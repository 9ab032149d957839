"""Dyade: a claim whose induction needs lemmas. The prover finds them; gold_step_by_step.py states them."""

from regelwerk.dyade.vocabulary import BLACK, SILVER, claim, dyades, has_spare

FORMAT = 1


@claim
def gold_is_never_lost(setting, position):
    """Unless gold can be used only once, each side has gold: on the board, or as its spare."""
    return setting.readings.gold_supply == "once" or all(
        has_spare(position, side) or any(dyade.gold for dyade in dyades(position, side))
        for side in (SILVER, BLACK)
    )
