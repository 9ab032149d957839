"""`prove --coverage`: what no theorem speaks of is named, and a theorem about it takes it off the list."""

import pytest

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk.shipped import ROOT
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.problem import Problem
from regelwerk_tools.faults.mutants import mutants
from regelwerk_tools.mutation import against_proofs

pytestmark = pytest.mark.slow

WHO_WINS = """
    from .rules import LINES, winner

    @theorem
    def a_line_decides(setting, position):
        '''The first line wins, or under `loses` it loses.'''
        last = "cross" if position.turn == "nought" else "nought"
        own = position.crosses if last == "cross" else position.noughts
        if not any(set(line) <= own for line in LINES):
            return winner(setting, position) is None
        return winner(setting, position) == (last if setting.readings.line == "wins" else position.turn)
"""
NO_CENTRE_FIRST = """from regelwerk.noughts.vocabulary import rule
@rule("house.no-centre-first", on="mark")
def no_centre_first(setting, position, mark):
    return len(position.crosses) > 0 or mark.square != "b2"
"""


def coverage(cli, *arguments, jobs=1):
    outcome = cli("prove", *arguments, "--coverage", "--json", "--jobs", jobs)
    assert outcome.status == 0, outcome.err
    return outcome.json["coverage"]


def test_the_line_that_names_the_winner_is_unconstrained_until_a_theorem_says_who_wins(cli, edited):
    folder = edited("noughts")
    lines = (folder / "rules.py").read_text().splitlines()
    found = {
        it["function"]: lines[it["line"] - 1]
        for it in coverage(cli, folder, "marks-stay", "cross-leads")["lines"]
    }
    assert found["winner"].strip().startswith("return last if setting.readings.line")
    assert "successor" not in found
    game = regelwerk.load(folder)
    assert len(game.legal_actions(game.start())) == 9
    after = coverage(cli, edited("noughts", "theorems.py", "", WHO_WINS))
    assert (after["survived"], after["lines"], after["rules"]) == (0, [], [])


def test_a_house_rule_that_no_theorem_speaks_of_is_named(cli, tmp_path):
    (tmp_path / "house.py").write_text(NO_CENTRE_FIRST)
    found = coverage(
        cli, ROOT / "examples" / "noughts", "cross-leads", "--house-rules", tmp_path / "house.py"
    )
    assert (found["rules"], {it["line"] for it in found["lines"]}) == (["house.no-centre-first"], {3, 4})


@pytest.mark.long
def test_a_theorem_about_two_players_is_not_refuted_by_a_game_of_three(cli, edited):
    two = "from regelwerk.vocabulary import theorem\nfrom .rules import playing\n"
    two += "@theorem\ndef two(setting, position):\n"
    folder = edited(
        "race", "theorems.py", "", two + "    'Two play.'\n    return len(playing(setting, position)) == 2"
    )
    fates = {it["id"]: it["fate"] for it in coverage(cli, folder, "two", "--players", 2)["mutants"]}
    assert {fate for id, fate in fates.items() if id.startswith("race.winner")} == {"survived"}


@pytest.mark.long
@pytest.mark.parametrize("game", regelwerk.GAMES)
def test_every_mutant_that_changes_play_is_refuted(cli, game):
    found = coverage(cli, game, jobs=2)
    assert (found["survived"], found["unproved"], found["refuted"] > 400) == (0, 0, True)


def test_a_mutant_that_starts_out_of_bounds_is_refuted():
    plugin = find_game(ROOT / "examples/race")
    mutant = next(it for it in mutants(plugin) if it.id == "race.start: 0 -> -1")
    trial = (Problem(plugin), (Name("theorem", "race.start-valid"),), None, False)
    assert against_proofs._judged(trial, mutant).fate == "refuted"
