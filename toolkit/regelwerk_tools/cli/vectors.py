"""`regelwerk vectors`"""

from pathlib import Path

import click

from regelwerk import GAMES, BadInput
from regelwerk.text import printable, quoted
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status, print_json, progress, say


@click.command("vectors")
@click.argument("folder", metavar="DIR", type=options.FILE)
@options.seed
@click.option(
    "--count",
    metavar="N",
    type=click.IntRange(0, 200_000),
    default=0,
    help="Add this many random vectors for each game (default: 0).",
)
@options.as_json
def command(folder: Path, seed: int, count: int, as_json: bool) -> Status:
    """Write the conformance vectors into DIR, with their JSON Schema and a README.

    Without options these are the vectors that `regelwerk conform` uses, byte for byte. Another --seed gives a
    fresh suite of the same design, to run with `regelwerk conform --vectors DIR`.
    """
    from regelwerk_tools.vectors.generate import generate, steps
    from regelwerk_tools.vectors.store import FORMAT, write_suites

    try:
        folder.mkdir(parents=True, exist_ok=True)  # first, so that a bad path costs no wait
    except (OSError, ValueError) as failure:
        cause = getattr(failure, "strerror", failure)
        raise BadInput(f"cannot make the folder {quoted(str(folder), 200)}: {cause}") from None
    with progress("Making vectors", sum(steps(game, count) for game in GAMES)) as advance:
        suites = [generate(game, seed, count, advance) for game in GAMES]
    files = write_suites(folder, suites)
    counts = {suite.game: len(suite.vectors) for suite in suites}
    if as_json:
        print_json({"format": FORMAT, "vectors": counts, "files": list(map(str, files))})
    else:
        made = " and ".join(f"{number:,} vectors for {game}" for game, number in counts.items())
        say(f"Wrote {made} to {printable(str(folder))}")
    return Status.YES
