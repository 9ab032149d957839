"""Diabolo: three tries to enter."""

from regelwerk.diabolo.vocabulary import START, figures, rule, standard, state


def tries_again(position, action):
    all_wait = all(field == START for field in figures(position, position.turn))
    return action.kind == "pass" and position.phase == "move" and all_wait and position.tries < 2


@rule("house.six-to-enter")
def six_to_enter(setting, position, action):
    """A figure leaves start only with a six."""
    return action.source != START or position.throw == 6


@state(range(3))
def tries(setting, position, action, after):
    """How often the player on turn has failed to enter."""
    if action.kind == "roll":
        return position.tries
    return position.tries + 1 if tries_again(position, action) else 0


def next_player(setting, position, action):
    """A player whose figures all wait on start has three throws. Otherwise play goes on clockwise."""
    return position.turn if tries_again(position, action) else standard.next_player(setting, position, action)
