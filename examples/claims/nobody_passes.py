"""Dyade: a claim that takes a game of some eighty actions to refute."""

from regelwerk.dyade.vocabulary import claim, is_pass

FORMAT = 1


@claim
def nobody_passes(setting, position, move, after):
    """No side ever has to pass."""
    return not is_pass(move)
