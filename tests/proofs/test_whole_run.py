"""The main job: every theorem is proved, and a second solver agrees with each query."""

import re
from pathlib import Path

import pytest

import regelwerk
import regelwerk_proofs
import whole_run
from regelwerk.game.registry import find_game
from regelwerk_proofs.prover.theorem import theorems_of
from second_solver import CONFIRMED, by_digest, cvc5_status, stated_status

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("whole run")]

THEOREMS = {id: theorem for game in regelwerk.GAMES for id, theorem in theorems_of(find_game(game)).items()}
SHARES, SAMPLED = 2, 40


def finding(id):
    return next(found for found in whole_run.findings() if found["id"] == id)


def replayed(game_name, example):
    game = regelwerk.load(game_name, example["readings"], board=example["board"])
    return game, game.parse_position(example["position"])


def test_the_run_succeeds_quietly():
    status, _, err = whole_run.outcome()
    assert (status, err) == (0, "")


def test_no_theorem_is_left_out():
    sources = Path(regelwerk_proofs.__file__).parent.rglob("*.py")
    written = [
        f"{path.parent.parent.name}.{name.replace('_', '-')}"
        for path in sources
        for name in re.findall(r"^@theorem\(.*?^def (\w+)", path.read_text(), re.M | re.S)
    ]
    general = ("start-valid", "stays-valid", "never-faults", "canonical")
    written += [f"{game}.{name}" for game in regelwerk.GAMES for name in general]
    run = [found["id"] for found in whole_run.findings()]
    assert sorted(run) == sorted(written)
    assert {"dyade.one-colour", "diabolo.no-barrier-jumping", "diabolo.stone-conservation"} <= set(run)


@pytest.mark.parametrize("id", THEOREMS)
def test_the_theorem_is_proved_and_has_a_real_example(id):
    found = finding(id)
    assert (found["status"], found["reason"], found["counterexample"]) == ("proved", None, None)
    game, position = replayed(found["game"], found["example"])
    if THEOREMS[id].about in ("invariant", "legal actions", "validity"):
        assert game.parse_action(found["example"]["action"]) in game.legal_actions(position)


@pytest.mark.parametrize("id", [id for id, theorem in THEOREMS.items() if theorem.only])
def test_each_reading_outside_the_scope_has_a_counterexample(id):
    found, only = finding(id), THEOREMS[id].only
    readings = regelwerk.load(found["game"]).spec.readings
    others = [
        f"{name}={value}" for name in only for value in readings[name].values if value not in only[name]
    ]
    assert [outside["reading"] for outside in found["outside_scope"]] == others
    for outside in found["outside_scope"]:
        name, value = outside["reading"].split("=")
        assert name in found["scope"]
        assert replayed(found["game"], outside["counterexample"])[0].readings[name] == value


def test_the_export_has_the_proofs_the_conditions_and_the_examples():
    names = [path.name for path in whole_run.queries()]
    for expected in (
        "dyade.one-colour.two-steps.",
        "diabolo.keeps-off-barriers.move.",
        "dyade.one-colour.example.",
    ):
        assert any(name.startswith(expected) for name in names)
    for path in whole_run.queries():
        is_real = ".example." in path.name or ".counterexample" in path.name
        assert stated_status(path.read_text()) == ("sat" if is_real else "unsat"), path.name


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("again", [False, pytest.param(True, marks=pytest.mark.long)], ids=["new", "all"])
def test_cvc5_confirms_every_query(share, again):
    """Of the queries that it has confirmed before, letter for letter, CI asks it only a sample."""
    queries, confirmed = by_digest(whole_run.queries()), set(CONFIRMED.read_text().split())
    sample = sorted(queries)[::SAMPLED]
    asked = [path for key, path in queries.items() if again or key in sample or key not in confirmed]
    assert asked[share::SHARES]
    for path in asked[share::SHARES]:
        assert cvc5_status(path.read_text()) == stated_status(path.read_text()), path.name
