"""`docs`: building the whole site, once the proofs have run."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from dev.benchmarks.figure import Figure, cost_of
from regelwerk.registry import installed_games
from regelwerk_tools.site.results import COMPARISONS, PROOFS


def measure() -> Iterator[Figure]:
    for store in (PROOFS, COMPARISONS):
        for game in installed_games(having="pages"):
            store.results(game)  # runs the solver now, if the stored results are stale
    with TemporaryDirectory() as folder:
        yield Figure("docs: building the site", cost_of("docs", "--out", folder).seconds, "s", at_most=30)
