"""Gets every game of every setup played, and takes from the cache those that an earlier run has finished."""

import json
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from itertools import islice
from queue import SimpleQueue

from regelwerk.game.fingerprint import cache_key, constants_of, digest
from regelwerk_proofs.pool import Pool
from regelwerk_tools.common.cache import Cache
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.simulation.playing import Counts, play_batch
from regelwerk_tools.simulation.results import Results, results_of
from regelwerk_tools.simulation.setups import Setup

# Games to a batch: few enough that an interruption loses little.
BATCH = 8
BATCH_WITH = {"search": 2, "mcts": 1}
# Batches under way at once: enough to keep some thousand workers busy.
CLUSTER_WINDOW = 5000
KEPT = "; the finished games are kept, and the same command goes on from there"


def simulate(
    setups: Sequence[Setup],
    games: int,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    fresh: bool = False,
    reporter: Reporter = SILENT,
) -> Results:
    """Plays so many games of each setup, here or on a Dask scheduler. `fresh` takes none from the cache."""
    run = _Run(setups, games, Cache("simulation", reporter), fresh)
    total = games * len(setups)
    missing = total - sum(map(len, run.done))
    if missing < total:
        reporter.note(f"{total - missing} of {total} games are taken from an earlier run")
    if missing:
        workers: AbstractContextManager[Executor] = Pool(min(jobs, missing), KEPT)
        window = 8 * jobs
        if scheduler is not None:
            from regelwerk_tools.simulation.cluster import cluster_workers

            workers, window = cluster_workers(scheduler, KEPT, reporter), CLUSTER_WINDOW
        with workers as executor, reporter.progress("Playing", missing) as advance:
            run.finish(executor, window, advance)
    return results_of(setups, [[done[number] for number in range(games)] for done in run.done])


class _Run:
    """Shares out the games. `done` has, for each setup, the finished ones by their numbers."""

    def __init__(self, setups: Sequence[Setup], games: int, cache: Cache, fresh: bool) -> None:
        self.setups, self.games, self.cache = setups, games, cache
        self.keys = [digest(it.key(), cache_key(it.plugin), constants_of(it.game().rules)) for it in setups]
        self.done = [{} if fresh else self._cached(key) for key in self.keys]

    def _cached(self, key: str) -> dict[int, Counts]:
        batches = map(json.loads, self.cache.read(key))
        return {int(n): counts for batch in batches for n, counts in batch.items() if int(n) < self.games}

    def finish(self, executor: Executor, window: int, advance: Callable[[int], None]) -> None:
        batches, work = self._batches(), [(pickle.dumps(setup), setup.key()) for setup in self.setups]
        rows: dict[Future[dict[int, Counts]], int] = {}
        ready: SimpleQueue[Future[dict[int, Counts]]] = SimpleQueue()
        while True:
            for row, numbers in islice(batches, window - len(rows)):
                future = executor.submit(play_batch, *work[row], numbers)
                rows[future] = row
                future.add_done_callback(ready.put)
                if not ready.empty():
                    break
            if not rows:
                return
            future = ready.get()
            row, games = rows.pop(future), future.result()
            self.cache.add(self.keys[row], json.dumps(games, separators=(",", ":")).encode())
            self.done[row].update(games)
            advance(len(games))

    def _batches(self) -> Iterator[tuple[int, list[int]]]:
        for row, setup in enumerate(self.setups):
            size = min(BATCH_WITH.get(seat.kind, BATCH) for seat in setup.seats)
            waiting = (number for number in range(self.games) if number not in self.done[row])
            while numbers := list(islice(waiting, size)):
                yield row, numbers
