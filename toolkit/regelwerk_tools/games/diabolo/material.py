"""Which positions of Diabolo have the pieces of a real game, and what helps to plant faults in its rules."""

from collections.abc import Iterator

from regelwerk.games.diabolo.pieces import BLUE, COLOURS, START, VIOLET, Position, Setting
from regelwerk.games.diabolo.terms import is_playing, with_figures
from regelwerk.language.subset import replace_one
from regelwerk_tools.faults.material import Material


def is_real(setting: Setting, position: Position) -> bool:
    """No figure and no stone is missing."""
    dealt = sum(setting.board.stones for fields in position.figures if fields)
    full = all(len(fields) == setting.board.figures for fields in position.figures if fields)
    return full and len(position.stones) + sum(position.hands) == dealt


def simpler(setting: Setting, position: Position) -> Iterator[Position]:
    """Takes players away, or puts a figure back on start."""
    for colour in (VIOLET, BLUE):
        if is_playing(position, colour):
            fewer = with_figures(position, colour, ())
            fewer = fewer._replace(hands=tuple(0 if c == colour else position.hands[c] for c in COLOURS))
            surplus = setting.board.stones - position.hands[colour]
            for at in range(len(position.stones) - surplus + 1):
                yield fewer._replace(stones=position.stones[:at] + position.stones[at + surplus :])
    for colour, fields in enumerate(position.figures):
        for field in dict.fromkeys(it for it in fields if it != START):
            yield with_figures(position, colour, replace_one(fields, field, START))


MATERIAL = Material(
    is_real=is_real,
    simpler=simpler,
    twins=(("source", "target"), ("ring", "number")),
    usually_enough=(
        "seating",
        "figures-on-board",
        "off-bare-green",
        "crossed-are-free-bridges",
        "throw-fits-phase",
    ),
    # Of its board, a start depends on the numbers of figures and stones alone.
    boards=[{"figures": figures, "stones": stones} for figures in (1, 2, 3, 4) for stones in (1, 2, 3)],
)
