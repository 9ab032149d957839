"""`regelwerk prove`: what always holds?"""

from pathlib import Path
from typing import Any

import click

from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import TERMINAL, Status


@click.command()
@click.argument("names", metavar="[GAME [THEOREM]...]", nargs=-1)
@options.path("--claim", "Decide the claims in this Python file, not our theorems. It is code, and is run.")
@options.flag(
    "--needs",
    "Also find the rules that each theorem needs, and those that follow from the others. Takes minutes.",
)
@options.flag(
    "--coverage", "Plant faults in the rules, and name the lines that no theorem constrains. Takes minutes."
)
@options.flag("--fail-fast", "Stop at the first theorem that is not proved.")
@options.flag("--no-cache", "Solve every query anew. So does REGELWERK_NO_CACHE=1.")
@options.timeout("Let a query take this long, in place of the limit on Z3's work; then it is unknown.")
@options.timeout("End the whole run after this long; what is left is unknown.", name="--time-limit")
@options.path("--export", "Write each query there, as an SMT-LIB file.", "DIR")
@options.flag("--list only_list", "List the theorems, and prove nothing.")
@options.readings
@options.board("Without it, every valid board is covered.")
@options.players("Without it, all are covered.")
@options.without
@options.house_rules
@options.seed
@options.jobs
@options.as_json
def command(
    names: tuple[str, ...],
    claim: Path | None,
    needs: bool,
    coverage: bool,
    fail_fast: bool,
    no_cache: bool,
    time_limit: float | None,
    export: Path | None,
    only_list: bool,
    jobs: int,
    as_json: bool,
    **given: Any,
) -> Status:
    """Prove theorems about the very code that plays the games: all, one game's, or the named ones.

    They hold for all readings, players and valid boards, unless an option narrows that. An edition's claims
    are decided too, and what it gives up must be refuted. Exit status: 0 all are proved; 1 one is refuted; 3
    one is unknown or vacuous.
    """
    from regelwerk_tools.cli.prove_report import print_results, print_theorems
    from regelwerk_tools.proofs.proving import prove, tasks_named

    tasks = tasks_named(names, claim, **given)
    if only_list:
        return print_theorems(tasks, as_json)
    cache = "none" if no_cache else "sources"
    results = prove(
        tasks,
        needs=needs,
        coverage=coverage,
        export=export,
        jobs=jobs,
        cache=cache,
        fail_fast=fail_fast,
        time_limit=time_limit,
        reporter=TERMINAL,
    )
    return print_results(results, as_json)
