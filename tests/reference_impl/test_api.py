import ast
import pickle
import sys
from pathlib import Path
from typing import get_args

import pytest

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk.game.spec import python_name


@pytest.mark.parametrize("name", regelwerk.GAMES)
def test_each_rule_of_the_specification_has_its_function_and_the_other_way_round(name):
    game = regelwerk.load(name)
    for rule in game.spec.rules.values():
        cited = f"Rulebook: {', '.join(rule.sections)}." if rule.sections else "Not in the rulebook."
        assert game.rules.function(rule.id).__doc__.strip().endswith(cited)
    asked = [*(it.id for it in game.rules.code.judges), f"{name}.end"]
    assert sorted(asked) == sorted(rule.id for rule in game.spec.rules.values() if rule.refuses)


@pytest.mark.parametrize(("name", "mixes"), [("dyade", 144), ("diabolo", 96)])
def test_the_models_readings_are_those_of_the_specification(name, mixes):
    typed = {
        field: get_args(kind)
        for field, kind in regelwerk.load(name).rules.game.readings_type.__annotations__.items()
    }
    assert typed == {
        python_name(id): tuple(reading.values) for id, reading in find_game(name).spec.readings.items()
    }
    assert len(find_game(name).spec.all_mixes()) == mixes


def test_the_model_imports_no_library_but_the_one_that_reads_text():
    imported = set()
    for path in Path(regelwerk.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"regelwerk", "charset_normalizer"}


def test_positions_reached_in_different_orders_are_equal():
    game = regelwerk.load("dyade")

    def after(*actions):
        state = game.start()
        for action in actions:
            state = game.apply(state, game.parse_action(action))
        return state

    assert len({after("a3-c5", "b9-b7", "g3-g5"), after("g3-g5", "b9-b7", "a3-c5")}) == 1


def test_a_refusal_carries_its_rule_and_its_reason_across_processes():
    game = regelwerk.load("dyade")
    with pytest.raises(ValueError, match="b5 is a black square") as refused:
        game.apply(game.start(), game.parse_action("a3-b5"))
    assert pickle.loads(pickle.dumps(refused.value)).rule == "dyade.own-colour"


def test_a_game_survives_pickling_with_its_changes():
    game = regelwerk.load("diabolo", {"turning": "straight"}, board="mini", without=["diabolo.green"])
    again = pickle.loads(pickle.dumps(game))
    state = again.parse_position("red=a1 orange=start next=move2")
    assert [again.format_action(a) for a in again.legal_actions(state)] == [
        "a1-a2-a3",
        "a1-a12-a11",
        "a1-b1-c1",
    ]


def test_changing_a_list_of_legal_actions_harms_no_later_one():
    for name in regelwerk.GAMES:
        game = regelwerk.load(name)
        before = list(game.legal_actions(game.start()))
        game.legal_actions(game.start()).clear()
        assert game.legal_actions(game.start()) == before


def test_the_first_player_starts_both_parts_of_diabolo():
    game = regelwerk.load("diabolo", board="mini", players=3, first="Orange")
    state, order = game.start(), []
    for _ in range(6):
        order.append(game.turn(state))
        state = game.apply(state, game.legal_actions(state)[0])
    assert order == ["orange", "red", "blue"] * 2
    assert game.format_position(state).endswith("hands=0,0,0 crossed=- turn=orange next=roll")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("diablo", {}, "did you mean 'diabolo'"),
        (None, {}, "text"),
        ("dyade", {"readings": {"turning": "free"}}, "unknown Dyade reading"),
        ("dyade", {"readings": {"gold-steps": "bothh"}}, "did you mean 'both'"),
        ("dyade", {"readings": "arrival=foot"}, "mapping"),
        ("dyade", {"board": "mini"}, "one board"),
        ("dyade", {"players": 3}, "2 players"),
        ("dyade", {"without": ["dyade.board"]}, "action space"),
        ("dyade", {"without": ["dyade.capture"]}, "refuses nothing"),
        ("dyade", {"without": ["dyade.chian"]}, "did you mean 'dyade.chain'"),
        ("diabolo", {"players": 5}, "2, 3 or 4"),
        ("diabolo", {"players": [2]}, "2, 3 or 4"),
        ("diabolo", {"first": "blue"}, "blue cannot start"),
        ("diabolo", {"board": "labirynth"}, "did you mean 'labyrinth'"),
        ("diabolo", {"board": "no/such.toml"}, "cannot read"),
    ],
)
def test_bad_arguments_name_their_cause(name, options, cause):
    with pytest.raises(regelwerk.BadInput, match=cause):
        regelwerk.load(name, **options)


def test_text_in_place_of_an_action_points_to_the_parser():
    game = regelwerk.load("dyade")
    with pytest.raises(regelwerk.MalformedText, match="parse_action"):
        game.apply(game.start(), "a3-c5")
