"""`simulate`: what a second core gains, and what each player costs."""

import time
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory

import regelwerk
from dev.benchmarks.figure import Figure, cost_of
from regelwerk.chance import Chance
from regelwerk_tools.simulation.seats import player_for, seats_named

WORK = ("simulate", "dyade", "--games", "800", "--fresh")
PAIRS = 3  # a shared machine's speed drifts by a fifth from one run to the next
PLAYERS = {"greedy": 200, "search": 40, "mcts": 1}  # how many decisions are timed


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        env = {"REGELWERK_CACHE": folder}
        pairs = [[cost_of(*WORK, "--jobs", jobs, env=env).seconds for jobs in "12"] for _ in range(PAIRS)]
    gains = sorted(one / two for one, two in pairs)
    yield Figure("simulate: 800 greedy games of Dyade, 1 job", median(one for one, _ in pairs), "s")
    yield Figure("simulate: two cores against one", median(gains), "times", at_least=1.7)
    yield Figure("simulate: the same, in the worst pair of runs", gains[0], "times")
    for name in regelwerk.GAMES:
        for player, decisions in PLAYERS.items():
            _seconds_to_decide(name, "greedy", 200)  # fills the model's tables
            seconds = _seconds_to_decide(name, player, decisions)
            yield Figure(f"simulate: a decision of {player} in {name.title()}", 1000 * seconds, "ms")


def _seconds_to_decide(name: str, player: str, decisions: int) -> float:
    """The mean over the first decisions of self-play."""
    game, chance = regelwerk.load(name), Chance(0)
    seats = dict.fromkeys(game.colours, seats_named(player, {})[0])
    players = {colour: player_for(game, colour, seats, chance) for colour in seats}
    state, made, began = game.start(), 0, time.process_time()
    while made < decisions:
        actions = game.legal_actions(state)
        if not actions:
            state = game.start()
        elif game.is_chance(state):
            state = game.apply(state, chance.pick(actions))
        else:
            state, made = game.apply(state, players[game.turn(state)](state, actions)), made + 1
    return (time.process_time() - began) / decisions
