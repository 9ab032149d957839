"""Diabolo: partners win together."""

from regelwerk.diabolo.vocabulary import has_won, player_count


def wins(setting, position, colour):
    """A figure on the centre wins. With four players it wins for the player opposite too."""
    partner = (colour + 2) % 4
    return has_won(position, colour) or (player_count(position) == 4 and has_won(position, partner))
