"""Draws Diabolo: the rings in the middle, and each colour's start in a corner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import copysign
from typing import Any

from regelwerk import Game, load
from regelwerk.game.boards import shipped_boards
from regelwerk.games.diabolo.notation import format_field
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOUR_NAMES,
    COLOURS,
    START,
    Action,
    Colour,
    Field,
    Position,
)
from regelwerk.games.diabolo.terms import is_playing
from regelwerk_tools.diagrams.look import circle
from regelwerk_tools.diagrams.sheet import Diagram, Point, Scene, Sheet, line, tip, toward
from regelwerk_tools.games.diabolo.layout import Layout, polar
from regelwerk_tools.games.diabolo.look import LOOK

_FIELD, _STRIP, _TIP = (LOOK.measures[name] for name in ("field", "strip", "tip"))
_LONGEST_NAME, _MOST_STRAYS = 24, 3
_SEATS_ON_START = ((-16, -16), (16, -16), (-16, 16), (16, 16))


def draw(sheet: Sheet, game: Game[Position, Action], scene: Scene) -> None:
    layout = Layout(game.setting.board)
    board, half = layout.board, layout.half
    position: Position | None = scene.state
    action: Action | None = scene.action
    turn = position.turn if position else 0
    named = _named(action)
    strays = [field for field in dict.fromkeys((*named, *scene.faults)) if field not in board.fields]
    sheet.paper(-half, -half, 2 * half, 2 * half + (_STRIP if scene.status or strays else 0))

    def middles(fields: Iterable[Field]) -> list[Point]:
        known = (field for field in dict.fromkeys(fields) if field in board.fields)
        return [layout.starts[turn] if field == START else layout.middle(field) for field in known]

    _ground(sheet, layout, [colour for colour in COLOURS if not position or is_playing(position, colour)])
    steps = [step for step in pairwise(named) if board.fields.issuperset(step)]
    ways = [_way(layout, turn, *step) if action and action.kind == "move" else [] for step in steps]
    sheet.path("route", (line(way) for way in ways if way))
    sheet.stamp("visited", middles(field for field in named if field != START))
    _fields(sheet, layout)
    result = sheet.result(game.ending(game.setting, position)) if position else ""
    _caption(sheet, layout, position, result, scene.status, strays[:_MOST_STRAYS])
    if position:
        _pieces(sheet, layout, _landed(game, position, action) if scene.landed else position)
        _turn(sheet, layout, position)
    else:
        _describe_board(sheet, layout)
        _footnote(sheet, game)
    sheet.path("tip", (tip(toward(way[-1], way[-2], -3), way[-2], _TIP + 2) for way in ways if way))
    for step, way in zip(steps, ways, strict=True):
        if not way and step[0] != step[1]:
            here, there = middles(step)
            sheet.arrow(here, there, 34, _FIELD)
    for symbol, key, places in (("lit", "highlight", scene.highlight), ("fault", "faults", scene.faults)):
        sheet.stamp(symbol, middles(places))
        sheet.describe_places(key, _names(places))


def _names(fields: Iterable[Field]) -> list[str]:
    return [format_field(field) for field in fields]


def _named(action: Action | None) -> Sequence[Field]:
    if action is None:
        return ()
    return {"put": (action.target,), "shift": (action.source, action.target)}.get(action.kind, action.path)


def _landed(game: Game[Position, Action], position: Position, action: Action | None) -> Position:
    legal = action is not None and game.refusal(position, action) is None
    return game.successor(position, action) if action is not None and legal else position


def _way(layout: Layout, colour: Colour, here: Field, there: Field) -> list[Point]:
    """The line that a step follows, or none if the board has no such step."""
    board = layout.board
    if here == START:
        return layout.entry(colour, there) if (colour, there) in board.entries else []
    if (here, there) in board.links:
        return layout.link(here, there)
    if here.ring == there.ring and abs(here.number - there.number) in (1, board.sizes[here.ring] - 1):
        return layout.along(here, there)
    return []


def _ground(sheet: Sheet, layout: Layout, playing: Sequence[Colour]) -> None:
    sheet.path("ground", ["M0 0" + circle(layout.outer + _FIELD + 10)])
    sheet.path("track", ("M0 0" + circle(layout.radii[ring]) for ring in layout.rings))
    links = [layout.link(here, there) for here, there in layout.links]
    sheet.path("link", (line([*way[:-1], toward(way[-1], way[-2], 6)]) for way in links))
    sheet.path("link-tip", (tip(way[-1], way[-2], 9) for way in links))
    sheet.stamp("unused", [layout.starts[colour] for colour in COLOURS if colour not in playing])
    for colour in playing:
        name, arrows, tags = COLOUR_NAMES[colour], [], []
        for field in (field for owner, field in layout.entries if owner == colour):
            if colour in layout.tags.get(field, ()):
                angle, rim = layout.angle(field), layout.outer + _FIELD
                tags.append(polar(rim + 20 + 18 * layout.tags[field].index(colour), angle))
                way = [polar(rim + 12, angle), polar(rim + 3, angle)]
            else:
                way = layout.entry(colour, field)
            arrows += [line(way), tip(way[-1], way[-2], 7)]
        sheet.stamp(f"{name}-start", [layout.starts[colour]])
        sheet.path(f"{name}-entry", arrows)
        sheet.stamp(f"{name}-entry", tags)
        sheet.write("entry-initial", [(tag, name[0].upper()) for tag in tags])


def _fields(sheet: Sheet, layout: Layout) -> None:
    board = layout.board
    fields = sorted(board.fields - {START, CENTRE})
    for paint in ("yellow", "green"):
        some = [field for field in fields if (field in board.greens) == (paint == "green")]
        labels = [(layout.middle(field), format_field(field)) for field in some]
        sheet.stamp(paint, [point for point, _ in labels])
        sheet.write(f"on-{paint}", (label for label in labels if len(label[1]) <= 3))
        sheet.write(f"small-on-{paint}", (label for label in labels if len(label[1]) > 3))
    sheet.stamp("centre", [(0, 0)])


def _caption(
    sheet: Sheet, layout: Layout, position: Position | None, result: str, shown: bool, strays: Sequence[Field]
) -> None:
    """The strip under the board: what is due, and the board's name or the fields that it lacks."""
    name, half, y = layout.board.name, layout.half, layout.half + _STRIP / 2 - 4
    name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    status = sheet.word("empty")
    if position:
        colour = COLOUR_NAMES[position.turn]
        status = result or sheet.word(position.phase, who=sheet.word(colour), throw=position.throw)
        if shown:
            _figures(sheet, position.turn, [(28 - half, y)])
    sheet.title = sheet.word("title", board=name, status=status)
    if shown:
        sheet.write("words", [((50 - half, y), status) if position else ((16 - half, y), "Diabolo")])
        sheet.write("aside", [] if strays else [((half - 16, y), name)])
    spots = [(half - 34 - 50 * index, y) for index in range(len(strays))]
    sheet.stamp("nowhere", spots)
    sheet.write("nowhere-name", zip(spots, _names(strays), strict=True))
    sheet.stamp("fault", spots)


def _describe_board(sheet: Sheet, layout: Layout) -> None:
    sheet.describe("rings", sizes=sheet.listed(str(layout.board.sizes[ring]) for ring in layout.rings))
    sheet.describe_places("greens", _names(sorted(layout.board.greens)))
    for colour, name in enumerate(COLOUR_NAMES):
        entries = _names(field for owner, field in layout.entries if owner == colour)
        sheet.describe("entries", who=sheet.word(name), places=sheet.listed(entries))
        sheet.write("start-initial", [(layout.starts[colour], name[0].upper())])


def _footnote(sheet: Sheet, game: Any) -> None:
    # Imported late, since it loads the solver.
    from regelwerk_tools.games.diabolo.board_report.dying import find_deadlock

    board, original = game.setting.board, game.plugin.original
    shipped = (load(original, board=name).board_content() for name in shipped_boards(original))
    sheet.footnote(
        *([sheet.word("invented")] if game.board_content() in shipped else []),
        sheet.word("pieces", figures=board.figures, stones=board.stones),
        *([sheet.word("can die")] if find_deadlock(game).can_die else []),
    )


def _pieces(sheet: Sheet, layout: Layout, position: Position) -> None:
    board = layout.board
    drawable = board.fields - {START}
    for kind, green in (("bridge", True), ("barrier", False)):
        stones = [stone for stone in position.stones if (stone in board.greens) == green]
        sheet.stamp(kind, [layout.middle(stone) for stone in stones if stone in drawable])
        sheet.describe_places(f"{kind}s", _names(stones))
    sheet.stamp("crossed", [layout.middle(field) for field in position.crossed if field in drawable])
    sheet.describe_places("crossed", _names(position.crossed))
    earlier: Counter[Field] = Counter()
    for colour in (colour for colour in COLOURS if is_playing(position, colour)):
        figures, held, (x, y) = position.figures[colour], position.hands[colour], layout.starts[colour]
        points = [(x + dx, y + dy) for dx, dy in _SEATS_ON_START[: figures.count(START)]]
        waiting = figures.count(START)
        stacks = [((x + 29, y + 28), str(waiting))] if waiting > len(_SEATS_ON_START) else []
        for field, count in Counter(field for field in figures if field in drawable).items():
            # Colours share a field only under changed rules; then each stays in sight.
            fx, fy = layout.middle(field)
            points.append((fx + 9 * earlier[field], fy + 5 * earlier[field]))
            earlier[field] += 1
            stacks += [((fx + 13, fy + 12), str(count))] if count > 1 else []
        _figures(sheet, colour, points)
        sheet.stamp("count", [point for point, _ in stacks])
        sheet.write("count", stacks)
        hand = [(x - copysign(54 + 19 * index, x), y + copysign(32, y)) for index in range(min(held, 6))]
        sheet.stamp("held", hand)
        sheet.describe(
            "figures", who=sheet.word(COLOUR_NAMES[colour]), places=sheet.listed(_names(figures)), held=held
        )


def _figures(sheet: Sheet, colour: Colour, points: Sequence[Point]) -> None:
    sheet.stamp(COLOUR_NAMES[colour], points)
    sheet.write("initial", [(point, COLOUR_NAMES[colour][0].upper()) for point in points])


def _turn(sheet: Sheet, layout: Layout, position: Position) -> None:
    x, y = layout.starts[position.turn]
    sheet.stamp(f"{COLOUR_NAMES[position.turn]}-turn", [(x, y)])
    if position.throw:
        sheet.stamp(f"die{position.throw}", [(x + copysign(26, x), y - copysign(62, y))])


DIAGRAM = Diagram(LOOK, draw)
