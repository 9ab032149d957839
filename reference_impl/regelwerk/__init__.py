"""Board games whose rules are written once, as plain Python that is run, proved and published.

It may import the standard library and charset-normalizer.
"""

from regelwerk.errors import (
    BadInput,
    HouseRuleWarning,
    IllegalAction,
    InvalidBoard,
    InvalidGame,
    InvalidHouseRules,
    InvalidPosition,
    MalformedText,
)
from regelwerk.game.game import Game
from regelwerk.game.registry import installed_games, load

__all__ = [
    "GAMES",
    "BadInput",
    "Game",
    "HouseRuleWarning",
    "IllegalAction",
    "InvalidBoard",
    "InvalidGame",
    "InvalidHouseRules",
    "InvalidPosition",
    "MalformedText",
    "load",
]

GAMES: tuple[str, ...]


def __getattr__(name: str) -> tuple[str, ...]:
    """Gives `GAMES` on demand, so that importing this package runs no game's code."""
    if name != "GAMES":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return tuple(plugin.name for plugin in installed_games())
