"""Dyade in OpenSpiel's terms."""

from functools import cache

from regelwerk import Game, load
from regelwerk.games.dyade.pieces import (
    BLACK,
    FILES,
    PASS,
    RANKS,
    SILVER,
    SQUARES,
    Action,
    Dyade,
    Position,
    Side,
)
from regelwerk.games.dyade.space import diagonal_neighbours, moves_of
from regelwerk.games.dyade.terms import dyades, has_spare
from regelwerk_tools.openspiel.encoding import Encoding, Tensor


@cache
def _numbers() -> dict[Action, int]:
    """The pass, and then in order every move of one or two steps that a dyade can make on the board."""
    game = load("dyade")
    placed = [Dyade(low, high, True) for low in SQUARES for high in diagonal_neighbours(low) if low < high]
    moves = {
        move
        for dyade in placed
        for move in moves_of(game.setting, game.start(), dyade)
        if all(step.lifted != step.landing for step in move.steps)
        and (not move.exchange or (len(move.steps) == 1 and move.steps[0].landing.rank in (1, RANKS)))
    }
    actions: list[Action] = [PASS, *sorted(moves)]
    return {action: number for number, action in enumerate(actions)}


class DyadeEncoding(Encoding):
    shape = (7, RANKS - 1, FILES - 1)

    def __init__(self, game: Game[Position, Action]) -> None:
        self._numbers = _numbers()
        self._moves = list(self._numbers)
        self.actions = len(self._moves)

    def number(self, action: Action) -> int:
        return self._numbers[action]

    def action(self, number: int) -> Action:
        return self._moves[number]

    def observe(self, position: Position, tensor: Tensor) -> None:
        sides: tuple[Side, Side] = (SILVER, BLACK)
        for seat, side in enumerate(sides):
            for low, high, gold in dyades(position, side):
                tensor[2 * seat + gold, low.rank - 1, min(low.file, high.file) - 1] = 1
            tensor[4 + seat] = has_spare(position, side)
        tensor[6] = position.turn == BLACK
