"""Nine Men's Morris: a game from outside, and a port that nobody here wrote."""

import sys
from importlib.metadata import version

import pytest

from regelwerk.shipped import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("shared_proofs")]

MORRIS = ROOT / "examples/morris"
OLD_OPENSPIEL = ROOT / ".venv/open-spiel-1.6.15"
CONFORM = ("conform", "--game", MORRIS, "--reading", "limit=200", "--json", "--")


def test_its_theorems_are_proved(cli):
    theorems = cli("prove", MORRIS, "--jobs", 1, "--json").json["theorems"]
    assert (len(theorems), {it["status"] for it in theorems}) == (14, {"proved"})


@pytest.mark.parametrize(
    ("old", "new", "theorem"),
    [
        ("own = own - {action.source}", "own = own - {action.source} - {POINTS[0]}", "men-are-conserved"),
        ("return min(closed, 2 if", "return min(closed + 1, 2 if", "removal-needs-a-mill"),
        ('== "take" and are_all_in_mills(enemies)', '== "take"', "mills-are-safe"),
        ('("d5", "d6", "d7"), (', '("d5", "d7", "d6"), (', "moves-follow-lines"),
        (
            "return ENEMY[position.turn]\n    return None",
            "return position.turn\n    return None",
            "who-has-won",
        ),
    ],
)
@pytest.mark.long
def test_a_broken_rule_refutes_its_theorem(cli, edited, old, new, theorem):
    no_condition = ("rules.py", "return position.removals == 0 or (", "return position.removals < 3 or (")
    edits = ("rules.py", old, new, *(no_condition if "closed" in old else ()))
    outcome = cli("test", edited("morris", *edits), "--examples", 8, "--json")
    assert f"morris.{theorem}" in {failure["id"] for failure in outcome.json["failures"]}


def test_the_prover_refutes_a_mill_that_gives_no_shelter(cli):
    (found,) = cli(
        "prove", MORRIS, "mills-are-safe", "--without", "safe-in-mill", "--jobs", 1, "--json"
    ).json["theorems"]
    actions = found["counterexample"]["game"]["actions"]
    assert cli("check", MORRIS, *actions, "--json").json["refused"]["rule"] == "morris.safe-in-mill"


@pytest.mark.parametrize(
    "side",
    [
        "flying=never",
        *(
            pytest.param(it, marks=pytest.mark.long)
            for it in ("all-in-mills=nothing", "double-mill=two", "limit=200")
        ),
    ],
)
def test_compare_separates_each_reading_by_a_real_game(cli, side):
    actions = cli("compare", MORRIS, "default", side, "--json").json["game"]["actions"]
    assert {cli("check", MORRIS, *actions, "--reading", it).status for it in ("default", side)} == {0, 1}


def test_the_fault_of_openspiel_1_6_15_is_found_and_shrunk(cli):
    assert (OLD_OPENSPIEL / "open_spiel-1.6.15.dist-info").is_dir(), "`make test` installs it"
    said = cli(*CONFORM, "env", f"PYTHONPATH={OLD_OPENSPIEL}", sys.executable, MORRIS / "openspiel_port.py")
    first = said.json["differences"][0]
    assert (said.status, first["extra"]) == (1, [])
    assert len(first["history"]) <= 25
    assert set(first["missing"]) <= {"a4-a7", "d7-a7"}
    assert first["missing"][0] in cli("moves", MORRIS, *first["history"], "--json").json["actions"]


@pytest.mark.long  # in CI, the README's example makes the same run
def test_openspiel_2_0_2_passes(cli):
    assert version("open_spiel") == "2.0.2"
    said = cli(*CONFORM, sys.executable, MORRIS / "openspiel_port.py").json
    assert (said["conforms"], said["skipped"], said["unreached"]) == (True, 0, {"morris": []})
