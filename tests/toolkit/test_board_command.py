import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import regelwerk
from game_graph import explore, tiny_board
from regelwerk.game.registry import find_game
from regelwerk.game.spec import parse_readings
from regelwerk_tools.games.diabolo.board_report import board_report
from regelwerk_tools.games.diabolo.board_report.dying import find_deadlock

LABYRINTH = regelwerk.load("diabolo").board_content()


@pytest.fixture
def examine(cli, tmp_path):
    def run(board, *more):
        lines = [f"{key} = {json.dumps(value)}" for key, value in board.items() if key != "entries"]
        lines += [f"entries.{colour} = {json.dumps(fields)}" for colour, fields in board["entries"].items()]
        (tmp_path / "own.toml").write_text("\n".join(lines))
        return cli("board", tmp_path / "own.toml", *more)

    return run


def without_links(*links):
    return LABYRINTH | {"inward": [link for link in LABYRINTH["inward"] if link not in links]}


def assert_dies(game, line):
    position = game.start()
    for action in line.actions:
        position = game.apply(position, action)
    assert position == line.after
    assert game.why_dead(position)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("board", "can_die"), [("labyrinth", False), ("mini", False), ("moat", True)])
def test_the_shipped_boards_are_decided(board, can_die, players):
    for mix in find_game("diabolo").spec.all_mixes()[:: 1 if players == 2 else 7]:
        game = regelwerk.load("diabolo", mix, board=board, players=players)
        deadlock = find_deadlock(game)
        assert deadlock.can_die is can_die
        if can_die:
            assert_dies(game, deadlock.line)


# Rings, links, readings, and whether a game can die.
TINY = {
    "yellow from everywhere": ("YYY GYYYYYYY", "a1-b6 a3-b5 b3-centre", "turning=straight", False),
    "one trap for two": ("YYY GYGYYYYY", "a1-b2 a2-b5 b6-centre", "own-figure=stacks", False),
    "two traps for two": ("YYY GYGYGYYY", "a1-b2 a2-b4 a3-b6 b7-centre", "", True),
    "moat": ("YYY GGGG YYYY", "a1-b1 b1-c1 b3-c3 c2-centre", "bridge-crossed=passed", True),
    "double moat": ("YYY YYG GGG GGY", "a1-b1 b1-c1 c1-d1 d1-centre", "bridges-per-move=one", True),
    "green outside": ("YYG YGYYG GGY", "a3-b1 a2-b3 b1-c3 c3-centre", "outer-ring=setup-only", True),
    "cut off": ("YYY YYYY YYYY", "a1-b1 c1-centre", "move-duty=may", True),
    "two traps that meet": ("YYY GYYGYYYY", "a2-b5 b5-centre", "own-figure=stacks", None),
}


@pytest.mark.slow
@pytest.mark.parametrize(("rings", "links", "readings", "can_die"), TINY.values(), ids=TINY)
@pytest.mark.long
def test_verdicts_agree_with_every_game_on_a_tiny_board(rings, links, readings, can_die):
    game = regelwerk.load("diabolo", parse_readings(readings), board=tiny_board(rings.split(), links))
    deadlock, (positions, dead) = find_deadlock(game), explore(game)
    assert deadlock.can_die is can_die
    assert can_die is None or can_die == bool(dead)
    assert not can_die or deadlock.line.after in dead
    assert not any(game.why_dead(position) for position in positions - dead if position.phase != "move")


def test_every_opponent_has_a_throw_that_spares_a_figure():
    """The step of the argument that tiny boards, with one figure each, do not try: own figures in the way."""
    game = regelwerk.load(
        "diabolo", {"turning": "straight"}, board=tiny_board(["Y" * 7, "Y" * 20], "b1-centre", figures=4)
    )
    for mask in range(1, 2**7):
        places = [
            name for bit, name in enumerate(["start", *(f"a{n}" for n in range(2, 8))]) if mask >> bit & 1
        ]
        if len(places) <= 4:
            position = game.parse_position(f"red={','.join(places)} orange=a1")
            thrown = [game.apply(position, roll) for roll in game.legal_actions(position)]
            ends = [game.apply(state, action) for state in thrown for action in game.legal_actions(state)]
            assert any("orange=a1 " in game.format_position(end) for end in ends)


@pytest.mark.parametrize("readings", [{}, {"own-figure": "stacks", "turning": "straight"}])
def test_full_sets_are_walked_into_dead_ends(readings):
    game = regelwerk.load("diabolo", readings, board=without_links("b1-c1", "b21-c17"))
    assert_dies(game, find_deadlock(game).line)


def test_the_game_that_dies_is_saved_for_check(cli, tmp_path):
    run = cli("board", "moat", "--players", 3, "--first", "blue", "--record", tmp_path / "dies.txt", "--json")
    assert (run.status, run.json["can_die"]) == (0, True)
    checked = cli("check", tmp_path / "dies.txt", "--json").json
    assert (checked["legal"], checked["position"]) == (True, run.json["dead_position"])
    assert checked["dead"] == run.json["reason"]
    assert "turn=blue" in run.json["game"]["start"]


def test_undecided_is_status_3(examine):
    run = examine(without_links("b1-c1"), "--json")
    assert (run.status, run.json["can_die"], run.json["dead_position"]) == (3, None, None)
    assert "Undecided" in examine(without_links("b1-c1")).out


def test_routes(cli):
    routes = cli("board", "mini", "--json").json["routes"]
    assert list(routes) == ["red", "orange"]
    assert routes["red"] == {
        "with_bridges": {"steps": 4, "fields": ["start", "a1", "b1", "c1", "centre"], "bridges": ["b1"]},
        "without_bridges": {"steps": 5, "fields": ["start", "a1", "a2", "b2", "c1", "centre"], "bridges": []},
    }
    assert cli("board", "moat", "--json").json["routes"]["red"]["without_bridges"] is None


def test_unreachable_fields_depend_on_players_and_readings(examine):
    board = tiny_board(["YGYGYG", "YYYYYYYY"], "a1-b1 b1-centre", entries=("a1", "a3", "a1", "a5"))
    assert examine(board, "--json").json["unreachable"] == ["a2", "a3", "a4", "a5", "a6"]
    assert examine(board, "--players", 4, "--json").json["unreachable"] == ["a2", "a4", "a6"]
    assert examine(board, "--reading", "outer-ring=setup-only", "--json").json["unreachable"] == []


@pytest.mark.parametrize(
    ("board", "players", "equal", "said"),
    [
        ("labyrinth", 4, True, "opponents included"),
        ("moat", 2, True, "opponents included"),
        ("mini", 3, True, "do not sit alike"),
        (without_links("a3-b3"), 2, False, "differ in length"),
        (without_links("b8-c7"), 2, False, "equally long"),
        (without_links("b8-c7", "b28-c23"), 2, True, "opponents included"),
        (without_links("b8-c7", "b28-c23"), 4, False, "Red's entries to Blue's"),
        # Only a reflection takes a1 to a3 here.
        (tiny_board(["YYYYY", "YGYYYYYY"], "a2-b2 b6-centre", ("a1", "a1", "a3", "a3")), 2, True, "included"),
    ],
)
def test_seats(board, players, equal, said):
    seats = board_report(regelwerk.load("diabolo", board=board, players=players)).seats
    assert seats.equal is equal
    assert said in seats.reason


def test_a_boards_name_stays_text(examine, tmp_path):
    run = examine(LABYRINTH | {"name": "<b>\x1b[2J & co"}, "--svg", tmp_path / "board.svg")
    assert "<b>\\x1b[2J & co" in run.out
    assert ElementTree.parse(tmp_path / "board.svg").getroot().tag.endswith("svg")


def test_bad_input(cli, examine, tmp_path):
    assert "did you mean 'moat'" in cli("board", "maot").err
    run = examine(LABYRINTH | {"rings": ["YYY"]}, "--json")
    assert (run.status, list(run.json)) == (2, ["error"])
    assert examine(LABYRINTH, "--svg", tmp_path / "own.toml").status == 2
    assert cli("board", tmp_path / "own.toml").status == 0


def test_no_solver_is_imported():
    code = "import sys; from regelwerk_tools.cli.main import run\n"
    code += "assert run(['board', 'moat']) == 0 and 'z3' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
