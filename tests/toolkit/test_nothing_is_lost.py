"""No command writes over what it reads or cannot make again, and no crash reads as a verdict."""

import shutil
import subprocess
import sys
import time

import psutil
import pytest

from regelwerk.game.registry import find_game
from regelwerk.shipped import ROOT, SPEC
from regelwerk_proofs.prover import solver
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.symbolic.arithmetic import equal, multiply
from regelwerk_proofs.symbolic.terms import integer

COMMAND = [sys.executable, "-m", "regelwerk_tools"]
ENGINE = ("--", *COMMAND, "engine")
COLLECTED = '{\n"format":1,\n"game":"diabolo",\n"made_with":null,\n'


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("content", [COLLECTED, '{"my": "notes"}'])
def test_vectors_leaves_what_it_cannot_make_again(cli, tmp_path, content):
    (tmp_path / "diabolo.json").write_text(content)
    outcome = cli("vectors", tmp_path)
    assert (outcome.status, "diabolo.json" in outcome.err) == (2, True)
    assert [it.read_text() for it in tmp_path.iterdir()] == [content]


@pytest.mark.parametrize("options", [("--vectors", "v"), ("--explore", 1, "--save", "v")])
def test_junit_does_not_replace_vectors(cli, tmp_path, options):
    shutil.copytree(SPEC / "vectors", "v")
    outcome = cli("conform", "--game", "diabolo", *options, "--junit", "./v/../v/dyade.json", *ENGINE)
    assert (outcome.status, "in use" in outcome.err) == (2, True)
    assert (tmp_path / "v/dyade.json").read_bytes() == (SPEC / "vectors/dyade.json").read_bytes()


@pytest.mark.parametrize("file", ["rules.py", "theorems.py", "rules.toml"])
def test_no_output_replaces_a_file_of_the_game(cli, edited, file):
    folder = edited("noughts")
    assert cli("moves", folder, "--svg", folder / file).status == 2
    assert (folder / file).read_bytes() == (ROOT / "examples/noughts" / file).read_bytes()


def test_a_replaced_file_keeps_its_permissions_and_its_link(cli, tmp_path):
    (real := tmp_path / "real.svg").write_text("old")
    real.chmod(0o640)
    (tmp_path / "link.svg").symlink_to(real)
    assert cli("moves", "dyade", "--svg", "link.svg").status == 0
    assert (real.stat().st_mode & 0o777, "<svg" in real.read_text()) == (0o640, True)


@pytest.mark.parametrize(
    "command", [("moves", "dyade", "--svg"), ("export", "dyade", "--js"), ("vectors",), ("new",)]
)
def test_a_loop_of_links_is_bad_input(cli, tmp_path, command):
    (tmp_path / "loop").symlink_to("loop")
    outcome = cli(*command, "loop")
    assert (outcome.status, "loop" in outcome.err) == (2, True)


def test_an_unexpected_error_is_no_verdict():
    broken = "import regelwerk_tools.cli.main as it, regelwerk_tools.__main__ as m; it.run = None; m.start()"
    done = subprocess.run([sys.executable, "-c", broken], capture_output=True, text=True, check=False)
    assert (done.returncode, "no verdict" in done.stderr) == (4, True)


@pytest.mark.slow
def test_a_killed_worker_is_no_verdict():
    prover = psutil.Popen(
        [*COMMAND, "prove", "--jobs", "2"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    while not (workers := [it for it in prover.children() if "LokyProcess" in " ".join(it.cmdline())]):
        assert prover.poll() is None
        time.sleep(0.05)
    workers[0].kill()
    err = prover.communicate()[1].decode()
    assert (prover.returncode, "was stopped from outside" in err) == (2, True)


ENDLESS = {
    "nested ranges": "return all(i + j + k >= 0 for i in range(900) for j in range(900) for k in range(900))",
    "helpers": "return h35(0) >= 0",
    "tuples": "t = (0,)\n    for i in range(99):\n        t = t + t\n    return len(t) > 0",
    "numbers": "n = 3\n    for i in range(99):\n        n = n * n\n    return n > 0",
}


@pytest.mark.slow
@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_a_claim_without_end_is_unknown_with_its_line(cli, tmp_path, body, monkeypatch):
    monkeypatch.setattr("regelwerk_proofs.symbolic.evaluator.MOST_STEPS", 200_000)
    helpers = [f"def h{n + 1}(x):\n    return h{n}(x) + h{n}(x)\n" for n in range(35)]
    helpers = ["def h0(x):\n    return x\n", *helpers] if "h35" in body else []
    head = "from regelwerk.dyade.vocabulary import claim\n@claim\ndef c(setting, position):\n    "
    (tmp_path / "claim.py").write_text("".join([head, body, "\n", *helpers]))
    (verdict,) = cli("prove", "--claim", "claim.py", "--jobs", 1, "--json").json["theorems"]
    assert verdict["status"] == "unknown"
    assert "claim.py, line" in verdict["reason"] and "too much work" in verdict["reason"]


@pytest.mark.slow
def test_a_run_ends_at_its_time_limit(cli, no_shared_answers):
    outcome = cli("prove", "dyade", "half-turn", "--time-limit", 0.01, "--jobs", 1, "--json")
    (theorem,) = outcome.json["theorems"]
    assert (outcome.status, theorem["status"], "whole run" in theorem["reason"]) == (3, "unknown", True)


def test_a_timeout_lifts_the_limit_on_work_and_is_named_for_it(monkeypatch, no_shared_answers):
    def ask(query, text, timeout, effort, real=solver._ask):
        """Any limit on work is too low."""
        return real(query, text, timeout, effort if effort == solver.UNLIMITED else 1)

    monkeypatch.setattr(solver, "_ask", ask)
    x, world = integer("x", 0, 999), Problem(find_game("dyade")).session.world
    limited, timed = (SolverSession(world, it).solve([equal(multiply(x, x), 49)]) for it in (None, 60))
    assert (limited.status, "--timeout" in limited.reason, timed.values(x)) == ("unknown", True, 7)
