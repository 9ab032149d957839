"""What an owner or a designer wants to know of a Diabolo board. None of it needs a solver."""

from typing import NamedTuple

from regelwerk.diabolo.game import DiaboloGame
from regelwerk.diabolo.pieces import Colour, Field
from regelwerk_tools.boards.dying import Fate, fate_of
from regelwerk_tools.boards.layout import Routes, routes_of, unreachable_fields
from regelwerk_tools.boards.seats import Seats, seats_of

__all__ = ["Survey", "survey"]


class Survey(NamedTuple):
    """Of a board, for one game's players and readings."""

    unreachable: list[Field]
    routes: dict[Colour, Routes]
    seats: Seats
    fate: Fate


def survey(game: DiaboloGame, seed: int = 0) -> Survey:
    routes = {colour: routes_of(game.setting, colour) for colour in game.seating}
    return Survey(unreachable_fields(game), routes, seats_of(game.setting.board, routes), fate_of(game, seed))
