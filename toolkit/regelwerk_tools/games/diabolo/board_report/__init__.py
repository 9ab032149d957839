"""What an owner or a designer wants to know of a Diabolo board. None of it needs a solver.

It may import the model, and the search for games.
"""

from typing import NamedTuple

from regelwerk import BadInput
from regelwerk.games.diabolo.explain import DiaboloGame
from regelwerk.games.diabolo.pieces import Colour, Field
from regelwerk.text import in_words
from regelwerk_tools.games.diabolo.board_report.dying import (
    Deadlock,
    find_deadlock,
    reachable_fields,
    seats_in,
)
from regelwerk_tools.games.diabolo.board_report.seats import Seats, ShortestRoutes, routes_of, seats_of


class BoardReport(NamedTuple):
    """What is found of a board, for one game's players and readings."""

    unreachable: list[Field]
    routes: dict[Colour, ShortestRoutes]
    seats: Seats
    deadlock: Deadlock


def board_report(game: DiaboloGame, seed: int = 0) -> BoardReport:
    if changed := sorted(
        game.rules.changed
        & {"diabolo.green", "diabolo.free-field", "diabolo.outer-ring", "diabolo.send-back"}
    ):
        raise BadInput(
            f"the routes and the fields in reach rest on {in_words(changed)}, which these rules change"
        )
    routes = {colour: routes_of(game.setting, colour) for colour in seats_in(game)}
    unreachable = sorted(game.board.fields - reachable_fields(game))
    return BoardReport(unreachable, routes, seats_of(game.board, routes), find_deadlock(game, seed))
