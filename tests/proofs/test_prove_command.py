"""`regelwerk prove` as users run it."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk_proofs.prover.theorem import theorems_of

pytestmark = pytest.mark.usefixtures("shared_proofs")

EXAMPLES = Path(__file__).parents[2] / "examples"
CLAIMS, HOUSE = EXAMPLES / "claims", EXAMPLES / "house_rules"


@pytest.fixture
def prove(cli):
    return lambda *arguments: cli("prove", *arguments, "--jobs", 1)


def only(outcome):
    (theorem,) = outcome.json["theorems"]
    return theorem


def loaded(theorem, **changes):
    example = theorem["counterexample"]
    game = regelwerk.load(theorem["game"], example["readings"], board=example["board"], **changes)
    return game, game.parse_position(example["position"])


def played(game, record):
    """The positions of a game, which must be legal and begin at the real start."""
    positions = [game.parse_position(record["start"])]
    assert positions == [game.start()]
    for action in record["actions"]:
        positions.append(game.apply(positions[-1], game.parse_action(action)))
    return positions


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "without"),
    [
        ("diabolo.no-barrier-jumping", ["diabolo.barrier"]),
        ("diabolo.stone-conservation", ["diabolo.free-field"]),
        ("dyade.one-colour", ["dyade.own-colour", "dyade.chain"]),
    ],
)
def test_without_its_rules_a_theorem_is_refuted_by_an_action_that_they_refuse(prove, id, without):
    outcome = prove(id, *[f"--without={rule}" for rule in without], "--json")
    theorem = only(outcome)
    assert (outcome.status, theorem["status"]) == (1, "refuted")
    assert all(rule in theorem["scope"] for rule in without)
    (ours, position), (lax, _) = loaded(theorem), loaded(theorem, without=without)
    action = ours.parse_action(theorem["counterexample"]["action"])
    assert lax.refusal(position, action) is None
    assert ours.refusal(position, action) in without
    assert (
        ours.refusal(
            *[played(lax, record := theorem["counterexample"]["game"])[-2]],
            ours.parse_action(record["actions"][-1]),
        )
        in without
    )


@pytest.mark.slow
def test_one_colour_survives_the_loss_of_own_colour_alone(prove):
    outcome = prove("dyade", "one-colour", "--without", "own-colour", "--json")
    assert (outcome.status, only(outcome)["status"], only(outcome)["assumes"]) == (0, "proved", ["chained"])


@pytest.mark.slow
def test_a_counterexample_is_drawn_and_told_the_same_by_one_process_and_by_two(cli, prove, monkeypatch):
    monkeypatch.setenv("REGELWERK_NO_CACHE", "1")
    arguments = ("diabolo", "no-barrier-jumping", "--house-rules", HOUSE / "jump_with_six.py")
    outcome = prove(*arguments)
    assert outcome.status == 1
    for words in ("No legal move passes over a barrier", "[#]", "next=move6", "Board:    mini", "1 refuted."):
        assert words in outcome.out
    assert cli("prove", *arguments, "--jobs", 2) == outcome


@pytest.mark.slow
def test_a_house_rule_that_raises_refutes_never_faults_at_its_line(prove, tmp_path):
    path = tmp_path / "third.py"
    rule = '@rule("house.third")\ndef third(s, p, a):\n    return a.path[2] != START\n'
    path.write_text(f"from regelwerk.diabolo.vocabulary import *\n{rule}")
    theorem = only(prove("diabolo", "never-faults", "--house-rules", path, "--board", "mini", "--json"))
    assert theorem["status"] == "refuted"
    assert theorem["counterexample"]["fault"].startswith(f"{path}, line 4: IndexError")


@pytest.mark.slow
def test_options_narrow_the_scope(prove):
    narrowed = ("--board", "mini", "--players", 3, "--reading", "turning=straight", "--json")
    theorem = only(prove("diabolo", "no-barrier-jumping", *narrowed))
    assert theorem["status"] == "proved"
    assert "turning=straight; 3 players, the board mini" in theorem["scope"]
    assert theorem["example"]["readings"]["turning"] == "straight"
    assert " blue=" in theorem["example"]["position"]
    assert "violet" not in theorem["example"]["position"]


def test_a_time_out_is_unknown(prove, no_shared_answers):
    outcome = prove("dyade", "one-colour", "--timeout", "0.001", "--no-cache", "--json")
    assert (outcome.status, only(outcome)["status"], only(outcome)["reason"]) == (
        3,
        "unknown",
        "time ran out",
    )


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ((), ["dyade", "diabolo"]),
        (("--without", "barrier"), ["diabolo"]),
        (("--reading", "arrival=foot"), ["dyade"]),
        (("--players", 3), ["diabolo"]),
        (("--house-rules", HOUSE / "untouchable_gold.py"), ["dyade"]),
    ],
)
def test_with_no_game_named_the_options_say_which(prove, options, games):
    listed = [theorem["id"] for theorem in prove("--list", "--json", *options).json["theorems"]]
    assert listed == [id for game in games for id in theorems_of(find_game(game))]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("dyad",), "dyade"),
        (("dyade", "one-color"), "dyade.one-colour"),
        (("dyade", "--without", "turn"), "cannot be dropped"),
        (("--without", "diabolo.barier"), "diabolo.barrier"),
        (("dyade", "--board", "mini"), "one board"),
        (("--players", 5), "2, 3 or 4"),
        (("--reading", "turning=wild"), "free"),
        (("--timeout", "0"), "above 0"),
        (("--timeout", "nan"), "above 0"),
        (("--claim", "missing.py"), "missing.py"),
        (("--claim", HOUSE / "safe_bridges.py"), "@claim"),
        (("dyade", "--claim", CLAIMS / "bridges_are_safe.py"), "line 3"),
        (("dyade", "three", "--claim", CLAIMS / "two_at_most.py"), "two-at-most"),
        (("--export", CLAIMS / "two_at_most.py"), "cannot make the folder"),
    ],
)
def test_bad_input_gets_one_message(prove, arguments, words):
    outcome = prove(*arguments, "--json")
    assert outcome.status == 2
    assert words in outcome.json["error"]


def claim_file(folder, game, *lines):
    path = folder / "mine.py"
    path.write_text("\n".join([f"from regelwerk.{game}.vocabulary import *", "@claim", *lines, ""]))
    return path


@pytest.mark.slow
@pytest.mark.long
def test_a_claim_is_proved_of_every_valid_position(prove):
    outcome = prove("--claim", CLAIMS / "two_at_most.py", "--json")
    assert (outcome.status, only(outcome)["status"]) == (0, "proved")
    assert only(outcome)["scope"].startswith("every valid position")


@pytest.mark.slow
def test_a_claim_is_proved_by_induction_with_the_help_of_the_one_above(prove):
    outcome = prove("--claim", CLAIMS / "gold_step_by_step.py", "--json")
    first, second = outcome.json["theorems"]
    assert outcome.status == 0
    assert first["scope"].startswith("by induction from the start;")
    assert second["scope"].startswith("by induction from the start, given spares-stay;")


@pytest.mark.slow
@pytest.mark.long
def test_a_claim_with_neither_a_game_nor_lemmas_is_unknown_and_gets_advice(prove, monkeypatch):
    monkeypatch.setattr("regelwerk_proofs.prover.strengthening.MOST_QUERIES", 0)
    outcome = prove(
        "--claim", CLAIMS / "gold_is_never_lost.py", "--reading", "gold-supply=unlimited", "--json"
    )
    assert (outcome.status, only(outcome)["status"]) == (3, "unknown")
    assert "game" not in only(outcome)["counterexample"]
    assert "--seed" in only(outcome)["reason"]
    _, position = loaded(only(outcome))
    assert not (position.own_spare and position.enemy_spare)


def test_fail_fast_ends_with_the_first_theorem_that_is_not_proved(prove, edited):
    false = "@theorem\ndef empty(setting, position):\n    'No mark is made.'\n    return not position.crosses"
    folder = edited("noughts", "theorems.py", "", false)
    outcome = prove(folder, "start-valid", "empty", "marks-stay", "--fail-fast", "--json")
    assert (outcome.status, [it["status"] for it in outcome.json["theorems"]]) == (1, ["proved", "refuted"])


@pytest.mark.slow
def test_a_claim_about_moves_is_refuted_by_a_game(prove):
    outcome = prove("--claim", CLAIMS / "bridges_are_safe.py", "--json")
    assert (outcome.status, only(outcome)["status"]) == (1, "refuted")
    (game, position), example = loaded(only(outcome)), only(outcome)["counterexample"]
    assert (played(game, example["game"])[-2], example["game"]["actions"][-1]) == (
        position,
        example["action"],
    )
    target = game.parse_action(example["action"]).target
    assert target in position.stones
    assert any(target in figures for figures in position.figures)


@pytest.mark.slow
def test_a_house_rule_can_make_that_claim_true(prove):
    assert (
        prove(
            "--claim",
            CLAIMS / "bridges_are_safe.py",
            "--house-rules",
            HOUSE / "safe_bridges.py",
            "--board",
            "mini",
        ).status
        == 0
    )


@pytest.mark.slow
def test_a_claim_about_positions_is_refuted_by_a_game(prove, tmp_path):
    path = claim_file(tmp_path, "dyade", "def Nobody_Falls(s, p):", "    return len(dyades(p, BLACK)) == 8")
    theorem = only(prove("dyade", "nobody_falls", "--claim", path, "--json"))
    game, position = loaded(theorem)
    assert played(game, theorem["counterexample"]["game"])[-1] == position
    assert sorted(map(len, (position.own, position.enemy)))[0] == 7


@pytest.mark.slow
def test_a_claim_that_the_start_breaks_is_refuted_by_no_action(prove, tmp_path):
    path = claim_file(tmp_path, "diabolo", "def empty_handed(s, p):", "    return hand(p, RED) == 0")
    theorem = only(prove("--claim", path, "--json"))
    assert (theorem["status"], theorem["counterexample"]["game"]["actions"]) == ("refuted", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (("def crashes(s, p, a, after):", "    return a.path[3] != START or True"), "line 4: IndexError"),
        (
            ("def by_order(s, p):", "    return not p.stones or list(set(p.stones))[0] != START"),
            "line 4: this depends on the order",
        ),
        (
            ("def loops(s, p):", "    while p.throw == 3:", "        pass", "    return True"),
            "line 4: EndlessLoop",
        ),
        (("def three(s, p, a):", "    return True"), "(setting, position)"),
    ],
)
def test_a_claim_that_cannot_be_used_names_its_line(prove, tmp_path, lines, words):
    outcome = prove("--claim", claim_file(tmp_path, "diabolo", *lines))
    assert outcome.status == 2
    assert "mine.py" in outcome.err
    assert words in outcome.err


def living(group):
    """The group's processes, less those that have ended and only wait to be reaped."""
    listed = subprocess.run(["ps", "-eo", "pgid=,stat="], capture_output=True, text=True, check=True).stdout
    return [row for row in map(str.split, listed.splitlines()) if int(row[0]) == group and row[1][0] != "Z"]


@pytest.mark.slow
def test_ctrl_c_ends_quietly_and_leaves_no_process_and_no_half_file(tmp_path):
    command = [sys.executable, "-m", "regelwerk_tools", "prove", "--jobs", "2", "--export", tmp_path]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(tmp_path.glob("*.smt2")):
            time.sleep(0.05)
        assert len(living(process.pid)) >= 3
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 130
    for _ in range(100):
        time.sleep(0.05 * len(living(process.pid)))
    assert living(process.pid) == []
    assert all(path.read_text().endswith("(exit)\n") for path in tmp_path.iterdir())
