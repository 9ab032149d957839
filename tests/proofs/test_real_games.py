"""Proofs about games in ordinary Python, and what `prove` says where it finds none."""

import shutil
import zlib
from pathlib import Path
from textwrap import dedent

import pytest

import regelwerk
from regelwerk.shipped import ROOT
from regelwerk_proofs.prover import problem, solver
from regelwerk_proofs.prover.jobs import Prove, Refute
from regelwerk_proofs.prover.outcomes import Outcome
from second_solver import cvc5_status, stated_status

pytestmark = pytest.mark.slow

PAIR = """
from typing import Annotated, Literal, NamedTuple

from regelwerk.vocabulary import Between

Large = Annotated[int, Between(2, 2_000_000_000)]


class Position(NamedTuple):
    a: Large
    b: Large
    turn: Literal["white", "black"]


class Swap(NamedTuple):
    pass


Action = Swap


def start(setting):
    return Position(2, 3, "white")


def successor(setting, position, action):
    return Position(position.b, position.a, "white")


def winner(setting, position):
    return None
"""
PAIR_THEOREMS = """
from regelwerk.vocabulary import theorem


@theorem
def hard(setting, position, action, after):
    "The product is never this prime."
    return after.a * after.b != 1_000_000_000_000_000_003


@theorem
def easy(setting, position, action, after):
    "The numbers change places."
    return after.a == position.b
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def statuses(outcome):
    return {it["id"].partition(".")[2]: it["status"] for it in outcome.json["theorems"]}


@pytest.mark.parametrize(
    "name", ["connect-four", *(pytest.param(it, marks=pytest.mark.long) for it in ("kalah", "othello"))]
)
def test_all_theorems_are_proved_and_cvc5_confirms_a_sample(cli, name):
    outcome = cli("prove", ROOT / "examples" / name, "--export", "queries", "--jobs", 1, "--json")
    assert [*statuses(outcome).values()] == ["proved"] * 10
    texts = {path.name: path.read_text() for path in Path("queries").iterdir()}
    by_changes = sorted(it for it in texts if "count?" in texts[it] or "QF_UFLIA" in texts[it])
    assert by_changes or name == "othello"
    for file in (*by_changes[:2], *sorted(texts, key=lambda it: zlib.crc32(it.encode()))[:3]):
        assert cvc5_status(texts[file]) == stated_status(texts[file]), file


@pytest.mark.parametrize("name", ["connect-four", "kalah", "othello"])
@pytest.mark.whole_budget
def test_play_refutes_a_theorem_without_the_solver(cli, edited, name, monkeypatch, no_shared_answers):
    monkeypatch.delattr("regelwerk_proofs.prover.solver._ask")
    folder = edited(name)
    shutil.copy(ROOT / "examples" / "false_theorems" / f"{name.replace('-', '_')}.py", folder / "theorems.py")
    wrong = cli("prove", folder, "--list", "--json").json["theorems"][-1]["id"]
    outcome = cli("prove", folder, wrong, "--jobs", 1, "--json")
    found, game = outcome.json["theorems"][0]["counterexample"], regelwerk.load(folder)
    assert outcome.status == 1
    position = game.start()
    for text in found["game"]["actions"][:-1]:
        position = game.apply(position, game.parse_action(text))
    assert (game.format_position(position), found["game"]["actions"][-1]) == (
        found["position"],
        found["action"],
    )


def test_a_hard_theorem_starves_no_other_and_says_what_is_known(cli):
    folder = Path("pair")
    folder.mkdir()
    (folder / "rules.py").write_text(PAIR)
    (folder / "theorems.py").write_text(PAIR_THEOREMS)
    (folder / "rules.toml").write_text(
        'format = 1\ngame = "pair"\ncolours = { white = "White", black = "Black" }\n'
    )
    outcome = cli("prove", folder, "hard", "easy", "--time-limit", 15, "--jobs", 1, "--json")
    assert outcome.status == 3, outcome
    assert statuses(outcome) == {"hard": "unknown", "easy": "proved"}
    hard = outcome.json["theorems"][0]
    [undecided] = hard["undecided"]
    assert (undecided["id"], undecided["case"], undecided["lines"][0]["line"]) == ("pair.hard", "Swap", 8)
    assert hard["tested"]["cases"] == 2


def test_an_unknown_theorem_is_not_called_tested_for_the_sample_of_another(cli, monkeypatch):
    monkeypatch.setattr(Prove, "run", lambda *_: Outcome("unknown", "it gave up"))
    monkeypatch.setattr(Refute, "run", lambda *_: Outcome("unknown", "it gave up"))
    outcome = cli("prove", ROOT / "examples" / "noughts", "start-valid", "marks-stay", "--json")
    found = [(it["status"], bool(it["tested"])) for it in outcome.json["theorems"]]
    assert found == [("unknown", False), ("unknown", True)]


@pytest.mark.usefixtures("shared_proofs")
def test_a_board_needs_no_query_that_holds_for_every_board(cli):
    cli("prove", "diabolo", "no-barrier-jumping", "--board", "moat", "--export", "queries", "--jobs", 1)
    [text] = [it.read_text() for it in Path("queries").glob("diabolo.no-barrier-jumping.move.1.smt2")]
    assert "board.green" in text and stated_status(text) == "unsat"


@pytest.mark.usefixtures("shared_proofs")
def test_after_an_edit_only_new_queries_are_solved(cli, edited, monkeypatch):
    folder, asked, ask = edited("noughts"), [], solver._ask
    assert cli("prove", folder, "--jobs", 1).status == 0
    (folder / "rules.py").write_text("# A comment moves each line.\n" + (folder / "rules.py").read_text())
    problem.forget_rules()
    monkeypatch.setattr(solver, "_ask", lambda *it: asked.append(it) or ask(*it))
    assert (cli("prove", folder, "--jobs", 1).status, asked) == (0, [])


def test_code_that_fails_only_on_the_unknown_board_proves_nothing_of_a_real_one(cli):
    house = '''
        """Diabolo: the actions are counted, on the small board."""
        from regelwerk.diabolo.vocabulary import state

        SMALL = "mini"


        @state(range(1000))
        def played(setting, position, action, after):
            """How many actions were played."""
            return min(position.played + 1, 999) if setting.board[0] == SMALL else 0
        '''
    claim = '''
        """A false claim."""
        from regelwerk.diabolo.vocabulary import claim


        @claim
        def short(setting, position):
            """No game has 3 actions."""
            return position.played < 3
        '''
    Path("house.py").write_text(dedent(house))
    Path("claim.py").write_text(dedent(claim))
    files = ("--house-rules", "house.py", "--claim", "claim.py")
    assert cli("prove", "diabolo", "--board", "mini", *files, "--jobs", 1).status == 1
