"""`regelwerk engine`: the reference implementation behind the engine protocol."""

import json
import sys
from typing import Any

import click

from regelwerk.game.registry import find_game, installed_games
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status


@click.command()
@options.games("Play only this game, which may be a folder or an edition.")
@options.game_options
@options.flag("--no-positions", "Act as a port that cannot load a position, and is sent histories.")
def command(games: tuple[str, ...], no_positions: bool, **given: Any) -> Status:
    """Answer one JSON request a line, until standard input ends.

    \b
      echo '{"id":1,"op":"hello"}' | regelwerk engine

    --reading, --board, --players and --first hold wherever a request does not say otherwise.
    """
    from regelwerk_tools.conformance.engine import Engine, request_lines

    engine = Engine(list(map(find_game, games)) or installed_games(), positions=not no_positions, **given)
    for line in request_lines(sys.stdin.buffer):
        print(json.dumps(engine.answer(line), separators=(",", ":")), flush=True)
    return Status.YES
