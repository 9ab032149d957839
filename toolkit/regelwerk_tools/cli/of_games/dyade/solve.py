"""`regelwerk solve`: who wins this Dyade ending, and how?"""

from pathlib import Path
from typing import Any

import click

from regelwerk import BadInput
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status
from regelwerk_tools.common.extras import require
from regelwerk_tools.common.files import check_outputs
from regelwerk_tools.play.refereeing import open_game

LIMIT = 1_000_000


@click.command()
@click.argument("target", metavar="dyade|FILE")
@click.argument("actions", metavar="[ACTION]...", nargs=-1)
@options.game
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
    from regelwerk_tools.cli.of_games.dyade.solve_report import print_answer, print_census

    opened = open_game(target, actions, **given)
    check_outputs(record)
    if opened.game.spec.game != "dyade":
        raise BadInput(f"only Dyade's endings can be solved, not {opened.game.spec.title}'s; try simulate")
    if "dyade.next-player" in opened.game.rules.changed:
        raise BadInput("solve counts on the sides taking turns, so next_player cannot be redefined for it")
    from_record = opened.transcript.record is not None
    if table:
        if from_record or actions or record or given["position"] is not None:
            raise BadInput(
                "--table counts whole classes, so it takes no position, record, action or --record"
            )
        return print_census(opened.game, materials or ("1:1",), spares, jobs, as_json)
    if materials or spares:
        raise BadInput("--material and --spare choose the classes for --table; add it, or use --position")
    return print_answer(opened, record, limit, jobs, as_json)
