"""The games that there are, and how to get one."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from regelwerk.errors import MalformedText
from regelwerk.game import Game
from regelwerk.rules_in_force import rules_in_force
from regelwerk.text import choose

if TYPE_CHECKING:
    from regelwerk.user_code import UserFile

GAMES = ("dyade", "diabolo")


def load(
    game: str,
    readings: Mapping[str, str] | None = None,
    *,
    board: str | PathLike[str] | Mapping[str, Any] | None = None,
    players: int | None = None,
    first: str | None = None,
    without: Iterable[str] = (),
    house_rules: "str | PathLike[str] | UserFile | None" = None,
) -> Game[Any, Any]:
    """A game under one interpretation.

    `readings` names those that differ from the default. `board` is a shipped board's name, a path, or a
    board file's content. `without` drops rules. `house_rules` is the path of a Python file, which is run.
    """
    name = choose("game", game, GAMES)
    if not isinstance(readings, Mapping | None):
        raise MalformedText("readings are a mapping from names to values")
    if isinstance(house_rules, str | PathLike):
        from regelwerk.user_code import UserFile

        house_rules = UserFile.read(Path(house_rules))
    rules = rules_in_force(name, (without,) if isinstance(without, str) else tuple(without), house_rules)
    loaded: Game[Any, Any] = import_module(f"regelwerk.{name}.game").GAME(
        rules, readings or {}, board, players, first
    )
    return loaded
