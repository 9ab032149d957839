"""Shortest routes on a Diabolo board, counted in steps."""

from collections import defaultdict
from collections.abc import Collection
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from regelwerk.diabolo.pieces import (
    CENTRE,
    HIGHEST_THROW,
    START,
    Board,
    Colour,
    Field,
    Position,
    Setting,
    move_along,
)
from regelwerk.diabolo.rules import turning
from regelwerk.diabolo.space import next_fields, paths

_NEAR_THE_START = 300  # fields


class Route(NamedTuple):
    """A field, and how the route goes on from there."""

    field: Field
    onward: "Route | None" = None

    def fields(self) -> list[Field]:
        fields: list[Field] = []
        route: Route | None = self
        while route is not None:
            fields.append(route.field)
            route = route.onward
        return fields


def routes_to(
    board: Board,
    colour: Colour,
    goals: Collection[Field],
    *,
    closed: Collection[Field] = (),
    shun_green: bool = False,
) -> dict[Field, Route]:
    """A best route from each field that has one. It may begin on a `closed` field, but enters none.

    The best has the fewest steps, and then the fewest green fields; with `shun_green`, the other way round.
    """
    comes_from = defaultdict(list)
    for here in board.fields:
        for there in next_fields(board, colour, here):
            comes_from[there].append(here)
    many = len(board.fields)
    per_step, per_green = (1, many) if shun_green else (many, 1)
    routes: dict[Field, Route] = {}
    queue = sorted((0, goal, goal) for goal in goals)
    while queue:
        cost, field, onward = heappop(queue)
        if field in routes:
            continue
        routes[field] = Route(field, routes.get(onward))
        if field not in closed:
            for here in comes_from[field]:
                heappush(queue, (cost + per_step + per_green * (field in board.greens), here, field))
    return routes


def path_over(setting: Setting, position: Position, count: int) -> tuple[Field, ...] | None:
    """A move near the mover's start that passes over `count` green fields, and touches no other."""
    board, reached = setting.board, [START]
    for source in islice(reached, _NEAR_THE_START):
        reached += [field for field in next_fields(board, position.turn, source) if field not in reached]
        for length in range(count + 1, HIGHEST_THROW + 1):
            for path in paths(board, position.turn, (source,), length):
                greens = board.greens.intersection(path)
                passes_them = len(greens) == count and greens.isdisjoint((source, path[-1]))
                if passes_them and path[-1] != CENTRE and turning(setting, position, move_along(path)):
                    return path
    return None
