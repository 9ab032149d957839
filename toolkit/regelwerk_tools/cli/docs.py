"""`regelwerk docs`: the rules as a website."""

from pathlib import Path

import click

from regelwerk import BadInput
from regelwerk.text import printable
from regelwerk_tools import extras
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status, say

_PORT = 8000


@click.command()
@click.option(
    "--out",
    metavar="DIR",
    type=options.FILE,
    help="Write the site there, and do not serve it. The folder is new, empty, or holds an earlier build.",
)
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    help=f"Serve on this port (default: {_PORT}; 0 takes any free one).",
)
def command(out: Path | None, port: int | None) -> Status:
    """Serve the rules site on localhost, or write it to a folder.

    The site is static, works under any path of any web server, and loads nothing from other hosts.
    """
    if out is not None and port is not None:
        raise BadInput("--out writes the site and --port serves it; give only one of them")
    extras.require("docs")
    from regelwerk_tools.site.build import build
    from regelwerk_tools.site.folder import write_site
    from regelwerk_tools.site.serve import serve

    if out is None:
        serve(
            _PORT if port is None else port, build, lambda url: say(f"The rules are at {url} (Ctrl-C stops).")
        )
    else:
        write_site(out, build)
        say(f"Wrote the site to {printable(str(out))}.")
    return Status.YES
