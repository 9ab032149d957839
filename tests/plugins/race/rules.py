"""Players throw in turn, and whoever brings the sum to three or more wins."""

from typing import NamedTuple

from .notation import format_action, parse_action  # noqa: F401


class Position(NamedTuple):
    total: int
    colours: tuple
    turn: str


def start(setting, colours, first):
    return Position(0, colours, first)


def playing(setting, position):
    return position.colours


def is_chance(setting, position):
    return True


def die(setting, position, throw):
    return throw in (1, 2)


def successor(setting, position, throw):
    total, colours, turn = position
    following = colours[(colours.index(turn) + 1) % len(colours)]
    return Position(total + throw, colours, turn if total + throw >= 3 else following)


def winner(setting, position):
    return position.turn if position.total >= 3 else None


def actions_to_try(setting, position):
    yield from (0, 1, 2)


def format_position(position):
    return f"{position.total} {','.join(position.colours)} {position.turn}"


def parse_position(text):
    total, colours, turn = text.split()
    return Position(int(total), tuple(colours.split(",")), turn)
