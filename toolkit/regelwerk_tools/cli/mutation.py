"""`python -m regelwerk_tools.mutation`: prints the score, and exits with 1 if a fault is missed."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from regelwerk import BadInput
from regelwerk.game.registry import readings_by_game
from regelwerk.game.spec import parse_readings
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import TERMINAL, Status, print_json, say
from regelwerk_tools.faults.mutants import mutants
from regelwerk_tools.faults.operators import OPERATORS
from regelwerk_tools.mutation.score import STATUSES, FaultResult, Scorer
from regelwerk_tools.suites.store import games_named, read_suites
from regelwerk_tools.suites.vector import Suite


@click.command()
@options.games("Measure only this game's vectors.")
@click.option("--mix", metavar="default|NAME=VALUE,…", help="Measure the run of one mix, not --all-readings.")
@options.path("--vectors", "Measure these vectors, not the shipped ones.", "DIR")
@options.as_json
@click.pass_obj
def command(
    more: Callable[[Suite], Iterable[FaultResult]],
    games: tuple[str, ...],
    mix: str | None,
    vectors: Path | None,
    as_json: bool,
) -> None:
    """Plant faults in the model, and count those that the vectors catch. --json lists each fault."""
    try:
        plugins = games_named(games)
        mixes = {} if mix is None else readings_by_game(parse_readings(mix), plugins)
        suites = read_suites(plugins, vectors)
    except BadInput as failure:
        raise click.UsageError(str(failure)) from None
    results: list[FaultResult] = []
    for suite in suites:
        scorer, planted = Scorer(suite, mixes.get(suite.game)), list(mutants(suite.plugin))
        with TERMINAL.progress(f"Mutants of {suite.game}", len(planted)) as advance:
            for mutant in planted:
                results.append(scorer.result(mutant))
                advance()
        results += more(suite)
    if as_json:
        print_json({"faults": [result._asdict() for result in results]})
    else:
        _print(results)
    sys.exit(Status.NO if any(result.verdict == "missed" for result in results) else Status.YES)


def _print(results: list[FaultResult]) -> None:
    counts = Counter((result.operator, result.verdict) for result in results)
    say(f"{'':<20}" + "".join(f"{verdict:>12}" for verdict in STATUSES))
    for label, operators in (
        *((it, [it]) for it in OPERATORS),
        ("all mutants", OPERATORS),
        *((it, [it]) for it in {result.operator for result in results} - set(OPERATORS)),
    ):
        sums = (sum(counts[operator, verdict] for operator in operators) for verdict in STATUSES)
        say(f"{label:<20}" + "".join(f"{count:>12}" for count in sums))
    say()
    for verdict, meaning in STATUSES.items():
        if verdict != meaning:
            say(f"{verdict}: {meaning}")
    for result in results:
        if result.verdict == "missed":
            say(f"\nMISSED {result.id}\n  {result.evidence}")
    caught, missed = (
        sum(result.verdict == verdict for result in results) for verdict in ("caught", "missed")
    )
    say(f"\nScore: {caught:,} of the {caught + missed:,} faults that may change a real game are caught.")
