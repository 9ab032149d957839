"""`regelwerk new`: a small working game to start from."""

import shlex
from pathlib import Path

import click

from regelwerk.text import printable
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status, print_json, say
from regelwerk_tools.new.starter import write_game


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--from", "copy_of", metavar="GAME", help="Begin with a copy of this game.")
@click.option("--edition-of", metavar="GAME", help="Write an edition of this game instead.")
@options.as_json
def command(folder: Path, copy_of: str | None, edition_of: str | None, as_json: bool) -> Status:
    """Write a small, complete game into DIR, which is new or empty. The game is named after the folder."""
    name, files = write_game(folder, edition_of, copy_of)
    if as_json:
        print_json({"name": name, "files": list(map(str, files))})
        return Status.YES
    typed = printable(shlex.quote(f"./{folder}" if str(folder).startswith("-") else str(folder)))
    what, begins = (
        ("edition", "with its game's rules")
        if edition_of
        else ("game", f"as {printable(copy_of or 'noughts and crosses')}")
    )
    written = ", ".join(str(it.relative_to(folder)) for it in files)
    say(f"Wrote the {what} {name}: {written}. It begins {begins}.")
    say("\n".join(["Try it:", *(f"  regelwerk {command} {typed}" for command in ("moves", "test", "prove"))]))
    return Status.YES
