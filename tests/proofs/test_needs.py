"""Which rules matter: to a theorem, and at all."""

import pytest

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk_proofs.prover.jobs import Refute
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.needs import droppable, needs_of, redundancy
from regelwerk_proofs.prover.obligations import cases_of
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.schedule import carry_out
from regelwerk_proofs.prover.theorem import theorems_of
from regelwerk_tools.site.results import NEEDS, REFRESH

pytestmark = pytest.mark.usefixtures("shared_proofs")

# Chained feet touch at a corner, and so have one colour. Diabolo's last phase has no action that `turn`
# allows.
FOLLOW_FROM_THE_OTHERS = ["dyade.own-colour", "diabolo.end"]
RULES = [rule for game in regelwerk.GAMES for rule in droppable(Problem(find_game(game)))]
# A theorem that a player would expect to fall with the rule.
FALLS = {
    "dyade.end": "nothing-after-end",
    "dyade.chain": "diagonal-feet",
    "dyade.free-square": "distinct-squares",
    "dyade.one-foot": "one-foot-stands",
    "dyade.exchange": "gold-on-far-rank",
    "dyade.gold-supply": "one-gold-a-side",
    "diabolo.forfeit": "legal-pass",
    "diabolo.distance": "exact-throw",
    "diabolo.green": "no-barrier-jumping",
    "diabolo.barrier": "no-barrier-jumping",
    "diabolo.shift": "bridge-only-when-crossed",
    "diabolo.free-field": "stone-conservation",
    "diabolo.outer-ring": "no-stone-on-outer-ring",
}
LEGALITY = {"dyade": "legal-exactly-when", "diabolo": "legal-move"}


@pytest.mark.slow
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.long
def test_dropping_a_rule_refutes_a_theorem_or_is_proved_to_change_nothing(rule):
    game = rule.partition(".")[0]
    if rule in FOLLOW_FROM_THE_OTHERS:
        assert carry_out([redundancy(Problem(find_game(game)), rule)])[0].verdict.status == "proved"
        return
    name = Name("theorem", f"{game}.{FALLS.get(rule, LEGALITY[game])}")
    problem = Problem(find_game(game), (rule,))
    cases = ("pass",) if rule == "dyade.pass" else tuple(cases_of(problem, name.resolve(problem)))
    example = Refute(problem, name, cases, small=False).run(keep_queries=False).example
    ours = regelwerk.load(game, example.readings, board=example.board)
    assert ours.refusal(example.position, example.action) == rule


@pytest.mark.slow
@pytest.mark.parametrize("guess", [None, ["diabolo.turning", "diabolo.green"]])
@pytest.mark.long
def test_the_needs_are_minimal_whatever_the_guess(guess):
    (needs,) = carry_out(
        [needs_of(Problem(find_game("diabolo")), Name("theorem", "diabolo.no-barrier-jumping"), guess)]
    )
    assert needs == (["diabolo.green", "diabolo.barrier"], [])


@pytest.mark.slow
def test_the_command_tells_needs_and_which_rules_matter(cli):
    outcome = cli("prove", "diabolo", "no-barrier-jumping", "--needs", "--jobs", 1, "--json")
    assert outcome.json["theorems"][0]["needs"] == ["diabolo.green", "diabolo.barrier"]
    assert [rule["id"] for rule in outcome.json["rules"]] == droppable(Problem(find_game("diabolo")))
    assert all(rule["redundant"] is (rule["witness"] is None) for rule in outcome.json["rules"])


@pytest.mark.slow
@pytest.mark.parametrize("game", regelwerk.GAMES)
def test_the_stored_needs_are_of_todays_rules_and_theorems(game):
    stored = NEEDS.shipped(find_game(game))
    assert stored, f"stale; run: {REFRESH}"
    assert list(stored["theorems"]) == list(theorems_of(find_game(game)))
    assert stored["redundant"] == [rule for rule in FOLLOW_FROM_THE_OTHERS if rule.startswith(game)]
