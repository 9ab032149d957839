"""Finds and reads board files. What their keys mean is for the game's `board_reader` to say."""

import json
from collections.abc import Mapping
from contextlib import nullcontext
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from regelwerk.errors import BadInput, InvalidBoard, MalformedText
from regelwerk.game.plugin import Plugin
from regelwerk.text import BOARD_FILE, located, parse_toml, plain, read_file, unknown


@cache
def shipped_boards(plugin: Plugin) -> dict[str, dict[str, Any]]:
    """The content of the boards that come with a game, by name, the default first."""
    if plugin.terms.board:
        return {str(plugin.manifest.default_board): json.loads(plugin.terms.board)}
    files = sorted(
        plugin.data.glob("boards/*.toml"), key=lambda it: (it.stem != plugin.manifest.default_board, it)
    )
    return {file.stem: _read(file) for file in files}


def load_board(plugin: Plugin, source: object) -> Any:
    """The board with a shipped name, at a path, or with the given content. None asks for the usual one."""
    if source is None:
        default = plugin.manifest.default_board
        return default and _shipped(plugin, default)
    _require_boards(plugin)
    if not isinstance(source, str | PathLike | Mapping):
        raise InvalidBoard("a board is a shipped board's name, a path, or a board file's content")
    found = board_source(plugin, source, Path()) if isinstance(source, str) else source
    if isinstance(found, str):
        return _shipped(plugin, found)
    content = found if isinstance(found, Mapping) else _read(Path(found))
    with nullcontext() if content is found else located(found, InvalidBoard):
        board = _made(plugin, content)
        if not plugin.terms.board:
            return board
        fixed = load_board(plugin, None)
        if _made(plugin, {plain(key): it for key, it in content.items()} | {"name": fixed.name}) != fixed:
            raise _settled(plugin)
        return fixed


def board_content(plugin: Plugin, source: str | Path) -> dict[str, Any]:
    """The content of a valid board, given as `board_source` gives it."""
    load_board(plugin, source)
    content = shipped_boards(plugin)[source] if isinstance(source, str) else _read(source)
    return {plain(key): value for key, value in content.items()}


def _read(file: Path) -> dict[str, Any]:
    text = read_file(file, BOARD_FILE, InvalidBoard)
    with located(file, InvalidBoard):
        return parse_toml(text)


def _made(plugin: Plugin, content: Mapping[str, Any]) -> Any:
    try:
        return plugin.part("board_reader")(content)
    except BadInput as failure:
        raise InvalidBoard(str(failure)) from None


def _settled(plugin: Plugin) -> InvalidBoard:
    return InvalidBoard(f"{plugin.name} settles the board: it is {plugin.manifest.default_board}")


def board_source(plugin: Plugin, typed: str, folder: Path) -> str | Path:
    """What a typed name stands for: a shipped board, or else a path from `folder`."""
    _require_boards(plugin)
    if plain(typed) in shipped_boards(plugin):
        return plain(typed)
    if plugin.terms.board and plain(typed) in shipped_boards(plugin.original):
        raise _settled(plugin)
    if typed.isalnum() and len(typed) < 100 and not (folder / typed).exists():
        raise InvalidBoard(unknown("board", typed, shipped_boards(plugin)) + ", and no file has that name")
    return folder / typed


def _require_boards(plugin: Plugin) -> None:
    if not plugin.has("board_reader"):
        raise MalformedText(f"{plugin.spec.title} has one board, so none can be chosen")


@cache
def _shipped(plugin: Plugin, name: str) -> Any:
    return _made(plugin, shipped_boards(plugin)[name])
