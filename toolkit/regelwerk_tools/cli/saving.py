"""Saves a game that a command has found, so that `check` finds its board."""

import os
from pathlib import Path

from regelwerk import BadInput
from regelwerk.game.boards import board_source, shipped_boards
from regelwerk.game.game import Action, Game, State
from regelwerk.records.records import format_record
from regelwerk.text import plain, quoted
from regelwerk_proofs.search import Line
from regelwerk_tools.common.files import write_file


def board_header(game: Game[State, Action], typed: str | None, record: Path) -> str | None:
    """How a record at this place names the board."""
    if not typed:
        return game.plugin.default_board
    source = board_source(game.plugin, typed, Path())
    if isinstance(source, str):
        return source
    path = os.path.relpath(os.path.realpath(source), os.path.realpath(record.parent))
    if "#" in path or not path.isprintable() or path != path.rstrip():
        raise BadInput(f"a record cannot name the board file {quoted(path, 200)}; give it a plainer name")
    return f"./{path}" if plain(path) in shipped_boards(game.plugin) or path != path.lstrip() else path


def save_game(path: Path, game: Game[State, Action], line: Line, board: str | None, comment: str) -> None:
    header = board_header(game, board, path)
    write_file(path, format_record(game, line.start, line.actions, board=header, comment=comment))
