"""Spreads a board over several sheets of paper, if its fields are too small for coins on one."""

import re
from math import ceil
from typing import NamedTuple

from regelwerk_tools.diagrams import look_of
from regelwerk_tools.site.examples import Example

# In millimetres. A sheet's part fits A4 and Letter with its caption, and overlaps the next for gluing.
COIN, WIDTH, HEIGHT, OVERLAP = 20, 180, 240, 10


class Tiling(NamedTuple):
    """The whole's width, and each sheet's row, column, and offsets from the left and the top."""

    width: int
    sheets: list[tuple[int, int, int, int]]


def tiling(board: Example) -> Tiling | None:
    field = look_of(board.game.plugin).measures.get("coin")
    width, height = map(int, re.findall(r'viewBox="\S+ \S+ (\d+) (\d+)"', board.svg("en"))[0])
    if field is None or WIDTH * field / width >= COIN - 1:
        return None
    across, down = WIDTH - OVERLAP, HEIGHT - OVERLAP
    columns, rows = (
        ceil((size * COIN / field - OVERLAP) / step) for size, step in ((width, across), (height, down))
    )
    sheets = [(row + 1, it + 1, it * across, row * down) for row in range(rows) for it in range(columns)]
    return Tiling(round(width * COIN / field), sheets)
