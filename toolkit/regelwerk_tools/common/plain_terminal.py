"""Draws a game that has no look of its own in the terminal. A free place shows its name."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Position


def draw(game: AnyGame, state: Position, action: Action, faults: Collection[Any], lang: str) -> Iterator[str]:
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


def stacks(game: AnyGame, state: Position) -> dict[Any, list[Any]]:
    """What stands on each place."""
    found = defaultdict(list)
    for place, piece in () if state is None else game.pieces(state):
        found[place].append(piece)
    return found


def initial(game: AnyGame, piece: Any) -> str:
    """A piece in a letter or two: its colour's first, unless another colour shares it; or its label."""
    colours = list(game.spec.colours)
    if piece not in colours:
        return str(piece)[:3]
    is_shared = sum(colour[0] == piece[0] for colour in colours) > 1
    return str(piece[0].upper() + (str(colours.index(piece) + 1) if is_shared else ""))


def marked(game: AnyGame, state: Position, action: Action) -> tuple[Any, ...]:
    """The places that an action names; or else those that a piece leaves and comes to."""
    if action is None or (named := game.places_in(action)):
        return () if action is None else named
    if game.refusal(state, action):
        return ()
    own = [
        [at for at, it in game.pieces(one) if it == game.turn(state)]
        for one in (state, game.successor(state, action))
    ]
    left, entered = (
        [at for at in dict.fromkeys(a) if a.count(at) > b.count(at)] for a, b in (own, own[::-1])
    )
    return (*left, *entered) if len(left) <= 1 and len(entered) <= 1 else ()


def _join(grid: list[list[str]], upper: tuple[int, int], lower: tuple[int, int]) -> None:
    (top, start), (bottom, end) = upper, lower
    if top == bottom:
        grid[top][start:end] = "-" * (end - start)
    for row in range(top + 1, bottom):
        grid[row][start + round((end - start) * (row - top) / (bottom - top))] = "|\\/"[
            (end > start) - (end < start)
        ]
