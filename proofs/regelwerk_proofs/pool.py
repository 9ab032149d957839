"""The process pool, for proofs, ending tables and simulations."""

import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import Any, cast

from regelwerk import BadInput, HouseRuleWarning
from regelwerk.game.values import Function


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool(Executor):
    """Works in `jobs` processes, which start with the first task; or, with one job, in this process.

    Use it in a `with` block, whose end stops the workers at once. Ctrl-C reaches only this process.
    With `apart`, even one job gets a process, so that it can be stopped.
    `if_lost` is added to the message when a worker is killed.
    """

    def __init__(self, jobs: int, if_lost: str = "", *, apart: bool = False) -> None:
        self.jobs, self._if_lost, self._apart = jobs, if_lost, apart
        self._workers: Any = None

    def submit(self, fn: Function, /, *args: Any, **kwargs: Any) -> Future[Any]:
        if self.jobs == 1 and not self._apart:
            future: Future[Any] = Future()
            future.set_result(fn(*args, **kwargs))
            return future
        with _interrupts_held():
            self._workers = self._workers or _start(self.jobs)
        with _interrupts_held():  # anew, since a resource tracker lifts the mask as it starts
            return cast(Future[Any], self._workers.submit(fn, *args, **kwargs))

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        if self._workers:
            with _interrupts_held():
                self._workers.shutdown(kill_workers=True)
            self._workers = None
        if isinstance(failure, BrokenExecutor):
            raise BadInput(f"a worker process was stopped from outside{self._if_lost}") from None


def _start(jobs: int) -> Any:
    from multiprocessing import resource_tracker

    import loky  # unlike `multiprocessing`, it never runs the caller's script again

    resource_tracker.ensure_running()  # or the first worker would start it

    # A worker's caches grow on purpose, and loky would take that for a leak and replace the worker.
    env = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
    return loky.ProcessPoolExecutor(jobs, initializer=_end_with, initargs=(os.getpid(),), env=env)


def _end_with(parent: int) -> None:
    """Makes a worker deaf to Ctrl-C, and ends it when its parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)  # its caches live to the end
    warnings.simplefilter("ignore", HouseRuleWarning)  # the parent has said it
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Delays Ctrl-C. A worker inherits the mask, and so cannot be caught while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
