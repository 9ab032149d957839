"""Carries out plans side by side, doing each job once, in this process or in several."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from math import inf
from typing import TypeVar

from regelwerk.text import printable
from regelwerk_proofs.pool import Pool
from regelwerk_proofs.prover.cache import Settings, using
from regelwerk_proofs.prover.induction import Plan
from regelwerk_proofs.prover.jobs import Job, outcome_of
from regelwerk_proofs.prover.outcomes import Outcome
from regelwerk_proofs.symbolic.slices import SliceOver, slice_of
from regelwerk_proofs.symbolic.values import TooHard

T = TypeVar("T")
TIME_IS_UP = "the time for the whole run ran out"
# In seconds; and how much longer each next slice is.
FIRST_SLICE, GROWTH = 1.0, 3
# After this share of the time, hard jobs are given up, so that the plans can still do without them.
FOR_HARD_JOBS = 0.85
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
    results end with the first that `is_last`.

    With a limit of `seconds`, a job that others wait for gets a slice of time, and if that is not enough, a
    longer one after all the others. A job that gets no more time comes out as unknown.
    """
    outcomes: dict[Job, Outcome] = {}
    results: dict[int, T] = {}
    needs: dict[int, list[Job] | None] = dict.fromkeys(range(len(plans)))
    waiting: list[Job] = []
    known: set[Job] = set()
    running: dict[Future[tuple[Outcome, float]], Job] = {}
    postponed: dict[Job, Outcome] = {}
    slices: dict[Job, float] = defaultdict(lambda: FIRST_SLICE)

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

    deadline, last_call = (time.monotonic() + it * (seconds or inf) for it in (1, FOR_HARD_JOBS))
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
            now = time.monotonic()
            late = known - outcomes.keys() if now >= deadline else postponed.keys() & waiting
            if late and now >= last_call:
                outcomes |= {job: postponed.get(job, Outcome("unknown", TIME_IS_UP)) for job in late}
                waiting[:] = (job for job in waiting if job not in late)
                continue
            if is_last:  # the earlier plans go first
                waiting.sort(
                    key=lambda job: min(n for n, needed in needs.items() if needed and job in needed)
                )
            waiting.sort(key=slices.__getitem__)
            while waiting and len(running) < (2 * jobs if jobs > 1 and not seconds else jobs):
                begins(job := waiting.pop(0))
                # Each plan has the same right to time, so a job gets a slice for each that waits for it.
                turn = (
                    slices[job] * sum(job in (it or ()) for it in needs.values())
                    if seconds and waiting
                    else inf
                )
                share = min(turn, (last_call if now < last_call else deadline) - now)
                running[pool.submit(_do, job, keep_queries, cache, seconds and share)] = job
            for future in wait(running, seconds and deadline - now, FIRST_COMPLETED).done:
                job, (outcome, spent) = running.pop(future), future.result()
                if outcome.reason == TIME_IS_UP:
                    postponed[job] = outcome if outcome.costly else postponed.get(job, outcome)
                    slices[job] *= GROWTH
                    waiting.append(job)
                    continue
                if listener:
                    listener(job, outcome, spent)
                outcomes[job] = outcome._replace(queries=())


def _do(job: Job, keep_queries: bool, cache: Settings | None, share: float | None) -> tuple[Outcome, float]:
    """Does a job within its `share` of the time. Gives its outcome and its processor time."""
    began = time.process_time()
    with using(cache) as answers, slice_of(share):
        try:
            outcome = outcome_of(job, keep_queries)
        except TooHard as failure:
            outcome = Outcome("unknown", printable(str(failure)))
        except SliceOver as over:
            outcome = Outcome("unknown", TIME_IS_UP, costly=over.args)
    return outcome._replace(is_cached=bool(answers and answers.is_used)), time.process_time() - began
