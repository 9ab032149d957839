"""What each command costs for the example games, and what CrossHair makes of two of their theorems."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from dev.benchmarks.figure import Figure, cost_of, timed
from regelwerk.shipped import ROOT

EXAMPLES = ROOT / "examples"
GAMES = ("noughts", "race", "morris", "connect-four", "kalah", "othello")
CROSSHAIR_SECONDS = 60
# CrossHair reads no bounds from our types, so they are its first precondition.
CONTRACT = '''
from regelwerk.language.domains import domain_of
from game import rules, theorems

POSITIONS = domain_of(rules.Position)


def holds(position: rules.Position, action: rules.{kind}) -> bool:
    """
    pre: POSITIONS.contains(position) and {premise}
    post: _
    """
    return theorems.{theorem}(None, position, action, rules.successor(None, position, action))
'''
CONTRACTS = {
    "noughts": ("marks_stay", "Mark", "action.square not in rules.marked(position)"),
    "morris": (
        "men_are_conserved",
        "Remove",
        "action.point in rules.men(position, rules.ENEMY[position.turn])",
    ),
}


def examples() -> Iterator[Figure]:
    for name in GAMES:
        with TemporaryDirectory() as folder:
            yield from _commands(name, str(EXAMPLES / name), folder)


def _commands(name: str, game: str, folder: str) -> Iterator[Figure]:
    env, module = {"REGELWERK_CACHE": f"{folder}/cache"}, f"{folder}/rules.mjs"
    cost_of("export", game, "--js", module)
    yield timed(f"loading {name}", "moves", game, runs=5, at_most=0.5)
    conform = ("conform", "--game", game, "--", "node", module)
    costs = {
        ("test", 60): cost_of("test", game),
        ("vectors", 90): cost_of("vectors", f"{folder}/vectors", "--game", game, env=env),
        ("conform, with its vectors in the cache", 30): cost_of(*conform, env=env),
        ("prove", 120): cost_of("prove", game, "--no-cache"),
    }
    for (what, seconds), cost in costs.items():
        yield Figure(f"{name}: {what}", cost.seconds, "s", at_most=seconds)
    yield Figure(f"{name}: peak memory of a process", max(it.megabytes for it in costs.values()), "MB", 1000)
    if (false := EXAMPLES / "false_theorems" / f"{name.replace('-', '_')}.py").exists():
        copy = shutil.copytree(game, Path(folder, name))
        shutil.copy(false, copy / "theorems.py")
        theorem = false.read_text("utf-8").partition("\ndef ")[2].partition("(")[0]
        yield timed(f"{name}: refuting {theorem}", "prove", str(copy), theorem, env=env, status=1, at_most=20)


def crosshair() -> Iterator[Figure]:
    """CrossHair gets one kind of action and the one premise that it needs. `prove` gets the whole theorem."""
    for name, (theorem, kind, premise) in CONTRACTS.items():
        yield timed(f"{name}: prove {theorem}", "prove", str(EXAMPLES / name), theorem, "--no-cache")
        with TemporaryDirectory() as folder:
            shutil.copytree(EXAMPLES / name, Path(folder, "game"))
            Path(folder, "contract.py").write_text(
                CONTRACT.format(theorem=theorem, kind=kind, premise=premise)
            )
            options = (
                "--report_all",
                f"--per_condition_timeout={CROSSHAIR_SECONDS}",
                "--analysis_kind=PEP316",
            )
            began = time.perf_counter()
            ran = subprocess.run(
                [sys.executable, "-m", "crosshair", "check", *options, "contract.holds"],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(ROOT / ".venv" / "crosshair")},
                capture_output=True,
                text=True,
                check=False,
            )
        said = (ran.stdout or ran.stderr).strip().rpartition(": ")[2]
        yield Figure(f"{name}: CrossHair says {said!r}", time.perf_counter() - began, "s")
