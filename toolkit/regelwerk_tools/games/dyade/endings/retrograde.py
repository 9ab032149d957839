"""The backward pass over a graph of positions. It knows nothing of the game but that the sides alternate."""

import numpy as np
from numpy.typing import NDArray

from regelwerk_tools.games.dyade.endings.values import NEITHER

Values = NDArray[np.int16]
Numbers = NDArray[np.int32]


def retrograde(move_counts: Numbers, targets: Numbers, known: Values) -> Values:
    """The values of `len(move_counts)` open positions.

    `targets` lists where their moves lead, position by position. Numbers past the open positions stand for
    positions whose values are `known`. Ply by ply, a position is won once one of its moves reaches a lost
    position, and lost once all of them reach won ones. What is never settled is worth neither.
    """
    from scipy.sparse import csr_array  # slow to import, and a cached answer does without it

    count = len(move_counts)
    starts = np.concatenate(([0], np.cumsum(move_counts))).astype(np.int32)
    ones = np.ones(len(targets), np.int16)
    leading_to = csr_array((ones, targets, starts), shape=(count, count + len(known))).T.tocsr()

    values = np.concatenate((np.full(count, NEITHER, np.int16), known))
    unrefuted = move_counts.astype(np.int16)
    level, last = 1, int(np.abs(known).max(initial=0))
    while level <= last:
        winning = leading_to[np.flatnonzero(values == -level)].indices
        winning = winning[values[winning] == NEITHER]
        values[winning] = level + 1
        refuted = leading_to[np.flatnonzero(values == level)]
        np.subtract.at(unrefuted, refuted.indices, refuted.data)
        losing = refuted.indices[unrefuted[refuted.indices] == 0]
        values[losing] = -(level + 1)
        level += 1
        if len(winning) or len(losing):
            last = max(last, level)
    return values[:count]
