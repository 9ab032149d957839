"""Dropped rules and house rules."""

import random
from importlib import import_module
from textwrap import dedent

import pytest

import regelwerk
from regelwerk import InvalidHouseRules
from regelwerk.game.registry import find_game
from regelwerk.game.spec import read_data
from regelwerk.shipped import ROOT, SPEC

HOUSE = ROOT / "examples" / "house_rules"
DROPPABLE = [
    (name, rule.id)
    for name in regelwerk.GAMES
    for rule in find_game(name).spec.rules.values()
    if rule.droppable
]


def verdict(game, position, action):
    state, action = game.parse_position(position), game.parse_action(action)
    rule = game.refusal(state, action)
    assert (action in game.legal_actions(state)) == (rule is None)
    return rule


@pytest.fixture
def with_house_rules(tmp_path):
    def load(source, game="diabolo", **options):
        path = tmp_path / "mine.py"
        path.write_text(f"from regelwerk.{game}.vocabulary import *\n" + dedent(source))
        return regelwerk.load(
            game, house_rules=path, **({"board": "mini"} if game == "diabolo" else {}), **options
        )

    return load


@pytest.mark.parametrize(("name", "rule"), DROPPABLE)
def test_a_dropped_rule_no_longer_refuses_its_first_example(name, rule):
    scenario = next(
        s
        for s in read_data(SPEC / name / "scenarios.toml")["scenarios"]
        if s.get("illegal") == s["rule"] == rule
    )
    game = regelwerk.load(name, scenario.get("readings"), board=scenario.get("board"), without=[rule])
    assert verdict(game, scenario["position"], scenario["action"]) != rule


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rule"), DROPPABLE)
def test_positions_reached_without_a_rule_are_accepted_as_input(name, rule):
    game, rng = (
        regelwerk.load(name, board="mini" if name == "diabolo" else None, without=[rule]),
        random.Random(1),
    )
    state = game.start()
    for _ in range(150 if rule != "dyade.chain" else 6):
        state = (
            game.start() if game.winner(state) else game.apply(state, rng.choice(game.legal_actions(state)))
        )
        assert game.parse_position(game.format_position(state)) == state


@pytest.mark.parametrize(
    ("name", "rule", "position", "action"),
    [
        ("dyade", "dyade.gold-move", "silver=a1b2G black=h1g2", "a1-c3+b2-d4+c3-e5"),
        ("dyade", "dyade.gold-move", "silver=a1b2G,e5f6 black=h1g2", "a1-c3+e5-g7"),
        ("diabolo", "diabolo.distance", "red=a2 orange=a5 next=move1", "a5-a6"),
        ("diabolo", "diabolo.distance", "red=a1 orange=start next=move1", "a1-a2-a3-a4-a5-a6-a7-a8"),
        (
            "diabolo",
            "diabolo.shift",
            "red=a1 orange=a5 bridges=b1 barriers=b2 crossed=b1 next=shift",
            "shift:b2-c1",
        ),
    ],
)
def test_dropping_a_rule_does_not_widen_the_action_space(name, rule, position, action):
    game = regelwerk.load(name, board="mini" if name == "diabolo" else None, without=[rule])
    assert verdict(game, position, action) == rule


def test_a_six_jumps_barriers_and_our_own_rules_stay_as_they_were():
    house = regelwerk.load("diabolo", board="mini", house_rules=HOUSE / "jump_with_six.py")
    six, two = (f"red=a2 orange=start barriers=b2 next=move{throw}" for throw in (6, 2))
    assert verdict(house, six, "a2-b2-c1-c2-c3-c4-centre") is None
    assert verdict(house, two, "a2-b2-c1") == "diabolo.barrier"
    assert (
        verdict(regelwerk.load("diabolo", board="mini"), six, "a2-b2-c1-c2-c3-c4-centre") == "diabolo.barrier"
    )


def test_a_figure_on_a_bridge_is_safe():
    game = regelwerk.load("diabolo", board="mini", house_rules=HOUSE / "safe_bridges.py")
    assert verdict(game, "red=a1 orange=b1 bridges=b1 next=move1", "a1-b1") == "house.safe-bridge"
    assert verdict(game, "red=a2 orange=b2 next=move1", "a2-b2") is None
    assert verdict(game, "red=a1 orange=b1 bridges=b1 next=move2", "a1-b1") == "diabolo.distance"


def test_only_gold_takes_gold():
    game = regelwerk.load("dyade", house_rules=HOUSE / "untouchable_gold.py")
    assert verdict(game, "silver=a1b2 black=c2b3G", "a1-c3") == "house.untouchable-gold"
    assert verdict(game, "silver=a1b2 black=c2b3", "a1-c3") is None
    assert verdict(game, "silver=a1b2G black=c2b3G", "a1-c3") is None


def test_a_throw_is_lost_when_a_house_rule_forbids_every_move(with_house_rules):
    game = with_house_rules("""
        @rule("house.no-ones")
        def no_ones(setting, position, action):
            return position.throw != 1

        def forfeit(setting, position, action):
            return standard.forfeit(setting, position, action) or position.throw == 6
    """)
    assert verdict(game, "red=a1 orange=start next=move1", "pass") is None
    assert verdict(game, "red=a1 orange=start next=move2", "pass") == "diabolo.forfeit"
    assert verdict(game, "red=a1 orange=start next=move6", "pass") is None


def test_an_added_rule_can_judge_stones_and_can_be_dropped(with_house_rules):
    source = """
        @rule("house.no-bridges", on=("put", "shift"))
        def no_bridges(setting, position, action):
            return not is_green(setting.board, action.target)
    """
    setup = "red=start orange=start next=setup"
    assert verdict(with_house_rules(source), setup, "put:b1") == "house.no-bridges"
    assert verdict(with_house_rules(source, without=["house.no-bridges"]), setup, "put:b1") is None


def test_a_house_rule_may_allow_longer_steps_and_change_captures(with_house_rules):
    game = with_house_rules(
        """
        def chain(setting, position, step):
            return abs(step.landing.file - step.standing.file) == 2 or standard.chain(setting, position, step)

        def capture(setting, position, dyade, enemy):
            return not enemy.gold and standard.capture(setting, position, dyade, enemy)
        """,
        "dyade",
    )
    assert verdict(game, "silver=a1b2 black=h1g2", "a1-d4") is None
    after = game.apply(game.parse_position("silver=a1b2 black=c2b3G"), game.parse_action("a1-c3"))
    assert "black=c2b3G" in game.format_position(after)
    gold = game.parse_position("silver=a1b2G,e1f2 black=h1g2")
    assert game.legal_actions(gold) == game.legal_by_refusal(gold)


HEAD = "def barrier(setting, position, action):\n    "


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (HEAD + "try:\n        return True\n    except ValueError:\n        return False", 3, "no try"),
        (HEAD + "return sorted(action.path) == action.path", 3, "a list never equals a tuple"),
        (HEAD + "return open('x')", 3, "cannot use open"),
        (HEAD + "return position.thorw == 6", 3, "did you mean 'throw'"),
        (HEAD + "return position.phase == 'moove'", 3, "did you mean 'move'"),
        (HEAD + "return position.throw / 2 > 1", 3, "use //"),
        (HEAD + "return position.throw > 1.5", 3, "whole numbers"),
        (HEAD + "if position.throw == 6:\n        return True", 2, "without returning"),
        (HEAD + "return barrier(setting, position, action)", 2, "standard.barrier"),
        (HEAD + "return (", 3, "not Python"),
        ("import os\n" + HEAD + "return True", 2, "only import"),
        ("print(1)\n" + HEAD + "return True", 2, "top level"),
        ("def barier(setting, position, action):\n    return True", 2, "did you mean 'barrier'"),
        ("def barrier(position):\n    return True", 2, "3 parameters"),
        ("def steps(setting, position, action):\n    return True", 2, "action space"),
        ("@rule('diabolo.green')\ndef mine(s, p, a):\n    return True", 2, "taken"),
        ("@rule('house.x', on='jump')\ndef mine(s, p, a):\n    return True", 2, "kind of action"),
        ("@rule\ndef mine(s, p, a):\n    return True", 2, "needs an id"),
        ("FORMAT = 3\n" + HEAD + "return True", None, "FORMAT = 1"),
        ("", None, "neither redefines"),
    ],
)
def test_a_bad_file_gets_a_message_with_its_line(with_house_rules, source, line, cause):
    with pytest.raises(InvalidHouseRules, match=f"mine.py{f', line {line}' if line else ''}: .*{cause}"):
        with_house_rules(source)


@pytest.mark.parametrize(
    ("body", "cause"),
    [("action.path[9] == START", "IndexError"), ("can_move(setting, position)", "asks for itself")],
)
def test_a_house_rule_that_fails_when_it_runs_is_named_with_its_line(with_house_rules, body, cause):
    game = with_house_rules(f"{HEAD}return {body}")
    with pytest.raises(InvalidHouseRules, match=f"mine.py, line 3: .*{cause}"):
        game.legal_actions(game.parse_position("red=a1 orange=start next=move1"))


@pytest.mark.parametrize("name", regelwerk.GAMES)
def test_the_manual_lists_the_whole_vocabulary(name):
    manual = (ROOT / "docs/manual/vocabulary.md").read_text(encoding="utf-8")
    vocabulary = import_module(f"regelwerk.{name}.vocabulary")
    words = [*vocabulary.__all__, *vocabulary.ATTRIBUTES]
    assert [word for word in words if not any(f"{mark}{word}" in manual for mark in "`.@")] == []


def test_another_name_for_a_standard_rule_still_means_ours(with_house_rules):
    game = with_house_rules(f"usual = standard.barrier\n{HEAD}return usual(setting, position, action)")
    assert verdict(game, "red=a2 orange=start barriers=b2 next=move2", "a2-b2-c1") == "diabolo.barrier"
