"""`regelwerk test`: do the scenarios hold, and does any game break what should always be true?"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from regelwerk import load
from regelwerk.game.spec import format_readings
from regelwerk.text import printable
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import TERMINAL, Status, bold, paragraph, print_json, say
from regelwerk_tools.common.terminal import diagram

if TYPE_CHECKING:
    from regelwerk_tools.testing.failures import Failure
    from regelwerk_tools.testing.run import Report


@click.command("test")
@click.argument("name", metavar="GAME")
@options.path("--claim", "Also test the claims in this Python file. It is code, and is run.")
@options.number("--examples", 1, 10**6, None, "How many games Hypothesis plays (default: 40).")
@options.game_options
@options.seed
@options.as_json
def command(
    name: str, claim: Path | None, examples: int | None, seed: int, as_json: bool, **given: Any
) -> Status:
    """Run a game's scenarios, and let Hypothesis play games that check its theorems, notation and move lists.

    Readings and players vary, unless an option fixes them. Each failure is shrunk to a short game. This
    samples; `prove` covers every case. Exit status: 0 passed; 1 failed; 3 a rule was never exercised.
    """
    from regelwerk_tools.testing.run import run_tests

    game = load(name, **given)
    with TERMINAL.progress("Testing positions") as advance:
        report = run_tests(game, claim, examples, seed, advance)
    if as_json:
        failures = [failure.data() for failure in report.failures]
        print_json(
            {
                "passed": report.verdict == "passed",
                "verdict": report.verdict,
                **report._asdict(),
                "failures": failures,
            }
        )
    else:
        _print_report(report)
    return {"passed": Status.YES, "failed": Status.NO, "incomplete": Status.UNDECIDED}[report.verdict]


def _print_report(report: "Report") -> None:
    for failure in report.failures:
        _print_failure(failure)
    for label, ids in (
        ("Scenarios that the changed rules overrule", report.overruled),
        ("Theorems whose premises were never met", report.unexercised_theorems),
        ("Rules that were never exercised", report.unexercised_rules or ["none"]),
    ):
        if ids:
            paragraph(f"{label}: {', '.join(ids)}.", "", "  ")
    colour = {"passed": "green", "failed": "red", "incomplete": "yellow"}[report.verdict]
    verdict = bold(f"{report.verdict.upper()} {len(report.failures) or ''}".strip(), colour)
    played = f"{report.positions:,} positions of {report.games} games"
    say(f"{verdict}: tested {report.scenarios} scenarios, and {played}.")


def _print_failure(failure: "Failure") -> None:
    game, state, action, _ = failure.last_step
    say(f"{bold('FAILED', 'red')} {bold(printable(failure.id))}")
    paragraph(printable(failure.statement), "  ")
    paragraph(printable(failure.reason) + ("." if failure.reason[-1] not in '."' else ""), "  Why: ")
    if drawn := diagram(game, state, action):
        say(f"\n{drawn}\n")
    is_real = failure.start == game.start()
    seating = f", for {len(game.colours)} players with {game.first} first" if game.start_arguments else ""
    say(f"  From:     {f'the start{seating}' if is_real else game.format_position(failure.start)}")
    paragraph(" ".join(map(game.format_action, failure.actions)) or "none", "  Actions:  ")
    when = ", before the last action" if failure.by_action else ""
    say(f"  Position: {game.format_position(state)}{when}")
    say(f"  Readings: {format_readings(game.changed_readings) or 'default'}\n")
