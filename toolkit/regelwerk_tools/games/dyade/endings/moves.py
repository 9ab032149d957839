"""Asks the model for every move of every position in a table, in several processes if that pays."""

from array import array
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from regelwerk.games.dyade.validity import uncrossed
from regelwerk_proofs.pool import Pool
from regelwerk_tools.games.dyade.endings.layout import Layout, Material
from regelwerk_tools.games.dyade.endings.retrograde import Numbers
from regelwerk_tools.games.dyade.endings.values import Dyades

BATCH = 4000
WORTH_SHARING = 50_000


class Moves(NamedTuple):
    """Each cell's number of moves (0 if it is no position), and the two codes that each move leads to."""

    counts: Numbers
    own: Numbers
    enemy: Numbers


def moves_of(
    game: Dyades, layout: Layout, material: Material, pool: Pool, advance: Callable[[int], None]
) -> Moves:
    cells = range(layout.size(material))
    batches = [cells[start : start + BATCH] for start in cells[::BATCH]]
    work = partial(_moves_in, game, layout, material)
    is_shared = pool.jobs > 1 and len(cells) >= WORTH_SHARING
    # Not `pool.map`: it cancels its futures at Ctrl-C, and loky then prints a traceback.
    futures = [pool.submit(work, batch) for batch in batches] if is_shared else []
    parts = []
    for part in (future.result() for future in futures) if is_shared else map(work, batches):
        parts.append(part)
        advance(len(part.counts))
    return Moves(*map(np.concatenate, zip(*parts, strict=True)))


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
