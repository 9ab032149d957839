"""Diabolo: a claim that is wrong. A game from the start refutes it."""

from regelwerk.diabolo.vocabulary import claim, has_enemy_figure, is_bridge

FORMAT = 1


@claim
def bridges_are_safe(setting, position, action, after):
    """A figure on a bridge is never captured."""
    if action.kind != "move":
        return True
    return not (
        is_bridge(setting.board, position, action.target) and has_enemy_figure(position, action.target)
    )
