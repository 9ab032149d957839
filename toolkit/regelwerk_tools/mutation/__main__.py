"""`python -m regelwerk_tools.mutation`: prints the score, and exits with 1 if a fault is missed."""

import sys
from collections import Counter
from pathlib import Path

import click

from regelwerk import GAMES, BadInput
from regelwerk.spec import parse_readings
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status, print_json, progress, say
from regelwerk_tools.conformance.plan import readings_by_game
from regelwerk_tools.mutation.mutants import mutants
from regelwerk_tools.mutation.operators import OPERATORS
from regelwerk_tools.mutation.score import PORTERS, VERDICTS, Examiner, Fate, porters_fates
from regelwerk_tools.vectors.store import read_suites


@click.command()
@click.option(
    "--game", "games", type=click.Choice(GAMES), multiple=True, help="Measure only this game's vectors."
)
@click.option("--mix", metavar="default|NAME=VALUE,…", help="Measure the run of one mix, not --all-readings.")
@click.option(
    "--vectors", metavar="DIR", type=options.FILE, help="Measure these vectors, not the shipped ones."
)
@options.as_json
def command(games: tuple[str, ...], mix: str | None, vectors: Path | None, as_json: bool) -> None:
    """Plant faults in the model, and count those that the vectors catch. --json lists each fault."""
    try:
        mixes = {} if mix is None else readings_by_game(parse_readings(mix), games or GAMES)
        suites = read_suites(vectors, games or GAMES)
    except BadInput as failure:
        raise click.UsageError(str(failure)) from None
    fates: list[Fate] = []
    for suite in suites:
        examiner, planted = Examiner(suite, mixes.get(suite.game)), list(mutants(suite.game))
        with progress(f"Mutants of {suite.game}", len(planted)) as advance:
            for mutant in planted:
                fates.append(examiner.fate(mutant))
                advance()
        fates += porters_fates(suite)
    if as_json:
        print_json({"faults": [fate._asdict() for fate in fates]})
    else:
        _tell(fates)
    sys.exit(Status.NO if any(fate.verdict == "missed" for fate in fates) else Status.YES)


def _tell(fates: list[Fate]) -> None:
    counts = Counter((fate.operator, fate.verdict) for fate in fates)
    say(f"{'':<20}" + "".join(f"{verdict:>12}" for verdict in VERDICTS))
    for label, operators in (
        *((it, [it]) for it in OPERATORS),
        ("all mutants", OPERATORS),
        (PORTERS, [PORTERS]),
    ):
        sums = (sum(counts[operator, verdict] for operator in operators) for verdict in VERDICTS)
        say(f"{label:<20}" + "".join(f"{count:>12}" for count in sums))
    say()
    for verdict, meaning in VERDICTS.items():
        if verdict != meaning:
            say(f"{verdict}: {meaning}")
    for fate in fates:
        if fate.verdict == "missed":
            say(f"\nMISSED {fate.id}\n  {fate.evidence}")
    caught, missed = (sum(fate.verdict == verdict for fate in fates) for verdict in ("caught", "missed"))
    say(f"\nScore: {caught:,} of the {caught + missed:,} faults that may change a real game are caught.")


if __name__ == "__main__":
    command()
