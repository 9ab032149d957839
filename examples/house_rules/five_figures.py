"""Diabolo: other numbers of figures and stones."""


def deal(board):
    """Each player gets five figures and two stones."""
    return (5, 2)
