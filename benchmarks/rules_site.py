"""`docs`: building the whole site, once the proofs have run."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from figure import Figure, cost_of

from regelwerk import GAMES
from regelwerk_tools.site.results import STORES


def measure() -> Iterator[Figure]:
    for store in STORES:
        for game in GAMES:
            store.results(game)  # runs the solver now, if the stored results are stale
    with TemporaryDirectory() as folder:
        yield Figure("docs: building the site", cost_of("docs", "--out", folder).seconds, "s", at_most=30)
