"""Carries out plans side by side, doing each job once, in this process or in several."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TypeVar

from regelwerk.text import printable
from regelwerk_proofs.pool import Pool
from regelwerk_proofs.prover.cache import Settings, using
from regelwerk_proofs.prover.induction import Plan
from regelwerk_proofs.prover.jobs import Job, Outcome
from regelwerk_proofs.symbolic.values import TooHard

T = TypeVar("T")
Listener = Callable[[Job, Outcome, float], None]


def carry_out(
    plans: Sequence[Plan[T]],
    jobs: int = 1,
    listener: Listener | None = None,
    progress: Callable[[int, int], None] | None = None,
    keep_queries: bool = False,
    cache: Settings | None = None,
    is_last: Callable[[T], bool] | None = None,
    seconds: float | None = None,
    begins: Callable[[Job], None] = lambda job: None,
) -> list[T]:
    """Runs the plans to their ends, and gives their results.

    `listener` hears of each job with its processor time, and `progress` of the jobs done and known. The
    results end with the first that `is_last`. After `seconds`, each plan that is left gets a TimeoutError.
    """
    outcomes: dict[Job, Outcome] = {}
    results: dict[int, T] = {}
    needs: dict[int, list[Job] | None] = dict.fromkeys(range(len(plans)))
    waiting: list[Job] = []
    known: set[Job] = set()
    running: dict[Future[tuple[Outcome, float]], Job] = {}

    def advance(n: int) -> None:
        while (needed := needs[n]) is None or all(job in outcomes for job in needed):
            try:
                needs[n] = needed = next(plans[n]) if needed is None else plans[n].send(outcomes)
            except StopIteration as end:
                results[n] = end.value
                del needs[n]
                return
            waiting.extend(job for job in dict.fromkeys(needed) if job not in known)
            known.update(needed)

    deadline = seconds and time.monotonic() + seconds
    with Pool(jobs, apart=bool(seconds)) as pool:
        while True:
            for n in list(needs):
                advance(n)
            if progress:
                progress(len(outcomes), len(known))
            ready = [results[n] for n in range(min(needs, default=len(plans)))]
            if is_last and (ends := [n for n, result in enumerate(ready) if is_last(result)]):
                return ready[: ends[0] + 1]
            if not needs:
                return ready
            if is_last:  # the earlier plans go first
                waiting.sort(
                    key=lambda job: min(n for n, needed in needs.items() if needed and job in needed)
                )
            while waiting and len(running) < (2 * jobs if jobs > 1 else 1):
                begins(job := waiting.pop(0))
                running[pool.submit(_do, job, keep_queries, cache)] = job
            left = deadline and max(0, deadline - time.monotonic())
            done = [(running.pop(f), f.result()) for f in wait(running, left, FIRST_COMPLETED).done]
            for n in [*needs] if left == 0 else ():
                try:
                    plans[n].throw(TimeoutError())
                except StopIteration as end:
                    results[n] = end.value
                    del needs[n]
            for job, (outcome, spent) in done:
                if listener:
                    listener(job, outcome, spent)
                outcomes[job] = outcome._replace(queries=())


def _do(job: Job, keep_queries: bool, cache: Settings | None) -> tuple[Outcome, float]:
    began = time.process_time()
    with using(cache) as answers:
        try:
            outcome = job.run(keep_queries)
        except TooHard as failure:
            outcome = Outcome("unknown", printable(str(failure)))
    return outcome._replace(is_cached=bool(answers and answers.is_used)), time.process_time() - began
