"""Spreads a board over several sheets of paper, if its fields are too small for coins on one."""

from math import ceil
from typing import NamedTuple
from xml.etree import ElementTree

from regelwerk_tools.diagrams import look_of
from regelwerk_tools.site.examples import Example

# In millimetres. A sheet's part fits A4 and Letter with its caption, and overlaps the next for gluing.
COIN, WIDTH, HEIGHT, OVERLAP = 20, 180, 245, 8


class Tiling(NamedTuple):
    """The whole's width, and each sheet's row, column, and offsets from the left and the top."""

    width: int
    sheets: list[tuple[int, int, int, int]]
    # It heads every sheet, and so takes none for itself.
    footnote: str


def tiling(board: Example, lang: str) -> Tiling | None:
    picture = ElementTree.fromstring(board.svg(lang))
    _, top, width, height = map(int, picture.attrib["viewBox"].split())
    field = look_of(board.game.plugin).measures.get("coin")
    if field is None or WIDTH * field / width >= COIN - 1:
        return None
    footnote = picture.findall(".//{*}text[@font-size]")
    if footnote:
        height = round(float(footnote[0].attrib["y"]) - float(footnote[0].attrib["font-size"]) / 2) - top
    scale, across, down = COIN / field, WIDTH - OVERLAP, HEIGHT - OVERLAP
    columns, rows = ceil((width * scale - OVERLAP) / across), ceil((height * scale - OVERLAP) / down)
    sheets = [(row + 1, it + 1, it * across, row * down) for row in range(rows) for it in range(columns)]
    return Tiling(round(width * scale), sheets, " ".join(it.text or "" for it in footnote))
