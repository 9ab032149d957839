"""The model does what the scenarios, the perft counts and the pages of spec/ say."""

import re
import tomllib
from pathlib import Path

import pytest

import regelwerk

SPEC = Path(__file__).parents[2] / "spec"


def cases(file, key):
    return [
        {"game": path.parent.name, **case}
        for path in sorted(SPEC.glob(f"*/{file}.toml"))
        for case in tomllib.loads(path.read_text(encoding="utf-8"))[key]
    ]


def set_up(case):
    game = regelwerk.load(case["game"], **{key: case[key] for key in ("readings", "board") if key in case})
    state = game.parse_position(case["position"])
    assert game.format_position(state) == case["position"]
    return game, state


def perft(game, state, depth):
    actions = game.legal_actions(state)
    if depth == 1:
        return len(actions)
    return sum(perft(game, game.apply(state, action), depth - 1) for action in actions)


def count_id(count):
    return "-".join([count["game"], str(count["depth"]), *count.get("readings", {}).values()])


@pytest.mark.parametrize("scenario", cases("scenarios", "scenarios"), ids=lambda scenario: scenario["id"])
def test_scenario(scenario):
    game, state = set_up(scenario)
    action = game.parse_action(scenario["action"])
    assert game.format_action(action) == scenario["action"]
    assert game.legal_actions(state).count(action) == ("result" in scenario)
    if "illegal" in scenario:
        with pytest.raises(regelwerk.IllegalAction) as refusal:
            game.apply(state, action)
        assert refusal.value.rule == scenario["illegal"]
    else:
        after = game.apply(state, action)
        assert game.format_position(after) == scenario["result"]
        assert after == game.parse_position(scenario["result"])
        assert game.winner(after) == scenario.get("winner")


@pytest.mark.slow
@pytest.mark.parametrize("count", cases("perft", "counts"), ids=count_id)
def test_perft_count(count):
    assert perft(*set_up(count), count["depth"]) == count["nodes"]


@pytest.mark.parametrize("name", sorted(path.parent.name for path in SPEC.glob("*/rules.toml")))
def test_page_gives_the_start(name):
    game = regelwerk.load(name)
    blocks = re.findall(r"```text\n(.*)\n```", (SPEC / name / "README.md").read_text(encoding="utf-8"))
    assert game.format_position(game.start()) in blocks
