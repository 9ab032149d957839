"""Diabolo in OpenSpiel's terms."""

from typing import get_args

from regelwerk import Game
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOURS,
    HIGHEST_THROW,
    PASS,
    RED,
    ROLLS,
    START,
    Action,
    Move,
    Phase,
    Position,
    Put,
    Shift,
)
from regelwerk.games.diabolo.routes import paths
from regelwerk_tools.openspiel.encoding import Encoding, Tensor

PHASES = get_args(Phase)


class DiaboloEncoding(Encoding):
    """Numbers throws, the pass, puts, moves and last shifts, which on a large board are too many to list."""

    chance_outcomes = HIGHEST_THROW

    def __init__(self, game: Game[Position, Action]) -> None:
        board = game.setting.board
        self._fields, self._greens = sorted(board.fields - {START, CENTRE}), sorted(board.greens)
        sources = [(colour, START) for colour in COLOURS] + [(RED, field) for field in self._fields]
        routes = {
            path
            for colour, source in sources
            for roll in ROLLS
            for path in paths(board, colour, source, roll.throw)
        }
        puts = [Put(field) for field in self._fields]
        self._listed: list[Action] = [*ROLLS, PASS, *puts, *map(Move, sorted(routes))]
        self._numbers = {action: number for number, action in enumerate(self._listed)}
        self._places = {field: place for place, field in enumerate([START, *self._fields, CENTRE])}
        self._green_places = {field: place for place, field in enumerate(self._greens)}
        self.actions = len(self._listed) + len(self._greens) * len(self._fields)
        self.shape = (7 * len(self._places) + 2 * len(COLOURS) + len(PHASES) + HIGHEST_THROW,)

    def number(self, action: Action) -> int:
        if action.kind != "shift":
            return self._numbers[action]
        source, target = self._green_places[action.source], self._places[action.target] - 1
        return len(self._listed) + source * len(self._fields) + target

    def action(self, number: int) -> Action:
        if number < len(self._listed):
            return self._listed[number]
        source, target = divmod(number - len(self._listed), len(self._fields))
        return Shift(self._greens[source], self._fields[target])

    def observe(self, position: Position, tensor: Tensor) -> None:
        bridges = [stone for stone in position.stones if stone in self._green_places]
        barriers = [stone for stone in position.stones if stone not in self._green_places]
        for row, fields in enumerate([*position.figures, bridges, barriers, position.crossed]):
            for field in fields:
                tensor[row * len(self._places) + self._places[field]] += 1
        tensor[7 * len(self._places) :] = [
            *position.hands,
            *(colour == position.turn for colour in COLOURS),
            *(phase == position.phase for phase in PHASES),
            *(roll.throw == position.throw for roll in ROLLS),
        ]
