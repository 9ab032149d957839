"""Where figures can go on a board, and their shortest routes."""

from typing import NamedTuple

from regelwerk.diabolo.dead import walk
from regelwerk.diabolo.game import DiaboloGame
from regelwerk.diabolo.pieces import CENTRE, OUTER_RING, START, Colour, Field, Setting
from regelwerk.diabolo.routes import routes_to


class ShortestRoutes(NamedTuple):
    """A colour's shortest routes from start to the centre, or None where there is none."""

    with_bridges: list[Field] | None
    without_bridges: list[Field] | None


def routes_of(setting: Setting, colour: Colour) -> ShortestRoutes:
    board = setting.board
    banned = setting.readings.outer_ring == "always"
    never_bridged = {field for field in board.greens if banned and field.ring == OUTER_RING}
    found = (
        routes_to(board, {CENTRE}, closed=closed).of(colour, START)
        for closed in (never_bridged, board.greens)
    )
    return ShortestRoutes._make(route and [START, *route] for route in found)


def reachable_fields(game: DiaboloGame) -> set[Field]:
    """The fields that steps lead to from the players' starts, with a bridge wherever one may lie."""
    return set().union(*(walk(game.setting, colour, {START}, loose=2) for colour in game.seating))


def unreachable_fields(game: DiaboloGame) -> list[Field]:
    return sorted(game.setting.board.fields - reachable_fields(game))
