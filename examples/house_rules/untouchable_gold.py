"""Dyade: only gold takes gold. This adds a rule."""

from regelwerk.dyade.vocabulary import chains_cross, dyades, mover, opponent, placements, rule

FORMAT = 1


@rule("house.untouchable-gold")
def untouchable_gold(setting, position, move):
    """No plain dyade may cross a gold one."""
    if mover(position, move).gold:
        return True
    enemies = dyades(position, opponent(position.turn))
    return not any(
        enemy.gold and chains_cross(placed, enemy)
        for placed in placements(position, move)
        for enemy in enemies
    )
