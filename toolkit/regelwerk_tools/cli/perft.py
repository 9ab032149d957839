"""`regelwerk perft`: how many action sequences are there?"""

from typing import Any

import click

from regelwerk_tools.cli import options, report
from regelwerk_tools.cli.output import TERMINAL, Status, print_json, say
from regelwerk_tools.play import perft
from regelwerk_tools.play.refereeing import open_game


@click.command()
@click.argument("target", metavar="GAME|FILE")
@click.argument("depth", type=click.IntRange(0, 100))
@options.flag("--divide", "Split the count by first action.")
@options.referee_options
@options.as_json
def command(target: str, depth: int, divide: bool, as_json: bool, **given: Any) -> Status:
    """Count the sequences of DEPTH legal actions. A throw of the die counts as an action."""
    opened = open_game(target, **given)
    game, state = opened.game, opened.reached(TERMINAL)
    counts = {
        game.format_action(action): count
        for action, count in perft.divide(game, state, depth, TERMINAL).items()
    }
    nodes = sum(counts.values()) if depth else 1
    if as_json:
        data = {"nodes": nodes, "depth": depth, "position": game.format_position(state)}
        print_json(data | {"overridden": opened.overridden} | ({"divide": counts} if divide else {}))
        return Status.YES
    if opened.overridden:
        report.print_interpretation(game, opened.overridden, "en")
    for action, count in counts.items() if divide else ():
        say(f"{action} {count}")
    say(f"total {nodes}" if divide else str(nodes))
    return Status.YES
