"""Users' files that could lead the prover to a false "proved" or "never differ"."""

import ast
from textwrap import dedent

import pytest

from regelwerk.game.registry import find_game
from regelwerk.game.user_code import UserFile, run
from regelwerk.language.refusals import Refusals
from regelwerk.language.source import definition
from regelwerk_proofs.compare.difference import EquivalenceCheck, Play
from regelwerk_proofs.prover.needs import needs_of
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.solver import GAVE_UP, Answer


@pytest.fixture
def written(tmp_path):
    def write(name, game, source):
        (tmp_path / name).write_text(f"from regelwerk.{game}.vocabulary import *\n" + dedent(source))
        return tmp_path / name

    return write


@pytest.mark.slow
def test_a_field_that_may_be_none_is_still_looked_up_on_any_board(cli, written):
    claim = """
        @claim
        def never_ends_inward(setting, position, action, after):
            before = None
            for field in passed_fields(action):
                before = field
            return before is None or not is_inward(setting.board, before, action.target)
    """
    outcome = cli("prove", "--claim", written("claim.py", "diabolo", claim), "--jobs", 1, "--json")
    assert outcome.json["theorems"][0]["status"] == "refuted"


@pytest.mark.slow
def test_a_house_rule_that_crashes_supports_no_proof_and_no_comparison(cli, written):
    rule = """
        @rule("house.no-undo")
        def no_undo(setting, position, move):
            return move.steps[1].landing != move.steps[0].lifted
    """
    claim = """
        @claim
        def nobody_exchanges(setting, position, move, after):
            return not move.exchange
    """
    house = ("--house-rules", written("house.py", "dyade", rule))
    outcome = cli("prove", "--claim", written("claim.py", "dyade", claim), *house, "--jobs", 1, "--json")
    assert outcome.status == 3
    assert "line 5: IndexError" in outcome.json["theorems"][0]["reason"]
    outcome = cli("compare", "dyade", "default", "arrival=foot", *house)
    assert (outcome.status, "line 5: IndexError" in outcome.err) == (2, True)


@pytest.mark.slow
def test_a_filter_that_python_never_reaches_does_not_fault(cli, written):
    rule = """
        @rule("house.always")
        def always(setting, position, action):
            return any(n == 0 for n in range(9) if action.path[n].ring >= 0)
    """
    options = ("--house-rules", written("house.py", "diabolo", rule), "--board", "mini", "--jobs", 1)
    assert cli("prove", "diabolo", "no-barrier-jumping", "--without", "barrier", *options).status == 1


def test_a_search_for_moves_with_its_arguments_swapped_is_bad_input(cli, written):
    claim = """
        @claim
        def stuck(setting, position):
            return position.throw != 6 or not can_move(position, setting)
    """
    outcome = cli("prove", "--claim", written("claim.py", "diabolo", claim), "--board", "mini", "--jobs", 1)
    assert (outcome.status, "(setting, position)" in outcome.err) == (2, True)


def test_a_witness_is_not_called_smallest_if_the_solver_gave_up_on_another_kind_of_action(monkeypatch):
    problem, ask, doubted = Problem(find_game("dyade")), EquivalenceCheck._ask, []

    def give_up_once(self, kind, action, among, *, smallest):
        """Finds the same difference for the first two kinds of action, and is sure only of the second."""
        two_steps = self.world.actions["two-steps"]
        if len(doubted) == 2 and action is doubted[0]:
            return Answer("unknown", reason=GAVE_UP), False
        if len(doubted) == 2:
            return ask(self, kind, action, False, smallest=smallest)
        doubted.append(action)
        return ask(self, kind, two_steps, self.valid(), smallest=False)[0], len(doubted) == 2

    monkeypatch.setattr(EquivalenceCheck, "_ask", give_up_once)
    plays = (Play.of(problem.load(readings)) for readings in ({}, {"gold-steps": "any-two"}))
    assert EquivalenceCheck(problem.session, *plays).decide(smallest=True).witness.is_smallest is False


@pytest.mark.slow
@pytest.mark.long
def test_a_claim_needs_the_rules_of_the_claim_that_it_rests_on(cli, written, monkeypatch):
    # For speed, it asks no rule for redundancy, and starts from a guess. What is needless still goes.
    guess = ["dyade.one-foot", "dyade.gold-supply", "dyade.direction"]
    monkeypatch.setattr("regelwerk_proofs.prover.run.needs_of", lambda it, name, _: needs_of(it, name, guess))
    monkeypatch.setattr("regelwerk_proofs.prover.run.droppable", lambda problem: [])
    claims = """
        @claim
        def no_gold(setting, position):
            return not any(dyade.gold for side in (SILVER, BLACK) for dyade in dyades(position, side))

        @claim
        def single_steps(setting, position, move, after):
            return len(move.steps) <= 1
    """
    options = ("--claim", written("claims.py", "dyade", claims), "--reading", "gold-supply=none", "--needs")
    (result,) = cli("prove", "dyade", "single-steps", *options, "--jobs", 1, "--json").json["theorems"]
    assert set(result["needs"]) == {"dyade.one-foot", "dyade.gold-supply"}


def test_a_function_keeps_its_own_source_when_another_file_takes_its_name():
    plugin = find_game("dyade")
    text = "def limit():\n    return {}\n"
    first, second = (
        run(UserFile("same.py", text.format(number)), plugin, plugin.words, (), Refusals())
        for number in (1, 2)
    )
    found = [ast.unparse(definition(code.functions["limit"])) for code in (first, second)]
    assert found == [text.format(number).strip() for number in (1, 2)]
