"""How far the centre is: in steps, and in the throws that a figure may expect to need."""

from functools import lru_cache

from regelwerk.game.game import Game
from regelwerk.game.rules_in_force import RulesInForce, rules_in_force
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOURS,
    HIGHEST_THROW,
    START,
    Action,
    Board,
    Field,
    Position,
    Setting,
)
from regelwerk.games.diabolo.routes import Routes, graph_of

# Obstacles as so many more steps. Bare green is dear but finite, so that figures go where a bridge is wanted.
BARRIER, BARE_GREEN, NO_WAY = 9, 40, 100_000
THROW = 1000
STEP = 2 * THROW // 7
Stones = tuple[Field, ...]


class Distances:
    """The steps from each place to the centre, with obstacles counted as more steps."""

    def __init__(self, board: Board) -> None:
        self.board, self.graph = board, graph_of(board)
        self.tolls = [1 + BARE_GREEN * (field in board.greens) for field in self.graph.fields]
        self.all_bridged = tuple(sorted(board.greens))
        self.routes = lru_cache(maxsize=256)(self._routes)

    def steps(self, stones: Stones) -> list[int]:
        return self.routes(stones).costs

    def route(self, stones: Stones, place: int) -> list[Field]:
        return self.routes(stones).ahead(place)

    def _routes(self, stones: Stones) -> Routes:
        tolls, numbers = self.tolls.copy(), self.graph.numbers
        for stone in stones:
            if stone != START:
                tolls[numbers[stone]] = 1 if stone in self.board.greens else 1 + BARRIER
        return Routes(self.graph, [numbers[CENTRE]], tolls, NO_WAY)


distances_on = lru_cache(maxsize=16)(Distances)


class ExpectedThrows:
    """The throws that a lone figure needs with no barrier about, by the moves that these rules allow."""

    def __init__(self, rules: RulesInForce, setting: Setting, readings: tuple[tuple[str, str], ...]) -> None:
        if not any(
            rules.spec.rules[id].refuses for id in rules.changed
        ):  # then our tables serve, and are quick
            rules = rules_in_force(rules.plugin.original, (), ())
        game: Game[Position, Action] = Game(rules, dict(readings), None, None, None).on_board(setting.board)
        self.distances = distances = distances_on(setting.board)
        needs_bridges = any(field in setting.board.greens for field in distances.route((), 0))
        stones = distances.all_bridged if needs_bridges else ()
        self.usual_steps = distances.steps(stones)
        throws = range(1, HIGHEST_THROW + 1)
        self.reach = [
            [self._reach(game, stones, place, throw) for throw in throws]
            for place in range(len(distances.graph.fields))
        ]
        self.throws = self._expected_throws()

    def _reach(self, game: Game[Position, Action], stones: Stones, place: int, throw: int) -> frozenset[int]:
        mover, field = place if place in COLOURS else 0, self.distances.graph.fields[place]
        figures = tuple((field,) if colour == mover else () for colour in COLOURS)
        actions = game.legal_actions(
            game.position_type(figures, stones, (0, 0, 0, 0), (), mover, "move", throw)
        )
        return frozenset(
            self.distances.graph.place(mover, action.target) for action in actions if action.kind == "move"
        )

    def _expected_throws(self) -> list[int]:
        """Iterates the values. The figure may stay, since another one can usually take an unwanted throw."""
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


expected_throws = lru_cache(maxsize=16)(ExpectedThrows)
