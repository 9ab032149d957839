"""An edition: a game under chosen readings, board and house rules. Tools take it as they take any game."""

import json
import os
import re
import warnings
from collections.abc import Callable, Collection
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from regelwerk.errors import HouseRuleWarning, InvalidGame, MalformedText
from regelwerk.game.boards import board_source, load_board
from regelwerk.game.folder import near_misses
from regelwerk.game.game import AnyGame
from regelwerk.game.manifest import Manifest, Reference
from regelwerk.game.plugin import Plugin, Terms
from regelwerk.game.rules_in_force import rules_in_force
from regelwerk.game.spec import GameSpec, checked_name, data_file, read_data, typed_value
from regelwerk.game.user_code import read_files
from regelwerk.text import check_format, checked_table, located, plain, printable, quoted

FORMAT = 1
_REQUIRED = ("format", "name", "game")
_KEYS = (*_REQUIRED, "title", "readings", "board", "house-rules", "claims", "scenarios", "gives-up")


class Edition(Plugin):
    """Its `spec` has the house rules' texts, and only one value for each reading that it settles."""

    def __init__(self, original: Plugin, terms: Terms) -> None:
        super().__init__(original.source, None if terms.file else original.entry)
        self.original, self.terms = original, terms

    def __reduce__(self) -> tuple[object, ...]:
        return edition_with, (self.original, self.terms)

    @property
    def name(self) -> str:
        return self.terms.name or self.original.name

    @cached_property
    def package(self) -> ModuleType:
        return self.original.package

    @cached_property
    def definition(self) -> Any:
        return self.original.definition

    def resolve(self, reference: Reference) -> Any:
        return self.original.resolve(reference)

    @cached_property
    def manifest(self) -> Manifest:
        return self.original.manifest

    @cached_property
    def settled_spec(self) -> GameSpec:
        spec, readings = self.original.spec, dict(self.original.spec.readings)
        for id, value in self.terms.readings:
            readings[id] = readings[id]._replace(values={value: readings[id].values[value]})
        return spec._replace(title=self.terms.title or spec.title, readings=readings)

    @cached_property
    def spec(self) -> GameSpec:
        return rules_in_force(self, (), ()).spec


@cache
def edition_with(original: Plugin, terms: Terms) -> Edition:
    """Gives one object for each edition, so that what is cached for it is found again."""
    return Edition(original, terms)


def edition_of(game: AnyGame) -> Plugin:
    """Settles what was given to `load`, but for the players: its readings, board and changed rules."""
    plugin, rules, terms = game.plugin, game.rules, game.plugin.terms
    settled = terms._replace(
        readings=tuple((dict(terms.readings) | game.fixed_readings).items()),
        board=terms.board or (_as_settled(game.board_content() or {}) if game.fixed_board else None),
        house_rules=rules.files,
        without=tuple(sorted(rules.without)),
    )
    return plugin if settled == terms else edition_with(plugin.original, settled)


def read_edition(
    file: Path, installed: Collection[str], find_game: Callable[[str | Path], Plugin]
) -> Edition:
    """Raises InvalidGame, naming the key that is wrong."""
    content, folder = read_data(file), file.parent
    with located(file, InvalidGame):
        check_format(content, FORMAT)
        data = checked_table("key", content, _KEYS, _REQUIRED)
        name, game = checked_name(data["name"]), typed_value(data, "game", "")
        is_name = plain(game) in installed or (game.isalnum() and not os.path.isdir(folder / game))  # noqa: PTH112
        original = find_game(game if is_name else _path(folder, game))
        if name in (original.name, *installed):
            raise MalformedText(f"a game is called {name} already; records need another name for the edition")
        chosen = typed_value(data, "readings", dict[str, Any]())
        mix, board = original.spec.mix(chosen), None
        if "board" in data:
            source = board_source(original, typed_value(data, "board", "").replace("\\", "/"), folder)
            board = _as_settled(load_board(original, source).content)
        scenarios = _path(folder, typed_value(data, "scenarios", "")) if "scenarios" in data else None
        if scenarios and not os.path.isfile(scenarios):  # noqa: PTH113 (it never raises)
            raise MalformedText(f"scenarios: there is no file {quoted(str(scenarios), 200)}")
        house_rules, claims = (
            read_files(_path(folder, it) for it in _texts(data, key)) for key in ("house-rules", "claims")
        )
        terms = Terms(
            name,
            " ".join(typed_value(data, "title", "").split()) or name.replace("-", " ").title(),
            tuple((id, mix[id]) for id in map(plain, chosen)),
            board,
            house_rules,
            claims=tuple(dict.fromkeys((*(it for it in house_rules if it.has_claims()), *claims))),
            scenarios=data_file(scenarios) if scenarios else None,
            gives_up=tuple(
                original.id(plain(it).removeprefix(original.id(""))) for it in _texts(data, "gives-up")
            ),
            file=file,
        )
    _warn_of_unlisted(file, terms)
    return edition_with(original, terms)


def _warn_of_unlisted(file: Path, terms: Terms) -> None:
    """Names a file in an edition's own folder that is evidently meant to be part of it, and is not."""
    keys = {"house_rules.py": "house-rules", "claims.py": "claims", "scenarios.toml": "scenarios"}
    listed = {Path(it.name).name for it in (*terms.house_rules, *terms.claims, terms.scenarios) if it}
    for wanted, name in near_misses(file.parent, keys) if file.name == "edition.toml" else ():
        if name not in listed:
            said = f"{file.parent / name} is not read; list it under {keys[wanted]} in {file}, if it counts"
            warnings.warn(printable(said), HouseRuleWarning, stacklevel=1)


def _path(folder: Path, typed: str) -> Path:
    return folder / typed.replace("\\", "/")


def _texts(data: dict[str, Any], key: str) -> list[str]:
    """A list of texts. One may stand without brackets."""
    texts = [data[key]] if isinstance(data.get(key), str) else typed_value(data, key, list[Any]())
    if not all(isinstance(text, str) for text in texts):
        raise MalformedText(f"{key} must be a list of texts in quotes")
    return texts


def _as_settled(board: dict[str, Any]) -> str:
    """A board's content, under a name that a record, a vector and a file can bear."""
    name = "-".join(re.findall(r"[a-z0-9]+", plain(board["name"])))[:40] or "board"
    return json.dumps(board | {"name": name})
