"""Where the fields of a board lie on the paper. Angles are in turns, clockwise from the top."""

from collections.abc import Sequence
from math import atan2, ceil, cos, floor, sin, sqrt, tau

from regelwerk.games.diabolo.pieces import CENTRE, COLOURS, OUTER_RING, RED, Board, Colour, Field
from regelwerk_tools.diagrams.sheet import Point, toward, whole
from regelwerk_tools.games.diabolo.look import LOOK

_FIELD, _GOAL, _PITCH, _GAP, _INNERMOST, _START = (
    LOOK.measures[name] for name in ("field", "goal", "pitch", "gap", "innermost", "start")
)

# The limits on angles below are odd numbers, so that no board's links lie exactly on one.


def polar(radius: float, angle: float) -> Point:
    return radius * sin(angle * tau), -radius * cos(angle * tau)


def shortest(angle: float) -> float:
    """The same direction, as the smallest turn either way."""
    return angle - floor(angle + 0.500001)


def corner(colour: Colour) -> float:
    """Red starts at the top left, and the others follow clockwise."""
    return colour / 4 - 1 / 8


def _mean(angles: Sequence[float]) -> float:
    x, y = sum(sin(angle * tau) for angle in angles), sum(cos(angle * tau) for angle in angles)
    return atan2(x, y) / tau if abs(x) + abs(y) > 1e-6 else angles[0]


class Layout:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.rings = [ring for ring, size in enumerate(board.sizes) if size]
        self.links = sorted(board.links)
        self.entries = sorted(board.entries)
        red = [self._share(field) for colour, field in self.entries if colour == RED]
        self._turned = {OUTER_RING: corner(RED) - _mean(red)}
        gaps = {ring - 1: self._turn_ring(ring) for ring in self.rings[1:]}
        self.radii: dict[int, int] = {}
        for ring in reversed(self.rings):
            least = self.radii[ring + 1] + gaps[ring] if ring in gaps else _INNERMOST
            self.radii[ring] = whole(max(least, board.sizes[ring] * _PITCH / tau))
        self.outer = self.radii[OUTER_RING]
        for ring in self.rings:  # small rings inside a large one spread out
            self.radii[ring] = max(self.radii[ring], whole(self.outer * (1 - (ring - 1) / len(self.rings))))
        # An entry near its colour's corner gets an arrow from there. Any other gets a tag, by field.
        self.tags: dict[Field, list[Colour]] = {}
        for colour, field in self.entries:
            if abs(shortest(self.angle(field) - corner(colour))) * tau * self.outer > 50:
                self.tags.setdefault(field, []).append(colour)
        self.rim = (
            self.outer + _FIELD + 10 + max((8 + 18 * len(tags) for tags in self.tags.values()), default=0)
        )
        self._start = self.rim + 18 + _START
        self.half = whole(max(self.rim + 10, self._start / sqrt(2) + _START + 12))
        self.starts = [polar(self._start, corner(colour)) for colour in COLOURS]

    def _share(self, field: Field) -> float:
        return (field.number - 1) / self.board.sizes[field.ring]

    def _turn_ring(self, ring: int) -> float:
        """Turns a ring so that the links into it are short. Gives the room that they need."""
        wishes = [self.angle(here) - self._share(there) for here, there in self.links if there.ring == ring]
        turn = _mean(wishes) if wishes else self._turned[ring - 1]
        if 0 < len(wishes) < self.board.sizes[ring - 1]:  # few links look best if some run straight
            turn = min(wishes, key=lambda wish: whole(abs(shortest(wish - turn)) * 1e4))
        self._turned[ring] = turn
        longest = max((abs(shortest(wish - turn)) for wish in wishes), default=0)
        return _GAP + (whole(20 + 120 * longest) if longest > 0.0901 else 0)

    def angle(self, field: Field) -> float:
        return self._turned[field.ring] + self._share(field)

    def middle(self, field: Field) -> Point:
        return (0, 0) if field == CENTRE else polar(self.radii[field.ring], self.angle(field))

    def link(self, here: Field, there: Field) -> list[Point]:
        """The way of a link, from rim to rim. A long one winds through the gap between the rings."""
        one, other = self.middle(here), self.middle(there)
        if there == CENTRE:
            return [toward(one, other, _FIELD), toward(other, one, _GOAL + 1)]
        outer, inner = self.radii[here.ring], self.radii[there.ring]
        turn = shortest(self.angle(there) - self.angle(here))
        if abs(turn) < 0.1301 and abs(turn) * tau * inner < 0.8 * (outer - inner):
            return [toward(one, other, _FIELD), toward(other, one, _FIELD + 1)]
        return _spiral(outer - _FIELD, inner + _FIELD + 1, self.angle(here), turn)

    def entry(self, colour: Colour, field: Field) -> list[Point]:
        """The way from a colour's start to a field of the outer ring."""
        one, other = self.starts[colour], self.middle(field)
        turn = shortest(self.angle(field) - corner(colour))
        if abs(turn) * tau * self.outer <= 50:
            return [toward(one, other, _START), toward(other, one, _FIELD + 2)]
        return _spiral(self._start - _START, self.outer + _FIELD + 1, corner(colour), turn)

    def along(self, here: Field, there: Field) -> list[Point]:
        """The way between neighbours on a ring, from rim to rim."""
        radius, turn = self.radii[here.ring], shortest(self.angle(there) - self.angle(here))
        clear = (_FIELD if turn > 0 else -_FIELD) / radius / tau
        count = ceil(abs(turn) * 72 - 1e-6)
        start, sweep = self.angle(here) + clear, turn - 2 * clear
        return [polar(radius, start + sweep * index / count) for index in range(count + 1)]


def _spiral(outer: float, inner: float, start: float, turn: float) -> list[Point]:
    count = ceil(abs(turn) * 60 - 1e-6) + 1
    high, low = outer - 12, inner + 18
    way = [polar(high + (low - high) * i / count, start + turn * i / count) for i in range(count + 1)]
    return [polar(outer, start), *way, polar(inner, start + turn)]
