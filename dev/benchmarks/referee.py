"""`check` as a whole command: on short records, and on one at the size limit."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from dev.benchmarks.figure import Figure, cost_of
from regelwerk import GAMES
from regelwerk.shipped import ROOT
from regelwerk.text import RECORD

TO_AND_FRO = "a3-c5 b9-b7 c5-a3 b7-b9\n"


def measure() -> Iterator[Figure]:
    for game in GAMES:
        seconds = median(
            cost_of("check", str(ROOT / f"examples/records/{game}.txt")).seconds for _ in range(7)
        )
        yield Figure(f"check, the example game of {game}", seconds, "s", at_most=0.3)
    seconds = median(cost_of("check", "dyade", "a3-c5", "b9-b8", status=1).seconds for _ in range(7))
    yield Figure("check, a refusal, with all 144 mixes of readings tried", seconds, "s", at_most=0.3)
    with TemporaryDirectory() as folder:
        path = Path(folder, "long.txt")
        path.write_text("game: dyade\n" + TO_AND_FRO * (RECORD.size // len(TO_AND_FRO) - 1))
        cost = cost_of("check", str(path))
    yield Figure("check, a 10 MB record: time", cost.seconds, "s")
    yield Figure("check, a 10 MB record: memory", cost.megabytes, "MB", at_most=300)
