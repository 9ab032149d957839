"""Finds a game, by the name of its entry point or the path of its folder, and loads it."""

import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from importlib import metadata
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from regelwerk.errors import HouseRuleWarning, InvalidGame, MalformedText
from regelwerk.game.folder import Folder, near_misses, refuse_near_misses
from regelwerk.game.game import Game
from regelwerk.game.importing import installed
from regelwerk.game.manifest import PartName
from regelwerk.game.plugin import Plugin, plugin_at, plugin_in
from regelwerk.game.rules_in_force import rules_in_force
from regelwerk.text import choose, plain, quoted, unknown

if TYPE_CHECKING:
    from regelwerk.game.user_code import UserFile


@cache
def entry_points() -> dict[str, Plugin]:
    """The installed games by name, none of them imported yet. Of two with one name, the first counts."""
    found: dict[str, Plugin] = {}
    for entry in metadata.entry_points(group="regelwerk.games"):
        found.setdefault(entry.name, installed(entry.value, entry.name))
    return found


def installed_games(having: PartName | None = None) -> list[Plugin]:
    """The installed games that have a part, in order. One that is broken is left out; `games` says why."""
    usable = []
    for plugin in entry_points().values():
        with suppress(InvalidGame):
            if (having is None or plugin.has(having)) and plugin.spec:
                usable.append(plugin)
    return sorted(usable, key=lambda plugin: (plugin.manifest.rank, plugin.name))


def printed(name: str) -> Any:
    """The functions that play an installed game, with no rule changed."""
    return rules_in_force(entry_points()[name], (), ()).code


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
    if plain(typed) in entry_points() or os.path.isdir(typed):  # noqa: PTH112
        return True
    return _is_edition(typed) or _is_file_of_a_game(Path(typed))


def _is_edition(path: "str | PathLike[str]") -> bool:
    return os.fspath(path).lower().endswith(".toml") and os.path.isfile(path)  # noqa: PTH113 (it never raises)


def _is_file_of_a_game(path: Path) -> bool:
    return path.name in ("rules.toml", "rules.py") and all(
        os.path.isfile(path.parent / name)  # noqa: PTH113
        for name in ("rules.toml", "rules.py")
    )


def find_game(game: "str | PathLike[str] | Plugin", *, editions: bool = True) -> Plugin:
    """Finds the installed game of this name, or else the game or the edition at this path, as it is now."""
    if isinstance(game, Plugin):
        return game
    if not isinstance(game, str | PathLike) or (isinstance(game, str) and plain(game) in entry_points()):
        return entry_points()[choose("game", game, entry_points())]
    if _is_file_of_a_game(Path(game)):
        game = Path(game).parent
    holds_a_game = any(os.path.isfile(Path(game, it)) for it in ("rules.toml", "manifest.py"))  # noqa: PTH113
    for file in () if holds_a_game else filter(_is_edition, (Path(game), Path(game, "edition.toml"))):
        from regelwerk.game.edition import read_edition

        if not editions:
            raise InvalidGame("game names an edition; name its game, and list its house rules here too")
        return read_edition(file, entry_points(), partial(find_game, editions=False))
    if not os.path.isdir(game):  # noqa: PTH112
        raise MalformedText(
            unknown("game", os.fspath(game), entry_points()) + ", and no folder has that name"
        )
    if not holds_a_game:
        refuse_near_misses(Path(game), near_misses(Path(game), ("rules.toml", "edition.toml")))
        name = quoted(os.fspath(game), 200)
        raise InvalidGame(f"the folder {name} holds no game: it has no rules.toml, and no edition.toml")
    folder = Path(game).resolve()
    if not (folder / "manifest.py").is_file():
        return plugin_in(Folder.read(folder))
    return next((it for it in installed_games() if it.folder == folder), None) or plugin_at(folder, None)


def load(
    game: "str | PathLike[str] | Plugin",
    readings: Mapping[str, str] | None = None,
    *,
    board: str | PathLike[str] | Mapping[str, Any] | None = None,
    players: int | None = None,
    first: str | None = None,
    without: Iterable[str] = (),
    house_rules: "str | PathLike[str] | Iterable[str | PathLike[str] | UserFile] | None" = None,
) -> Game[Any, Any]:
    """Loads a game under one interpretation. `game` is an installed game's name, a folder or an edition.

    `readings` names those that differ from the default. `board` is a shipped board's name, a path, or a
    board file's content. `without` drops rules. `house_rules` is the path of a Python file, or several.
    Folders, editions and house rules are code, and are run.
    """
    plugin = find_game(game)
    if not isinstance(readings, Mapping | None):
        raise MalformedText("readings are a mapping from names to values")
    files: tuple[UserFile, ...] = ()
    if house_rules is not None and house_rules != ():
        from regelwerk.game.user_code import read_files

        files = read_files(house_rules)
    rules = rules_in_force(plugin, (without,) if isinstance(without, str) else tuple(without), files)
    for warning in rules.declared.warnings if rules.declared else ():
        warnings.warn(warning, HouseRuleWarning, stacklevel=1)
    return Game(rules, readings or {}, board, players, first)
