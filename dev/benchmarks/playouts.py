"""Random playouts through the public API, against the same loop in python-chess, in one run."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from math import inf
from statistics import median
from typing import Any, NamedTuple

import chess
import pyspiel

from dev.benchmarks.figure import Figure
from regelwerk import GAMES, load
from regelwerk.shipped import ROOT

LONGEST_GAME = 500
ROUNDS = 5
SECONDS_A_ROUND = 1.0
# Our examples, each with OpenSpiel's name for it.
PEERS = {
    "morris": "nine_mens_morris",
    "connect-four": "connect_four",
    "kalah": "mancala",
    "othello": "othello",
}
LEAST = dict.fromkeys(GAMES, 1.5) | {"morris": 1.0}


class Player(NamedTuple):
    """An implementation of a game. Its `apply` gives the next state, or None if it changes this one."""

    start: Callable[[], Any]
    legal_actions: Callable[[Any], Sequence[Any]]
    apply: Callable[[Any, Any], Any]


def plies_a_second(player: Player, seed: int, longest: int = LONGEST_GAME) -> float:
    (start, legal_actions, apply), rng = player, random.Random(seed)
    plies, began = 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < SECONDS_A_ROUND:
        state, limit = start(), plies + longest
        while plies < limit and (legal := legal_actions(state)):
            state, plies = apply(state, rng.choice(legal)) or state, plies + 1
    return plies / spent


def playouts() -> Iterator[Figure]:
    players = {"python-chess": Player(chess.Board, lambda board: list(board.legal_moves), chess.Board.push)}
    games = map(load, (*GAMES, *(str(ROOT / "examples" / it) for it in PEERS)))
    players |= {it.name: Player(it.start, it.legal_actions, it.apply) for it in games}
    for peer in PEERS.values():
        start, state = pyspiel.load_game(peer).new_initial_state, pyspiel.State
        players[f"OpenSpiel's {peer}"] = Player(start, state.legal_actions, state.apply_action)
    # The players take turns, so that a slow moment of the machine hits all alike.
    rounds = [{name: plies_a_second(play, seed) for name, play in players.items()} for seed in range(ROUNDS)]
    for name in players:
        yield Figure(f"random playouts, {name}", median(speeds[name] for speeds in rounds), "plies/s")
    for name in (*GAMES, *PEERS):
        ratio = median(speeds[name] / speeds["python-chess"] for speeds in rounds)
        yield Figure(f"{name} against python-chess", ratio, "times", at_least=LEAST.get(name, -inf))
