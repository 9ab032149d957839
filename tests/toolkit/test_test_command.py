"""`regelwerk test` and its state machine: that they pass right rules, and notice each kind of wrong ones."""

import pickle
from collections import Counter

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

import regelwerk
from regelwerk.games.dyade.tables import Tables
from regelwerk.language.chance import Chance
from regelwerk.shipped import ROOT
from regelwerk_tools import state_machine
from regelwerk_tools.coverage.attempts import attempt

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples"


def failures(outcome):
    assert (outcome.status, outcome.json["passed"]) == (1, False)
    return {failure["id"]: failure for failure in outcome.json["failures"]}


@pytest.mark.parametrize("game", ["dyade", "diabolo", EXAMPLES / "morris"])
def test_right_rules_pass_and_all_are_exercised(cli, game):
    said = cli("test", game, "--json").json
    assert (said["passed"], said["unexercised_rules"], said["unexercised_theorems"]) == (True, [], [])
    assert said["positions"] > 1000


@pytest.mark.parametrize("name", regelwerk.GAMES)
def test_states_pickle_and_a_refusal_is_explained_and_lifted_with_its_rule(name):
    lifted = Counter()

    class Machine(state_machine(regelwerk.load(name))):
        @invariant()
        def also(self):
            game, state = self.game, self.state
            assert {state} == {pickle.loads(pickle.dumps(state))}
            for seed in range(4):
                action = attempt(
                    game, state, game.legal_actions(state), Chance(seed, len(self.played)), game.spec.rules
                )
                if rule := game.refusal(state, action):
                    assert all(game.explain(state, action, rule).text.values())
                    # These still refuse what lies outside the action space.
                    if game.spec.rules[rule].droppable and rule not in (
                        "dyade.gold-move",
                        "diabolo.distance",
                        "diabolo.shift",
                    ):
                        assert (
                            regelwerk.load(name, game.readings, without=[rule]).refusal(state, action) != rule
                        )
                        lifted[rule] += 1

    run_state_machine_as_test(
        Machine, settings=settings(max_examples=15, stateful_step_count=6, phases=[Phase.generate])
    )
    assert len(lifted) >= 3


@pytest.mark.long
def test_a_house_rule_that_breaks_a_theorem_gives_a_game_that_replays(cli):
    house = ("--house-rules", EXAMPLES / "house_rules/jump_with_six.py", "--board", "mini", "--players", 2)
    outcome = cli("test", "diabolo", *house, "--examples", 100, "--json")
    found = failures(outcome)["diabolo.no-barrier-jumping"]
    readings = ",".join(f"{name}={value}" for name, value in found["readings"].items())
    game = ("--reading", readings, "--position", found["game"]["start"], *found["game"]["actions"])
    assert cli("check", "diabolo", *house, *game).status == 0
    assert cli("check", "diabolo", *house[2:], *game, "--json").json["refused"]["rule"] == "diabolo.barrier"
    assert len(found["game"]["actions"]) <= 12


def test_a_false_claim_is_shrunk_to_a_shortest_game(cli, tmp_path):
    claim = "@claim\ndef no_win(setting, position):\n    return winner(setting, position) is None\n"
    (tmp_path / "claim.py").write_text(f"from regelwerk.noughts.vocabulary import claim, winner\n{claim}")
    found = failures(cli("test", EXAMPLES / "noughts", "--claim", tmp_path / "claim.py", "--json"))["no-win"]
    assert found["readings"] == {"line": "wins"}
    assert (found["game"]["start"], len(found["game"]["actions"])) == ("crosses=- noughts=- turn=cross", 5)
    machine = state_machine(regelwerk.load(EXAMPLES / "noughts"), tmp_path / "claim.py")
    with pytest.raises(AssertionError, match=r"no-win: (?s:.*)Actions: (\w\d ){4}\w\d\n"):
        machine.TestCase().runTest()


def test_a_wrong_scenario_and_a_stuck_game_fail(cli, edited):
    found = failures(
        cli(
            "test",
            edited("noughts", "rules.py", "== len(PLACES)", "> len(PLACES)"),
            "--examples",
            100,
            "--json",
        )
    )
    assert set(found) == {"noughts.full-board", "never-stuck"}
    assert len(found["never-stuck"]["game"]["actions"]) == 9


def test_candidates_that_leave_out_a_legal_action_fail(cli, edited):
    large = (
        "rules.py",
        "class Run(NamedTuple):\n    pass",
        "class Run(NamedTuple):\n    gait: Annotated[int, Between(0, 30_000)]",
    )
    candidates = "def actions_to_try(setting, position):\n    return (Throw(1), Throw(2), Run(0), Pass())"
    folder = edited("race", *large, "rules.py", "", candidates)
    assert "is allowed, but not listed" in failures(cli("test", folder, "--json"))["legal-actions"]["reason"]


def test_a_fast_list_that_lacks_a_move_fails(cli, monkeypatch):
    listed = Tables.legal_actions
    monkeypatch.setattr(
        Tables, "legal_actions", lambda self, state: listed(self, state)[1:] or listed(self, state)
    )
    assert failures(cli("test", "dyade", "--examples", 2, "--json"))["legal-actions"]["game"]["actions"] == []


def test_an_action_that_a_record_would_misread_fails(cli, edited):
    folder = edited("race", "rules.toml", "anyone-begins", 'notation = { throw = "{pips}." }\nanyone-begins')
    assert "in a record" in failures(cli("test", folder, "--json"))["notation"]["reason"]


def test_a_rule_that_the_reading_switches_off_does_not_count_and_no_file_is_left(cli, edited):
    folder = edited("race")
    before = set(folder.parent.rglob("*"))
    said = cli("test", folder, "--reading", "goal=any", "--json").json
    assert (said["passed"], said["unexercised_rules"]) == (True, [])
    assert set(folder.parent.rglob("*")) == before
