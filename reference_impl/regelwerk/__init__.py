"""An executable, proved specification of the board games Dyade and Diabolo."""

from regelwerk.errors import (
    BadInput,
    IllegalAction,
    InvalidBoard,
    InvalidHouseRules,
    InvalidPosition,
    MalformedText,
)
from regelwerk.game import Game
from regelwerk.registry import GAMES, load

__all__ = [
    "GAMES",
    "BadInput",
    "Game",
    "IllegalAction",
    "InvalidBoard",
    "InvalidHouseRules",
    "InvalidPosition",
    "MalformedText",
    "load",
]
