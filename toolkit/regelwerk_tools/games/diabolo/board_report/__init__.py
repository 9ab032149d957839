"""What an owner or a designer wants to know of a Diabolo board. None of it needs a solver."""

from typing import NamedTuple

from regelwerk.diabolo.game import DiaboloGame
from regelwerk.diabolo.pieces import Colour, Field
from regelwerk_tools.games.diabolo.board_report.dying import Deadlock, find_deadlock
from regelwerk_tools.games.diabolo.board_report.layout import ShortestRoutes, routes_of, unreachable_fields
from regelwerk_tools.games.diabolo.board_report.seats import Seats, seats_of

__all__ = ["BoardReport", "survey"]


class BoardReport(NamedTuple):
    """What is found of a board, for one game's players and readings."""

    unreachable: list[Field]
    routes: dict[Colour, ShortestRoutes]
    seats: Seats
    deadlock: Deadlock


def board_report(game: DiaboloGame, seed: int = 0) -> BoardReport:
    routes = {colour: routes_of(game.setting, colour) for colour in game.seating}
    return BoardReport(
        unreachable_fields(game), routes, seats_of(game.setting.board, routes), find_deadlock(game, seed)
    )
