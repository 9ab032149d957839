"""Which Diabolo positions have the material of a real game, and how to take some away."""

from collections.abc import Iterator

from regelwerk.diabolo.pieces import (
    BLUE,
    COLOURS,
    START,
    VIOLET,
    Colour,
    Field,
    Position,
    Setting,
)
from regelwerk.diabolo.terms import is_playing


def is_real(setting: Setting, position: Position) -> bool:
    """No figure and no stone is missing."""
    dealt = sum(setting.board.stones for fields in position.figures if fields)
    full = all(len(fields) == setting.board.figures for fields in position.figures if fields)
    return full and len(position.stones) + sum(position.hands) == dealt


def simpler(setting: Setting, position: Position) -> Iterator[Position]:
    """Fewer players, figures back on start, and pieces taken off."""
    for colour in (VIOLET, BLUE):
        if is_playing(position, colour):
            fewer = _with_figures(position, colour, ())
            fewer = fewer._replace(hands=tuple(0 if c == colour else position.hands[c] for c in COLOURS))
            surplus = setting.board.stones - position.hands[colour]
            for at in range(len(position.stones) - surplus + 1):
                yield fewer._replace(stones=position.stones[:at] + position.stones[at + surplus :])
    for colour, fields in enumerate(position.figures):
        for at, field in enumerate(fields):
            rest = fields[:at] + fields[at + 1 :]
            yield _with_figures(position, colour, rest)
            if field != START:
                yield _with_figures(position, colour, (START, *rest))
    for stone in position.stones:
        others = tuple(other for other in position.stones if other != stone)
        yield position._replace(stones=others, crossed=tuple(it for it in position.crossed if it != stone))


def _with_figures(position: Position, colour: Colour, fields: tuple[Field, ...]) -> Position:
    return position._replace(figures=tuple(fields if c == colour else position.figures[c] for c in COLOURS))
