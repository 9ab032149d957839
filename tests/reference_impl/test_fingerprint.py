"""What makes a cached result stale, and what makes a stored one so."""

import shutil
import subprocess
import sys

import pytest

from regelwerk.game import fingerprint
from regelwerk.game.registry import find_game
from regelwerk.shipped import ROOT

KEYS = """
import sys
sys.path[:0] = ["reference_impl", "proofs", "toolkit"]
from regelwerk.game import fingerprint
from regelwerk.game import registry
game = registry.find_game("dyade")
print(fingerprint.cache_key(game), fingerprint.rules_of(game, with_theorems=True), fingerprint.rules_of(game))
"""


@pytest.mark.slow
def test_any_source_changes_the_cache_key_and_only_a_games_own_a_stored_result(tmp_path):
    for folder in ("reference_impl", "proofs", "toolkit/regelwerk_tools", "spec/dyade"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "spec/standings.toml", tmp_path / "spec")

    def keys():
        return subprocess.check_output([sys.executable, "-c", KEYS], cwd=tmp_path, text=True).split()

    before = keys()
    assert before == keys()
    for name, old, new, changed in (
        ("pool.py", "import os", "import os  # edited", [True, False, False]),
        ("feet.py", "import ", "import  ", [True, True, False]),
        ("dyade/terms.py", "RANKS if", "RANKS - 1 if", [True, True, True]),
        ("dyade/rules.toml", "Silver", "Argent", [True, False, False]),
        ("dyade/rules.toml", '"no-retreat"', '"forward"', [True, True, True]),
    ):
        [file] = tmp_path.rglob(name)
        file.write_text(file.read_text().replace(old, new))
        after = keys()
        assert [one != other for one, other in zip(before, after, strict=True)] == changed, name
        before = after


def test_each_file_of_a_folder_and_of_an_edition_changes_the_cache_key(edited):
    folder = edited("noughts")
    shutil.copytree(ROOT / "examples/editions/family", family := folder.parent / "family")
    for game in (folder, family):
        keys = [fingerprint.cache_key(find_game(game))]
        for file in (it for it in game.glob("*.*") if it.name != "edition.toml"):
            file.write_text(file.read_text() + "\n# edited\n")
            keys.append(fingerprint.cache_key(find_game(game)))
        assert len(set(keys)) == 5
        assert keys[-1] == fingerprint.cache_key(find_game(game))


def test_source_that_is_newer_than_the_process_matches_nothing(monkeypatch):
    monkeypatch.setattr(fingerprint, "IMPORTED_AT", 0)
    files = [ROOT / "README.md"]
    assert fingerprint._unless_edited(files) != fingerprint._unless_edited(files)
    assert not fingerprint.is_unedited()
