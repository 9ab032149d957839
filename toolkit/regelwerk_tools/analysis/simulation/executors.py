"""Where games are played on this machine: in this process, or in several."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from regelwerk import BadInput

KEPT = "the finished games are kept, and the same command goes on from there"


class Workers(NamedTuple):
    """`window` is how many batches may be handed out and not yet done."""

    executor: Executor
    window: int


class _Here(Executor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """A process that starts now inherits the blocked signals, and so never sees the terminal's Ctrl-C."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(fn, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers(_Here(), 1)
        return
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    with lifeline, _Pool(jobs, context, _hold, (lifeline,)) as pool:
        try:
            yield Workers(pool, 8 * jobs)
            pool.shutdown()
        except BrokenProcessPool:
            raise BadInput(f"a worker process was stopped from outside; {KEPT}") from None
        finally:
            our_end.close()


def _hold(lifeline: Connection) -> None:
    """A worker ends, even in the middle of a game, when the main process lets go or is killed."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
