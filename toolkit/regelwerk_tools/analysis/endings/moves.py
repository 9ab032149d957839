"""Asks the model for every move of every position in a table, in several processes if that pays."""

import multiprocessing
import os
import signal
import threading
from array import array
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np

from regelwerk.dyade.validity import uncrossed
from regelwerk_tools.analysis.endings.layout import Layout, Material
from regelwerk_tools.analysis.endings.retrograde import Numbers
from regelwerk_tools.analysis.endings.values import Dyades

BATCH = 4000
WORTH_SHARING = 50_000


class Moves(NamedTuple):
    """Each cell's number of moves (0 if it is no position), and the two codes that each move leads to."""

    counts: Numbers
    own: Numbers
    enemy: Numbers


class Workers:
    """Processes start with the first large table, and end with `close`."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._pool: ProcessPoolExecutor | None = None

    def moves(
        self, game: Dyades, layout: Layout, material: Material, advance: Callable[[int], None]
    ) -> Moves:
        cells = range(layout.size(material))
        batches = [cells[start : start + BATCH] for start in cells[::BATCH]]
        work = partial(_moves_in, game, layout, material)
        if self.jobs == 1 or len(cells) < WORTH_SHARING:
            results: Iterator[Moves] = map(work, batches)
        else:
            self._pool = self._pool or ProcessPoolExecutor(
                min(self.jobs, len(batches)), multiprocessing.get_context("spawn"), _serve_parent
            )
            with _interrupts_held():
                results = self._pool.map(work, batches)
        parts = []
        for part in results:
            parts.append(part)
            advance(len(part.counts))
        return Moves(*map(np.concatenate, zip(*parts, strict=True)))

    def close(self) -> None:
        if self._pool:
            with _interrupts_held():
                self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _moves_in(game: Dyades, layout: Layout, material: Material, cells: range) -> Moves:
    counts, own, enemy = array("i"), array("i"), array("i")
    codes, successor = layout.codes, game.successor
    for position in layout.positions(material, cells):
        actions = game.legal_actions(position) if uncrossed(game.setting, position) else ()
        counts.append(len(actions))
        for action in actions:
            after = successor(position, action)
            own.append(codes[after.own_spare][after.own])
            enemy.append(codes[after.enemy_spare][after.enemy])
    return Moves(*(np.array(numbers, np.int32) for numbers in (counts, own, enemy)))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the mask, so that Ctrl-C cannot catch one while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive a parent that is killed."""

    def leave_with_parent() -> None:
        parent = multiprocessing.parent_process()
        if parent:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
