"""`solve dyade`: building the tables from nothing, and answering from the cache."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from dev.benchmarks.figure import Figure, cost_of

JOBS = 2
TABLE = ("solve", "dyade", "--table", "--jobs", str(JOBS))


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        env = {"REGELWERK_CACHE": folder}
        yield Figure(
            "solve: all tables of one against one", cost_of(*TABLE, env=env).seconds, "s", at_most=10
        )
        three = cost_of(*TABLE, "--material", "2:1", "--material", "1:2", env=env)
        yield Figure(f"solve: all tables of three dyades, {JOBS} jobs", three.seconds, "s", at_most=600)
        # Only the largest process is measured, so each of the processes gets an equal share of the 2 GB.
        yield Figure("solve: their largest process", three.megabytes, "MB", at_most=2000 // (JOBS + 1))
        cached = cost_of("solve", "dyade", "--position", "silver=a1b2,c1d2 black=g10h11", env=env)
        yield Figure("solve: a cached answer for three dyades", cached.seconds, "s", at_most=1)
