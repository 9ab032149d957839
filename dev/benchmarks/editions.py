"""What changed rules cost: playouts under each example, and an edition's vectors and site."""

from collections.abc import Iterator
from math import inf
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from dev.benchmarks.figure import Figure, timed
from dev.benchmarks.playouts import LONGEST_GAME, ROUNDS, Player, plies_a_second
from regelwerk import load
from regelwerk.game.game import AnyGame
from regelwerk.game.registry import find_game
from regelwerk.shipped import ROOT

EDITIONS = sorted((ROOT / "examples" / "editions").iterdir())
# The first seconds fill the tables, and are reported apart.
WARMING_ROUNDS = 3
# The hardest case: a foot may now land anywhere. Its games are cut short.
LONG_CHAINS = """
from regelwerk.dyade.vocabulary import standard

def chain(setting, position, step):
    return abs(step.landing.file - step.standing.file) == 2 or standard.chain(setting, position, step)
"""


def example_house_rules() -> Iterator[tuple[str, Path]]:
    """Each example file with its game, which its first word names."""
    for file in sorted((ROOT / "examples" / "house_rules").glob("*.py")):
        yield find_game(file.read_text("utf-8").partition(":")[0].strip('"')).name, file


def editions() -> Iterator[Figure]:
    for name, file in example_house_rules():
        yield from _slowdown(file.name, load(name, house_rules=file), at_most=10)
    with TemporaryDirectory() as folder:
        file = Path(folder, "long_chains.py")
        file.write_text(LONG_CHAINS, "utf-8")
        yield from _slowdown("a redefined chain", load("dyade", house_rules=file), at_most=50, longest=20)
    for edition in EDITIONS:
        yield from _slowdown(edition.name, load(edition), at_most=inf)
        with TemporaryDirectory() as folder:
            env, game = {"REGELWERK_CACHE": f"{folder}/cache"}, ("--game", str(edition))
            yield timed(f"vectors of {edition.name}", "vectors", f"{folder}/v", *game, env=env, at_most=30)
            yield timed(
                f"site of {edition.name}", "docs", "--out", f"{folder}/s", *game, env=env, at_most=120
            )


def _slowdown(label: str, game: AnyGame, at_most: float, longest: int = LONGEST_GAME) -> Iterator[Figure]:
    usual, changed = (Player(it.start, it.legal_actions, it.apply) for it in (load(game.spec.game), game))
    ratios = [
        plies_a_second(usual, n) / plies_a_second(changed, n, longest) for n in range(WARMING_ROUNDS + ROUNDS)
    ]
    yield Figure(f"playouts under {label}, first second", ratios[0], "times slower", at_most)
    yield Figure(f"playouts under {label}", median(ratios[WARMING_ROUNDS:]), "times slower")
