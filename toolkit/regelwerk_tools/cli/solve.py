"""`regelwerk solve`: who wins this Dyade ending, and how?"""

import sys
from pathlib import Path
from typing import Any

import click

from regelwerk import BadInput, Game
from regelwerk.records import format_record
from regelwerk.text import printable
from regelwerk_tools.cli import options, telling
from regelwerk_tools.cli.output import Status, bold, paragraph, print_json, progress, say
from regelwerk_tools.cli.subject import Subject, subject_of
from regelwerk_tools.extras import require
from regelwerk_tools.files import keep_apart, write_file

LIMIT = 1_000_000


@click.command()
@click.argument("target", metavar="dyade|FILE")
@click.argument("actions", metavar="[ACTION]...", nargs=-1)
@options.position
@options.readings
@options.without
@options.house_rules
@click.option("--record", metavar="FILE", type=options.FILE, help="Also write the line as a game record.")
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(1, 10**12),
    default=LIMIT,
    help=f"How many moves a search may look at, where there is no table (default: {LIMIT}).",
)
@click.option("--table", is_flag=True, help="Count the wins and losses in each class of material instead.")
@click.option(
    "--material",
    "materials",
    metavar="SILVER:BLACK",
    multiple=True,
    help="The classes for --table, like gold+plain:plain, or 2:1 for any kinds (default: 1:1). Repeatable.",
)
@click.option(
    "--spare",
    "spares",
    metavar="WHO",
    multiple=True,
    help="Who has a spare in --table: none, silver, black or both (default: each in turn). Repeatable.",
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
    subject = subject_of(target, actions, board=None, players=None, first=None, **given)
    keep_apart(subject.sources, record)
    if subject.game.name != "dyade":
        raise BadInput(f"only Dyade's endings can be solved, not {subject.game.spec.title}'s; try simulate")
    from_record = subject.transcript.record is not None
    if table:
        if from_record or actions or record or given["position"] is not None:
            raise BadInput(
                "--table counts whole classes, so it takes no position, record, action or --record"
            )
        return _count(subject.game, materials or ("1:1",), spares, jobs, as_json)
    if materials or spares:
        raise BadInput("--material and --spare choose the classes for --table; add it, or use --position")
    if record and from_record and _is_same_file(record, Path(target)):
        raise BadInput("--record would overwrite the record that is being solved; choose another file")
    return _answer(subject, record, limit, jobs, as_json)


def _answer(subject: Subject, record: Path | None, limit: int, jobs: int, as_json: bool) -> Status:
    from regelwerk_tools.analysis.endings import report
    from regelwerk_tools.analysis.endings.cache import Cache
    from regelwerk_tools.analysis.endings.solve import solve

    game, position = subject.game, subject.reached()
    answer = solve(game, position, limit, Cache(game, _warn), jobs, progress)
    verdict, data = report.verdict(position, answer), report.answer_data(game, answer)
    status = Status.UNDECIDED if answer.result == "undecided" else Status.YES
    if record and status == Status.UNDECIDED:
        _warn("there is no line, so no record is written")
    elif record:
        proviso = "" if game.rules.is_standard else "\nCheck it with the same --without and --house-rules."
        write_file(record, format_record(game, position, answer.line, comment=verdict + proviso))
    if as_json:
        print_json(data | telling.position_data(game, position, subject.overridden, "en"))
        return status
    telling.tell_interpretation(game, subject.overridden, "en")
    telling.tell_position(game, position, "en")
    if answer.method != "finished":
        say(bold(verdict))
    if status == Status.UNDECIDED:
        paragraph(report.why_undecided(game))
    if answer.line:
        paragraph(
            " ".join(data["line"]), "A line that holds: " if answer.plies is None else "Best line: ", "  "
        )
    if outcomes := report.choices_by_outcome(game, answer):
        say(f"\nWhat each action is worth to {position.turn.title()}:")
        width = max(len(outcome) for outcome, _ in outcomes)
        for outcome, choices in outcomes:
            paragraph(choices, f"  {outcome:{width}}  ")
    return status


def _count(
    game: Game[Any, Any], materials: tuple[str, ...], spares: tuple[str, ...], jobs: int, as_json: bool
) -> Status:
    from regelwerk_tools.analysis.endings import census, report
    from regelwerk_tools.analysis.endings.cache import Cache
    from regelwerk_tools.analysis.endings.tables import Tables

    with Tables(game, Cache(game, _warn), jobs, progress) as tables:
        rows = [census.row_of(tables, each) for each in census.materials_named(game, materials, spares)]
    if as_json:
        print_json({"readings": game.readings, "classes": [report.row_data(game, row) for row in rows]})
        return Status.YES
    telling.tell_interpretation(game, [], "en")
    heading, *lines = report.rows_as_lines(rows)
    say("Exact counts with Silver on turn; lengths in plies.\n")
    say("\n".join([bold(heading), *lines]))
    return Status.YES


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _warn(text: str) -> None:
    print("note:", printable(text), file=sys.stderr)
