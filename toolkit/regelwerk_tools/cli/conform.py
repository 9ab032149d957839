"""`regelwerk conform`: tests an implementation through the engine protocol."""

from pathlib import Path
from typing import Any

import click

from regelwerk import BadInput
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status, print_json
from regelwerk_tools.files import keep_apart


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("port", metavar="-- COMMAND…", nargs=-1, type=click.UNPROCESSED)
@click.option("--game", "games", metavar="GAME", multiple=True, help="Test only this game.")
@options.readings
@click.option(
    "--all-readings",
    is_flag=True,
    help="Run each vector under enough mixes for any two of its values to meet. --reading fixes some.",
)
@click.option("--every-mix", is_flag=True, help="Run each vector under every mix where it holds. Slow.")
@click.option(
    "--identify", is_flag=True, help="Find out which readings the port follows, and test it by those."
)
@click.option(
    "--board",
    "boards",
    metavar="NAME|FILE",
    multiple=True,
    help="Use only this Diabolo board. A board file needs --explore. Repeatable.",
)
@click.option("--vectors", metavar="DIR", type=options.FILE, help="Use these vectors, not the shipped ones.")
@click.option(
    "--only", metavar="ID", multiple=True, help="Run only this vector; * is a wildcard. Repeatable."
)
@click.option("--study", is_flag=True, help="Also use positions with material that no real game has.")
@click.option("--strict-rules", is_flag=True, help="Fail a refusal that does not name the right rule.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first failure.")
@options.timeout("How long to wait for each answer (default: 10).", 10.0)
@click.option(
    "--explore",
    metavar="N",
    type=click.IntRange(0, 1_000_000),
    default=0,
    help="Then play N seeded games of each against the reference, and shrink each difference to a vector.",
)
@options.seed
@click.option("--save", metavar="DIR", type=options.FILE, help="Add the vectors that --explore finds to DIR.")
@click.option(
    "--known-failures",
    metavar="FILE",
    type=options.FILE,
    help="Ids that may fail, one a line. One that passes fails the run.",
)
@click.option("--junit", metavar="FILE", type=options.FILE, help="Also write the results as JUnit XML.")
@options.as_json
def command(junit: Path | None, as_json: bool, **given: Any) -> Status:
    """Test an implementation against the rules. COMMAND is run, and must speak the engine protocol.

    \b
      regelwerk conform -- node engine.mjs
      regelwerk conform --all-readings --strict-rules -- regelwerk engine

    The counts are of checks: one vector under one mix of readings, or one explored game.
    """
    from regelwerk_tools.conformance.session import Options, conform

    if not given["port"]:
        raise BadInput("name the command to test after --, as in: regelwerk conform -- node engine.mjs")
    keep_apart([given["known_failures"], *given["boards"], *given["port"]], junit)
    summary = conform(Options(**given))
    if not as_json:
        from regelwerk_tools.conformance.report import tell

        tell(summary)
    if junit:
        from regelwerk_tools.conformance.junit import write_junit

        write_junit(junit, summary)
    if as_json:
        print_json(summary.as_json())
    return Status.YES if summary.passed else Status.NO
