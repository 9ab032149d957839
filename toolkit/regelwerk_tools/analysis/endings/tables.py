"""The exact tables, each built when it is first needed."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Self

import numpy as np
from numpy.typing import NDArray

from regelwerk import BadInput
from regelwerk.dyade.pieces import Position
from regelwerk_tools.analysis.endings.cache import Cache
from regelwerk_tools.analysis.endings.layout import FORCES, Layout, Material, layout_of
from regelwerk_tools.analysis.endings.moves import Moves, Workers
from regelwerk_tools.analysis.endings.retrograde import Numbers, Values, retrograde
from regelwerk_tools.analysis.endings.values import Dyades, final_value

NO_POSITION = -(1 << 15)

Progress = Callable[[str, int], AbstractContextManager[Callable[..., None]]]


def no_progress(label: str, total: int) -> AbstractContextManager[Callable[..., None]]:
    return nullcontext(lambda steps=1: None)


class Tables:
    """Use it in a `with` block, which ends its processes."""

    def __init__(
        self,
        game: Dyades,
        cache: Cache | None = None,
        jobs: int = 1,
        progress: Progress = no_progress,
        layout: Layout | None = None,
    ) -> None:
        if not game.rules.is_standard:
            raise BadInput(
                "there are no tables under --without or --house-rules, since changed rules need not "
                "treat both colours alike or keep positions valid; ask about one --position instead"
            )
        self.game, self.layout = game, layout or layout_of()
        self._cache, self._progress, self._workers = cache, progress, Workers(jobs)
        self._tables: dict[Material, Values] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._workers.close()

    def value(self, position: Position) -> int:
        final = final_value(self.game, position)
        if final is not None:
            return final
        material, cell = self.layout.locate(position)
        return int(self.table(material)[cell])

    def table(self, material: Material) -> Values:
        if material not in self._tables:
            cached = self._cache.read(material, self.layout.size(material)) if self._cache else None
            if cached is None:
                self._build(material)
            else:
                self._tables[material] = cached
        return self._tables[material]

    def _build(self, material: Material) -> None:
        """Solves a material together with its swapped one, to which every quiet move leads.

        Any other move captures or exchanges. Neither can be undone, so its table can be solved first.
        """
        pair = list(dict.fromkeys((material, material.swapped)))
        sizes = [self.layout.size(each) for each in pair]
        offsets = dict(zip(pair, (0, sizes[0]), strict=False))
        with self._progress(str(material).capitalize(), sum(sizes)) as advance:
            parts = (self._workers.moves(self.game, self.layout, each, advance) for each in pair)
            moves = Moves(*map(np.concatenate, zip(*parts, strict=True)))
        counts = moves.counts
        reached, targets = self._cells_reached(moves)
        del moves

        known, next_number = [], len(counts)
        for number in np.flatnonzero(np.bincount(reached)):
            other = Material(FORCES[number // len(FORCES)], FORCES[number % len(FORCES)])
            chosen = reached == number
            if other in offsets:
                targets[chosen] += offsets[other]
                continue
            distinct, which = np.unique(self._values(other, targets[chosen]), return_inverse=True)
            targets[chosen] = next_number + which
            known.append(distinct)
            next_number += len(distinct)

        values = retrograde(counts, targets, np.concatenate([np.empty(0, np.int16), *known]))
        values[counts == 0] = NO_POSITION  # every unfinished position has an action, if only the pass
        for each, size in zip(pair, sizes, strict=True):
            self._tables[each] = values[offsets[each] : offsets[each] + size]
            if self._cache:
                self._cache.write(each, self._tables[each])

    def _cells_reached(self, moves: Moves) -> tuple[NDArray[np.uint8], Numbers]:
        """For each move, the material that it leads to (as a number), and the cell in that table."""
        widths = np.array([self.layout.armies(force) for force in FORCES], np.int32)
        force_of = np.repeat(np.arange(len(FORCES), dtype=np.uint8), widths)
        army_of = np.concatenate([np.arange(width, dtype=np.int32) for width in widths])
        own, enemy = force_of[moves.own], force_of[moves.enemy]
        return own * np.uint8(len(FORCES)) + enemy, army_of[moves.own] * widths[enemy] + army_of[moves.enemy]

    def _values(self, material: Material, cells: Numbers) -> Values:
        if material.own.dyades and material.enemy.dyades:
            return self.table(material)[cells]
        return np.full(len(cells), self.value(self.layout.position(material, 0)), np.int16)
