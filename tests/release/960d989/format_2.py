from regelwerk.diabolo.vocabulary import claim, rule

FORMAT = 2


def faces(setting):
    """The die shows 1 to 3."""
    return (1, 2, 3)


@rule("house.never-the-highest", on="roll")
def never_the_highest(setting, position, action):
    """The highest face does not count."""
    return action.throw < max(faces(setting))


@claim
def two_at_most(setting, position, action, after):
    """No throw is above two."""
    return action.throw <= 2
