"""`regelwerk simulate`: what does a reading or a board do to play?"""

import sys
from pathlib import Path
from typing import Any

import click

from regelwerk import BadInput
from regelwerk.text import printable, quoted
from regelwerk_tools.cli import options, telling
from regelwerk_tools.cli.output import Status, print_json, progress, say
from regelwerk_tools.extras import require
from regelwerk_tools.files import keep_apart, write_file

PICTURES = ("svg", "png", "pdf")


@click.command()
@click.argument("name", metavar="GAME")
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(1, 10**6),
    default=100,
    help="How many games are played for each row (default: 100).",
)
@click.option(
    "--seats",
    "lineups",
    metavar="PLAYER[,...]",
    multiple=True,
    help="One player for all seats, or one for each: random, greedy (the default), search[:TURNS], "
    "mcts[:SIMULATIONS]; in Diabolo also runner, pack[:FIGURES], ally. Repeatable.",
)
@options.readings
@click.option(
    "--vary",
    "varied",
    metavar="WHAT",
    multiple=True,
    help="Add rows with other readings: NAME=VALUE[,...] one mix, NAME each of its values, 'each' every "
    "single change, 'all' every mix. Repeatable.",
)
@click.option(
    "--board",
    "boards",
    metavar="NAME|FILE",
    multiple=True,
    help="Diabolo's board: labyrinth (the default), mini, moat, or a board file. Repeatable.",
)
@click.option(
    "--players",
    "counts",
    metavar="N",
    type=int,
    multiple=True,
    help="How many play Diabolo: 2, 3 or 4 (default: as --seats or --position has it, or 2). Repeatable.",
)
@options.first
@options.position
@options.without
@options.house_rules
@click.option(
    "--max-turns",
    metavar="N",
    type=click.IntRange(1, 10**6),
    default=1000,
    help="Stop a game after so many turns, and call it unfinished (default: 1000).",
)
@click.option(
    "--no-differences",
    is_flag=True,
    help="Do not look for positions where another reading rules differently. This is faster.",
)
@options.seed
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
@click.option("--fresh", is_flag=True, help="Play again the games that an earlier run has finished.")
@click.option("--csv", metavar="FILE", type=options.FILE, help="Also write every estimate as CSV.")
@click.option("--plot", metavar="FILE", type=options.FILE, help="Also draw the results: .svg, .png or .pdf.")
@options.as_json
def command(
    games: int,
    no_differences: bool,
    jobs: int,
    scheduler: str | None,
    fresh: bool,
    csv: Path | None,
    plot: Path | None,
    as_json: bool,
    **given: Any,
) -> Status:
    """Let programs play seeded games, and measure length, wins, captures and more.

    There is a row for each board, number of players, line-up and mix of readings. Results do not depend on
    --jobs or --scheduler. Finished games are kept in the cache folder (REGELWERK_CACHE names it), so the same
    command resumes an interrupted run.
    """
    require("analysis")
    if scheduler is not None:
        require("cluster")
        if not scheduler.strip():
            raise BadInput("--scheduler needs an address, like tcp://HOST:8786")
    _check_outputs(csv, plot)
    keep_apart([*given["boards"], given["house_rules"]], csv, plot)
    from regelwerk_tools.analysis.simulation.setups import plan

    setups = plan(differences=not no_differences, **given)
    played = _play(setups, games, jobs, scheduler, fresh)

    from regelwerk_tools.analysis.simulation import tables
    from regelwerk_tools.analysis.simulation.results import results_of

    results = results_of(setups, played)
    if csv:
        write_file(csv, tables.csv_text(results))
    if plot:
        from regelwerk_tools.analysis.simulation.plot import picture

        write_file(plot, picture(results, plot.suffix[1:].lower()))
    if as_json:
        print_json(results)
        return Status.YES
    game = setups[0].game()
    # The table names the readings, so only changed rules are told here.
    telling.tell_interpretation(game.with_readings(game.spec.mix({})), [], "en")
    if given["position"] is not None:
        say(f"Position: {setups[0].position}")
    if given["first"] is not None:
        say(f"First: {game.turn(game.parse_position(setups[0].position))}")
    say(tables.text(results))
    return Status.YES


def _check_outputs(csv: Path | None, plot: Path | None) -> None:
    if plot and plot.suffix[1:].lower() not in PICTURES:
        raise BadInput(f"a plot's name ends in .svg, .png or .pdf, and {quoted(str(plot), 200)} does not")
    if csv and plot and csv.resolve() == plot.resolve():
        raise BadInput("--csv and --plot name the same file")


def _play(setups: list[Any], games: int, jobs: int, scheduler: str | None, fresh: bool) -> list[Any]:
    from regelwerk_tools.analysis.simulation.executors import local_workers
    from regelwerk_tools.analysis.simulation.journal import Journal
    from regelwerk_tools.analysis.simulation.run import Run
    from regelwerk_tools.user_cache import cache_folder

    run = Run(setups, games, Journal(cache_folder(), _warn), fresh=fresh)
    total = games * len(setups)
    if run.missing < total:
        _warn(f"{total - run.missing} of {total} games are taken from an earlier run")
    if run.missing:
        if scheduler is None:
            place = local_workers(jobs)
        else:
            from regelwerk_tools.analysis.simulation.cluster import cluster_workers

            place = cluster_workers(scheduler, _warn)
        with place as workers, progress("Playing", run.missing) as advance:
            run.finish(workers, advance)
    return run.played()


def _warn(text: str) -> None:
    print("note:", printable(text), file=sys.stderr)
