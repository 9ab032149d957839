"""How diagrams look, as plain data, so that the playground can draw with the very same."""

from collections.abc import Collection
from dataclasses import dataclass
from math import cos, pi, sin

from regelwerk.translations import Text

# A symbol is layers of a class and a path that is relative to the symbol's middle.
Symbol = tuple[tuple[str, str], ...]

# A line without length shows as a disc as wide as its stroke: the shortest way to write a circle.
DOT = "h0"


def circle(radius: float, x: float = 0, y: float = 0) -> str:
    half = f"a{radius:g} {radius:g} 0 1 0"
    return f"m{x - radius:g} {y:g}{half} {2 * radius:g} 0{half}{-2 * radius:g} 0z"


def box(half: int, corner: int) -> str:
    side, arc = 2 * (half - corner), f"a{corner} {corner} 0 0 1"
    return (
        f"m{corner - half} {-half}h{side}{arc} {corner} {corner}v{side}{arc}-{corner} {corner}"
        f"h-{side}{arc}-{corner}-{corner}v-{side}{arc} {corner}-{corner}z"
    )


def polygon(*radii: float) -> str:
    """Corners at these distances from the middle, evenly spread from the top."""
    angles = [2 * pi * index / len(radii) for index in range(len(radii))]
    corners = [(round(r * sin(a), 1), round(-r * cos(a), 1)) for r, a in zip(radii, angles, strict=True)]
    steps = zip([(0.0, 0.0), *corners], corners, strict=False)
    return (
        "m" + " ".join(f"{round(x - a, 1) + 0:g} {round(y - b, 1) + 0:g}" for (a, b), (x, y) in steps) + "z"
    )


def stroke(colour: str, width: float) -> str:
    return f"stroke:{colour};stroke-width:{width:g}"


def filled(colour: str, edge: str, width: float = 1.5) -> str:
    return f"fill:{colour};{stroke(edge, width)}"


@dataclass(frozen=True)
class Look:
    """Colours, symbols, measures and words. `styles` and `dark` go by CSS class."""

    styles: dict[str, str]
    dark: dict[str, str]
    symbols: dict[str, Symbol]
    measures: dict[str, int]
    words: dict[str, Text]

    def __or__(self, other: "Look") -> "Look":
        return Look(
            self.styles | other.styles,
            self.dark | other.dark,
            self.symbols | other.symbols,
            self.measures | other.measures,
            self.words | other.words,
        )

    def css(self, classes: Collection[str]) -> str:
        """The rules for these classes.

        Colours are written out, since drawing programs do not know CSS variables. A page's own
        scheme wins over the system's, and paper is always light.
        """

        def rules(scope: str, styles: dict[str, str]) -> str:
            return "".join(f"{scope} .{name}{{{style}}}" for name, style in styles.items() if name in classes)

        by_page = rules("[data-md-color-scheme=slate] .rw", self.dark)
        by_system = rules(".rw:not([data-md-color-scheme] *)", self.dark)
        return (
            f"{_BASE}{rules('.rw', self.styles)}@media screen{{{by_page}}}"
            f"@media screen and (prefers-color-scheme:dark){{{by_system}}}"
        )


_BASE = (
    ".rw{fill:none;stroke-linecap:round;stroke-linejoin:round;text-anchor:middle;"
    "font:14px system-ui,sans-serif}.rw text{dominant-baseline:central}"
)
INK, ACCENT, ALARM = "#1d2129", "#0a66d6", "#d21f2b"

COMMON = Look(
    styles={
        "paper": "fill:#fbfaf7",
        "words": f"fill:{INK};text-anchor:start;font-weight:600",
        "caption": f"fill:{INK};text-anchor:start",
        "aside": "fill:#5b626e;text-anchor:end;font-size:13px",
        "heading": f"fill:{INK};font-size:16px;font-weight:600",
        "casing": stroke("#fff", 7),
        "shaft": stroke(ACCENT, 4),
        "tip": filled(ACCENT, "#fff", 1.2),
        "lit-casing": stroke("#fff", 6),
        "lit": stroke("#009688", 3.2),
        "fault-casing": stroke("#fff", 6),
        "fault": stroke(ALARM, 3.2),
        "fault-badge": filled(ALARM, "#fff"),
        "fault-cross": stroke("#fff", 2.2),
    },
    dark={
        "paper": "fill:#262a33",
        "words": "fill:#e8eaee",
        "caption": "fill:#e8eaee",
        "aside": "fill:#aab1bd",
        "heading": "fill:#e8eaee",
    },
    symbols={
        "lit": (("lit-casing", circle(18)), ("lit", circle(18))),
        "fault": (
            ("fault-casing", circle(19)),
            ("fault", circle(19)),
            ("fault-badge", circle(9, 14, -14)),
            ("fault-cross", "m10.5-17.5l7 7m0-7l-7 7"),
        ),
    },
    measures={"tip": 12, "corner": 10},
    words={
        "action": Text("The action shown is {action}.", "Gezeigt wird die Aktion {action}."),
        "faults": Text("The action fails at {places}.", "Die Aktion scheitert bei {places}."),
        "highlight": Text("Marked: {places}.", "Markiert: {places}."),
        "won": Text("{who} has won", "{who} hat gewonnen"),
        "won together": Text("{who} have won", "{who} haben gewonnen"),
        "drawn": Text("The game is drawn", "Unentschieden"),
        "none": Text("none", "keine"),
    },
)
