"""What a position is worth to the side on turn, and the best play that follows from such values."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from regelwerk import Game
from regelwerk.games.dyade.pieces import Move, Position

Dyades = Game[Position, Move]
Result = Literal["win", "loss", "neither", "undecided"]

# A value is one integer: n + 1 for a win in n plies, -(n + 1) for a loss in n, and 0 for neither.
WON, LOST, NEITHER = 1, -1, 0
HOLDING_PLIES = 20


class Choice(NamedTuple):
    """An action, and the value that the position has if it is chosen."""

    action: Move
    value: int


class Answer(NamedTuple):
    """Who wins, and how. `searched` is the depth in plies that a bounded search completed."""

    result: Result
    plies: int | None
    line: tuple[Move, ...]
    method: Literal["finished", "tables", "exhaustion", "search"]
    choices: tuple[Choice, ...] | None = None
    searched: int | None = None


def result_of(value: int) -> Result:
    return "neither" if value == NEITHER else "win" if value > 0 else "loss"


def plies_of(value: int) -> int | None:
    return None if value == NEITHER else abs(value) - 1


def final_value(game: Dyades, position: Position) -> int | None:
    """The value of a finished game, or None while it goes on."""
    winner = game.winner(position)
    return None if winner is None else WON if winner == position.turn else LOST


def answer_from(
    game: Dyades,
    start: Position,
    value_of: Callable[[Position], int],
    method: Literal["tables", "exhaustion"],
) -> Answer:
    """Finds the best line: the winner hurries, the loser delays, and if neither wins it ends on a repeat."""
    value = value_of(start)
    plies = plies_of(value)
    position, seen = start, {start}
    line: list[Move] = []
    for _ in range(HOLDING_PLIES if plies is None else plies):
        choices = _choices(game, position, value_of)
        if not choices:  # house rules can leave a side with no action at all
            break
        best = {action: game.successor(position, action) for action, v in choices if v == choices[0].value}
        action = max(best, key=lambda action: best[action] in seen)
        line.append(action)
        position = best[action]
        if position in seen:
            break
        seen.add(position)
    return Answer(result_of(value), plies, tuple(line), method, _choices(game, start, value_of))


def _choices(game: Dyades, position: Position, value_of: Callable[[Position], int]) -> tuple[Choice, ...]:
    """The best first; equals stay in the model's order."""
    choices = (
        Choice(action, _one_ply_earlier(value_of(game.successor(position, action))))
        for action in game.legal_actions(position)
    )
    return tuple(sorted(choices, key=lambda choice: (-_sign(choice.value), choice.value)))


def _one_ply_earlier(value: int) -> int:
    return -value - _sign(value)


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)
