"""`compare` for every reading value and shipped house rule against the default, and `board`."""

from collections.abc import Iterator

from dev.benchmarks.figure import Figure, cost_of
from regelwerk import GAMES
from regelwerk.boards import shipped_boards
from regelwerk.registry import find_game
from regelwerk.shipped import ROOT


def sides() -> Iterator[tuple[str, str, str]]:
    """A game, a side, and what to call it."""
    for game in GAMES:
        for reading in find_game(game).spec.readings.values():
            for value in list(reading.values)[1:]:
                yield game, f"{reading.id}={value}", f"{reading.id}={value}"
        for path in sorted((ROOT / "examples" / "house_rules").glob("*.py")):
            if f"regelwerk.{game}.vocabulary" in path.read_text(encoding="utf-8"):
                yield game, str(path), path.name


def measure() -> Iterator[Figure]:
    megabytes = 0.0
    for game, side, name in sides():
        cost = cost_of("compare", game, "default", side)
        megabytes = max(megabytes, cost.megabytes)
        yield Figure(f"compare {game} default {name}", cost.seconds, "s", at_most=10)
    yield Figure("compare, the most memory of these", megabytes, "MB", at_most=1000)
    for board in shipped_boards(find_game("diabolo")):
        yield Figure(f"board {board}", cost_of("board", board).seconds, "s")
