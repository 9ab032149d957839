"""Dyade: a forced exchange."""

from regelwerk.dyade.vocabulary import rule, standard


@rule("house.forced-exchange")
def forced_exchange(setting, position, move):
    """A dyade that may become gold must do so."""
    gilded = move._replace(exchange=True)
    may = standard.exchange(setting, position, gilded) and standard.gold_supply(setting, position, gilded)
    return move.exchange or not may
