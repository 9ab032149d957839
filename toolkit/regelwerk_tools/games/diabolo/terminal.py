"""Diabolo in the terminal: each ring unrolled into a row, clockwise from the left, with its links below."""

from collections.abc import Collection
from string import ascii_lowercase

from regelwerk.game.game import Game
from regelwerk.games.diabolo.notation import format_field
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOUR_NAMES,
    COLOURS,
    START,
    Action,
    Board,
    Field,
    Position,
)
from regelwerk.games.diabolo.routes import link_from
from regelwerk.games.diabolo.terms import is_green, is_playing
from regelwerk.translations import Text
from regelwerk_tools.common.terminal import style

_LINE = 80
_INK = ("red", "blue", "bright_yellow", "magenta")
_WORDS = {
    "legend": Text(
        ". yellow   ~ bare green   = bridge   # barrier   R B O V figures   below: inward link",
        ". gelb   ~ Sperrfeld   = Brücke   # Sperre   R B O V Figuren   darunter: Weg nach innen",
    ),
    "way": Text("( ) from   [ ] the way", "( ) von   [ ] der Weg"),
    "fault": Text("> < where it fails", "> < hier scheitert es"),
    "player": Text(
        "{name}: {waiting} on start, {held} in hand, enters on {entries}",
        "{name}: {waiting} auf dem Ausgangsfeld, {held} in der Hand, Einstieg auf {entries}",
    ),
    "centre": Text("centre", "Mitte"),
}


def draw(
    game: Game[Position, Action],
    position: Position,
    action: Action | None,
    faults: Collection[Field],
    lang: str,
) -> list[str]:
    board: Board = game.setting.board
    words = {key: text[lang] for key, text in _WORDS.items()}
    marks = dict.fromkeys((*action.path, action.target), "[]") | {action.source: "()"} if action else {}
    marks = {
        field: pair for field, pair in (marks | dict.fromkeys(faults, "><")).items() if field in board.fields
    }
    width = max(4, len(str(max(board.sizes))) + 2)
    a_row = _LINE // width
    lines = []
    for ring, size in enumerate(board.sizes):
        for begin in range(1, size + 1, a_row):
            row = [Field(ring, number) for number in range(begin, min(begin + a_row, size + 1))]
            cells = (_cell(board, position, field, marks.get(field, "  "), width) for field in row)
            links = "".join(_link(board, field).ljust(width) for field in row)
            lines.append(
                "     " + style("".join(f" {field.number}".ljust(width) for field in row).rstrip(), dim=True)
            )
            lines.append(f"  {style(ascii_lowercase[ring - 1], bold=True)}  " + "".join(cells))
            lines += ["      " + style(links.rstrip(), dim=True)] if links.strip() else []
        lines += [""] if size else []
    lines += [f"  @  {_cell(board, position, CENTRE, marks.get(CENTRE, '  '), width)}{words['centre']}", ""]
    lines += [_player(game, position, colour, lang) for colour in COLOURS if is_playing(position, colour)]
    marking = "   ".join(words[key] for key, used in (("way", marks), ("fault", faults)) if used)
    return [*lines, *("  " + style(text, dim=True) for text in (words["legend"], marking) if text)]


def _cell(board: Board, position: Position, field: Field, marks: str, width: int) -> str:
    standing = [colour for colour in COLOURS for place in position.figures[colour] if place == field]
    green, has_stone = is_green(board, field), field in position.stones
    ground = ("=" if green else "#") if has_stone else ("~" if green else ".")
    colours = list(dict.fromkeys(standing))  # several only under house rules
    figure = "".join(COLOUR_NAMES[colour][0].upper() for colour in colours)
    figure += str(len(standing)) if len(standing) > len(colours) == 1 else ""
    ground = "" if figure and (ground == "." or len(figure) > 1) else ground
    left, right = (
        style(mark, fg="red" if marks == "><" else "green", bold=True) if mark != " " else mark
        for mark in marks
    )
    body = style(figure, fg=_INK[colours[0]] if len(colours) == 1 else None, bold=True) if standing else ""
    body += style(ground, fg="green" if green else None if has_stone else "yellow", bold=has_stone)
    return left + body + right + " " * (width - 2 - len(figure + ground))


def _link(board: Board, field: Field) -> str:
    there = link_from(board, field)
    return "" if there is None else "@" if there == CENTRE else format_field(there)


def _player(game: Game[Position, Action], position: Position, colour: int, lang: str) -> str:
    board, name = game.board, game.spec.colours[COLOUR_NAMES[colour]][lang]
    return "  " + _WORDS["player"][lang].format(
        name=style(name, fg=_INK[colour], bold=True),
        waiting=position.figures[colour].count(START),
        held=position.hands[colour],
        entries=", ".join(format_field(field) for owner, field in sorted(board.entries) if owner == colour),
    )
