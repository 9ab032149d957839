"""Draws a game that has no look of its own in the terminal. A free place shows its name."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk_tools.diagrams.plain import initial, marked, stacks


def draw(game: AnyGame, state: Any, action: Any, faults: Collection[Any], lang: str) -> Iterator[str]:
    places, standing = game.plugin.definition.places, stacks(game, state)
    if not places:
        return
    way, cells = marked(game, state, action), {}
    for place in places:
        pieces = standing.get(place, [])
        text = "".join(
            initial(game, it) + (f"*{pieces.count(it)}" if pieces.count(it) > 1 else "")
            for it in dict.fromkeys(pieces)
        )
        marks = "><" if place in faults else "()" if place in way else "[]" if pieces else "  "
        cells[place] = f"{marks[0]}{text or place}{marks[1]}"
    # Only the order of the coordinates counts, so that a wide board fits.
    xs, ys = (sorted({at[axis] for at in places.values()}, reverse=bool(axis)) for axis in (0, 1))
    needed = {place: max(len(cells[place]), len(str(place)) + 2) + 1 for place in places}
    widths = [max(needed[place] for place, at in places.items() if at[0] == x) for x in xs]
    middles = {x: sum(widths[:at]) + widths[at] // 2 for at, x in enumerate(xs)}
    spots = {place: (2 * ys.index(y), middles[x]) for place, (x, y) in places.items()}
    grid = [[" "] * (sum(widths) + 1) for _ in range(2 * len(ys) - 1)]
    for line in game.plugin.definition.lines:
        for here, there in pairwise(line):
            _join(grid, *sorted((spots[here], spots[there])))
    for place, (row, column) in spots.items():
        left = column - (len(cells[place]) - 1) // 2
        grid[row][left : left + len(cells[place])] = cells[place]
    yield from ("  " + "".join(row) for row in grid if "".join(row).strip())


def _join(grid: list[list[str]], upper: tuple[int, int], lower: tuple[int, int]) -> None:
    (top, start), (bottom, end) = upper, lower
    if top == bottom:
        grid[top][start:end] = "-" * (end - start)
    for row in range(top + 1, bottom):
        grid[row][start + round((end - start) * (row - top) / (bottom - top))] = "|\\/"[
            (end > start) - (end < start)
        ]
