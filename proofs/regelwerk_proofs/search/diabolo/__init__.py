"""What the search knows of Diabolo."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import islice
from random import Random

from regelwerk import Game
from regelwerk.diabolo.pieces import (
    CENTRE,
    COLOURS,
    HIGHEST_THROW,
    START,
    Action,
    Board,
    Colour,
    Field,
    Position,
    move_along,
)
from regelwerk.diabolo.rules import turning
from regelwerk.diabolo.space import next_fields, paths
from regelwerk.subset import remove_one
from regelwerk_proofs.search.diabolo.routes import routes_to
from regelwerk_proofs.search.hunt import Score

# In steps of a figure.
_NO_WAY, _STONE_AMISS, _BRIDGE_MISSING, _BARRIER_AHEAD = 200, 12, 8, 2
_NEAR_THE_START = 300  # fields


class Guide:
    # Stones can lie in too many ways for a sweep to get far.
    SWEEP_TENTHS = 1

    def __init__(self, game: Game[Position, Action]) -> None:
        self.setting = game.setting
        self.board: Board = game.setting.board

    def marks(self, position: Position) -> Iterator[Hashable]:
        stage = (position.turn, position.phase, position.hands, len(position.crossed))
        yield stage, sum([stone in self.board.greens for stone in position.stones])
        for colour, fields in enumerate(position.figures):
            for field in fields:
                yield stage, colour, field

    def aims(self, target: Position) -> list[Score]:
        """No steering crosses the very bridges that a target lists, so first aim to cross as many."""
        path = self._path_over(len(target.crossed), target) if target.crossed else None
        if path is None:
            return [self._toward(target)]
        figures = tuple((path[0],) if colour == target.turn else () for colour in COLOURS)
        bridges = tuple(field for field in path if field in self.board.greens)
        gap = self._toward(target._replace(figures=figures, stones=bridges, crossed=()))
        return [
            lambda position: gap(position) if len(position.crossed) < len(target.crossed) else -1,
            self._toward(target),
        ]

    def _path_over(self, count: int, target: Position) -> tuple[Field, ...] | None:
        """A move near the start that passes over so many green fields."""
        reached, greens = [START], self.board.greens
        for source in islice(reached, _NEAR_THE_START):
            reached += [f for f in next_fields(self.board, target.turn, source) if f not in reached]
            for length in range(count + 1, HIGHEST_THROW + 1):
                for path in paths(self.board, target.turn, (source,), length):
                    if (
                        path[-1] != CENTRE
                        and len(greens.intersection(path[1:-1])) == len(greens.intersection(path)) == count
                        and turning(self.setting, target, move_along(path))
                    ):
                        return path
        return None

    def _toward(self, target: Position) -> Score:
        wanted = [
            (colour, field) for colour in COLOURS for field in target.figures[colour][::-1] if field != START
        ]
        routes = {want: routes_to(self.board, want[0], {want[1]}, shun_green=True) for want in wanted}

        @cache
        def steps(want: tuple[Colour, Field], field: Field, stones: tuple[Field, ...]) -> int:
            route = routes[want].get(field)
            if route is None:
                return _NO_WAY
            return sum(self._toll(ahead, stones) for ahead in route.fields()[1:])

        def gap(position: Position) -> float:
            total = _STONE_AMISS * sum([stone not in position.stones for stone in target.stones])
            total += sum([bridge not in position.crossed for bridge in target.crossed])
            free = [list(fields) for fields in position.figures]
            for want in wanted:
                if free[want[0]]:
                    cost, nearest = min((steps(want, at, position.stones), at) for at in free[want[0]])
                    free[want[0]].remove(nearest)
                    total += cost
            return total

        return gap

    def _toll(self, field: Field, stones: tuple[Field, ...]) -> int:
        if field in self.board.greens:
            return 1 if field in stones else _BRIDGE_MISSING
        return _BARRIER_AHEAD if field in stones else 1

    def whim(self, random: Random) -> Score:
        """Likes or shuns going inward, bridges, stones far out, crossings, and figures on start."""
        inward, bridges, outward = (random.choice(some) for some in ((0, 0.5, 2), (0, 1, 3), (0, 0.5, 2)))
        crossing, waiting, winning = (random.choice(some) for some in ((0, 2), (-3, 0, 2), (-50, 50)))
        greens = self.board.greens

        def score(position: Position) -> float:
            everyone = [field for fields in position.figures for field in fields]
            if CENTRE in everyone:
                return winning * 10
            return (
                sum([outward * stone.ring - bridges * (stone in greens) for stone in position.stones])
                - inward * sum([field.ring for field in everyone])
                - crossing * (len(position.crossed) + (position.phase == "put"))
                + waiting * everyone.count(START)
            )

        return score

    def thinned(self, position: Position) -> Iterator[Position]:
        for colour, fields in enumerate(position.figures):
            for field in dict.fromkeys(fields):
                if field != START:  # a figure goes back to start, since every colour keeps one
                    back = (START, *remove_one(fields, field))
                    yield position._replace(
                        figures=(*position.figures[:colour], back, *position.figures[colour + 1 :])
                    )
        for stone in position.stones:
            if stone not in position.crossed and not any(stone in fields for fields in position.figures):
                yield position._replace(stones=remove_one(position.stones, stone))
