"""Finds and reads board files. The game's type `BoardFile`, or else `Board`, says which keys they have."""

import json
from collections.abc import Mapping
from contextlib import nullcontext
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk.errors import BadInput, InvalidBoard, InvalidGame, MalformedText
from regelwerk.game.plugin import Plugin
from regelwerk.language.data import read_as, written
from regelwerk.text import BOARD_FILE, check_format, located, parse_toml, plain, read_file, unknown

FORMAT = 1


class Chosen(NamedTuple):
    """A valid board as the rules have it, and its file's content."""

    board: Any
    content: dict[str, Any]


@cache
def shipped_boards(plugin: Plugin) -> dict[str, dict[str, Any]]:
    """The content of the boards that come with a game, by name, the default first."""
    if plugin.terms.board:
        return {str(plugin.default_board): json.loads(plugin.terms.board)}
    files = sorted(plugin.contents.boards, key=lambda it: Path(it.name).stem != plugin.default_board)
    return {Path(file.name).stem: _parsed(*file) for file in files}


def load_board(plugin: Plugin, source: object) -> Chosen:
    """The board with a shipped name, at a path, or with the given content. None asks for the usual one."""
    if source is None:
        return _shipped(plugin, plugin.default_board) if plugin.default_board else Chosen(None, {})
    _require_boards(plugin)
    if not isinstance(source, str | PathLike | Mapping):
        raise InvalidBoard("a board is a shipped board's name, a path, or a board file's content")
    found = board_source(plugin, source, Path()) if isinstance(source, str) else source
    if isinstance(found, str):
        return _shipped(plugin, found)
    content = (
        found
        if isinstance(found, Mapping)
        else _parsed(found, read_file(Path(found), BOARD_FILE, InvalidBoard))
    )
    with nullcontext() if content is found else located(found, InvalidBoard):
        chosen = _made(plugin, content)
        if not plugin.terms.board:
            return chosen
        fixed = load_board(plugin, None)
        if _made(plugin, chosen.content | {"name": fixed.content["name"]}).board != fixed.board:
            raise _settled(plugin)
        return fixed


def _parsed(file: object, text: str) -> dict[str, Any]:
    with located(file, InvalidBoard):
        return parse_toml(text)


def _made(plugin: Plugin, content: Mapping[str, Any]) -> Chosen:
    names = plugin.definition.file.names
    try:
        check_format(content, FORMAT)
        if "format" not in map(plain, map(str, content)):
            raise MalformedText("the board key 'format' is missing")
        keys = {key: value for key, value in content.items() if plain(str(key)) != "format"}
        file = read_as(names.get("BoardFile", names["Board"]), keys, "board")
        if not file.name.strip():
            raise MalformedText("name must be text, and not empty")
        with plugin.blamed():
            board = names["board_of"](file) if "BoardFile" in names else file
    except InvalidGame:
        raise
    except BadInput as failure:
        raise InvalidBoard(str(failure)) from None
    if not isinstance(board, names["Board"]):
        raise plugin.wrong_result(names["board_of"], board, "a Board")
    with plugin.blamed():
        file = names["file_of"](board) if "file_of" in plugin.definition.hooks else file
    return Chosen(board, {"format": FORMAT, **written(file)})


def _settled(plugin: Plugin) -> InvalidBoard:
    return InvalidBoard(f"{plugin.name} settles the board: it is {plugin.default_board}")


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
    if not plugin.default_board:
        raise MalformedText(f"{plugin.spec.title} has one board, so none can be chosen")


@cache
def _shipped(plugin: Plugin, name: str) -> Chosen:
    with located(plugin.data / "boards" / f"{name}.toml"):
        chosen = _made(plugin, shipped_boards(plugin)[name])
        if chosen.content["name"] != name:
            raise InvalidBoard(
                f'a board that comes with the game is named like its file; write name = "{name}"'
            )
    return chosen
