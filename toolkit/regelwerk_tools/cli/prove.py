"""`regelwerk prove`: what always holds?"""

from pathlib import Path
from typing import Any

import click

from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status


@click.command()
@click.argument("names", metavar="[GAME [THEOREM]...]", nargs=-1)
@click.option(
    "--claim",
    metavar="FILE",
    type=options.FILE,
    help="Decide the claims in this Python file, in place of our theorems. It is code, and is run.",
)
@click.option(
    "--needs",
    is_flag=True,
    help="Also find the rules that each theorem needs, and those that follow from the others. Takes minutes.",
)
@options.timeout("Give up on a query after this long; the theorem is then unknown.")
@click.option(
    "--export", metavar="DIR", type=options.FILE, help="Write each query there, as an SMT-LIB file."
)
@click.option("--list", "only_list", is_flag=True, help="List the theorems, and prove nothing.")
@options.readings
@click.option("--board", metavar="NAME|FILE", help="Only this Diabolo board (default: every valid board).")
@click.option("--players", metavar="N", type=int, help="Only this many players (default: 2 to 4).")
@options.without
@options.house_rules
@options.seed
@options.jobs
@options.as_json
def command(
    names: tuple[str, ...],
    claim: Path | None,
    needs: bool,
    export: Path | None,
    only_list: bool,
    jobs: int,
    as_json: bool,
    **given: Any,
) -> Status:
    """Prove theorems about the very code that plays the games: all, one game's, or the named ones.

    They hold for all readings, players and valid boards, unless an option narrows that. Exit status: 0 all
    are proved; 1 one is refuted; 3 one is unknown or vacuous.
    """
    from regelwerk_tools.proving import report, request

    asked = request.understand(names, claim, **given)
    if only_list:
        return report.list_theorems(asked, as_json)
    return report.tell(request.answer(asked, needs=needs, export=export, jobs=jobs), as_json)
