"""What each command costs for the example games, and what CrossHair makes of two of their theorems."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from dev.benchmarks.figure import Figure, cost_of, timed
from regelwerk.shipped import ROOT

EXAMPLES = ROOT / "examples"
GAMES = ("noughts", "race", "morris", "connect-four", "kalah", "othello")
CROSSHAIR_SECONDS = 60
# CrossHair takes no `Literal`, so the types become a precondition.
CONTRACT = '''
import regelwerk
from game import rules, theorems

SETTING = regelwerk.load("./game").setting


def holds(one: frozenset[str], other: frozenset[str], turn: str, place: str) -> bool:
    """
    pre: all(it in rules.PLACES for it in (*one, *other, place)) and turn in {colours}
    pre: place not in one and place not in other
    post: _
    """
    position, action = rules.Position(one, other, {more}turn=turn), rules.{kind}(place)
    return theorems.{theorem}(None, position, action, rules.successor(SETTING, position, action))
'''
CONTRACTS = {
    "noughts": {
        "theorem": "marks_stay",
        "kind": "Mark",
        "more": "",
        "colours": ("cross", "nought"),
    },
    "morris": {
        "theorem": "men_are_conserved",
        "kind": "Place",
        "more": "5, 5, ",
        "colours": ("white", "black"),
    },
}


def examples() -> Iterator[Figure]:
    for name in GAMES:
        with TemporaryDirectory() as folder:
            yield from _commands(name, str(EXAMPLES / name), folder)


def loading() -> Iterator[Figure]:
    """`moves` at the start, with the whole front end. A copy of Dyade is the largest game to hand."""
    with TemporaryDirectory() as folder:
        cost_of("new", f"{folder}/copy", "--from", "dyade")
        for game in (*(EXAMPLES / it for it in GAMES), Path(folder, "copy")):
            lines = sum(
                it.read_text("utf-8").count("\n") for it in game.glob("*.py") if "port" not in it.name
            )
            limit = 0.5 if lines <= 400 else inf
            yield timed(f"loading {game.name}, {lines} lines", "moves", str(game), runs=7, at_most=limit)


def _commands(name: str, game: str, folder: str) -> Iterator[Figure]:
    env, module = {"REGELWERK_CACHE": f"{folder}/cache"}, f"{folder}/rules.mjs"
    cost_of("export", game, "--js", module)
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
    for name, parts in CONTRACTS.items():
        theorem = str(parts["theorem"])
        yield timed(f"{name}: prove {theorem}", "prove", str(EXAMPLES / name), theorem, "--no-cache")
        with TemporaryDirectory() as folder:
            shutil.copytree(EXAMPLES / name, Path(folder, "game"))
            Path(folder, "contract.py").write_text(CONTRACT.format(**parts))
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
