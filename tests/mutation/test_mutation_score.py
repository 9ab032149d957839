"""The vectors catch the planted faults, and the measurement can tell when they do not."""

import inspect
import json
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

import regelwerk
from dev.porters.score import porters_results
from regelwerk.game.registry import find_game, installed_games
from regelwerk_tools.cli.mutation import command
from regelwerk_tools.conformance.judge import judge
from regelwerk_tools.conformance.plan import Selection, plan
from regelwerk_tools.faults.mutants import model_functions, model_with, mutants
from regelwerk_tools.faults.operators import DROP, OPERATORS
from regelwerk_tools.mutation.runner import Runner
from regelwerk_tools.mutation.score import Scorer
from regelwerk_tools.suites.store import read_suites, write_suites
from regelwerk_tools.suites.vector import Suite

SUITES = {suite.game: suite for suite in read_suites(installed_games())}
HARMLESS = Path(__file__).with_name("shown_harmless.txt")
each_game = pytest.mark.parametrize("game", regelwerk.GAMES)


@cache
def planted(game):
    return list(mutants(find_game(game)))


def dropped(rule):
    game, function = rule.split(".")[0], find_game(rule.split(".")[0]).spec.rules[rule].function_name
    return next(
        it for it in planted(game) if (it.function, it.operator) == (function, DROP) and "True" in it.change
    )


@pytest.mark.slow
@each_game
@pytest.mark.long
def test_every_mutant_is_caught_or_shown_to_be_harmless(game):
    """Proving them all takes too long for CI, so of those on the list only a sample is proved again.

    The list has the ids that `python -m regelwerk_tools.mutation --json` does not call caught. A mutant that
    survives and is not on it is proved here.
    """
    scorer, listed = Scorer(SUITES[game]), set(HARMLESS.read_text(encoding="utf-8").splitlines())
    rules = {rule.function_name for rule in find_game(game).spec.rules.values()}
    sample = [it for it in planted(game) if it.id in listed and it.function in rules][::3]
    # These only ever refuse what a later rule would.
    renaming = dropped({"dyade": "dyade.own-colour", "diabolo": "diabolo.end"}[game])
    results = [scorer.result(it) for it in planted(game) if it.id not in listed or it in (*sample, renaming)]
    assert [result for result in results if result.verdict == "missed"] == []
    assert Counter(result.verdict for result in results)["caught"] > 400
    assert [result for result in results if result.id in listed and result.verdict == "caught"] == []
    assert [result.verdict for result in results if result.id == renaming.id] == ["rule-only"]


@pytest.mark.slow
@each_game
def test_a_sample_of_the_mutants_is_caught(game):
    scorer, listed = Scorer(SUITES[game]), set(HARMLESS.read_text(encoding="utf-8").splitlines())
    results = [scorer.result(it) for it in planted(game)[::7] if it.id not in listed]
    assert [result for result in results if result.verdict == "missed"] == []
    assert Counter(result.verdict for result in results)["caught"] > 50


@pytest.mark.slow
@each_game
def test_a_mutant_without_a_fault_is_not_caught(game):
    """One that could not run would be, and the score would say nothing."""
    plugin, runner = find_game(game), Runner(SUITES[game], Selection())
    functions = model_functions(plugin)
    unchanged = {
        it.function: it._replace(source=dedent(inspect.getsource(functions[it.function])))
        for it in planted(game)
    }
    code = model_with(plugin, {name: it.compiled() for name, it in unchanged.items()})
    assert runner.first_wrong(code, runner.quick, crashes=False) == {}


@each_game
def test_each_operator_is_used_and_each_rule_is_mutated(game):
    assert {mutant.operator for mutant in planted(game)} == set(OPERATORS)
    # `deal` is asked once, when a game is loaded, and so is no part of what a mutant plays.
    # Diabolo's `next_player` and `send_back` are one name each, and no operator changes those.
    spared = {"deal", "next_player", "send_back"} if game == "diabolo" else set()
    assert {rule.function_name for rule in find_game(game).spec.rules.values()} - spared <= {
        it.function for it in planted(game)
    }
    assert len({mutant.id for mutant in planted(game)}) == len(planted(game))


def test_the_list_of_harmless_mutants_names_only_mutants():
    listed = set(HARMLESS.read_text(encoding="utf-8").splitlines())
    assert listed <= {it.id for game in regelwerk.GAMES for it in planted(game)}


def test_a_mutant_of_a_property_plays():
    game = regelwerk.load("diabolo")
    state = game.parse_position("red=a1 orange=a9 next=move1")
    mutant = next(it for it in planted("diabolo") if it.id == "diabolo.Move.source: 0 -> 1")
    assert game.refusal(state, move := game.parse_action("a1-a2")) is None
    # It looks for the figure on a2.
    assert mutant.code().refusal(game.setting, state, move) == "diabolo.distance"


def test_a_mutant_leaves_the_model_as_it_was():
    game = regelwerk.load("dyade")
    state, action = game.start(), game.parse_action("a3-e5")
    code = dropped("dyade.chain").code()
    assert code.refusal(game.setting, state, action) is None
    assert game.refusal(state, action) == "dyade.chain"
    assert code.after_move is model_functions(find_game("dyade"))["after_move"]


@pytest.mark.slow
@each_game
def test_a_plain_run_catches_every_porters_fault(game):
    results = list(porters_results(SUITES[game]))
    assert [result for result in results if result.verdict != "caught"] == []
    assert len(results) > 20


def test_labyrinth_alone_catches_all_that_it_can():
    missed = {
        result.id
        for result in porters_results(SUITES["diabolo"], ["labyrinth"])
        if result.verdict == "missed"
    }
    # It lists its links, has no ring under eight fields, has one entry a colour, and deals four figures.
    names = ("rounds-the-links", "forbids-only-turning-back", "one-entry-for-a-colour", "always-four-figures")
    assert missed == {f"diabolo.{name}" for name in names}


@pytest.mark.slow
def test_a_fault_that_thin_vectors_overlook_is_missed_and_not_called_equivalent():
    suite = SUITES["dyade"]
    starts = Suite(find_game("dyade"), {}, [vector for vector in suite.vectors if vector.kind == "start"])
    result = Scorer(starts).result(dropped("dyade.free-square"))
    assert result.verdict == "missed"
    assert result.evidence.startswith("it differs in legality: silver=")
    assert {result.verdict for result in porters_results(starts)} == {"missed"}


@pytest.mark.slow
def test_the_runner_agrees_that_a_catching_vector_fails():
    """The measurement judges in its own process, so a sample is put to the runner's judge as well."""
    suite, scorer = SUITES["diabolo"], Scorer(SUITES["diabolo"])
    compared = 0
    for mutant in planted("diabolo")[::10]:
        code = mutant.code()
        catcher = scorer.runner.first_wrong(code, scorer.runner.quick).get("wrong")
        checks = list(plan(suite, Selection(breadth="pairs", only=[catcher]))) if catcher else []
        if checks and checks[0].vector.kind in ("result", "illegal") and not checks[0].vector.winner:
            assert any(judge(check, answering(check.model, code)).status == "failed" for check in checks), (
                mutant.id
            )
            compared += 1
    assert compared > 25


def answering(model, code):
    def ask(request):
        state, action = model.parse_position(request["position"]), model.parse_action(request["action"])
        try:
            if rule := code.refusal(model.setting, state, action):
                return {"illegal": rule}
            return {"position": model.format_position(code.successor(model.setting, state, action))}
        except Exception as failure:
            return {"error": str(failure)}

    return ask


@pytest.mark.slow
def test_the_command_prints_the_score_and_fails_on_a_miss(monkeypatch, tmp_path):
    monkeypatch.setattr(
        sys.modules[command.callback.__module__], "mutants", lambda game: [dropped("dyade.chain")]
    )
    good = CliRunner().invoke(command, ["--game", "dyade", "--mix", "default"], obj=porters_results)
    assert good.exit_code == 0
    caught = 1 + len(list(porters_results(SUITES["dyade"])))
    assert f"Score: {caught} of the {caught} faults" in good.output

    write_suites(tmp_path, [Suite(find_game("dyade"), {}, SUITES["dyade"].vectors[:1])])
    bad = CliRunner().invoke(command, ["--vectors", str(tmp_path), "--json"], obj=porters_results)
    assert bad.exit_code == 1
    assert {fault["verdict"] for fault in json.loads(bad.output)["faults"]} == {"missed"}
