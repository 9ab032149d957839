"""`regelwerk simulate`: what does a reading or a board do to play?"""

from pathlib import Path
from typing import Any

import click

from regelwerk import BadInput
from regelwerk.game.registry import find_game
from regelwerk.text import quoted
from regelwerk_tools.cli import declared, options, report
from regelwerk_tools.cli.output import TERMINAL, Status, print_json, say
from regelwerk_tools.common.extras import require
from regelwerk_tools.common.files import check_outputs, write_file

PICTURES = ("svg", "png", "pdf")


@click.command()
@click.argument("name", metavar="GAME")
@options.number("--games", 1, 10**6, 100, "How many games are played for each row (default: 100).")
@options.repeatable(
    "--seats lineups",
    "PLAYER[,...]",
    "One player for all seats, or one for each: random, greedy (the default), search[:TURNS], "
    "mcts[:SIMULATIONS]; also {}.",
    cls=declared.Option,
    offers=declared.styles,
)
@options.readings
@options.repeatable(
    "--vary varied",
    "WHAT",
    "Add rows with other readings: NAME=VALUE[,...] one mix, NAME each of its values, 'each' every "
    "single change, 'all' every mix.",
)
@options.board("The first is the default. Repeatable.", multiple=True)
@options.players("The default is as --seats or --position has it, or the first. Repeatable.", multiple=True)
@options.first
@options.position
@options.without
@options.house_rules
@options.number(
    "--max-turns", 1, 10**6, 1000, "Stop a game after so many turns, as unfinished (default: 1000)."
)
@options.flag("--no-differences", "Save time: do not look for where another reading rules differently.")
@options.seed
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
@options.flag("--fresh", "Play again the games that an earlier run has finished.")
@options.path("--csv", "Also write every estimate as CSV.")
@options.path("--plot", "Also draw the results: .svg, .png or .pdf.")
@options.as_json
def command(
    name: str,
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
    plugin = find_game(name)
    require("analysis")
    if scheduler is not None:
        require("cluster")
        if not scheduler.strip():
            raise BadInput("--scheduler needs an address, like tcp://HOST:8786")
    if plot and plot.suffix[1:].lower() not in PICTURES:
        raise BadInput(f"a plot's name ends in .svg, .png or .pdf, and {quoted(str(plot), 200)} does not")
    from regelwerk_tools.simulation import tables
    from regelwerk_tools.simulation.run import simulate
    from regelwerk_tools.simulation.setups import plan

    setups = plan(plugin, differences=not no_differences, **given)
    check_outputs(csv, plot)
    results = simulate(setups, games, jobs=jobs, scheduler=scheduler, fresh=fresh, reporter=TERMINAL)
    if csv:
        write_file(csv, tables.csv_text(results))
    if plot:
        from regelwerk_tools.simulation.plot import picture

        write_file(plot, picture(plugin, results, plot.suffix[1:].lower()))
    if as_json:
        print_json(results)
        return Status.YES
    game = setups[0].game()
    # The table names the readings, so only changed rules are told here.
    report.print_interpretation(game.with_readings(game.spec.mix({})), [], "en")
    if given["position"] is not None:
        say(f"Position: {setups[0].position}")
    if given["first"] is not None:
        say(f"First: {game.turn(game.parse_position(setups[0].position))}")
    say(tables.text(plugin, results))
    return Status.YES
