"""Diabolo: a claim that holds in every game, though a valid position may lack figures."""

from regelwerk.diabolo.vocabulary import claim, figures

FORMAT = 1


@claim
def full_set(setting, position, action, after):
    """Whoever throws has as many figures as the board deals."""
    return action.kind != "roll" or len(figures(position, position.turn)) == setting.board.figures
