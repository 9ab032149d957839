"""Diabolo: a figure on a bridge cannot be captured."""

from regelwerk.diabolo.vocabulary import has_enemy_figure, is_bridge, rule


@rule("house.safe-bridge")
def safe_bridge(setting, position, action):
    """No move may end on an enemy who stands on a bridge.

    de: Kein Zug darf auf einer fremden Figur enden, die auf einer Brücke steht.
    title: Bridges are safe
    title.de: Brücken sind sicher
    """
    target = action.target
    return not (is_bridge(setting.board, position, target) and has_enemy_figure(position, target))
