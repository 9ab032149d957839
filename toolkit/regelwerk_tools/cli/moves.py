"""`regelwerk moves`: what does this position look like, and what is legal?"""

from pathlib import Path
from typing import Any

import click

from regelwerk.translations import Text
from regelwerk_tools.cli import options, report
from regelwerk_tools.cli.output import TERMINAL, Status, paragraph, print_json, say
from regelwerk_tools.common.files import check_outputs
from regelwerk_tools.play.refereeing import open_game


@click.command()
@click.argument("target", metavar="GAME|FILE")
@click.argument("actions", metavar="[ACTION]...", nargs=-1)
@options.referee_options
@options.lang
@options.svg
@options.as_json
def command(
    target: str, actions: tuple[str, ...], lang: str, svg: Path | None, as_json: bool, **given: Any
) -> Status:
    """Show a position and its legal actions: the start, --position, or the end of a record.

    Any ACTION given is played first.
    """
    opened = open_game(target, actions, **given)
    check_outputs(svg)
    report.note_titles(opened.transcript.record, lang)
    game, state = opened.game, opened.reached(TERMINAL)
    legal = [game.format_action(action) for action in game.legal_actions(state)]
    report.write_svg(svg, game, state, lang)
    if as_json:
        print_json({**report.position_data(game, state, opened.overridden, lang), "actions": legal})
        return Status.YES
    report.print_interpretation(game, opened.overridden, lang)
    report.print_position(game, state, lang)
    if legal or not game.is_over(state):
        name, count, one = game.spec.colours[game.turn(state)][lang], len(legal), len(legal) == 1
        say(
            Text(
                f"\n{name} has {count} legal {'action' if one else 'actions'}:",
                f"\n{name} hat {count} erlaubte {'Aktion' if one else 'Aktionen'}:",
            )[lang]
        )
        paragraph("  ".join(legal), "  ")
    return Status.YES
