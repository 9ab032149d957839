"""Proofs, comparisons, vectors, simulations and pages, from a folder alone."""

import json
import os
import subprocess
import sys
from typing import Annotated, Literal, NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regelwerk.game import notation
from regelwerk.language.chance import Chance
from regelwerk.language.domains import domain_of
from regelwerk.shipped import ROOT
from regelwerk.vocabulary import Bag, Between, Row
from regelwerk_proofs.prover.solver import solve
from regelwerk_proofs.symbolic.evaluator import Evaluator
from regelwerk_proofs.symbolic.terms import not_
from regelwerk_proofs.symbolic.unknowns import unknown
from regelwerk_proofs.symbolic.values import equal

RACE, NOUGHTS = ROOT / "examples/race", ROOT / "examples/noughts"
ENGINE = ("--", sys.executable, "-m", "regelwerk_tools", "engine")
Small = Annotated[int, Between(-1, 2)]


class Spot(NamedTuple):
    file: Literal["a", "B"]
    rank: Small


class Everything(NamedTuple):
    flag: bool
    maybe: Small | None
    spot: Spot
    row: Annotated[tuple[Literal["x", "o", None], ...], Row(3)]
    spots: frozenset[Spot]
    bags: tuple[Annotated[tuple[Spot, ...], Bag(2)], Annotated[tuple[Small, ...], Bag(3)]]


EVERYTHING = domain_of(Everything)


@given(st.integers(0, EVERYTHING.size - 1), st.integers())
def test_each_value_of_a_type_is_within_it_and_survives_its_notation(number, seed):
    value = EVERYTHING.nth(number)
    for one in (value, EVERYTHING.changed(value, Chance(seed)), *EVERYTHING.simpler(value)):
        assert EVERYTHING.contains(one)
        written = notation.Notation(EVERYTHING, {}, {})
        assert written.read_position(written.write_position(one)) == one


@pytest.mark.slow
@given(st.integers(0, EVERYTHING.size - 1))
def test_the_unknown_of_a_type_can_be_each_of_its_values(number):
    assert solve([equal(unknown(EVERYTHING, "it"), EVERYTHING.nth(number))], "bits").status == "sat"


def test_the_unknown_of_a_type_is_within_it():
    within = Evaluator().call(lambda value: EVERYTHING.contains(value), unknown(EVERYTHING, "it"))
    assert solve([not_(within.holds)], "bits").status == "unsat"


def verdicts(outcome):
    return {it["id"].partition(".")[2]: it for it in outcome.json["theorems"]}


def test_a_theorem_is_proved_of_all_valid_positions_or_else_by_induction(cli):
    found = verdicts(cli("prove", NOUGHTS, "--jobs", 1, "--json"))
    assert [*found] == [
        "start-valid",
        "stays-valid",
        "never-faults",
        "canonical",
        "never-stuck",
        "first-refusal",
        "candidates-complete",
        "marks-stay",
        "cross-leads",
    ]
    assert {it["status"] for it in found.values()} == {"proved"}
    assert found["cross-leads"]["scope"].startswith("by induction")


@pytest.mark.slow
def test_a_counterexample_comes_with_a_game_that_gets_there(cli, edited):
    theorems = """
        from regelwerk.vocabulary import theorem

        from .rules import Run, winner

        @theorem
        def yellow_never_wins(setting, position):
            'It sits last.'
            return winner(setting, position) != "yellow"

        def beyond_the_goal(setting, position, action, after):
            return 13 in after.runners

        @theorem(when=beyond_the_goal)
        def says_nothing(setting, position, action: Run, after):
            'Nothing meets this.'
            return False

        @theorem
        def only_turn_refuses_a_run(setting, position, action: Run, refusal):
            'Not so.'
            return refusal in (None, "race.end", "race.turn")
    """
    folder = edited("race", "theorems.py", "", theorems)
    outcome = cli("prove", folder, "--jobs", 2, "--json")
    found = verdicts(outcome)
    assert (outcome.status, found["says-nothing"]["status"]) == (1, "vacuous")
    assert found["only-turn-refuses-a-run"]["status"] == "refuted"
    example = found["yellow-never-wins"]["counterexample"]
    replayed = cli(
        "check", folder, "--position", example["game"]["start"], *example["game"]["actions"], "--json"
    ).json
    assert (replayed["winner"], replayed["position"]) == ("yellow", example["position"])
    assert example["game"]["start"].startswith("runners=0,0,0,0")
    assert (
        verdicts(cli("prove", folder, "yellow-never-wins", "--players", 3, "--json"))["yellow-never-wins"][
            "status"
        ]
        == "proved"
    )


def test_a_theorem_speaks_of_the_rules_in_force(cli, edited):
    theorem = """
        from .rules import can_move

        @theorem
        def a_full_board_allows_nothing(setting, position):
            'There is no square left.'
            return len(position.crosses | position.noughts) < 9 or not can_move(setting, position)
    """
    imported = ("rules.py", "import condition", "import can_move, condition")
    asked = (
        "prove",
        edited("noughts", "theorems.py", "", theorem, *imported),
        "a-full-board-allows-nothing",
        "--jobs",
        1,
    )
    assert (cli(*asked).status, cli(*asked, "--without", "free-square").status) == (0, 1)


def test_a_counterexample_names_the_seating_that_its_game_needs(cli, edited):
    never_yellow = (
        '@theorem\ndef never_yellow(setting, position):\n    "So."\n    return position.turn != "yellow"\n'
    )
    folder = edited("race", "theorems.py", "", "from regelwerk.vocabulary import theorem\n" + never_yellow)
    assert "It is played with: --players 4" in cli("prove", folder, "never-yellow", "--jobs", 1).out


def test_an_invalid_start_is_refuted(cli, edited):
    folder = edited("noughts", "rules.py", "crosses=frozenset()", "crosses=frozenset(PLACES)")
    assert (
        verdicts(cli("prove", folder, "start-valid", "--jobs", 1, "--json"))["start-valid"]["status"]
        == "refuted"
    )


@pytest.mark.slow
def test_compare_sees_a_difference_in_the_winner_alone_and_in_the_start(cli, edited):
    said = cli("compare", NOUGHTS, "default", "line=loses", "--json").json
    assert {said["game"][side]["winner"] for side in ("left", "right")} == {"cross", "nought"}
    assert len(said["game"]["actions"]) == 5
    begins = 'frozenset(), turn="cross" if setting.readings.line == "wins" else "nought")'
    said = cli(
        "compare",
        edited("noughts", "rules.py", 'frozenset(), turn="cross")', begins),
        "default",
        "line=loses",
    )
    assert "They differ. From the first position on" in said.out


@pytest.mark.slow
@pytest.mark.long
def test_vectors_are_the_same_in_every_process_and_fit_their_schema(cli, tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "regelwerk_tools", "vectors", tmp_path / seed, "--game", NOUGHTS]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert (tmp_path / "1/noughts.json").read_bytes() == (tmp_path / "2/noughts.json").read_bytes()
    vectors = json.loads((tmp_path / "1/noughts.json").read_bytes())["vectors"]
    assert {it["kind"] for it in vectors if it.get("draw")} == {"result", "legal", "game"}
    options = (
        "--game",
        NOUGHTS,
        "--vectors",
        tmp_path / "1",
        "--all-readings",
        "--strict-rules",
        "--explore",
        3,
        "--json",
    )
    said = cli("conform", *options, *ENGINE, "--game", NOUGHTS).json
    assert (said["conforms"], said["skipped"]) == (True, 0)
    assert said["passed"] > len(vectors)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("position.pips <= GOAL", "position.pips < GOAL", "race.exact-throw"),
        ("return field == target", "return False", "race.bump"),
        ("return not can_move(setting, position, Run)", "return True", "race.pass"),
    ],
)
def test_a_faulty_port_fails_under_its_rule(cli, edited, old, new, rule):
    said = cli(
        "conform", "--game", RACE, "--json", *ENGINE, "--game", edited("race", "rules.py", old, new)
    ).json
    assert rule in {failure["rule"] for failure in said["failures"]}
    assert f"--game {RACE}" in said["failures"][0]["command"]


@pytest.mark.slow
def test_simulate_counts_draws_and_throws_the_die(cli):
    measures = cli("simulate", NOUGHTS, "--seats", "random", "--games", 2000, "--jobs", 1, "--json").json[
        "rows"
    ][0]["measures"]
    # Of random games, 737 in 1,260 are won by the first player, and 8 in 63 are drawn.
    assert measures["wins.cross"]["low"] < 737 / 1260 < measures["wins.cross"]["high"]
    assert measures["draws"]["low"] < 8 / 63 < measures["draws"]["high"]
    (row,) = cli(
        "simulate", RACE, "--seats", "search,greedy,random,random", "--games", 40, "--jobs", 1, "--json"
    ).json["rows"]
    assert sum(row["measures"][f"wins.{colour}"]["value"] for colour in row["seats"]) == pytest.approx(1)


@pytest.mark.slow
def test_a_site_shows_an_authors_text_as_text_and_a_refuted_theorem_as_refuted(cli, edited):
    odd = "<script>x</script> *a* [b](c) | {{ 7 }}"
    folder = edited(
        "noughts",
        *("rules.toml", '"Marking a square"', f'"{odd}"'),
        *("rules.toml", '"Noughts and crosses"', f"'\"{odd}'"),
        *("rules.toml", "Does three in a line win or lose?", odd),
        *("theorems.py", "1 if position.turn", "2 if position.turn"),
    )
    assert cli("docs", "--game", folder, "--out", "site").status == 0
    pages = {file.parent.name: file.read_text() for file in folder.parent.glob("site/**/index.html")}
    assert set(pages) == {"site", "rules", "questions", "proved", "boards", "play"}
    assert not [
        name for name, text in pages.items() if "<script>x" in text or "<em>a" in text or 'href="c' in text
    ]
    assert "8 of 9 theorems are proved" in pages["proved"]
    assert all('class="rw"' in text for name, text in pages.items() if name != "play")
