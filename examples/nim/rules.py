"""Nim with one heap: a small game that needs nothing but this folder."""

from typing import NamedTuple

OTHER = {"north": "south", "south": "north"}


class Position(NamedTuple):
    matches: int
    turn: str


def start(setting):
    return Position(matches=10, turn="north")


def take(setting, position, count):
    """A turn takes one, two or three matches."""
    return 1 <= count <= 3


def heap(setting, position, count):
    """Nobody can take more matches than there are."""
    return count <= position.matches


def successor(setting, position, count):
    return Position(position.matches - count, OTHER[position.turn])


def winner(setting, position):
    if position.matches > 0:
        return None
    return OTHER[position.turn] if setting.readings.last_match == "wins" else position.turn


def actions_to_try(setting, position):
    return range(1, 11)


def is_valid(setting, position):
    """The heap has up to ten matches."""
    return 0 <= position.matches <= 10


def format_action(count):
    return f"take:{count}"


def parse_action(text):
    verb, _, count = text.partition(":")
    if verb != "take" or not count.isdecimal():
        raise ValueError("write one like take:2")
    return int(count)


def format_position(position):
    return f"{position.matches} {position.turn}"


def parse_position(text):
    matches, _, turn = text.partition(" ")
    if not matches.isdecimal() or turn not in OTHER:
        raise ValueError("write one like '7 south'")
    return Position(int(matches), turn)
