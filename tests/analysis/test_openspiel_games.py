"""Both games as OpenSpiel sees them."""

import hashlib
import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import evaluate_bots, mcts

import regelwerk
import regelwerk_tools.analysis.openspiel  # noqa: F401 (it registers the games)
from regelwerk.game.registry import find_game
from regelwerk.games.dyade.pieces import SQUARES, Dyade, Position
from regelwerk.games.dyade.space import diagonal_neighbours
from regelwerk.games.dyade.terms import colour_of


def perft(state, depth):
    return (
        sum(perft(state.child(action), depth - 1) for action in state.legal_actions())
        if depth > 1
        else len(state.legal_actions())
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "regelwerk_dyade",
        "regelwerk_dyade(direction=no-retreat,gold_steps=any-two,gold_supply=unlimited,max_decisions=150)",
        "regelwerk_diabolo",
        "regelwerk_diabolo(board=mini,players=4,first=blue,own_figure=stacks,outer_ring=setup-only)",
        "regelwerk_diabolo(board=mini,players=3,turning=straight,move_duty=may,max_decisions=20)",
    ],
)
def test_openspiels_own_test_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "position", "depth", "nodes"),
    [
        ("regelwerk_dyade", None, 4, 5329),
        ("regelwerk_dyade(direction=no-retreat)", "silver=a9b10,c9d10 black=c8d9,a10b11", 5, 6332),
        (
            "regelwerk_diabolo(board=mini,turning=straight)",
            "red=a2,b1 orange=start,b4 bridges=b1,b3,b4 barriers=b5",
            4,
            1054,
        ),
    ],
)
def test_the_check_figures_hold(name, position, depth, nodes):
    assert perft(pyspiel.load_game(name).new_initial_state(position), depth) == nodes


@pytest.mark.parametrize(
    ("name", "count", "digest"),
    [("regelwerk_dyade", 4105, "866ed382a585"), ("regelwerk_diabolo", 7915, "0be02d1a71b1")],
)
def test_the_numbering_is_fixed(name, count, digest):
    """Users store these numbers, so no change here is an improvement."""
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    texts = [state.action_to_string(0, number) for number in range(game.num_distinct_actions())]
    assert [game.encoding.number(game.model.parse_action(text)) for text in texts] == list(range(count))
    assert hashlib.sha256(" ".join(texts).encode()).hexdigest()[:12] == digest


def test_every_move_of_a_lone_dyade_has_a_number():
    game = pyspiel.load_game("regelwerk_dyade(gold_steps=any-two,arrival=foot)")
    elsewhere = (Dyade(SQUARES[0]._replace(rank=50), SQUARES[9]._replace(rank=51), False),)
    legal = {
        game.encoding.number(move)
        for low in SQUARES
        for high in diagonal_neighbours(low)
        for gold in (False, True)
        if low < high
        for move in game.model.legal_actions(
            Position((Dyade(low, high, gold),), elsewhere, True, True, colour_of(low))
        )
    }
    # The colour of a square says who moves, so an exchange is also numbered on that side's own home rank.
    idle = [game.encoding.action(number) for number in set(range(1, game.num_distinct_actions())) - legal]
    assert all(move.exchange for move in idle)


@pytest.mark.slow
@pytest.mark.parametrize("name", regelwerk.GAMES)
def test_every_reading_is_a_parameter(name):
    for reading in find_game(name).spec.readings.values():
        value = list(reading.values)[-1]
        game = pyspiel.load_game(f"regelwerk_{name}", {reading.id.replace("-", "_"): value})
        assert game.model.changed_readings == {reading.id: value}
        assert pickle.loads(pickle.dumps(game)).model.readings == game.model.readings


def test_the_die_is_a_chance_node_and_the_winner_takes_all():
    game = pyspiel.load_game("regelwerk_diabolo(board=mini,players=3)")
    state = game.new_initial_state("red=start blue=c1 orange=start turn=blue")
    assert state.chance_outcomes() == [(number, 1 / 6) for number in range(6)]
    state.apply_action(0)
    assert state.current_player() == 1
    state.apply_action(state.string_to_action("c1-centre"))
    assert (state.returns(), state.is_terminal(), state.is_unfinished()) == ([-0.5, 1, -0.5], True, False)


def test_a_stopped_game_says_that_it_is_unfinished():
    state = pyspiel.load_game("regelwerk_dyade(max_decisions=1)").new_initial_state()
    state.apply_action(state.legal_actions()[0])
    assert (state.returns(), state.is_terminal(), state.is_unfinished()) == ([0, 0], True, True)
    assert str(state).endswith("\nunfinished")


@pytest.mark.parametrize("name", ["regelwerk_dyade", "regelwerk_diabolo(board=mini,players=3)"])
def test_the_tensor_tells_positions_apart(name):
    game, random, seen = pyspiel.load_game(name), Random(0), {}
    state = game.new_initial_state()
    for _ in range(400):
        assert seen.setdefault(tuple(state.observation_tensor(0)), state.position) == state.position
        state = (
            game.new_initial_state()
            if state.is_terminal()
            else state.child(random.choice(state.legal_actions()))
        )
    assert len(seen) > 200


def test_bad_input_is_refused():
    with pytest.raises(regelwerk.MalformedText, match="straight"):
        pyspiel.load_game("regelwerk_diabolo(turning=strait)")
    with pytest.raises(regelwerk.MalformedText, match="red, orange"):
        pyspiel.load_game("regelwerk_diabolo").new_initial_state("red=start blue=start orange=start")
    state = pyspiel.load_game("regelwerk_dyade").new_initial_state()
    with pytest.raises(regelwerk.IllegalAction):
        state.apply_action(0)
    with pytest.raises(regelwerk.MalformedText, match="0 to 4104"):
        state.apply_action(4105)
    assert state.history() == []


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("regelwerk_dyade(max_decisions=10)", "silver=a1b2G black=c4d3 spare=-"),
        ("regelwerk_diabolo(board=mini,max_decisions=30)", "red=b2 orange=start next=move2"),
    ],
)
def test_the_mcts_bot_takes_a_win_and_plays_a_game(name, position):
    game, random = pyspiel.load_game(name), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 40, mcts.RandomRolloutEvaluator(1, random), random_state=random)
    state = game.new_initial_state(position)
    assert state.child(bot.step(state)).returns() == [1, -1]
    bot.max_simulations = 3
    state = game.new_initial_state()
    assert sum(evaluate_bots.evaluate_bots(state, [bot, bot], random)) == 0
    assert state.is_terminal()


def test_a_game_unpickles_in_another_process_which_ends_cleanly():
    pickled = pickle.dumps(pyspiel.load_game("regelwerk_diabolo(players=3)"))
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).num_players())"
    ended = subprocess.run([sys.executable, "-c", program], input=pickled, capture_output=True, check=True)
    assert (ended.stdout.strip(), ended.stderr) == (b"3", b"")
