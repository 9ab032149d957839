"""`regelwerk games`: which games are installed?"""

from typing import Any

import click

from regelwerk import BadInput, load
from regelwerk.game.boards import shipped_boards
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import entry_points, installed_games
from regelwerk.text import in_words, printable
from regelwerk_tools.cli import options
from regelwerk_tools.cli.output import Status, bold, paragraph, print_json


@click.command()
@options.as_json
def command(as_json: bool) -> Status:
    """List the installed games, with their players and boards. One that cannot be loaded says why."""
    games = list(map(_data, dict.fromkeys([*installed_games(), *entry_points().values()])))
    if as_json:
        print_json({"games": games})
    for game in () if as_json else games:
        said = f"cannot be loaded: {game['error']}"
        if not game["error"]:
            boards = f"; boards: {', '.join(game['boards'])}" if game["boards"] else ""
            said = f"{game['title']}, for {in_words([*map(str, game['players'])], 'or')} players{boards}"
        paragraph(printable(said), bold(printable(game["name"]).ljust(10)) + " ")
    return Status.YES


def _data(plugin: Plugin) -> dict[str, Any]:
    try:
        spec = load(plugin).spec
    except BadInput as failure:
        return {"name": plugin.name, "error": str(failure)}
    facts = {"title": spec.title, "players": [*spec.seatings], "boards": [*shipped_boards(plugin)]}
    return {"name": plugin.name, "error": None, **facts}
