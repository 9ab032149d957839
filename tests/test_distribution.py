"""The wheel, built from the source distribution and installed outside the checkout."""

import json
import re
import shutil
from pathlib import Path

import pytest

from regelwerk.shipped import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("site"),
    pytest.mark.usefixtures("shared_proofs"),
]


def test_the_installed_command_referees_and_proves(installed):
    shipped = Path(installed("python", "-c", "from regelwerk.shipped import ROOT; print(ROOT)").strip())
    assert ROOT not in shipped.parents
    assert "Orange has won" in installed("regelwerk", "check", shipped / "examples/records/diabolo.txt")
    for game, theorem in (("dyade", "dyade.one-colour"), ("diabolo", "diabolo.no-barrier-jumping")):
        (result,) = json.loads(installed("regelwerk", "prove", game, theorem, "--json"))["theorems"]
        assert (result["id"], result["status"]) == (theorem, "proved")


def test_the_installed_command_writes_a_game_that_works(installed, tmp_path):
    installed("regelwerk", "new", tmp_path / "mine")
    assert "PASSED" in installed("regelwerk", "test", tmp_path / "mine")
    assert "9 proved" in installed("regelwerk", "prove", tmp_path / "mine")


def test_morris_installs_as_a_package(installed, tmp_path):
    source = shutil.copytree(ROOT / "examples/morris", tmp_path / "morris")
    installed("pip", "install", "--no-index", "--no-build-isolation", source)
    try:
        shutil.rmtree(source)
        (tmp_path / "game.txt").write_text("game: morris\n1. d2 d6 2. b2 a1 3. f2 xa1\n")
        assert "white=b2,d2,f2 black=d6" in installed("regelwerk", "check", tmp_path / "game.txt")
        assert "morris.who-has-won" in installed("regelwerk", "prove", "morris", "--list")
        # Vectors of an installed game are made only for a port that plays it.
        assert "PASSED" in installed(
            "regelwerk", "conform", "--", "node", ROOT / "toolkit/javascript/engine.mjs"
        )
    finally:
        installed("pip", "uninstall", "--yes", "regelwerk-morris")


def test_the_wheel_has_the_mutator_and_nothing_of_dev(installed):
    code = "from importlib.metadata import files; print(*files('regelwerk'))"
    files = installed("python", "-c", code).split()
    assert "regelwerk_tools/faults/mutants.py" in files
    assert [file for file in files if re.search("porters|benchmarks|dev/", file)] == []


@pytest.mark.parametrize("name", ["requirements.lock", "package-lock.json"])
def test_lock_files_hold_no_addresses(name):
    assert not re.search(r"\w+://", (ROOT / name).read_text())
