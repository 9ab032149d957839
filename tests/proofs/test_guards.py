"""Each way in which a proof could lie, tried on purpose."""

from dataclasses import replace

import pytest

from regelwerk import InvalidGame
from regelwerk.game.claims import load_claims
from regelwerk.game.registry import find_game
from regelwerk.game.user_code import UserFile
from regelwerk.games.diabolo.pieces import CENTRE
from regelwerk.shipped import ROOT
from regelwerk_proofs.prover import jobs, solver, verdicts
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.outcomes import Outcome
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.schedule import carry_out
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.prover.theorem import Theorem, _theorems, theorem, theorems_of
from regelwerk_proofs.symbolic import library
from regelwerk_proofs.symbolic.evaluator import Evaluator
from regelwerk_proofs.symbolic.values import OutsideLanguage, equal

DYADE, DIABOLO = Problem(find_game("dyade")), Problem(find_game("diabolo"))
NOUGHTS = Problem(find_game(ROOT / "examples" / "noughts"))


@pytest.fixture
def decide(monkeypatch):
    def run(problem, holds, about, **options):
        options.setdefault("assumes", ())
        monkeypatch.setitem(
            theorems_of(problem.plugin, problem.rules), "trial", Theorem("trial", holds, about, **options)
        )
        return carry_out([verdicts.decide(problem, Name("theorem", "trial"), with_game=False)])[0]

    return run


def house(game, text):
    return UserFile(f"house-{hash(text)}.py", f"from regelwerk.{game}.vocabulary import *\n{text}")


@pytest.mark.slow
def test_a_premise_that_nothing_meets_is_vacuous(decide):
    verdict = decide(
        DIABOLO, lambda: False, "legal actions", on=("roll",), when=lambda action: action.throw == 7
    )
    assert verdict.status == "vacuous"


def test_rules_that_allow_nothing_make_a_theorem_vacuous():
    problem = Problem(
        find_game("diabolo"), house_rules=(house("diabolo", "def end(s, p, a):\n    return False"),)
    )
    assert (
        carry_out([verdicts.decide(problem, Name("theorem", "diabolo.no-barrier-jumping"))])[0].status
        == "vacuous"
    )


@pytest.mark.parametrize(("marks", "status"), [(2, "proved"), (6, "unknown")])
def test_where_the_solver_finds_no_example_only_one_from_play_will_do(decide, monkeypatch, marks, status):
    monkeypatch.setattr(jobs, "_illustrate", lambda *_: Outcome("unknown"))

    def when(position):
        return len(position.crosses) == marks

    verdict = decide(NOUGHTS, lambda position: len(position.crosses) > 0, "positions", when=when)
    assert verdict.status == status
    assert (verdict.example and len(verdict.example.position.crosses)) == (2 if marks == 2 else None)


def test_an_example_from_play_hides_no_premise_that_is_false_as_a_formula(decide, monkeypatch):
    """The prover reads a premise's `meaning`, and this one is wrong: play meets it, and no formula does."""
    monkeypatch.setattr(jobs, "_illustrate", lambda *_: Outcome("unknown"))

    def when(position):
        return len(position.crosses) == 2

    def never(position):
        return len(position.crosses) < 0

    when.meaning = never
    verdict = decide(NOUGHTS, lambda position: len(position.crosses) > 0, "positions", when=when)
    assert verdict.status == "vacuous"


def test_refinements_share_the_effort_of_their_query(monkeypatch):
    session, asked = SolverSession(DYADE.session.world), []
    solve = session._solve

    def costly(query, effort, *more):
        asked.append(effort)
        return solve(query, effort, *more)._replace(spent=effort * 2 // 5)

    monkeypatch.setattr(session, "_solve", costly)
    passes = equal(session.refusal(DYADE.rules, session.world.actions["pass"]).value, None)
    assert session.solve([session.valid(), passes], effort=solver.EFFORT).status == "unknown"
    assert asked.count(solver.EFFORT) == 3


def stands_on_a_ring(position):
    return all(stone != CENTRE for stone in position.stones)


@pytest.mark.slow
def test_a_condition_that_play_does_not_keep_is_not_assumed(decide):
    assert decide(DIABOLO, stands_on_a_ring, "positions").assumed >= {"stones-on-rings"}
    verdict = decide(
        DIABOLO.dropping(["diabolo.free-field"]), stands_on_a_ring, "positions", assumes=("stones-on-rings",)
    )
    assert (verdict.status, verdict.played.actions[-1].target) == ("refuted", CENTRE)


def test_an_invariant_must_hold_at_the_start(decide):
    verdict = decide(DYADE, lambda position: len(position.own) < 8 and len(position.enemy) < 8, "invariant")
    assert (verdict.status, verdict.counterexample.is_start) == ("refuted", True)


@pytest.mark.slow
def test_a_condition_must_hold_at_the_start(decide, monkeypatch):
    session = Problem(find_game("dyade"), timeout=1000).session
    few = session.conditions["dyade-count"]._replace(
        holds=lambda setting, position: len(position.own + position.enemy) < 16
    )
    monkeypatch.setitem(session.conditions, "dyade-count", few)
    monkeypatch.setattr(session.world, "supports", dict.fromkeys(session.conditions, ()))
    problem = Problem(find_game("dyade"), timeout=1000)
    verdict = decide(problem, lambda position: len(position.own + position.enemy) != 16, "positions")
    assert (verdict.status, verdict.played.actions) == ("refuted", ())


@pytest.mark.slow
def test_a_solver_that_gives_up_proves_nothing(monkeypatch):
    check = solver.check
    monkeypatch.setattr(
        solver, "check", lambda query, encoding, timeout, effort: check(query, encoding, timeout, 50)
    )
    verdict = carry_out(
        [verdicts.decide(Problem(find_game("dyade"), timeout=999), Name("theorem", "dyade.one-colour"))]
    )[0]
    assert (verdict.status, verdict.reason) == ("unknown", solver.GAVE_UP)


@pytest.mark.slow
def test_a_counterexample_that_does_not_replay_is_never_shown(decide, monkeypatch):
    monkeypatch.setitem(library._BUILT_IN, abs, lambda frame, value: value)
    verdict = decide(
        Problem(find_game("diabolo"), timeout=998), lambda position: abs(position.turn - 3) >= 0, "positions"
    )
    assert (verdict.status, verdict.counterexample) == ("unknown", None)
    assert "replay" in verdict.reason


def test_a_failure_on_no_shipped_board_is_unknown(decide):
    verdict = decide(DIABOLO, lambda position: all(stone.ring < 20 for stone in position.stones), "positions")
    assert (verdict.status, verdict.counterexample) == ("unknown", None)


@pytest.mark.slow
def test_a_theorem_that_faults_is_named_with_its_line(decide):
    with pytest.raises(InvalidGame, match=r"test_guards.py, line \d+: IndexError"):
        decide(DIABOLO, lambda action: action.path[2] is not None, "legal actions", on=("move",))


def test_a_counterexample_is_small_and_under_the_default_readings(decide):
    example = decide(DYADE, lambda position: len(position.own) != 3, "positions").counterexample
    assert (len(example.position.own), len(example.position.enemy)) == (3, 1)
    assert example.readings == DYADE.load().readings


@pytest.mark.slow
def test_a_reading_outside_the_scope_gets_a_counterexample_and_is_refuted_if_asked_for(decide):
    def never_passes_by_choice(setting, position, action):
        return position.phase != "move" or setting.readings.move_duty == "must"

    options = {"on": ("pass",), "only": {"move-duty": ("must",)}}
    verdict = decide(DIABOLO, never_passes_by_choice, "legal actions", **options)
    assert (verdict.status, verdict.beyond["move-duty=may"].readings["move-duty"]) == ("proved", "may")
    narrowed = DIABOLO._replace(readings=(("move-duty", "may"),))
    assert decide(narrowed, never_passes_by_choice, "legal actions", **options).status == "refuted"


def can_move(rules, setting, position):
    return rules.written["has_move"](setting, position)


@pytest.mark.slow
def test_the_solver_learns_the_moves_that_it_overlooks(decide):
    def one_each(position):
        return len(position.own) == len(position.enemy) == 1

    assert (
        decide(DYADE, can_move, "positions", when=one_each, assumes=("chained", "on-own-colour")).status
        == "proved"
    )


@pytest.mark.slow
def test_a_counterexample_with_no_move_really_has_none(decide):
    verdict = decide(DIABOLO, can_move, "positions", when=lambda position: position.phase == "move")
    game = DIABOLO.load(verdict.counterexample.readings, board=verdict.counterexample.board)
    assert list(game.legal_actions(verdict.counterexample.position)) == [game.parse_action("pass")]


def test_a_move_rule_that_asks_for_moves_is_refused(decide):
    rules = house("diabolo", '@rule("house.loop")\ndef loop(s, p, a):\n    return can_move(s, p)')
    with pytest.raises(OutsideLanguage, match="can_move"):
        decide(
            Problem(find_game("diabolo"), house_rules=(rules,)),
            lambda action: action.throw == 9,
            "legal actions",
            on=("pass",),
        )


def test_what_is_too_hard_for_the_prover_names_the_users_line():
    file = house(
        "dyade", "@claim\ndef odd(s, p):\n    return any(far_rank(p.turn) == it for it in range(9999))"
    )
    with pytest.raises(OutsideLanguage) as refusal:
        Evaluator().call(
            load_claims(DYADE.rules, file).functions["odd"],
            DYADE.session.world.setting,
            DYADE.session.world.position,
        )
    assert (refusal.value.file, refusal.value.line) == (file.name, 4)


def test_a_theorem_needs_its_own_id_and_a_statement(monkeypatch):
    plugin = find_game("dyade")
    twin = replace(theorems_of(plugin)["dyade.one-colour"], id="one-colour")
    monkeypatch.setattr("regelwerk_proofs.prover.theorem._WRITTEN", [twin, twin])
    with pytest.raises(ValueError, match="one name"):
        _theorems.__wrapped__(plugin, DYADE.rules)
    with pytest.raises(ValueError, match="docstring"):
        theorem("positions")(stands_on_a_ring)
