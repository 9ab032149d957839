"""What the search knows of Diabolo."""

from collections.abc import Hashable, Iterator
from functools import cache
from random import Random

from regelwerk import Game
from regelwerk.diabolo.pieces import CENTRE, COLOURS, START, Action, Board, Colour, Field, Position
from regelwerk.subset import remove_one
from regelwerk_proofs.search.diabolo.routes import path_over, routes_to
from regelwerk_proofs.search.hunt import Score

# In steps of a figure. A missing bridge costs more than a detour, or figures would run into dead ends.
_NO_WAY, _STONE_AMISS, _BRIDGE_MISSING, _BARRIER_AHEAD = 200, 30, 25, 2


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
        path = path_over(self.setting, target, len(target.crossed)) if target.crossed else None
        if path is None:
            return [self._toward(target)]
        figures = tuple((path[0],) if colour == target.turn else () for colour in COLOURS)
        bridges = tuple(field for field in path if field in self.board.greens)
        gap = self._toward(target._replace(figures=figures, stones=bridges, crossed=()))
        yellow = frozenset(path) - self.board.greens

        def lead_up(position: Position) -> float:
            if len(position.crossed) >= len(target.crossed):
                return -1
            return gap(position) + _BARRIER_AHEAD * len(yellow.intersection(position.stones))

        return [lead_up, self._toward(target)]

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
