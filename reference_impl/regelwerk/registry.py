"""Finds a game, by the name of its entry point or the path of its folder, and loads it."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from regelwerk.errors import InvalidGame, MalformedText
from regelwerk.game import AnyGame
from regelwerk.manifest import PartName
from regelwerk.plugin import Plugin, plugin_at
from regelwerk.rules_in_force import rules_in_force
from regelwerk.text import choose, plain, quoted, unknown

if TYPE_CHECKING:
    from regelwerk.user_code import UserFile

_GROUP = re.compile(r"^\[regelwerk\.games\]$([^[]*)", re.MULTILINE)


@cache
def entry_points() -> dict[str, Plugin]:
    """The installed games by name, none of them imported yet. Of two with one name, the first found counts.

    It reads the files itself: `importlib.metadata` would add a third to the time that `check` takes.
    """
    found: dict[str, Plugin] = {}
    for folder in sys.path:
        with suppress(OSError):
            for info in sorted(name for name in os.listdir(folder or ".") if name.endswith("-info")):  # noqa: PTH208
                with suppress(OSError, ValueError):
                    group = _GROUP.search(Path(folder, info, "entry_points.txt").read_text("utf-8"))
                    for name, package in re.findall(r"(\S+) *= *(\S+)", group[1] if group else ""):
                        found.setdefault(name, plugin_at(package, name))
    return found


def installed_games(having: PartName = "game") -> list[Plugin]:
    """The installed games that have a part, in order. One that is broken is left out; `games` says why."""
    usable = []
    for plugin in entry_points().values():
        with suppress(InvalidGame):
            usable += [plugin] if plugin.has(having) and plugin.spec else []
    return sorted(usable, key=lambda plugin: (plugin.manifest.rank, plugin.name))


def readings_by_game(chosen: Mapping[str, str], games: Iterable[Plugin]) -> dict[str, dict[str, str]]:
    """Gives each reading to the games that have it."""
    specs = {plugin.name: plugin.spec for plugin in games}
    for name in chosen:
        choose("reading", name, [known for spec in specs.values() for known in spec.readings])
    return {
        game: {name: spec.mix({name: value})[name] for name, value in chosen.items() if name in spec.readings}
        for game, spec in specs.items()
    }


def names_a_game(typed: str) -> bool:
    return plain(typed) in entry_points() or os.path.isdir(typed)  # noqa: PTH112 (it never raises)


def find_game(game: "str | PathLike[str] | Plugin") -> Plugin:
    """Finds the installed game of this name, or else the game in this folder."""
    if isinstance(game, Plugin):
        return game
    if not isinstance(game, str | PathLike) or (isinstance(game, str) and plain(game) in entry_points()):
        return entry_points()[choose("game", game, entry_points())]
    if not os.path.isdir(game):  # noqa: PTH112
        raise MalformedText(
            unknown("game", os.fspath(game), entry_points()) + ", and no folder has that name"
        )
    folder = Path(game).resolve()
    if not any((folder / name).is_file() for name in ("rules.toml", "manifest.py")):
        raise InvalidGame(f"the folder {quoted(os.fspath(game), 200)} holds no game: it has no rules.toml")
    return plugin_at(folder, None)


def load(
    game: "str | PathLike[str] | Plugin",
    readings: Mapping[str, str] | None = None,
    *,
    board: str | PathLike[str] | Mapping[str, Any] | None = None,
    players: int | None = None,
    first: str | None = None,
    without: Iterable[str] = (),
    house_rules: "str | PathLike[str] | UserFile | None" = None,
) -> AnyGame:
    """Loads a game under one interpretation. `game` is an installed game's name, or a folder, which is run.

    `readings` names those that differ from the default. `board` is a shipped board's name, a path, or a
    board file's content. `without` drops rules. `house_rules` is the path of a Python file, which is run.
    """
    plugin = find_game(game)
    if not isinstance(readings, Mapping | None):
        raise MalformedText("readings are a mapping from names to values")
    if isinstance(house_rules, str | PathLike):
        from regelwerk.user_code import UserFile

        house_rules = UserFile.read(Path(house_rules))
    rules = rules_in_force(plugin, (without,) if isinstance(without, str) else tuple(without), house_rules)
    loaded: AnyGame = plugin.part("game")(rules, readings or {}, board, players, first)
    return loaded
