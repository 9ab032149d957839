"""Dyade in the terminal: feet on the squares, and chains on the lines between the ranks."""

from collections.abc import Collection
from string import ascii_lowercase

from regelwerk.game.game import Game
from regelwerk.games.dyade.pieces import FILES, RANKS, SIDES, SILVER, SQUARES, Move, Position, Square
from regelwerk.games.dyade.terms import are_diagonal_neighbours, colour_of, dyades, feet, is_on_board
from regelwerk.translations import Text
from regelwerk_tools.common.terminal import style

_LEGEND = (
    Text("S B  feet of Silver, Black", "S B  Füße von Silber, Schwarz"),
    Text("* gold chain", "* Kette einer Golddyade"),
    Text(".    a silver square", ".    ein silbernes Feld"),
    Text("( )  lifted", "( )  gehoben"),
    Text("[ ]  landing", "[ ]  gesetzt"),
    Text("> <  where it fails", "> <  hier scheitert es"),
)
_INK = {"silver": "cyan", "black": "magenta"}


def draw(
    game: Game[Position, Move], position: Position, move: Move | None, faults: Collection[Square], lang: str
) -> list[str]:
    # A square is three characters wide, with one between it and the next for a chain.
    canvas = [[" "] * (4 * FILES - 1) for _ in range(2 * RANKS - 1)]
    for square in SQUARES:
        _put(canvas, square, 0, style(".", dim=True) if colour_of(square) == SILVER else " ")
    for side in SIDES:
        for dyade in dyades(position, side):
            ink = "yellow" if dyade.gold else _INK[side]
            for foot in feet(dyade):
                _put(canvas, foot, 0, style(side[0].upper(), fg=ink, bold=True))
            if are_diagonal_neighbours(dyade.low, dyade.high):
                link = "*" if dyade.gold else "/" if dyade.high.file > dyade.low.file else "\\"
                row, column = 2 * dyade.low.rank - 1, 2 * (dyade.low.file + dyade.high.file) - 3
                canvas[row][column] = style(link, fg=ink)
    steps = move.steps if move else ()
    marks = {step.lifted: "()" for step in steps} | {step.landing: "[]" for step in steps}
    for square, pair in (marks | dict.fromkeys(faults, "><")).items():
        for offset, mark in zip((-1, 1), pair, strict=True):
            _put(canvas, square, offset, style(mark, fg="red" if pair == "><" else "green", bold=True))
    rows = [f"{'' if index % 2 else index // 2 + 1:>3} |{''.join(row)}|" for index, row in enumerate(canvas)]
    rows.reverse()
    shown = [True, any(dyade.gold for dyade in position.own + position.enemy), True, marks, marks, faults]
    for index, entry in enumerate(entry[lang] for entry, used in zip(_LEGEND, shown, strict=True) if used):
        rows[index] += "   " + style(entry.replace("* ", "*    "), dim=True)
    edge = "    +" + "-" * (4 * FILES - 1) + "+"
    return [edge, *rows, edge, "      " + "   ".join(ascii_lowercase[:FILES])]


def _put(canvas: list[list[str]], square: Square, offset: int, text: str) -> None:
    if is_on_board(square):
        canvas[2 * square.rank - 2][4 * square.file - 3 + offset] = text
