"""Diabolo: barriers may be jumped with a six. This redefines a rule, and allows more than ours does."""

from regelwerk.diabolo.vocabulary import standard

FORMAT = 1


def barrier(setting, position, action):
    """No move passes over a barrier, unless the throw is a six."""
    return position.throw == 6 or standard.barrier(setting, position, action)
