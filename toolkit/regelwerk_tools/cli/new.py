"""`regelwerk new`: a small working game to start from."""

import shlex
from pathlib import Path

import click

from regelwerk.text import printable
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status, print_json, say
from regelwerk_tools.starter import write_game


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@options.as_json
def command(folder: Path, as_json: bool) -> Status:
    """Write a small, complete game into DIR, which is new or empty. The game is named after the folder."""
    name, files = write_game(folder)
    if as_json:
        print_json({"name": name, "files": list(map(str, files))})
        return Status.YES
    typed = printable(shlex.quote(f"./{folder}" if str(folder).startswith("-") else str(folder)))
    say(f"Wrote the game {name}: {', '.join(file.name for file in files)}. It begins as noughts and crosses.")
    say("\n".join(["Try it:", *(f"  regelwerk {command} {typed}" for command in ("moves", "test", "prove"))]))
    return Status.YES
