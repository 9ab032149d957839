"""`regelwerk moves`: what does this position look like, and what is legal?"""

from pathlib import Path
from typing import Any

import click

from regelwerk_tools.cli import options, telling
from regelwerk_tools.cli.output import Status, paragraph, print_json, say
from regelwerk_tools.cli.subject import subject_of
from regelwerk_tools.cli.telling import either
from regelwerk_tools.files import keep_apart


@click.command()
@click.argument("target", metavar="GAME|FILE")
@click.argument("actions", metavar="[ACTION]...", nargs=-1)
@options.position
@options.game_options
@options.lang
@options.svg
@options.as_json
def command(
    target: str, actions: tuple[str, ...], lang: str, svg: Path | None, as_json: bool, **given: Any
) -> Status:
    """Show a position and its legal actions: the start, --position, or the end of a record.

    Any ACTION given is played first.
    """
    subject = subject_of(target, actions, **given)
    keep_apart(subject.sources, svg)
    game, state = subject.game, subject.reached()
    legal = [game.format_action(action) for action in game.legal_actions(state)]
    telling.write_svg(svg, game, state, lang)
    if as_json:
        print_json({**telling.position_data(game, state, subject.overridden, lang), "actions": legal})
        return Status.YES
    telling.tell_interpretation(game, subject.overridden, lang)
    telling.tell_position(game, state, lang)
    if legal or not game.winner(state):
        name, count, one = telling.colour_name(game.turn(state), lang), len(legal), len(legal) == 1
        say(
            either(
                lang,
                f"\n{name} has {count} legal {'action' if one else 'actions'}:",
                f"\n{name} hat {count} erlaubte {'Aktion' if one else 'Aktionen'}:",
            )
        )
        paragraph("  ".join(legal), "  ")
    return Status.YES
