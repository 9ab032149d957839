"""OpenSpiel's MCTS bot as a player of `simulate`."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from open_spiel.python.algorithms import mcts

import regelwerk
from regelwerk import Game
from regelwerk_tools.analysis.openspiel.game import SpielGame, SpielState

EXPLORATION = 2.0


def mcts_player(
    model: Game[Any, Any], seats: int, simulations: int, seed: int
) -> Callable[[Any, Sequence[Any]], Any]:
    """UCT with one random playout to a simulation."""
    game = _spiel_game(model.name, model.setting, seats, tuple(model.readings.items()))
    random = np.random.RandomState(seed)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    bot = mcts.MCTSBot(game, EXPLORATION, simulations, evaluator, random_state=random)
    return lambda position, actions: game.encoding.action(bot.step(SpielState(game, position)))


@lru_cache(maxsize=4)
def _spiel_game(name: str, setting: Any, seats: int, readings: tuple[tuple[str, str], ...]) -> SpielGame:
    board = getattr(setting, "board", None)
    return SpielGame(name, model=regelwerk.load(name, dict(readings), board=board, players=seats))
