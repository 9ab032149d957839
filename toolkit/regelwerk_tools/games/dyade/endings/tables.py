"""The exact tables, each built when it is first needed."""

from base64 import b64decode, b64encode
from zlib import compress, decompress

import numpy as np
from numpy.typing import NDArray

from regelwerk import BadInput
from regelwerk.game.fingerprint import cache_key, digest
from regelwerk.games.dyade.pieces import Position
from regelwerk_proofs.pool import Pool
from regelwerk_tools.common.cache import Cache
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.games.dyade.endings.layout import FORCES, Layout, Material, layout_of
from regelwerk_tools.games.dyade.endings.moves import Moves, moves_of
from regelwerk_tools.games.dyade.endings.retrograde import Numbers, Values, retrograde
from regelwerk_tools.games.dyade.endings.values import Dyades, final_value

# No table has enough batches to keep more busy.
MOST_WORKERS = 64
NO_POSITION = -(1 << 15)

_CELL = np.dtype("<i2")


class Tables:
    """Gives exact values, from the cache if it can. Large tables are built in the pool."""

    def __init__(
        self, game: Dyades, pool: Pool, reporter: Reporter = SILENT, layout: Layout | None = None
    ) -> None:
        if not game.rules.is_standard:
            raise BadInput(
                "there are no tables under --without or --house-rules, since changed rules need not "
                "treat both colours alike or keep positions valid; ask about one --position instead"
            )
        self.game, self.layout = game, layout or layout_of()
        self._cache, self._reporter, self._pool = Cache("ending", reporter), reporter, pool
        self._key = digest(cache_key(game.plugin), game.readings, self.layout.squares)
        self._tables: dict[Material, Values] = {}

    def value(self, position: Position) -> int:
        final = final_value(self.game, position)
        if final is not None:
            return final
        material, cell = self.layout.locate(position)
        return int(self.table(material)[cell])

    def table(self, material: Material) -> Values:
        if material not in self._tables:
            for entry in self._cache.read(f"{self._key} {material}"):
                self._tables[material] = np.frombuffer(decompress(b64decode(entry)), _CELL).astype(np.int16)
        if material not in self._tables:
            if self._cache.has(f"{self._key} {material}"):
                self._reporter.note(f"the cached table of {material} is damaged, and is built again")
            self._build(material)
        return self._tables[material]

    def _build(self, material: Material) -> None:
        """Solves a material together with its swapped one, to which every quiet move leads.

        Any other move captures or exchanges. Neither can be undone, so its table can be solved first.
        """
        pair = list(dict.fromkeys((material, material.swapped)))
        sizes = [self.layout.size(each) for each in pair]
        offsets = dict(zip(pair, (0, sizes[0]), strict=False))
        with self._reporter.progress(str(material).capitalize(), sum(sizes)) as advance:
            parts = (moves_of(self.game, self.layout, each, self._pool, advance) for each in pair)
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
            packed = b64encode(compress(self._tables[each].astype(_CELL).tobytes()))
            self._cache.add(f"{self._key} {each}", packed, alone=True)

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
