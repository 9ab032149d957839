"""The picture of a game that has no look of its own: its places, the lines between them, and its pieces."""

from itertools import combinations, pairwise
from math import ceil, dist
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk.game.values import Position
from regelwerk.translations import Text
from regelwerk_tools.common.plain_terminal import initial, marked, stacks
from regelwerk_tools.diagrams.look import COMMON, INK, Look, circle, filled, stroke
from regelwerk_tools.diagrams.sheet import Diagram, Point, Scene, Sheet, line

# Sides that are named after a colour get it, and the others the first that are left.
_PAINTS = {"blue": "#2563c9", "orange": "#f39a2b", "green": "#1f7a44", "violet": "#7d4bc0", "red": "#c92f39"}
_PAINTS |= {
    "yellow": "#f2d43d",
    "white": "#ffffff",
    "black": "#1d2129",
    "brown": "#7a5230",
    "grey": "#b4bac4",
}
_LIGHT = ("orange", "yellow", "white", "grey")
_GAP, _MARGIN, _ROW, _NAME_LETTER, _NARROWEST = 52, 40, 21, 6.2, 260

LOOK = COMMON | Look(
    styles={
        "way": stroke("#8a8f98", 2),
        "place": filled("#fbfaf7", "#8a8f98", 2),
        "place-name": "fill:#5b626e;font-size:11px;text-anchor:end",
        "long-name": "fill:#5b626e;font-size:11px;paint-order:stroke;stroke:#fbfaf7;stroke-width:4",
        "on-light": f"fill:{INK};font-size:13px;font-weight:600",
        "on-dark": "fill:#fff;font-size:13px;font-weight:600",
        **{f"piece-{name}": filled(paint, "#6b7280", 1.5) for name, paint in _PAINTS.items()},
    },
    dark={
        "place": "fill:#262a33",
        "place-name": "fill:#aab1bd",
        "long-name": "fill:#aab1bd;stroke:#262a33",
    },
    symbols={"place": (("place", circle(6)),)},
    measures={},
    words={
        "on turn": Text("{who} to play", "{who} ist am Zug"),
        "stands": Text("{piece} on {places}.", "{piece} auf {places}."),
    },
)


def plan_of(game: AnyGame) -> dict[str, Any]:
    """What the playground needs to draw as `_draw` does."""
    points, width, bottom = _frame(game)
    sides = {
        it: {"paint": paint, "ink": _ink(paint), "initial": initial(game, it)}
        for it, paint in _paints(game).items()
    }
    lines = [[*map(str, way)] for way in game.plugin.definition.lines if points]
    named = [(str(place), point) for place, point in points.items()]
    return {
        "points": named,
        "lines": lines,
        "width": width,
        "bottom": bottom,
        "sides": sides,
    }


def _frame(game: AnyGame) -> tuple[dict[Any, Point], int, float]:
    """Where the places are; and the width of the picture, and the height of its board."""
    points = _points(game.plugin.definition.places)
    right = max(
        (x + max(_MARGIN, _NAME_LETTER * len(str(at)) / 2) for at, (x, _) in points.items()), default=8
    )
    width, bottom = max(ceil(right), _NARROWEST), max((y + _MARGIN for _, y in points.values()), default=8)
    return {place: (x + (width - right) / 2, y) for place, (x, y) in points.items()}, width, bottom


def _draw(sheet: Sheet, game: AnyGame, scene: Scene) -> None:
    state, (points, width, bottom) = scene.state, _frame(game)
    status = _status(sheet, game, state)
    is_told = scene.status and state is not None
    sheet.paper(0, 0, width, ceil(bottom) + (_ROW if is_told else 0) + 8)
    sheet.title = game.spec.title + (f": {status}" if status else "")
    _describe(sheet, game, state)
    sheet.path("way", (line([points[at] for at in way]) for way in game.plugin.definition.lines if points))
    sheet.stamp("place", points.values())
    # A short name fits beside the lines. A long one would there seem to be its neighbour's.
    is_short = all(len(str(place)) <= 3 for place in points)
    style, dx, dy = ("place-name", -11, 19) if is_short else ("long-name", 0, 22)
    sheet.write(style, (((x + dx, y + dy), str(place)) for place, (x, y) in points.items()))
    for place, pieces in stacks(game, state).items():
        _draw_stack(sheet, game, points[place], pieces)
    way = [points[place] for place in marked(game, state, scene.action)]
    for here, there in pairwise(way):
        sheet.arrow(here, there, 18, 15)
    sheet.stamp(
        "lit", [*(points[it] for it in scene.highlight), *(way if len(way) == 1 and not scene.faults else ())]
    )
    sheet.stamp("fault", [points[place] for place in scene.faults])
    sheet.describe_places("faults", list(map(str, scene.faults)))
    sheet.write("words", [((14, bottom + 8), status)] if is_told else [])


def _points(places: dict[Any, tuple[int, int]]) -> dict[Any, Point]:
    """Scales the places so that the nearest two have room for pieces. The y axis points up."""
    if not places:
        return {}
    half = {at: _NAME_LETTER * len(str(place)) / 2 + 3 for place, at in places.items()}
    scale = _GAP / min((dist(*pair) for pair in combinations(places.values(), 2)), default=1)
    for one, other in combinations(half, 2):
        if one[1] == other[1]:
            scale = max(scale, (half[one] + half[other]) / abs(one[0] - other[0]))
    left, top = min(x for x, _ in places.values()), max(y for _, y in places.values())
    return {
        at: (max(_MARGIN, *half.values()) + (x - left) * scale, _MARGIN - 8 + (top - y) * scale)
        for at, (x, y) in places.items()
    }


def _paints(game: AnyGame) -> dict[str, str]:
    spare = iter(paint for paint in _PAINTS if paint not in game.spec.colours)
    return {colour: colour if colour in _PAINTS else next(spare, "grey") for colour in game.spec.colours}


def _ink(paint: str) -> str:
    return "on-light" if paint in _LIGHT else "on-dark"


def _draw_stack(sheet: Sheet, game: AnyGame, point: Point, pieces: list[Any]) -> None:
    """Draws a disc for each kind of piece on a place, with their number if there are several."""
    kinds = list(dict.fromkeys(pieces))
    paints = _paints(game)
    columns = ceil(len(kinds) ** 0.5)
    rows, radius = ceil(len(kinds) / columns), 15 if columns == 1 else 21 / columns
    for at, piece in enumerate(kinds):
        x, y = (
            point[0] + (2 * (at % columns) + 1 - columns) * radius,
            point[1] + (2 * (at // columns) + 1 - rows) * radius,
        )
        paint, count = paints.get(piece, "grey"), pieces.count(piece)
        sheet.path(f"piece-{paint}", [line([(x, y)]) + circle(radius)])
        label = initial(game, piece)
        label = label if count == 1 else f"{count}{label}" if label.isalpha() else f"{count}×{label}"
        sheet.write(_ink(paint), [((x, y), label)])


def _status(sheet: Sheet, game: AnyGame, state: Position) -> str:
    if state is None:
        return ""
    return sheet.result(game.ending(game.setting, state)) or sheet.word(
        "on turn", who=sheet.word(game.turn(state))
    )


def _describe(sheet: Sheet, game: AnyGame, state: Position) -> None:
    """Lists the places of each kind of piece, for the text alternative."""
    standing = [(place, piece) for place, pieces in stacks(game, state).items() for piece in pieces]
    for piece in sorted({piece for _, piece in standing}, key=str):
        name = sheet.word(piece) if piece in game.spec.colours else piece
        places = sorted(str(place) for place, it in standing if it == piece)
        sheet.describe("stands", piece=name, places=sheet.listed(places))


DIAGRAM = Diagram(LOOK, _draw)
