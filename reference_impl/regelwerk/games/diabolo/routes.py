"""Shortest routes on a Diabolo board."""

from collections.abc import Collection, Iterable
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import islice

from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOURS,
    HIGHEST_THROW,
    NOWHERE,
    START,
    Board,
    Colour,
    Field,
    Move,
    Position,
    Setting,
)
from regelwerk.games.diabolo.rules import turning
from regelwerk.games.diabolo.space import next_fields, onward
from regelwerk.vocabulary import paths_from

_NEAR_THE_START = 300  # fields
_NO_ROUTE = 10**12


class Graph:
    """A board's steps between numbered places: first the start of each colour, then the other fields."""

    def __init__(self, board: Board) -> None:
        self.fields = [START] * len(COLOURS) + sorted(board.fields - {START})
        self.numbers = {field: number for number, field in enumerate(self.fields) if field != START}
        self.onward = [
            [self.numbers[there] for there in next_fields(board, number, field)]
            for number, field in enumerate(self.fields)
        ]
        self.back: list[list[int]] = [[] for _ in self.fields]
        for here, places in enumerate(self.onward):
            for there in places:
                self.back[there].append(here)

    def place(self, colour: Colour, field: Field) -> int:
        return self.numbers.get(field, colour)


graph_of = lru_cache(maxsize=16)(Graph)


class Routes:
    """The cheapest routes from every place to the goals, by Dijkstra's method.

    `tolls` has the price of entering each place, and `costs` that of its route: `most` if it has none.
    """

    def __init__(self, graph: Graph, goals: Iterable[int], tolls: list[int], most: int = _NO_ROUTE) -> None:
        self.graph, self.tolls, self.most = graph, tolls, most
        self.costs = costs = [most] * len(tolls)
        waiting, back = sorted((0, goal) for goal in goals), graph.back
        for _, goal in waiting:
            costs[goal] = 0
        while waiting:
            further, there = heappop(waiting)
            further += tolls[there]
            for here in back[there]:
                if further < costs[here]:
                    costs[here] = further
                    heappush(waiting, (further, here))

    def ahead(self, place: int) -> list[Field]:
        """The fields that the route from a place enters."""
        costs, tolls, fields = self.costs, self.tolls, []
        while 0 < costs[place] < self.most:
            place = min((costs[there] + tolls[there], there) for there in self.graph.onward[place])[1]
            fields.append(self.graph.fields[place])
        return fields

    def exists(self, colour: Colour, field: Field) -> bool:
        return self.costs[self.graph.place(colour, field)] < self.most

    def of(self, colour: Colour, field: Field) -> list[Field] | None:
        """The fields that a figure enters on its route, or None if it has none."""
        return self.ahead(self.graph.place(colour, field)) if self.exists(colour, field) else None


def routes_to(
    board: Board, goals: Collection[Field], *, closed: Collection[Field] = (), shun_green: bool = False
) -> Routes:
    """Finds routes that enter no `closed` field. Steps count before green fields, unless `shun_green`."""
    graph, many = graph_of(board), len(board.fields)
    step, green = (1, many) if shun_green else (many, 1)
    tolls = [
        _NO_ROUTE if field in closed else step + green * (field in board.greens) for field in graph.fields
    ]
    return Routes(graph, (place for place, field in enumerate(graph.fields) if field in goals), tolls)


def link_from(board: Board, field: Field) -> Field | None:
    """Where a field's link leads, if it has one."""
    there = board.inward[field.ring][field.number] if field in board.fields else NOWHERE
    return None if there == NOWHERE else there


def paths(board: Board, colour: Colour, source: Field, length: int) -> list[tuple[Field, ...]]:
    """The ways of so many steps that visit no field twice, whatever lies on the board."""
    return [it for it in paths_from(source, length, partial(onward, board, colour)) if len(it) > length]


def path_over(setting: Setting, position: Position, count: int) -> tuple[Field, ...] | None:
    """A move near the mover's start that passes over `count` green fields, and touches no other."""
    board, reached = setting.board, [START]
    for source in islice(reached, _NEAR_THE_START):
        reached += [field for field in next_fields(board, position.turn, source) if field not in reached]
        for length in range(count + 1, HIGHEST_THROW + 1):
            for path in paths(board, position.turn, source, length):
                greens = board.greens.intersection(path)
                passes_them = len(greens) == count and greens.isdisjoint((source, path[-1]))
                if passes_them and path[-1] != CENTRE and turning(setting, position, Move(path)):
                    return path
    return None
