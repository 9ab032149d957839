"""Gets every game of every setup played, from the journal or by the workers."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from queue import SimpleQueue

from regelwerk_tools.analysis.simulation.executors import Workers
from regelwerk_tools.analysis.simulation.journal import Journal
from regelwerk_tools.analysis.simulation.playing import Counts, play_batch
from regelwerk_tools.analysis.simulation.setups import Setup

# Games to a batch: few enough that an interruption loses little.
BATCH = 8
BATCH_WITH = {"search": 2, "mcts": 1}


class Run:
    def __init__(self, setups: Sequence[Setup], games: int, journal: Journal, *, fresh: bool = False) -> None:
        self.setups, self.games, self.journal = setups, games, journal
        self.keys = [setup.key() for setup in setups]
        self.done = [
            {}
            if fresh
            else {number: counts for number, counts in journal.read(key).items() if number < games}
            for key in self.keys
        ]

    @property
    def missing(self) -> int:
        return sum(self.games - len(done) for done in self.done)

    def finish(self, workers: Workers, advance: Callable[[int], None]) -> None:
        batches = self._batches()
        rows: dict[Future[dict[int, Counts]], int] = {}
        ready: SimpleQueue[Future[dict[int, Counts]]] = SimpleQueue()
        while True:
            for row, numbers in islice(batches, workers.window - len(rows)):
                future = workers.executor.submit(play_batch, self.setups[row], self.keys[row], numbers)
                rows[future] = row
                future.add_done_callback(ready.put)
                if not ready.empty():
                    break
            if not rows:
                return
            future = ready.get()
            row, games = rows.pop(future), future.result()
            self.journal.add(self.keys[row], games)
            self.done[row].update(games)
            advance(len(games))

    def played(self) -> list[list[Counts]]:
        """By setup and by number, whatever the order in which they were finished."""
        return [[done[number] for number in range(self.games)] for done in self.done]

    def _batches(self) -> Iterator[tuple[int, list[int]]]:
        for row, setup in enumerate(self.setups):
            size = min(BATCH_WITH.get(seat.kind, BATCH) for seat in setup.seats)
            waiting = (number for number in range(self.games) if number not in self.done[row])
            while numbers := list(islice(waiting, size)):
                yield row, numbers
