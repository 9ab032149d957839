"""`regelwerk export`: the rules as a JavaScript module."""

from pathlib import Path
from typing import Any

import click

from regelwerk import BadInput, load
from regelwerk.text import printable
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import TERMINAL, Status, print_json, say
from regelwerk_tools.common.files import check_outputs, write_file


@click.command()
@click.argument("name", metavar="GAME")
@options.path("--js", "Write the module there. Name it *.mjs.")
@options.readings
@options.board("Without it, any valid board can be played.")
@options.without
@options.house_rules
@options.as_json
def command(name: str, js: Path | None, as_json: bool, **given: Any) -> Status:
    """Compile the rules in force to one JavaScript module, which needs no package.

    Import it to play, or run it with node as an engine. A reading or a board that is given is settled.
    """
    from regelwerk.game.edition import edition_of
    from regelwerk_tools.javascript.bundle import bundled

    if js is None:
        raise BadInput("say where the module goes, as in: --js rules.mjs")
    game = load(name, **given)
    check_outputs(js)
    if js.suffix.lower() in (".py", ".toml"):
        raise BadInput(
            f"--js names the JavaScript file to write, and {printable(js.name)} looks like a source"
        )
    write_file(js, bundled(edition_of(game)))
    if js.suffix != ".mjs":
        TERMINAL.note(
            'before version 22, Node takes it for a module only as *.mjs, or under "type": "module"'
        )
    if as_json:
        print_json({"game": game.name, "file": str(js)})
    else:
        say(f"Wrote the rules of {printable(game.spec.title)} to {printable(str(js))}.")
    return Status.YES
