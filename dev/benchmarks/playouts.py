"""Random playouts through the public API, against the same loop in python-chess, in one run."""

import random
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from statistics import median

import chess

import regelwerk
from dev.benchmarks.figure import Figure

LONGEST_GAME = 500
ROUNDS = 5
SECONDS_A_ROUND = 1.0

Playout = Callable[[random.Random], int]


def ours(name: str) -> Playout:
    game = regelwerk.load(name)

    def play(rng: random.Random) -> int:
        state = game.start()
        for plies in range(LONGEST_GAME):
            legal = game.legal_actions(state)
            if not legal:
                return plies
            state = game.apply(state, rng.choice(legal))
        return LONGEST_GAME

    return play


def python_chess(rng: random.Random) -> int:
    board = chess.Board()
    for plies in range(LONGEST_GAME):
        legal = list(board.legal_moves)
        if not legal:
            return plies
        board.push(rng.choice(legal))
    return LONGEST_GAME


def checkers() -> Playout:
    import pyspiel

    game = pyspiel.load_game("checkers")

    def play(rng: random.Random) -> int:
        state = game.new_initial_state()
        for plies in range(LONGEST_GAME):
            legal = state.legal_actions()
            if not legal:
                return plies
            state.apply_action(rng.choice(legal))
        return LONGEST_GAME

    return play


def plies_a_second(play: Playout, seed: int) -> float:
    rng, plies, began = random.Random(seed), 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < SECONDS_A_ROUND:
        plies += play(rng)
    return plies / spent


def playouts() -> Iterator[Figure]:
    players = {"python-chess": python_chess} | {name: ours(name) for name in regelwerk.GAMES}
    if find_spec("pyspiel"):
        players["OpenSpiel's C++ checkers"] = checkers()
    # The players take turns, so that a slow moment of the machine hits all alike.
    rounds = [{name: plies_a_second(play, seed) for name, play in players.items()} for seed in range(ROUNDS)]
    for name in players:
        yield Figure(f"random playouts, {name}", median(speeds[name] for speeds in rounds), "plies/s")
    for name in regelwerk.GAMES:
        ratio = median(speeds[name] / speeds["python-chess"] for speeds in rounds)
        yield Figure(f"{name} against python-chess", ratio, "times", at_least=1.5)
