"""What the search knows of Diabolo."""

from collections.abc import Hashable, Iterator
from functools import cache

from regelwerk.games.diabolo.pieces import COLOURS, START, Action, Colour, Field, Position
from regelwerk.games.diabolo.routes import path_over, routes_to
from regelwerk.language.subset import remove_one, replace_one
from regelwerk_proofs.search.guide import Guide, Score

# In steps of a figure. A missing bridge costs more than a detour, or figures would run into dead ends.
_NO_WAY, _STONE_AMISS, _BRIDGE_MISSING, _BARRIER_AHEAD = 200, 30, 25, 2


class DiaboloGuide(Guide[Position, Action]):
    # Stones can lie in too many ways for the novelty search to get far.
    NOVELTY_TENTHS = 1

    def features(self, position: Position) -> Iterator[Hashable]:
        phase = (position.turn, position.phase, position.hands, len(position.crossed))
        yield phase, sum([stone in self.game.board.greens for stone in position.stones])
        for colour, fields in enumerate(position.figures):
            for field in fields:
                yield phase, colour, field

    def distances(self, target: Position) -> list[Score]:
        """First aims to cross as many bridges as the target lists: no search crosses those very ones."""
        path = path_over(self.game.setting, target, len(target.crossed)) if target.crossed else None
        if path is None:
            return [self._toward(target)]
        figures = tuple((path[0],) if colour == target.turn else () for colour in COLOURS)
        bridges = tuple(field for field in path if field in self.game.board.greens)
        gap = self._toward(target._replace(figures=figures, stones=bridges, crossed=()))
        yellow = frozenset(path) - self.game.board.greens

        def lead_up(position: Position) -> float:
            if len(position.crossed) >= len(target.crossed):
                return -1
            return gap(position) + _BARRIER_AHEAD * len(yellow.intersection(position.stones))

        return [lead_up, self._toward(target)]

    def _toward(self, target: Position) -> Score:
        wanted = [
            (colour, field) for colour in COLOURS for field in target.figures[colour][::-1] if field != START
        ]
        routes = {want: routes_to(self.game.board, {want[1]}, shun_green=True) for want in wanted}

        @cache
        def steps(want: tuple[Colour, Field], field: Field, stones: tuple[Field, ...]) -> int:
            route = routes[want].of(want[0], field)
            if route is None:
                return _NO_WAY
            return sum(self._toll(ahead, stones) for ahead in route)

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
        if field in self.game.board.greens:
            return 1 if field in stones else _BRIDGE_MISSING
        return _BARRIER_AHEAD if field in stones else 1

    def thinned(self, position: Position) -> Iterator[Position]:
        for colour, fields in enumerate(position.figures):
            for field in dict.fromkeys(fields):
                if field != START:  # a figure goes back to start, since every colour keeps one
                    yield _moved(position, colour, field, START)
        for stone in position.stones:
            if stone not in position.crossed and not any(stone in fields for fields in position.figures):
                yield position._replace(stones=remove_one(position.stones, stone))

    def plainer(self, position: Position) -> Iterator[Position]:
        """Lowers the throw, puts a figure on start, or puts the mover just behind the crossed bridges."""
        for throw in range(1, position.throw):
            yield position._replace(throw=throw)
        for colour, fields in enumerate(position.figures):
            if colour != position.turn or position.phase not in ("put", "shift"):
                yield from (_moved(position, colour, field, START) for field in sorted(set(fields) - {START}))
        mover = position.figures[position.turn]
        if position.crossed and position.crossed == position.stones:
            path = path_over(self.game.setting, position, len(position.crossed))
            if path and path[-1] not in mover:
                bridges = tuple(sorted(self.game.board.greens.intersection(path)))
                moved = _moved(position, position.turn, mover[0], path[-1])
                yield moved._replace(stones=bridges, crossed=bridges)


def _moved(position: Position, colour: Colour, source: Field, target: Field) -> Position:
    figures = list(position.figures)
    figures[colour] = replace_one(figures[colour], source, target)
    return position._replace(figures=tuple(figures))
