"""Saves a game that a command has found, so that `check` finds its board."""

import os
from pathlib import Path
from typing import Any

from regelwerk import BadInput, Game
from regelwerk.diabolo.board_file import DEFAULT_BOARD, board_source, shipped_boards
from regelwerk.records import format_record
from regelwerk.text import plain, quoted
from regelwerk_proofs.search import Line
from regelwerk_tools.files import write_file


def board_header(game: Game[Any, Any], typed: str | None, record: Path) -> str | None:
    """How a record at this place names the board."""
    if game.board_content() is None:
        return None
    source = board_source(typed or DEFAULT_BOARD, Path())
    if isinstance(source, str):
        return source
    path = os.path.relpath(source.resolve(), record.parent.resolve())
    if "#" in path or not path.isprintable() or path != path.rstrip():
        raise BadInput(f"a record cannot name the board file {quoted(path, 200)}; give it a plainer name")
    return f"./{path}" if plain(path) in shipped_boards() or path != path.lstrip() else path


def save_game(path: Path, game: Game[Any, Any], line: Line, board: str | None, comment: str) -> None:
    header = board_header(game, board, path)
    write_file(path, format_record(game, line.start, line.actions, board=header, comment=comment))


def game_data(game: Game[Any, Any], line: Line) -> dict[str, Any]:
    return {"start": game.format_position(line.start), "actions": list(map(game.format_action, line.actions))}
