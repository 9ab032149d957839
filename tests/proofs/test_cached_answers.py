"""The cache saves time, and never changes a verdict."""

import json
import subprocess
import sys

import pytest

from regelwerk_proofs.prover import solver
from regelwerk_proofs.prover.cache import using
from regelwerk_proofs.symbolic.terms import boolean
from regelwerk_tools.proofs.proving import cache_settings

pytestmark = pytest.mark.slow

NOUGHT_MARKS_NOTHING = ("position.noughts | {mark.square}", "position.noughts - {mark.square}")


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    monkeypatch.delenv("REGELWERK_NO_CACHE")
    monkeypatch.setenv("REGELWERK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def prove(folder, *options):
    """Gives the theorem and the notes, from a process that remembers nothing."""
    command = [
        sys.executable,
        "-m",
        "regelwerk_tools",
        "prove",
        folder,
        "marks-stay",
        "--json",
        "--jobs",
        "1",
    ]
    done = subprocess.run([*command, *options], capture_output=True, text=True, check=False)
    return json.loads(done.stdout)["theorems"][0], done.stderr


def test_a_second_run_says_that_it_used_the_cache_and_an_edit_is_noticed(edited):
    folder = edited("noughts")
    (first, quiet), (second, note) = prove(folder), prove(folder)
    assert (first["status"], first["cached"], quiet) == ("proved", False, "")
    assert (second, "--no-cache" in note) == (first | {"cached": True}, True)
    assert prove(folder, "--no-cache") == (first, "")
    (folder / "rules.py").write_text((folder / "rules.py").read_text().replace(*NOUGHT_MARKS_NOTHING))
    assert prove(folder)[0]["status"] == "refuted"


def test_a_damaged_entry_is_a_miss(edited, cache):
    folder = edited("noughts", "rules.py", *NOUGHT_MARKS_NOTHING)
    before = prove(folder)
    for file in cache.rglob("answers-*"):
        text = file.read_bytes()
        file.write_bytes(
            text[:-1] if b"unsat" in text else text.partition(b'["sat"')[0] + b'["unsat", null]]'
        )
    assert (before[0]["status"], prove(folder)) == ("refuted", before)


def test_another_version_of_the_solver_is_asked_anew(monkeypatch):
    with using(cache_settings("queries")):
        assert [solver.solve([boolean("x")], "bits").is_cached for _ in "12"] == [False, True]
        monkeypatch.setattr("z3.get_full_version", lambda: "0.1")
        assert not solver.solve([boolean("x")], "bits").is_cached
