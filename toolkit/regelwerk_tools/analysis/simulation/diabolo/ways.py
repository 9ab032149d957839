"""How far the centre is: in steps, and in the throws that a figure may expect to need."""

from functools import lru_cache
from heapq import heappop, heappush

from regelwerk.diabolo.game import DiaboloGame
from regelwerk.diabolo.pieces import (
    CENTRE,
    COLOURS,
    HIGHEST_THROW,
    START,
    Board,
    Colour,
    Field,
    Position,
    Setting,
)
from regelwerk.diabolo.space import next_fields
from regelwerk.rules_in_force import RulesInForce

# Obstacles as so many more steps. Bare green is dear but finite, so that figures go where a bridge is wanted.
BARRIER, BARE_GREEN, NO_WAY = 9, 40, 100_000
THROW = 1000
STEP = 2 * THROW // 7
Stones = tuple[Field, ...]


class Ways:
    """Places are numbers: first the start of each colour, then the other fields."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.fields = [START] * len(COLOURS) + sorted(board.fields - {START})
        self.numbers = {field: number for number, field in enumerate(self.fields) if field != START}
        self.onward = [
            [self.numbers[there] for there in next_fields(board, number, field)]
            for number, field in enumerate(self.fields)
        ]
        self.back: list[list[int]] = [[] for _ in self.fields]
        for here, onward in enumerate(self.onward):
            for there in onward:
                self.back[there].append(here)
        self.tolls = [1 + BARE_GREEN * (field in board.greens) for field in self.fields]
        self.all_bridged = tuple(sorted(board.greens))
        self.steps = lru_cache(maxsize=256)(self._steps)

    def place(self, colour: Colour, field: Field) -> int:
        return self.numbers.get(field, colour)

    def route(self, stones: Stones, place: int) -> list[Field]:
        """The fields of a shortest way from a place to the centre."""
        steps, tolls, route = self.steps(stones), self._tolls(stones), []
        while 0 < steps[place] < NO_WAY:
            place = min((steps[there] + tolls[there], there) for there in self.onward[place])[1]
            route.append(self.fields[place])
        return route

    def _tolls(self, stones: Stones) -> list[int]:
        tolls = self.tolls.copy()
        for stone in stones:
            if stone != START:
                tolls[self.numbers[stone]] = 1 if stone in self.board.greens else 1 + BARRIER
        return tolls

    def _steps(self, stones: Stones) -> list[int]:
        """Dijkstra's method, from the centre outward."""
        tolls, steps, back = self._tolls(stones), [NO_WAY] * len(self.fields), self.back
        steps[self.numbers[CENTRE]] = 0
        waiting = [(0, self.numbers[CENTRE])]
        while waiting:
            further, there = heappop(waiting)
            further += tolls[there]
            for here in back[there]:
                if further < steps[here]:
                    steps[here] = further
                    heappush(waiting, (further, here))
        return steps


ways_on = lru_cache(maxsize=16)(Ways)


class Outlook:
    """The throws that a lone figure needs with no barrier about, by the moves that these rules allow."""

    def __init__(self, rules: RulesInForce, setting: Setting, readings: tuple[tuple[str, str], ...]) -> None:
        game = DiaboloGame(rules, dict(readings), setting.board, None, None)
        self.ways = ways = ways_on(setting.board)
        needs_bridges = any(field in setting.board.greens for field in ways.route((), 0))
        stones = ways.all_bridged if needs_bridges else ()
        self.usual_steps = ways.steps(stones)
        throws = range(1, HIGHEST_THROW + 1)
        self.reach = [
            [self._reach(game, stones, place, throw) for throw in throws] for place in range(len(ways.fields))
        ]
        self.throws = self._expected_throws()

    def _reach(self, game: DiaboloGame, stones: Stones, place: int, throw: int) -> frozenset[int]:
        mover, field = place if place in COLOURS else 0, self.ways.fields[place]
        figures = tuple((field,) if colour == mover else () for colour in COLOURS)
        actions = game.legal_actions(Position(figures, stones, (0, 0, 0, 0), (), mover, "move", throw))
        return frozenset(self.ways.place(mover, action.target) for action in actions if action.kind == "move")

    def _expected_throws(self) -> list[int]:
        """Value iteration. The figure may stay, since another one can usually take an unwanted throw."""
        throws = [STEP * steps for steps in self.usual_steps]
        inside_out = sorted(range(len(throws)), key=self.usual_steps.__getitem__)[1:]
        choices = {place: [(place, *reach) for reach in self.reach[place]] for place in inside_out}
        for _ in range(30):
            for place, by_throw in choices.items():
                best = [min(map(throws.__getitem__, targets)) for targets in by_throw]
                throws[place] = THROW + sum(best) // HIGHEST_THROW
        return throws

    def cost(self, steps: list[int], place: int) -> int:
        """The expected throws, corrected by the steps that the stones add or save."""
        return self.throws[place] + STEP * (steps[place] - self.usual_steps[place])


outlook_for = lru_cache(maxsize=16)(Outlook)
