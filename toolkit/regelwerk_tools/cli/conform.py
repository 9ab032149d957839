"""`regelwerk conform`: tests an implementation through the engine protocol."""

import os
from pathlib import Path
from typing import Any

import click

from regelwerk import BadInput
from regelwerk.text import note_input
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import TERMINAL, Status, print_json
from regelwerk_tools.common.files import check_outputs


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("port", metavar="-- COMMAND…", nargs=-1, type=click.UNPROCESSED)
@options.games("Test only this game.")
@options.readings
@options.house_rules
@options.flag(
    "--all-readings",
    "Run each vector under enough mixes for any two of its values to meet. --reading fixes some.",
)
@options.flag("--every-mix", "Run each vector under every mix where it holds. Slow.")
@options.flag("--identify", "Find out which readings the port follows, and test it by those.")
@options.board("Only it is used. A file needs --explore. Repeatable.", multiple=True)
@options.path("--vectors", "Use these vectors, not the shipped ones.", "DIR")
@options.repeatable("--only", "ID", "Run only this vector; * is a wildcard.")
@options.flag("--study", "Also use positions with material that no real game has.")
@options.flag("--strict-rules", "Fail a refusal that does not name the right rule.")
@options.flag("--fail-fast", "Stop at the first failure.")
@options.timeout("How long to wait for each answer (default: 10).", 10.0)
@options.number(
    "--explore",
    0,
    10**6,
    0,
    "Play N whole games of each, in place of a few. Each difference is shrunk to a vector.",
)
@options.seed
@options.path("--save", "Add the vectors that --explore finds to DIR.", "DIR")
@options.path("--known-failures", "Ids that may fail, one a line. One that passes fails the run.")
@options.path("--junit", "Also write the results as JUnit XML.")
@options.as_json
def command(junit: Path | None, as_json: bool, **given: Any) -> Status:
    """Test an implementation against the rules. COMMAND is run, and must speak the engine protocol.

    \b
      regelwerk conform -- node engine.mjs
      regelwerk conform --all-readings --strict-rules -- regelwerk engine

    The counts are of checks: one vector under one mix of readings, or one explored game. Exit status:
    0 passed; 1 failed; 3 incomplete, since the port declined checks or a rule was never exercised.
    """
    from regelwerk_tools.conformance.runner import Options, conform

    if not given["port"]:
        raise BadInput("name the command to test after --, as in: regelwerk conform -- node engine.mjs")
    # Others read the port's files, and vectors of a game that is left out are worth as much as the rest.
    suites = (
        file for folder in filter(None, (given["vectors"], given["save"])) for file in folder.glob("*.json")
    )
    for file in (*filter(os.path.isfile, given["port"]), *suites):
        note_input(file)
    check_outputs(junit)
    summary = conform(Options(**given), TERMINAL)
    if not as_json:
        from regelwerk_tools.cli.conform_report import print_summary

        print_summary(summary)
    if junit:
        from regelwerk_tools.conformance.junit import write_junit

        write_junit(junit, summary)
    if as_json:
        print_json(summary.as_json())
    return {"passed": Status.YES, "failed": Status.NO, "incomplete": Status.UNDECIDED}[summary.verdict]
