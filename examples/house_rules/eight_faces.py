"""Diabolo: another die."""


def faces(setting):
    """The die shows 1 to 8."""
    return (1, 2, 3, 4, 5, 6, 7, 8)
