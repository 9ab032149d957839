"""Carries out plans side by side, doing each job once, in this process or in several."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from regelwerk_proofs.jobs import Job, Outcome
from regelwerk_proofs.verdicts import Plan

T = TypeVar("T")
Listener = Callable[[Job, Outcome, float], None]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def carry_out(
    plans: Sequence[Plan[T]],
    *,
    jobs: int = 1,
    keep_queries: bool = False,
    listener: Listener | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[T]:
    """The plans' results. `listener` hears of each job with its processor time; `progress` of jobs done and
    known."""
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

    with _workers(jobs) as pool:
        while True:
            for n in list(needs):
                advance(n)
            if progress:
                progress(len(outcomes), len(known))
            if not needs:
                return [results[n] for n in range(len(plans))]
            if pool is None:
                job = waiting.pop(0)
                done = [(job, _do(job, keep_queries))]
            else:
                while waiting and len(running) < 2 * jobs:
                    with _interrupts_ignored(len(outcomes) + len(running) < jobs):
                        job = waiting.pop(0)
                        running[pool.submit(_do, job, keep_queries)] = job
                done = [(running.pop(f), f.result()) for f in wait(running, return_when=FIRST_COMPLETED).done]
            for job, (outcome, seconds) in done:
                if listener:
                    listener(job, outcome, seconds)
                outcomes[job] = outcome._replace(queries=())


def _do(job: Job, keep_queries: bool) -> tuple[Outcome, float]:
    began = time.process_time()
    return job.run(keep_queries), time.process_time() - began


@contextmanager
def _interrupts_ignored(starts_a_worker: bool) -> Iterator[None]:
    """A new process inherits this, so that Ctrl-C reaches only its parent, even while it starts."""
    if not starts_a_worker or threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _workers(jobs: int) -> Iterator[ProcessPoolExecutor | None]:
    if jobs == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_with_parent)
    try:
        yield pool
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
