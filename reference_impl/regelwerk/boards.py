"""Finds and reads board files. What their keys mean is for the game's `board_reader` to say."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from regelwerk.errors import BadInput, InvalidBoard, MalformedText
from regelwerk.plugin import Plugin
from regelwerk.text import BOARD_FILE, located, parse_toml, plain, read_file, unknown


@cache
def shipped_boards(plugin: Plugin) -> dict[str, Path]:
    """The files of the boards that come with a game, by name, the default first."""
    files = sorted(plugin.data.glob("boards/*.toml"))
    return {file.stem: file for file in sorted(files, key=lambda f: f.stem != plugin.manifest.default_board)}


def load_board(plugin: Plugin, source: object) -> Any:
    """The board with a shipped name, at a path, or with the given content. None asks for the usual one."""
    if source is None:
        default = plugin.manifest.default_board
        return default and _shipped(plugin, default)
    _require_boards(plugin)
    if isinstance(source, Mapping):
        try:
            return plugin.part("board_reader")(source)
        except BadInput as failure:
            raise InvalidBoard(str(failure)) from None
    if not isinstance(source, str | PathLike):
        raise InvalidBoard("a board is a shipped board's name, a path, or a board file's content")
    found = board_source(plugin, source, Path()) if isinstance(source, str) else Path(source)
    if isinstance(found, str):
        return _shipped(plugin, found)
    text = read_file(found, BOARD_FILE, InvalidBoard)
    with located(found, InvalidBoard):
        return load_board(plugin, parse_toml(text))


def board_source(plugin: Plugin, typed: str, folder: Path) -> str | Path:
    """What a typed name stands for: a shipped board, or else a path from `folder`."""
    _require_boards(plugin)
    if plain(typed) in shipped_boards(plugin):
        return plain(typed)
    if typed.isalnum() and len(typed) < 100 and not (folder / typed).exists():
        raise InvalidBoard(unknown("board", typed, shipped_boards(plugin)) + ", and no file has that name")
    return folder / typed


def _require_boards(plugin: Plugin) -> None:
    if not plugin.has("board_reader"):
        raise MalformedText(f"{plugin.spec.title} has one board, so none can be chosen")


@cache
def _shipped(plugin: Plugin, name: str) -> Any:
    return load_board(plugin, shipped_boards(plugin)[name])
