"""Game records: a few headers, then the actions."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk.errors import BadInput, MalformedText
from regelwerk.game import Game
from regelwerk.spec import format_readings
from regelwerk.text import ACTION, RECORD, nearest, plain, printable, quoted, read_file, unknown

FORMAT = 1
HEADERS = ("format", "game", "board", "players", "first", "readings", "position")

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|$)")
_HEADER = re.compile(r"\s*+([^\W\d_]++)\s*+:(.*)", re.DOTALL)
_MOVE_NUMBER = re.compile(r"(?<![^ ])[0-9]++ ?(?:\.++|\))")
_JOINT = re.compile(r" ?([-+:=]) ?")
_ACTION_LIKE = re.compile(
    r"(?:[0-9]+\.+ ?)?(?:pass$|pass |(?:roll|put|shift) ?:|(?:[a-z][0-9]+|start) ?- ?[a-z][0-9])"
)


class Typed(NamedTuple):
    """A piece of text, and its line if it comes from a record."""

    text: str
    line: int | None = None


class Record(NamedTuple):
    """`body` is kept as text and read on demand, so that a long record takes little memory."""

    name: str
    headers: Mapping[str, Typed]
    body: str
    first_body_line: int

    def actions(self) -> Iterator[Typed]:
        for number, found in enumerate(_LINE.finditer(self.body), self.first_body_line):
            line = _uncommented(found[0])
            if (header := _HEADER.match(line)) and plain(header[1]) in HEADERS:
                raise self.error(
                    number, MalformedText(f"the header {plain(header[1])}: must come before the actions")
                )
            for words in _pieces(line):
                yield from (Typed(word, number) for word in words)

    def error(self, line: int | None, failure: BadInput) -> BadInput:
        """The failure, of the same kind, with its place in this record."""
        return type(failure)(f"{printable(self.name)}, line {line}: {failure}") if line else failure


def read_record(path: Path) -> Record:
    return _parse(read_file(path, RECORD), str(path))


def parse_record(text: str, name: str = "record") -> Record:
    RECORD.check(text)
    return _parse(text.lstrip("\ufeff"), name)


def _parse(text: str, name: str) -> Record:
    headers: dict[str, Typed] = {}
    record = Record(name, headers, "", 1)
    for number, found in enumerate(_LINE.finditer(text), 1):
        line = _uncommented(found[0])
        if not line:
            continue
        try:
            if not _take_header(line, number, headers):
                record = Record(name, headers, text[found.start() :], number)
                break
        except BadInput as failure:
            raise record.error(number, failure) from None
    if "game" not in headers:
        raise record.error(
            record.first_body_line, MalformedText("a record needs a header like 'game: dyade' first")
        )
    if "format" in headers and headers["format"].text != str(FORMAT):
        version, line_number = headers["format"]
        raise record.error(
            line_number, MalformedText(f"this release reads format {FORMAT}, not {quoted(version)}")
        )
    return record


def _take_header(line: str, number: int, headers: dict[str, Typed]) -> bool:
    """Takes a header, or skips a title above them. False means that the actions begin here."""
    found = _HEADER.match(line)
    key = plain(found[1]) if found else ""
    if found and key in HEADERS:
        if key in headers:
            raise MalformedText(f"the header {key}: is given twice")
        if not found[2].strip():
            raise MalformedText(f"the header {key}: has no value")
        headers[key] = Typed(found[2].strip(), number)
        return True
    if _ACTION_LIKE.match(plain(line[:100])):
        return False
    # A misspelt header must not pass for a title: the game would be judged under other rules than were meant.
    if found and nearest(key, HEADERS, 0.5 if headers else 0.75):
        raise MalformedText(unknown("header", key, HEADERS))
    return not headers


def _uncommented(line: str) -> str:
    return line.partition("#")[0].strip()


def _pieces(line: str) -> Iterator[list[str]]:
    """The actions of a line, a few at a time, since a whole record may stand on one line."""
    rest = ""
    for start in range(0, len(line), _PIECE):
        piece = rest + line[start : start + _PIECE]
        cut = len(piece) if start + _PIECE >= len(line) else _last_gap(piece)
        yield split_actions(piece[:cut])
        rest = " ".join(piece[cut:].split()) + (" " if piece[-1].isspace() else "")


_PIECE = 64 * ACTION.size
_GAP = re.compile(r"(?s:.*)[^\W_]\s++(?=[^\W_])")


def _last_gap(piece: str) -> int:
    """The last place at which one action surely ends, or else the end: what has no gap is too long anyway."""
    found = _GAP.match(piece)
    if found:
        return found.end()
    return 0 if len("".join(piece.split())) <= ACTION.size else len(piece)


def split_actions(text: str) -> list[str]:
    """The actions in a line of text, without move numbers, and without spaces inside them."""
    return _MOVE_NUMBER.sub(" ", _JOINT.sub(r"\1", plain(text))).split()


def format_record(
    game: Game[Any, Any], start: Any, actions: Iterable[Any], *, board: str | None = None, comment: str = ""
) -> str:
    """A record that `check` accepts. `board` is the name or path by which a reader finds the board."""
    readings = format_readings(game.changed_readings)
    headers = {"format": str(FORMAT), "game": game.name, "board": board, "readings": readings}
    if start != game.start():
        headers["position"] = game.format_position(start)
    elif game.board_content() is not None:
        headers |= {"players": str(len(game.colours)), "first": game.turn(start)}
    turns: list[list[str]] = []
    state, actor = start, None
    for action in actions:
        if game.turn(state) != actor:
            turns.append([])
        turns[-1].append(game.format_action(action))
        actor = game.turn(state)
        if game.refusal(state, action) is None:  # the last action of a record may be the one in dispute
            state = game.successor(state, action)
    lines = [f"# {printable(line)}" for line in comment.splitlines()]
    lines += [f"{key}: {value}" for key, value in headers.items() if value]
    lines += ["", *(f"{number}. {' '.join(turn)}" for number, turn in enumerate(turns, 1))]
    return "\n".join(lines) + "\n"
