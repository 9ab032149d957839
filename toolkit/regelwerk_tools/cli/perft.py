"""`regelwerk perft`: how many action sequences are there?"""

from typing import Any

import click

from regelwerk_tools.cli import options, telling
from regelwerk_tools.cli.output import Status, print_json, progress, say
from regelwerk_tools.cli.subject import subject_of
from regelwerk_tools.perft import perft


@click.command()
@click.argument("target", metavar="GAME|FILE")
@click.argument("depth", type=click.IntRange(0, 100))
@click.option("--divide", is_flag=True, help="Split the count by first action.")
@options.position
@options.game_options
@options.as_json
def command(target: str, depth: int, divide: bool, as_json: bool, **given: Any) -> Status:
    """Count the sequences of DEPTH legal actions. A throw of the die counts as an action."""
    subject = subject_of(target, **given)
    game, state = subject.game, subject.reached()
    firsts = game.legal_actions(state) if depth else ()
    counts = {}
    with progress("Counting", len(firsts)) as advance:
        for action in firsts:
            counts[game.format_action(action)] = perft(game, game.apply(state, action), depth - 1)
            advance()
    nodes = sum(counts.values()) if depth else 1
    if as_json:
        data = {"nodes": nodes, "depth": depth, "position": game.format_position(state)}
        print_json(data | {"overridden": subject.overridden} | ({"divide": counts} if divide else {}))
        return Status.YES
    if subject.overridden:
        telling.tell_interpretation(game, subject.overridden, "en")
    for action, count in counts.items() if divide else ():
        say(f"{action} {count}")
    say(f"total {nodes}" if divide else str(nodes))
    return Status.YES
