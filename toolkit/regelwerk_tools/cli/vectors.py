"""`regelwerk vectors`: writes the conformance vectors."""

from pathlib import Path

import click

from regelwerk.text import printable
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import TERMINAL, Status, print_json, say
from regelwerk_tools.common.files import make_folder

_MOST_LEFT = 10


@click.command("vectors")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@options.games("Write only this game's vectors.")
@options.house_rules
@options.seed
@options.number("--count", 0, 200_000, 0, "Add this many random vectors for each game (default: 0).")
@options.as_json
def command(
    folder: Path, games: tuple[str, ...], house_rules: tuple[Path, ...], seed: int, count: int, as_json: bool
) -> Status:
    """Write the conformance vectors into DIR, with the rules in words, a JSON Schema and a README.

    Without options these are the vectors that `regelwerk conform` uses, byte for byte. Another --seed gives a
    fresh suite of the same design, to run with `regelwerk conform --vectors DIR`.
    """
    from regelwerk_tools.cli.conform_report import print_strength
    from regelwerk_tools.suites.generate import generate
    from regelwerk_tools.suites.store import FORMAT, check_replaceable, games_named, usual_suite, write_suites

    plugins = games_named(games, house_rules)
    make_folder(folder)  # first, so that a bad path costs no wait
    check_replaceable(folder, plugins)
    if any((folder / name).exists() for name in ("rules.toml", "edition.toml")):
        TERMINAL.note("DIR holds a game, but is where the vectors go; --game chooses whose they are")
    suites = [
        generate(it, seed, count, TERMINAL) if seed or count else usual_suite(it, TERMINAL) for it in plugins
    ]
    files = write_suites(folder, suites)
    counts = {suite.game: len(suite.vectors) for suite in suites}
    if as_json:
        strengths = {it.game: it.strength and it.strength.as_json() for it in suites}
        print_json(
            {"format": FORMAT, "vectors": counts, "strength": strengths, "files": list(map(str, files))}
        )
    else:
        made = " and ".join(f"{number:,} vectors for {game}" for game, number in counts.items())
        for suite in suites:
            print_strength(suite, _MOST_LEFT)
        say(f"Wrote {made} to {printable(str(folder))}")
    return Status.YES
