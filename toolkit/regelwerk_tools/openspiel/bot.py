"""OpenSpiel's MCTS bot as a player of `simulate`."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from open_spiel.python.algorithms import mcts

import regelwerk
from regelwerk.game import Action, Game, State
from regelwerk.plugin import Plugin
from regelwerk_tools.openspiel.game import SpielGame, SpielState

EXPLORATION = 2.0


def mcts_player(
    model: Game[State, Action], seats: int, simulations: int, seed: int
) -> Callable[[State, Sequence[Action]], Any]:
    """Makes a player that uses UCT with one random playout to a simulation."""
    game = _spiel_game(model.plugin, json.dumps(model.board_content()), seats, tuple(model.readings.items()))
    random = np.random.RandomState(seed)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    bot = mcts.MCTSBot(game, EXPLORATION, simulations, evaluator, random_state=random)
    return lambda position, actions: game.encoding.action(bot.step(SpielState(game, position)))


@lru_cache(maxsize=4)
def _spiel_game(plugin: Plugin, board: str, seats: int, readings: tuple[tuple[str, str], ...]) -> SpielGame:
    return SpielGame(
        plugin, model=regelwerk.load(plugin, dict(readings), board=json.loads(board), players=seats)
    )
