"""`regelwerk docs`: the rules as a website."""

from functools import partial
from pathlib import Path

import click

from regelwerk import BadInput, load
from regelwerk.text import printable
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import TERMINAL, Status, say
from regelwerk_tools.common import extras

_PORT = 8000


@click.command()
@options.path(
    "--out",
    "Write the site there, and do not serve it. The folder is new, empty, or holds an earlier build.",
    "DIR",
)
@options.number("--port", 0, 65535, None, f"Serve on this port (default: {_PORT}; 0 takes any free one).")
@click.option(
    "--game", metavar="GAME", help="Make a site for this game alone, which may be a folder or an edition."
)
@options.house_rules
def command(out: Path | None, port: int | None, game: str | None, house_rules: tuple[Path, ...]) -> Status:
    """Serve the rules site on localhost, or write it to a folder.

    The site is static, works under any path of any web server, and loads nothing from other hosts.
    """
    if out is not None and port is not None:
        raise BadInput("--out writes the site and --port serves it; give only one of them")
    extras.require("docs")
    from regelwerk_tools.cli.reference import commands
    from regelwerk_tools.site.build import build, build_one
    from regelwerk_tools.site.folder import write_site
    from regelwerk_tools.site.serve import serve
    from regelwerk_tools.suites.store import games_named

    if game is None and not house_rules:
        builder = partial(build, commands=commands(), reporter=TERMINAL)
    else:
        plugin, *others = games_named([game] if game else [], house_rules)
        if others:
            raise BadInput(
                "the house rules are for several games, and a site is for one; name it with --game"
            )
        builder = partial(build_one, plugin=load(plugin).plugin, reporter=TERMINAL)
    if out is None:
        port = _PORT if port is None else port
        serve(port, builder, lambda url: say(f"The rules are at {url} (Ctrl-C stops)."))
    else:
        write_site(out, builder)
        say(f"Wrote the site to {printable(str(out))}.")
    return Status.YES
