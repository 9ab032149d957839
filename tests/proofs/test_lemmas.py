"""Claims that need lemmas, and false ones that lemmas must not rescue."""

import pytest

from regelwerk.game.registry import find_game
from regelwerk.game.user_code import UserFile
from regelwerk.shipped import ROOT
from regelwerk_proofs.prover.guesses import Samples
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.schedule import carry_out
from regelwerk_proofs.prover.verdicts import decide

pytestmark = pytest.mark.usefixtures("shared_proofs")

NOUGHTS, CLAIMS = ROOT / "examples" / "noughts", ROOT / "examples" / "claims"
HEAD = "from regelwerk.noughts.vocabulary import claim\n"
FOUR_NOUGHTS = "@claim\ndef four(setting, position, action, after):\n    return len(after.noughts) <= 4\n"


@pytest.fixture
def decided(cli, tmp_path):
    def run(text, *options):
        (path := tmp_path / f"{len(text)}.py").write_text(text)
        return cli("prove", *options, "--claim", path, "--jobs", 1, "--json").json["theorems"]

    return run


@pytest.mark.slow
def test_lemmas_are_found_and_can_be_pasted(decided, edited):
    folder = edited("noughts")
    (folder / "theorems.py").unlink()
    (found,) = decided(HEAD + FOUR_NOUGHTS, folder)
    assert (found["status"], "lemmas that were found" in found["scope"]) == ("proved", True)
    again = decided(HEAD + "\n".join([*found["lemmas"], FOUR_NOUGHTS]), folder)
    assert [it["status"] for it in again] == ["proved"] * (len(found["lemmas"]) + 1)
    assert again[-1]["lemmas"] == []


@pytest.mark.slow
def test_a_proved_theorem_is_assumed(decided):
    (found,) = decided(HEAD + FOUR_NOUGHTS, NOUGHTS)
    assert (found["status"], found["lemmas"]) == ("proved", [])
    assert "given noughts.cross-leads" in found["scope"]


@pytest.mark.parametrize("lemma", ["len(position.noughts) <= 1", "len(position.noughts) < 0"])
@pytest.mark.parametrize("parameters", ["setting, position", "setting, position, action, after"])
def test_a_false_lemma_proves_nothing(lemma, parameters):
    text = f"{HEAD}@claim\ndef few({parameters}):\n    return len(position.noughts) <= 2\n"
    name = Name("inductive claim", "few", UserFile(f"few {len(parameters)}.py", text), lemmas=(lemma,))
    assert carry_out([decide(Problem(find_game(NOUGHTS)), name, thorough=False)])[0].status == "refuted"


def test_a_guess_holds_of_all_samples_and_not_of_the_position():
    samples = Samples(["a", "b"], [False, False], {"rule": ("on", "off")})
    for n in range(24):
        samples.add((n % 4, n % 4), {"rule": "on"})
        samples.add((n % 4, 3 - n % 4), {"rule": "off"})
    assert [*samples.excluding((1, 2), {"rule": "on"}, 1)] == ['setting.readings.rule == "off" or a == b']
    assert samples.excluding((1, 1), {"rule": "on"}, 3) == {}


@pytest.mark.slow
@pytest.mark.long
def test_every_thrower_has_a_full_set_on_every_board(decided):
    (found,) = decided((CLAIMS / "full_set.py").read_text())
    assert (found["status"], "every valid board" in found["scope"]) == ("proved", True)


@pytest.mark.slow
def test_a_pass_is_reached_by_a_game(decided):
    example = decided((CLAIMS / "nobody_passes.py").read_text())[0]["counterexample"]
    assert (example["readings"]["direction"], example["game"]["actions"][-1]) == ("no-retreat", "pass")


@pytest.mark.slow
@pytest.mark.long
def test_no_pass_is_needed_where_a_theorem_says_so(decided):
    (found,) = decided((CLAIMS / "nobody_passes.py").read_text(), "--reading", "direction=any")
    assert (found["status"], "given dyade.no-stalemate" in found["scope"]) == ("proved", True)


def test_a_stray_comma_does_not_make_a_claim_true(cli, tmp_path):
    (tmp_path / "comma.py").write_text(HEAD + FOUR_NOUGHTS.replace("<= 4", "> 9,"))
    outcome = cli("prove", NOUGHTS, "--claim", tmp_path / "comma.py", "--jobs", 1)
    assert (outcome.status, "line 2: four must give True or False" in outcome.err) == (2, True)
