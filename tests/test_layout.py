"""What the import contracts in pyproject.toml cannot see."""

import re
import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from regelwerk import GAMES
from regelwerk.shipped import ROOT

NAMES = re.compile("|".join(GAMES), re.IGNORECASE)
# JavaScript has no entry points, so the engine and the playground each list their games in one module.
LISTS = {"toolkit/javascript/index.mjs", "toolkit/playground/games/index.mjs"}


def test_no_shared_code_names_a_game():
    files = [
        file.relative_to(ROOT).as_posix()
        for folder in ("reference_impl", "proofs", "toolkit")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".mjs", ".js", ".css")
    ]
    shared = [file for file in files if not NAMES.search(file)]
    assert {file for file in shared if NAMES.search((ROOT / file).read_text(encoding="utf-8"))} == LISTS


def test_docs_holds_no_code():
    assert [file for file in (ROOT / "docs").rglob("*") if file.suffix in (".py", ".mjs", ".js")] == []


def test_no_module_imports_itself_by_a_detour():
    graph = grimp.build_graph("regelwerk", "regelwerk_proofs", "regelwerk_tools", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 200


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("dev.refresh --help", "Renew the stored results"),
        ("dev.try_out diabolo legal-roll", "diabolo.legal-roll proved"),
        ("dev.mutation --help", "Plant faults"),
    ],
)
def test_the_commands_behind_the_make_targets_run(command, said):
    done = subprocess.run([sys.executable, "-m", *command.split()], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, said in done.stdout) == (0, True)
