"""Draws Dyade: the board with Silver's home at the bottom, and each side's name and spare at its end."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from regelwerk import Game
from regelwerk.game.play import UNDECIDED
from regelwerk.games.dyade.notation import format_square
from regelwerk.games.dyade.pieces import FILES, RANKS, SIDES, SILVER, Dyade, Move, Position, Side, Square
from regelwerk.games.dyade.terms import colour_of, dyades, feet, has_spare, opponent, stepped, stride_of
from regelwerk_tools.diagrams.sheet import Diagram, Point, Scene, Sheet, line, toward, xy
from regelwerk_tools.games.dyade.look import LOOK

_SQUARE, _MARGIN, _STRIP, _STUB = (LOOK.measures[name] for name in ("square", "margin", "strip", "stub"))
_WIDTH = FILES * _SQUARE


class _Play(NamedTuple):
    """The dyade that a move lifts, followed by where it stands after each step; and what it captures."""

    stands: list[Dyade]
    taken: list[Dyade]


def draw(sheet: Sheet, game: Game[Position, Move], scene: Scene) -> None:
    position: Position | None = scene.state
    steps = scene.action.steps if scene.action else ()
    marked = [*(square for step in steps for square in step), *scene.faults, *scene.highlight]
    standing = [foot for dyade in position.own + position.enemy for foot in feet(dyade)] if position else []
    ranks = _ranks(scene, marked, standing)
    shown = [*marked, *(foot for foot in standing if not scene.crop or foot.rank in _and_beyond(ranks))]
    top, bottom = _board(sheet, ranks, shown, _STRIP if position and scene.status else 0)
    if position is None:
        sheet.title = sheet.word("title", status=sheet.word("empty"))
        sheet.describe("board")
        counts = {side: len(dyades(game.start(), side)) for side in SIDES}
        sheet.footnote(sheet.word("reconstructed"), sheet.word("pieces", **counts))
    else:
        _sides(sheet, game, position, (bottom, top) if scene.status else None)
        _pieces(sheet, position, scene, _play(game, position, scene.action), _and_beyond(ranks))
    for symbol, key, places in (("lit", "highlight", scene.highlight), ("fault", "faults", scene.faults)):
        sheet.stamp(symbol, [_middle(square) for square in places])
        sheet.describe_places(key, [format_square(square) for square in places])


def _middle(square: Square) -> Point:
    """A square that is off the board is shown just beyond its edge."""
    file, rank = min(max(square.file, 0), FILES + 1), min(max(square.rank, 0), RANKS + 1)
    return (file - 0.5) * _SQUARE, (RANKS - rank + 0.5) * _SQUARE


def _ranks(scene: Scene, marked: Sequence[Square], standing: Sequence[Square]) -> range:
    if not scene.crop:
        return range(1, RANKS + 1)
    kept, room = (standing, 1) if scene.crop is True else (list(scene.crop), 0)
    ranks = [min(max(square.rank, 1), RANKS) for square in (*marked, *kept)] or [1, RANKS]
    return range(max(min(ranks) - room, 1), min(max(ranks) + room, RANKS) + 1)


def _and_beyond(ranks: range) -> range:
    """The ranks shown, and those off the board where its edge is shown."""
    return range(ranks[0] if ranks[0] > 1 else -99, ranks[-1] + 1 if ranks[-1] < RANKS else 999)


def _board(sheet: Sheet, ranks: range, shown: Sequence[Square], strip: int) -> tuple[int, int]:
    """Draws the paper and the squares. Gives the heights of the strips above and below them."""
    top = (RANKS - ranks[-1]) * _SQUARE - (_STUB if ranks[-1] < RANKS else 0)
    bottom = (RANKS - ranks[0] + 1) * _SQUARE + (_STUB if ranks[0] > 1 else 0)
    room, points = _SQUARE // 2 + 6, [_middle(square) for square in shown]
    left = min([-_MARGIN, *(int(x) - room for x, _ in points)])
    right = max([_WIDTH + _MARGIN // 2, *(int(x) + room for x, _ in points)])
    above = min([top - (6 if strip else _MARGIN // 2), *(int(y) - room for _, y in points)]) - strip
    below = max([bottom + _MARGIN + (4 if strip else 0), *(int(y) + room for _, y in points)]) + strip
    sheet.paper(left, above, right - left, below - above)
    sheet.path("silver-squares", [f"M0 {top}H{_WIDTH}V{bottom}H0z"])
    sheet.path("black-squares", _black_squares(top, bottom))
    cuts = [y for y, cut in ((top, ranks[-1] < RANKS), (bottom - _STUB, ranks[0] > 1)) if cut]
    ends = [y for y, is_edge in ((top, ranks[-1] == RANKS), (bottom, ranks[0] == 1)) if is_edge]
    sheet.path("rim", [f"M0 {top}V{bottom}M{_WIDTH} {top}V{bottom}", *(f"M0 {y}H{_WIDTH}" for y in ends)])
    sheet.path("cut", (f"M-2 {y}H{_WIDTH + 2}v{_STUB}H-2z" for y in cuts))
    files = [((_middle(Square(1, file))[0], bottom + 14), chr(96 + file)) for file in range(1, FILES + 1)]
    sheet.write("coordinate", [*files, *(((-14, _middle(Square(rank, 1))[1]), str(rank)) for rank in ranks)])
    return above + strip // 2 + 2, below - strip // 2 - 4


def _black_squares(top: int, bottom: int) -> Iterable[str]:
    for rank in range(1, RANKS + 1):
        upper, lower = max((RANKS - rank) * _SQUARE, top), min((RANKS - rank + 1) * _SQUARE, bottom)
        for file in range(1, FILES + 1):
            if upper < lower and colour_of(Square(rank, file)) != SILVER:
                yield f"M{(file - 1) * _SQUARE} {upper}h{_SQUARE}V{lower}h-{_SQUARE}"


def _sides(
    sheet: Sheet, game: Game[Position, Move], position: Position, heights: Sequence[int] | None
) -> None:
    ending = game.ending(game.setting, position) if position.own or position.enemy else UNDECIDED
    winner, status = ending.winner, sheet.result(ending) or sheet.word("turn", who=sheet.word(position.turn))
    sheet.title = sheet.word("title", status=status)
    side: Side
    for side in SIDES:
        sheet.describe(
            "side", who=sheet.word(side), dyades=sheet.listed(_description(sheet, dyades(position, side)))
        )
    sheet.describe(
        "spares", sides=sheet.listed(sheet.word(side) for side in SIDES if has_spare(position, side))
    )
    if heights is None:
        return
    for side in SIDES:
        y = heights[SIDES.index(side)]
        sheet.stamp(side, [(14, y)])
        sheet.write("words", [((35, y), status if side == (winner or position.turn) else sheet.word(side))])
        if has_spare(position, side):
            ends = [(_WIDTH - 64, y), (_WIDTH - 14, y)]
            _chains(sheet, side, True, [ends], ends)
            sheet.write("aside", [((_WIDTH - 85, y), sheet.word("spare"))])


def _description(sheet: Sheet, some: Iterable[Dyade]) -> list[str]:
    return [
        sheet.word("gold" if gold else "dyade", low=format_square(low), high=format_square(high))
        for low, high, gold in some
    ]


def _play(game: Game[Position, Move], position: Position, move: Move | None) -> _Play:
    if move is None or not move.steps:
        return _Play([], [])
    stands = [dyade for dyade in position.own if move.steps[0].lifted in feet(dyade)][:1]
    for step in move.steps:
        if not stands or step.lifted not in feet(stands[-1]):
            break
        stands.append(stepped(stands[-1], step))
    if game.refusal(position, move) is not None:
        return _Play(stands, [])
    left = dyades(game.successor(position, move), opponent(position.turn))
    return _Play(stands, [dyade for dyade in position.enemy if dyade not in left])


def _pieces(sheet: Sheet, position: Position, scene: Scene, play: _Play, ranks: range) -> None:
    stands, move, enemy = play.stands, scene.action, opponent(position.turn)
    landed = scene.landed and len(stands) > 1
    solid = stands[-1 if landed else 0] if stands else None
    ghosts = [dyade for dyade in stands if dyade != solid]
    _dyades(sheet, position.turn, [one for one in position.own if not (landed and one == stands[0])], ranks)
    _dyades(sheet, enemy, [one for one in position.enemy if one not in play.taken], ranks)
    places = [foot for dyade in ghosts for foot in feet(dyade) if not solid or foot not in feet(solid)]
    sheet.stamp("ghost", [_middle(foot) for foot in dict.fromkeys(places)])
    for index, step in enumerate(move.steps if move else ()):
        pivot = stride_of(stands[index], step).standing if index + 1 < len(stands) else step.lifted
        _arrow(sheet, _middle(step.lifted), _middle(step.landing), _middle(pivot))
    # What is captured lies over the arrows, and the mover's chain over that.
    _dyades(sheet, enemy, play.taken, ranks)
    sheet.stamp("taken", [_middle(foot) for one in play.taken for foot in feet(one) if foot.rank in ranks])
    sheet.describe_places("taken", _description(sheet, play.taken))
    chains = [_between_feet(one) for one in ghosts if one.low != one.high]
    sheet.path("ghost-casing", chains)
    sheet.path("ghost-chain", chains)
    if landed:
        sheet.path("over", [_between_feet(stands[-1])] if play.taken else [])
        _dyades(sheet, position.turn, [stands[-1]._replace(gold=stands[-1].gold or move.exchange)], ranks)
    elif move and move.exchange and move.steps:
        sheet.stamp(f"{position.turn}-gold", [_middle(move.steps[-1].landing)])


def _between_feet(dyade: Dyade) -> str:
    low, high = _middle(dyade.low), _middle(dyade.high)
    return f"M{xy(toward(low, high, 16))} {xy(toward(high, low, 16))}"


def _arrow(sheet: Sheet, here: Point, there: Point, pivot: Point) -> None:
    """The foot swings round the standing one: wide if it passes over it, and else away from it."""
    side = (there[0] - here[0]) * (pivot[1] - here[1]) - (there[1] - here[1]) * (pivot[0] - here[0])
    inward = 1 if (there[1] < here[1]) == (pivot[0] < _WIDTH / 2) else -1
    sheet.arrow(here, there, -16 if side > 0 else 16 if side < 0 else 46 * inward, 15)


def _dyades(sheet: Sheet, side: Side, some: Sequence[Dyade], ranks: range) -> None:
    for gold in (False, True):
        chains, standing = [], []
        for dyade in some:
            ends = [_middle(foot) for foot in feet(dyade) if foot.rank in ranks]
            if dyade.gold == gold and ends:
                (x1, y1), (x2, y2) = _middle(dyade.low), _middle(dyade.high)
                # Where the crop hides a foot, its chain runs to the cut.
                chains.append(ends if len(ends) == 2 else [ends[0], ((x1 + x2) / 2, (y1 + y2) / 2)])
                standing += ends
        _chains(sheet, side, gold, chains, standing)


def _chains(
    sheet: Sheet, side: Side, gold: bool, chains: Sequence[Sequence[Point]], standing: Sequence[Point]
) -> None:
    sheet.path("silver-cord" if gold else f"{side}-cord", map(line, chains))
    sheet.path("gold-beads" if gold else f"{side}-beads", map(line, chains))
    sheet.stamp(f"{side}-gold" if gold else side, standing)


DIAGRAM = Diagram(LOOK, draw)
