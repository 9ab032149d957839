"""The sheet that a game draws on. The playground mirrors it, and a test holds the two equal."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from html import escape
from math import floor, hypot
from textwrap import wrap
from typing import Any, NamedTuple

import svg

from regelwerk.game.play import Ending
from regelwerk_tools.diagrams.look import Look

Point = tuple[float, float]

# What XML cannot hold, and what would turn the text around it.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_WIDEST = 900
_PRINT_WIDTH_MM = 180
# The width of a broad letter, as a share of the type's size.
_LETTER = 0.58


class Scene(NamedTuple):
    """What to show; see `diagrams.svg`."""

    state: Any
    action: Any
    faults: tuple[Any, ...]
    highlight: tuple[Any, ...]
    crop: bool | Collection[Any]
    landed: bool
    status: bool


def whole(value: float) -> int:
    # The nudge keeps a half from rounding differently where sines differ in their last digit.
    return floor(value + 0.500001)


def xy(point: Point) -> str:
    return f"{whole(point[0])} {whole(point[1])}"


def line(points: Sequence[Point]) -> str:
    return "M" + " ".join(map(xy, points))


def toward(here: Point, there: Point, ahead: float, aside: float = 0) -> Point:
    """The point so far from `here` on the way to `there`, and so far to the right of that way."""
    length = hypot(there[0] - here[0], there[1] - here[1]) or 1
    x, y = (there[0] - here[0]) / length, (there[1] - here[1]) / length
    return here[0] + x * ahead - y * aside, here[1] + y * ahead + x * aside


def tip(point: Point, behind: Point, size: float) -> str:
    """An arrowhead at `point`, for a line that comes from `behind`."""
    return (
        line([toward(point, behind, size, size * 0.6), point, toward(point, behind, size, -size * 0.6)]) + "z"
    )


def as_text(text: str) -> str:
    return escape(_UNFIT.sub("\ufffd", text), quote=False)


class Sheet:
    def __init__(self, look: Look, lang: str) -> None:
        self.look, self.lang = look, lang
        self.title = ""
        self._view = (0, 0, 0, 0)
        self._description: list[str] = []
        self._elements: list[svg.Element] = []
        self._classes: set[str] = set()

    def word(self, key: str, **values: object) -> str:
        """A colour's name takes no values, and so is never read as a template."""
        text = self.look.words[key][self.lang]
        return text.format(**values) if values else text

    def result(self, ending: Ending) -> str:
        """Says how the game has ended, if it has."""
        if not ending.winner:
            return self.word("drawn") if ending.draw else ""
        return self.word(
            "won together" if ending.partners else "won", who=" & ".join(map(self.word, ending.winners))
        )

    def listed(self, names: Iterable[str]) -> str:
        return ", ".join(names) or self.word("none")

    def describe(self, key: str, **values: object) -> None:
        """Adds a sentence to the text alternative."""
        self._description.append(self.word(key, **values))

    def describe_places(self, key: str, names: Sequence[str]) -> None:
        if names:
            self.describe(key, places=self.listed(names))

    def paper(self, left: int, top: int, width: int, height: int) -> None:
        self._view = (left, top, width, height)
        corner = self.look.measures["corner"]
        self._add("paper", svg.Rect(class_=["paper"], x=left, y=top, width=width, height=height, rx=corner))

    def path(self, style: str, parts: Iterable[str]) -> None:
        if outline := "".join(parts):
            self._add(style, svg.Path(class_=[style], extra={"d": outline}))

    def stamp(self, symbol: str, points: Collection[Point]) -> None:
        """A symbol in many places, as one path for each of its layers."""
        for style, outline in self.look.symbols[symbol]:
            self.path(style, (f"M{xy(point)}{outline}" for point in points))

    def write(self, style: str, labels: Iterable[tuple[Point, str]]) -> None:
        texts: list[svg.Element] = [
            svg.Text(x=whole(x), y=whole(y), text=as_text(text)) for (x, y), text in labels
        ]
        if texts:
            self._add(style, svg.G(class_=[style], elements=texts))

    def arrow(self, here: Point, there: Point, bow: float, clear: float) -> None:
        """A curved arrow that keeps `clear` of both ends, and bows to its right by about half of `bow`."""
        length, size = hypot(there[0] - here[0], there[1] - here[1]), self.look.measures["tip"]
        if length < 1:
            return
        bend = toward(here, there, length / 2, bow)
        start, end = toward(here, bend, clear), toward(there, bend, clear)
        curve = f"M{xy(start)}Q{xy(bend)} {xy(toward(end, bend, size - 2))}"
        self.path("casing", [curve])
        self.path("tip", [tip(end, bend, size)])
        self.path("shaft", [curve])

    def footnote(self, *sentences: str) -> None:
        """Lengthens the paper by a note at its foot. In print, its type has one size on all boards."""
        self._lengthen("words", wrap(" ".join(sentences), 84), self._view[2] / 52)
        self._description += sentences

    def caption(self, phrases: Sequence[str]) -> None:
        """Lengthens the paper by a line for each phrase, in type that grows with a wide board."""
        size = max(self._view[2] / 34, 13)
        letters = int((self._view[2] / size - 2) / _LETTER)
        self._lengthen("caption", [row for phrase in phrases for row in wrap(phrase, letters)], size)
        self._description += (f"{phrase}." for phrase in phrases)

    def _lengthen(self, style: str, lines: Sequence[str], size: float) -> None:
        left, top, width, height = self._view
        x, y = whole(left + size), top + height + 0.4 * size
        texts: list[svg.Element] = [
            svg.Text(x=x, y=whole(y + 1.3 * size * row), font_size=round(size, 1), text=as_text(text))
            for row, text in enumerate(lines)
        ]
        self._add(style, svg.G(class_=[style], elements=texts))
        self.paper(left, top, width, whole(height + size * (0.4 + 1.3 * len(lines))))
        self._elements[0] = self._elements.pop()

    def finished(self, *, styled: bool, for_print: bool = False) -> str:
        css = self.look.css(self._classes) if styled else ""
        description = as_text(" ".join(self._description))
        return document(self._view, as_text(self.title), description, css, self._elements, for_print)

    def _add(self, style: str, element: svg.Element) -> None:
        self._classes.add(style)
        self._elements.append(element)


class Diagram(NamedTuple):
    """How a game is drawn: its look, and a function that draws a scene of it on a sheet."""

    look: Look
    draw: Callable[[Sheet, Any, Scene], None]


def document(
    view: tuple[int, int, int, int],
    title: str,
    description: str,
    css: str,
    elements: Sequence[svg.Element],
    for_print: bool = False,
) -> str:
    """Writes an SVG document on one line. The texts are escaped already."""
    width = _PRINT_WIDTH_MM if for_print else min(view[2], _WIDEST)
    height = whole(width * view[3] / view[2])
    head: list[svg.Element] = [svg.Title(text=title), svg.Desc(text=description)]
    if css:
        head.append(svg.Style(text=css))
    return svg.SVG(
        class_=["rw"],
        viewBox=svg.ViewBoxSpec(*view),
        width=svg.Length(width, "mm") if for_print else width,
        height=svg.Length(height, "mm") if for_print else height,
        extra={"role": "img"},
        elements=[*head, *elements],
    ).as_str()
