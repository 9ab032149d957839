"""`regelwerk solve`: who wins this Dyade ending, and how?"""

from pathlib import Path
from typing import Any

import click

from regelwerk import BadInput
from regelwerk.game import AnyGame
from regelwerk.records import format_record
from regelwerk_tools.cli import options, report
from regelwerk_tools.cli.output import TERMINAL, Status, bold, paragraph, print_json, say
from regelwerk_tools.extras import require
from regelwerk_tools.files import keep_apart, write_file
from regelwerk_tools.refereeing import OpenGame, open_game

LIMIT = 1_000_000


@click.command()
@click.argument("target", metavar="dyade|FILE")
@click.argument("actions", metavar="[ACTION]...", nargs=-1)
@options.position
@options.readings
@options.without
@options.house_rules
@options.path("--record", "Also write the line as a game record.")
@options.number(
    "--limit",
    1,
    10**12,
    LIMIT,
    f"How many moves a search may look at, where there is no table (default: {LIMIT}).",
)
@options.flag("--table", "Count the wins and losses in each class of material instead.")
@options.repeatable(
    "--material materials",
    "SILVER:BLACK",
    "The classes for --table, like gold+plain:plain, or 2:1 for any kinds (default: 1:1).",
)
@options.repeatable(
    "--spare spares",
    "WHO",
    "Who has a spare in --table: none, silver, black or both (default: each in turn).",
)
@options.jobs
@options.as_json
def command(
    target: str,
    actions: tuple[str, ...],
    record: Path | None,
    limit: int,
    table: bool,
    materials: tuple[str, ...],
    spares: tuple[str, ...],
    jobs: int,
    as_json: bool,
    **given: Any,
) -> Status:
    """Say who wins a Dyade ending, in how many plies, and by which line.

    The position is --position, or the end of a record; any ACTION given is played first. Up to three dyades
    are solved exactly, by tables that are built once and cached (REGELWERK_CACHE names the folder). A larger
    position gets a bounded search, and exit status 3 if that leaves it undecided.
    """
    require("analysis")
    opened = open_game(target, actions, **given)
    keep_apart(opened.sources, record)
    if opened.game.name != "dyade":
        raise BadInput(f"only Dyade's endings can be solved, not {opened.game.spec.title}'s; try simulate")
    from_record = opened.transcript.record is not None
    if table:
        if from_record or actions or record or given["position"] is not None:
            raise BadInput(
                "--table counts whole classes, so it takes no position, record, action or --record"
            )
        return _count(opened.game, materials or ("1:1",), spares, jobs, as_json)
    if materials or spares:
        raise BadInput("--material and --spare choose the classes for --table; add it, or use --position")
    return _answer(opened, record, limit, jobs, as_json)


def _answer(opened: OpenGame, record: Path | None, limit: int, jobs: int, as_json: bool) -> Status:
    from regelwerk_tools.cli.of_games.dyade import solve_report
    from regelwerk_tools.games.dyade.endings.solve import solve

    game, position = opened.game, opened.reached(TERMINAL)
    answer = solve(game, position, limit, jobs, TERMINAL)
    verdict, data = solve_report.verdict(position, answer), solve_report.answer_data(game, answer)
    status = Status.UNDECIDED if answer.result == "undecided" else Status.YES
    if record and status == Status.UNDECIDED:
        TERMINAL.note("there is no line, so no record is written")
    elif record:
        proviso = "" if game.rules.is_standard else "\nCheck it with the same --without and --house-rules."
        write_file(record, format_record(game, position, answer.line, comment=verdict + proviso))
    if as_json:
        print_json(data | report.position_data(game, position, opened.overridden, "en"))
        return status
    report.print_interpretation(game, opened.overridden, "en")
    report.print_position(game, position, "en")
    if answer.method != "finished":
        say(bold(verdict))
    if status == Status.UNDECIDED:
        paragraph(solve_report.why_undecided(game))
    if answer.line:
        paragraph(
            " ".join(data["line"]), "A line that holds: " if answer.plies is None else "Best line: ", "  "
        )
    if outcomes := solve_report.choices_by_outcome(game, answer):
        say(f"\nWhat each action is worth to {position.turn.title()}:")
        width = max(len(outcome) for outcome, _ in outcomes)
        for outcome, choices in outcomes:
            paragraph(choices, f"  {outcome:{width}}  ")
    return status


def _count(
    game: AnyGame, materials: tuple[str, ...], spares: tuple[str, ...], jobs: int, as_json: bool
) -> Status:
    from regelwerk_tools.cli.of_games.dyade import solve_report
    from regelwerk_tools.games.dyade.endings.census import count_classes

    rows = count_classes(game, materials, spares, jobs, TERMINAL)
    if as_json:
        print_json({"readings": game.readings, "classes": [solve_report.row_data(game, row) for row in rows]})
        return Status.YES
    report.print_interpretation(game, [], "en")
    heading, *lines = solve_report.rows_as_lines(rows)
    say("Exact counts with Silver on turn; lengths in plies.\n")
    say("\n".join([bold(heading), *lines]))
    return Status.YES
