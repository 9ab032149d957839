"""What always holds. `regelwerk prove` proves these, and `regelwerk test` tries them in play."""

from regelwerk.vocabulary import theorem

from .rules import OTHER, marks


@theorem
def marks_stay(setting, position, mark, after):
    """An action adds one mark of the player's own, and changes no other."""
    own, other = position.turn, OTHER[position.turn]
    return marks(after, own) == marks(position, own) | {mark.square} and marks(after, other) == marks(
        position, other
    )


@theorem
def cross_leads(setting, position):
    """Cross is one mark ahead when Nought is on turn, and otherwise they are level."""
    return len(position.crosses) - len(position.noughts) == (1 if position.turn == "nought" else 0)
