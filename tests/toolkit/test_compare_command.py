import re
import shlex
import shutil
from xml.etree import ElementTree

import pytest

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk.game.spec import parse_readings
from regelwerk.shipped import ROOT, SPEC

HOUSE_RULES = ROOT / "examples" / "house_rules"

# A game that goes on has a piece of each colour, so 2 is the least. The comments say what else is needed.
SMALLEST = {
    "direction=no-retreat": ("legality", 2),
    "gold-steps=both": ("legality", 2),
    "gold-steps=any-two": ("legality", 2),
    "gold-capture=ends-move": ("legality", 3),  # a second enemy, since taking the last ends any move
    "gold-capture=final-only": ("legality", 2),
    "gold-supply=once": ("outcome", 2),
    "gold-supply=unlimited": ("outcome", 2),
    "gold-supply=none": ("legality", 2),
    "arrival=foot": ("legality", 2),
    "turning=one-sense": ("legality", 2),
    "turning=straight": ("legality", 2),
    "own-figure=stacks": ("legality", 3),  # a second own figure
    "bridge-crossed=passed": ("outcome", 3),  # a bridge
    "bridges-per-move=one": ("outcome", 4),  # two bridges
    "outer-ring=setup-only": ("legality", 3),  # a stone
    "move-duty=may": ("legality", 2),
}
VALUES = [
    (name, f"{reading.id}={value}")
    for name in regelwerk.GAMES
    for reading in find_game(name).spec.readings.values()
    for value in list(reading.values)[1:]
]


def result(game, position, actions):
    """The position after the actions, or None if the last is illegal. Any other illegal one is an error."""
    state = game.parse_position(position)
    for action in actions[:-1]:
        state = game.apply(state, game.parse_action(action))
    try:
        return game.apply(state, game.parse_action(actions[-1]))
    except regelwerk.IllegalAction:
        return None


def assert_parts(cli, found, left, right, kind, size):
    witness, game = found["witness"], found["game"]
    assert (found["differ"], witness["kind"], witness["size"], witness["smallest"]) == (
        True,
        kind,
        size,
        True,
    )
    assert witness["board"] == left.board_content()
    one, other = (result(side, witness["position"], [witness["action"]]) for side in (left, right))
    assert one != other
    assert [one, other].count(None) == (kind == "legality")

    assert (game["start"], game["kind"]) == (left.format_position(left.start()), "legality")
    ends = [result(side, game["start"], game["actions"]) for side in (left, right)]
    assert ends.count(None) == 1
    for check, end in zip(game["checks"], ends, strict=True):
        verdict = cli(*shlex.split(check)[1:], "--json").json
        assert verdict["legal"] == (end is not None)
        assert verdict["legal"] or verdict["refused"]["number"] == len(game["actions"])


def test_every_value_has_an_expectation():
    assert [value for _, value in VALUES] == list(SMALLEST)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "value"), VALUES)
@pytest.mark.long
def test_each_value_gets_a_smallest_position_and_a_game(cli, tmp_path, name, value):
    run = cli("compare", name, "default", value, "--record", tmp_path / "game.txt", "--json")
    assert run.status == 0
    left, right = regelwerk.load(name), regelwerk.load(name, parse_readings(value))
    assert_parts(cli, run.json, left, right, *SMALLEST[value])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "file", "size"),
    [
        ("diabolo", "jump_with_six.py", 3),
        ("diabolo", "safe_bridges.py", 3),
        ("dyade", "untouchable_gold.py", 2),
    ],
)
def test_house_rules_are_a_side(cli, tmp_path, name, file, size):
    board = "mini" if name == "diabolo" else None
    more = ["--board", board] if board else []
    run = cli("compare", name, HOUSE_RULES / file, "default", *more, "--record", tmp_path / "g.txt", "--json")
    left = regelwerk.load(name, board=board, house_rules=HOUSE_RULES / file)
    assert_parts(cli, run.json, left, regelwerk.load(name, board=board), "legality", size)


@pytest.mark.slow
def test_a_record_finds_an_own_board_from_another_folder(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SPEC / "diabolo" / "boards" / "mini.toml", "my board.toml")
    sides = ("turning=straight", "own-figure=stacks")
    shared = ("--board", "my board.toml", "--players", 3, "--first", "blue", "--reading", "move-duty=may")
    run = cli("compare", "diabolo", *sides, *shared, "--record", "games/one.txt", "--json")
    left, right = (
        regelwerk.load(
            "diabolo", parse_readings(f"{side},move-duty=may"), board="mini", players=3, first="blue"
        )
        for side in sides
    )
    assert_parts(cli, run.json, left, right, "legality", 3)


@pytest.mark.slow
def test_golds_readings_never_arise_without_gold(cli, tmp_path):
    arguments = ("compare", "dyade", "default", "gold-capture=ends-move", "--reading", "gold-supply=none")
    run = cli(*arguments, "--record", tmp_path / "game.txt")
    assert (run.status, "never arises in a game" in run.out, "no game found" in run.out) == (0, True, False)
    assert "was not written" in run.err
    assert not (tmp_path / "game.txt").exists()


@pytest.mark.slow
def test_what_is_not_proved_is_only_not_found(cli, tmp_path):
    rules = tmp_path / "study.py"
    rules.write_text(
        "from regelwerk.diabolo.vocabulary import figures, rule\n"
        "@rule('house.whole-set', on='roll')\n"
        "def whole_set(setting, position, action):\n"
        "    return len(figures(position, position.turn)) > 1\n"
    )
    run = cli("compare", "diabolo", "default", rules, "--board", "mini")
    assert (run.status, "no game found" in run.out, "never arises" in run.out) == (0, True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "scope"),
    [
        (("dyade", "default", "direction=any"), "up to eight dyades a side"),
        (("dyade", "default", "without=own-colour"), "up to eight dyades a side"),
        (("diabolo", "default", "turning=straight", "--without", "turning"), "every valid board"),
    ],
)
def test_sides_that_never_differ(cli, arguments, scope):
    run = cli("compare", *arguments, "--json")
    assert (run.status, run.json["differ"], run.json["witness"], run.json["game"]) == (0, False, None, None)
    assert scope in run.json["scope"]


def test_shared_house_rules_hold_for_both_sides(cli):
    found = cli(
        "compare",
        "dyade",
        "default",
        "default",
        "--house-rules",
        HOUSE_RULES / "untouchable_gold.py",
        "--json",
    )
    assert found.json["differ"] is False
    assert found.json["left"]["house_rules"] == found.json["right"]["house_rules"] is not None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "panels", "said"),
    [("turning=straight", 2, "refuses it under diabolo.turning"), ("bridge-crossed=passed", 3, "next=shift")],
)
def test_both_outcomes_are_drawn(cli, tmp_path, value, panels, said):
    arguments = ("compare", "diabolo", "default", value, "--board", "mini", "--svg", tmp_path / "both.svg")
    run = cli(*arguments)
    assert said in run.out
    assert len(re.findall(r"(?m)^  @ .* centre$", run.out)) == panels
    captions = [text.text or "" for text in ElementTree.parse(tmp_path / "both.svg").findall(".//{*}text")]
    assert all(any(caption.startswith(f"{side}:") for caption in captions) for side in ("default", value))


@pytest.mark.slow
def test_two_runs_say_the_same(cli):
    arguments = ("compare", "diabolo", "default", "move-duty=may", "--board", "mini")
    assert cli(*arguments) == cli(*arguments)


@pytest.mark.slow
def test_a_time_out_is_undecided(cli, no_shared_answers):
    run = cli("compare", "diabolo", "default", "bridge-crossed=passed", "--timeout", "0.000001", "--json")
    assert (run.status, run.json["differ"]) == (3, None)


@pytest.mark.slow
def test_a_house_rule_that_fails_is_blamed(cli, tmp_path):
    rules = tmp_path / "faulty.py"
    rules.write_text("def direction(setting, position, step):\n    return 1 // (step.landing.rank - 7) < 5\n")
    run = cli("compare", "dyade", "default", rules)
    assert run.status == 2
    assert "faulty.py, line 2" in run.err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("dyade", "default", "defualt"), "did you mean 'default'"),
        (("dyade", "default", "no-retreat"), "direction=no-retreat"),
        (("dyade", "default", "arrival=fot"), "did you mean 'foot'"),
        (("dyade", "", "default"), "left side is empty"),
        (("dyade", "default", "missing.py"), "cannot read"),
        (("dyade", "default", "one.py,two.py"), "cannot read 'one.py'"),
        (("dyade", "default", "without=board"), "cannot be dropped"),
        (("dyade", "default", "default", "--board", "mini"), "one board"),
        (("dyade", "default", "default", "--timeout", "nan"), "--timeout"),
        (("dyade", "default", "default", "--record", "same", "--svg", "same"), "choose another file"),
        (("chess", "default", "default"), "unknown game"),
    ],
)
def test_bad_input(cli, arguments, said):
    run = cli("compare", *arguments, "--json")
    assert run.status == 2
    assert said in run.json["error"]


def test_an_input_is_never_written_over(cli, tmp_path):
    rules = shutil.copy(HOUSE_RULES / "untouchable_gold.py", tmp_path)
    assert cli("compare", "dyade", "default", rules, "--record", rules).status == 2
    assert regelwerk.load("dyade", house_rules=rules).rules.added
