import subprocess
import sys

import pytest

import regelwerk
from regelwerk_proofs.search import find_line, game_ending_with, game_reaching


def replayed(game, line):
    """The positions before and after the last action, by the public API."""
    assert line.start == game.start()
    before = after = line.start
    for action in line.actions:
        before, after = after, game.apply(after, action)
    assert (before, after) == (line.before, line.after)
    return before, after


def golds(dyades):
    return sum(dyade.gold for dyade in dyades)


# With the most actions that a short game should take. Gold needs 13: Silver has seven ranks to go.
GOALS = {
    "gold": ("dyade", None, 13, lambda position, action, after: action.exchange),
    "gold takes": (
        "dyade",
        None,
        17,
        lambda position, action, after: len(action.steps) == 2 and len(after.own) < len(position.enemy),
    ),
    "gold is taken": ("dyade", None, 17, lambda p, action, after: golds(after.own) < golds(p.enemy)),
    "last dyade": ("dyade", None, 70, lambda position, action, after: not after.own),
    "barrier taken": ("diabolo", "labyrinth", 14, lambda position, action, after: after.phase == "put"),
    "shift": ("diabolo", "labyrinth", 14, lambda position, action, after: action.kind == "shift"),
    "two crossed": ("diabolo", "moat", 16, lambda position, action, after: len(after.crossed) == 2),
    "centre": ("diabolo", "labyrinth", 40, lambda position, action, after: after.phase == "over"),
    "over the moat": ("diabolo", "moat", 24, lambda position, action, after: after.phase == "over"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "board", "most", "goal"), GOALS.values(), ids=GOALS)
def test_a_short_real_game_reaches_the_goal(name, board, most, goal):
    game = regelwerk.load(name, board=board)
    line = game_ending_with(game, goal)
    before, after = replayed(game, line)
    assert goal(before, line.actions[-1], after)
    assert len(line.actions) <= most


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "target"),
    [("dyade", "silver=a1b2G black=g10h11G"), ("diabolo", "red=e8 orange=c9 bridges=e8 barriers=f1")],
)
def test_it_steers_to_a_target(name, target):
    game = regelwerk.load(name)

    def pieces(position):
        pairs = (pair.split("=") for pair in game.format_position(position).split())
        kept = ("silver", "black", "red", "orange", "bridges", "barriers")
        return {(key, item) for key, items in pairs if key in kept for item in items.split(",")}

    near = game.parse_position(target)
    wanted = pieces(near)
    line = game_reaching(game, lambda position: wanted <= pieces(position), near=near, effort=60_000)
    assert wanted <= pieces(replayed(game, line)[1])


def test_the_start_needs_no_action():
    game = regelwerk.load("dyade")
    assert game_reaching(game, lambda position: position.turn == "silver").actions == ()


@pytest.mark.parametrize("name", regelwerk.GAMES)
def test_work_is_bounded(name):
    asked = []
    assert game_reaching(regelwerk.load(name), asked.append, effort=5000) is None
    assert 2500 < len(asked) < 7500


def test_two_games_are_played_in_step():
    left = regelwerk.load("diabolo", board="mini", players=3, first="blue")
    right = left.with_readings({"own-figure": "stacks"})
    line = find_line((right, left), lambda before, action, after: None in after)
    before, _ = replayed(right, line)
    assert left.refusal(before, line.actions[-1]) == "diabolo.own-figure"


def test_it_gives_the_same_game_in_any_process_and_imports_no_solver():
    code = (
        "import sys, regelwerk; from regelwerk_proofs.search import game_reaching\n"
        "game = regelwerk.load('diabolo', board='mini')\n"
        "print(game_reaching(game, game.winner, seed=5, effort=20000).actions)\n"
        "print(game_reaching(regelwerk.load('dyade'), lambda p: len(p.own) == 6, effort=20000).actions)\n"
        "assert 'z3' not in sys.modules"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env={"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second


def test_a_throw_that_may_be_repeated_without_end_does_not_trap_the_search(edited):
    again = "def successor(setting, position, action):\n    if action == Throw(1):\n        return position"
    game = regelwerk.load(edited("race", "rules.py", "def successor(setting, position, action):", again))
    assert game.is_over(game_reaching(game, game.is_over).after)
