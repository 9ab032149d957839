"""Diabolo: a figure on a bridge cannot be captured. This adds a rule."""

from regelwerk.diabolo.vocabulary import has_enemy_figure, is_bridge, rule

FORMAT = 1


@rule("house.safe-bridge")
def safe_bridge(setting, position, action):
    """No move may end on an enemy who stands on a bridge."""
    return not (
        is_bridge(setting.board, position, action.target) and has_enemy_figure(position, action.target)
    )
