"""Game records: a few headers, then the actions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk.errors import BadInput, MalformedText
from regelwerk.game.game import Action, Game, State
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import entry_points, load
from regelwerk.game.spec import format_readings
from regelwerk.records.titles import NOTES, RESULT, is_note, may_set, number_named
from regelwerk.text import ACTION, RECORD, nearest, plain, printable, quoted, read_file, spaced, unknown

FORMAT = 1
HEADERS = ("format", "game", "board", "players", "first", "readings", "position")

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|$)")
_HEADER = re.compile(r"\s*+([^\W\d_]++)\s*+:(.*)", re.DOTALL)
_TAG = re.compile(r'\[\s*+([^\W\d_]++)\s*+"([^"]*+)"\s*+\]')
_MOVE_NUMBER = re.compile(r"(?<![^ ])[0-9]++ ?(?:\.++|\))")
_JOINT = re.compile(r" ?([-+:=]) ?")
_GAME = re.compile(r"(?:^|[\r\n])[^\S\r\n]*+game[^\S\r\n]*+:([^#\r\n]*)", re.IGNORECASE)
_MOVE_LIKE = re.compile(r"pass$|[a-z][0-9]+-[a-z][0-9]")


class Typed(NamedTuple):
    """A piece of text, and its line if it comes from a record."""

    text: str
    line: int | None = None


class Record(NamedTuple):
    """A record whose headers are read. `body` stays text, so that a long record takes little memory.

    `notes` are the headers that change nothing, and `titles` the other lines above the actions.
    """

    name: str
    headers: Mapping[str, Typed]
    body: str
    first_body_line: int
    titles: Sequence[Typed] = ()
    notes: Mapping[str, Typed] = {}
    plugin: Plugin | None = None

    def actions(self) -> Iterator[Typed]:
        noted = {note.line for note in self.notes.values()}
        for number, found in enumerate(_LINE.finditer(self.body), self.first_body_line):
            line = "" if number in noted else _uncommented(found[0])
            if (header := _HEADER.match(line)) and plain(header[1]) in HEADERS:
                raise self.error(number, f"the header {plain(header[1])}: must come before the actions")
            for words in _pieces(line, self.plugin):
                if self.plugin and is_read_strictly(self.plugin):
                    for word in filter(_MOVE_NUMBER.fullmatch, words):
                        remedy = "give the action another notation in rules.toml"
                        raise self.error(number, f"{word} may be a move number or an action; {remedy}")
                yield from (Typed(word, number) for word in words)

    def error(self, line: int | None, cause: BadInput | str) -> BadInput:
        """Makes an error that names its place in this record. A cause that is an error keeps its kind."""
        failure = MalformedText(cause) if isinstance(cause, str) else cause
        return type(failure)(f"{printable(self.name)}, line {line}: {failure}") if line else failure


def read_record(path: Path, plugin: Plugin | None = None) -> Record:
    """Reads a record's headers. `plugin` is its game, if that is not an installed one."""
    return parse_record(read_file(path, RECORD), str(path), plugin)


def parse_record(text: str, name: str = "record", plugin: Plugin | None = None) -> Record:
    headers, titles, notes = dict[str, Typed](), list[Typed](), dict[str, Typed]()
    record, games = Record(name, headers, "", 1, titles, notes), [*islice(_GAME.finditer(text), 2)]
    if games[1:]:
        again = "the header game: is given twice; a file holds one game, so give each a file of its own"
        raise record.error(_line_at(text, games[1].start(1)), again)
    plugin = ({plugin.name: plugin} if plugin else entry_points()).get(plain(games[0][1]) if games else "")
    for number, found in enumerate(_LINE.finditer(text), 1):
        try:
            if (line := _uncommented(found[0])) and not _take(Typed(line, number), record, plugin):
                record = record._replace(body=text[found.start() :], first_body_line=number, plugin=plugin)
                break
        except BadInput as failure:
            raise record.error(number, failure) from None
    if "game" not in headers:
        remedy = "; this line reads as actions, so put # in front if it is a title" if games else ""
        raise record.error(record.first_body_line, f"a record needs the header 'game: NAME' first{remedy}")
    if "format" in headers and headers["format"].text != str(FORMAT):
        version, line_number = headers["format"]
        raise record.error(line_number, f"this release reads format {FORMAT}, not {quoted(version)}")
    values = {key: header.text for key, header in headers.items()}
    for line, at in titles if plugin else ():
        if meant := plugin and may_set(line[: ACTION.size], plugin, values):
            remedy = f"write it as a header, '{meant}: …', or put # in front if it is a comment"
            raise record.error(at, f"{quoted(line)} may be meant to set the {meant}; {remedy}")
    # A result is often written below the actions.
    before, end, last = record.body.rstrip().rpartition("\n")
    last, number = _uncommented(last), record.first_body_line + (before + end).count("\n")
    labelled = None if _begins_with_action(last, plugin) else _labelled(last)
    if labelled and labelled[0] in RESULT and not notes.keys() & RESULT:
        notes[labelled[0]] = Typed(labelled[1], number)
    elif (stop := re.search(r"\s([0-9]++)\.$", last[-ACTION.size :])) and _is_action(stop[1], plugin):
        raise record.error(number, f"{stop[1]}. may be a move number or an action; leave out the full stop")
    return record


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _labelled(line: str) -> tuple[str, str] | None:
    """The name and value of a header, or of a tag as in chess."""
    found = _HEADER.match(line) or _TAG.fullmatch(line)
    return (plain(found[1]), found[2].strip()) if found else None


def _take(typed: Typed, record: Any, plugin: Plugin | None) -> bool:
    """Takes a header, a note or a title. False means that the actions begin here."""
    (line, number), headers = typed, record.headers
    key, value = _labelled(line) or ("", "")
    if key in HEADERS and not line.startswith("["):
        if key in headers:
            raise MalformedText(f"the header {key}: is given twice")
        if not value:
            raise MalformedText(f"the header {key}: has no value")
        headers[key] = Typed(str((key == "players" and number_named(value, plugin)) or value), number)
        return True
    # Of a game that is not known, no action can be told from a header. That game is the fault to report.
    if "game" in headers and (not plugin or _begins_with_action(line, plugin)):
        return False
    if "game" not in headers and _reads_as_actions(line, plugin):
        return False
    if is_note(key, value, plugin):
        if _labels_actions(key, value, plugin):
            raise MalformedText(f"this line reads as actions; leave out '{key}:', or put # in front")
        record.notes[key] = Typed(value, number)
        return True
    if key and (line.startswith("[") or "game" in headers or nearest(key, HEADERS, 0.8)):
        is_tag = f"a tag sets nothing here; write '{key}: …'" if key in HEADERS else ""
        raise MalformedText(is_tag or unknown("header", key, HEADERS) + "; put # in front of a comment")
    if "game" in headers:
        return False
    record.titles.append(typed)
    return True


def _is_action(word: str, plugin: Plugin | None) -> bool:
    """Whether a word is an action of the game, or looks like a mistyped one."""
    if _MOVE_LIKE.match(word):
        return True
    with suppress(MalformedText):
        return plugin is not None and load(plugin).parse_action(word) is not None
    return False


def _begins_with_action(line: str, plugin: Plugin | None) -> bool:
    first = "".join(split_actions(line[: ACTION.size], plugin)[:1])
    return _has_action_label(line, plugin) or _is_action(first, plugin)


def _has_action_label(line: str, plugin: Plugin | None) -> bool:
    """A game may have an action like `place:a1`, and a slip in that makes no note."""
    label = re.match(r"\w+:(?=\S)", plain(line[: ACTION.size]))
    return bool(label and plugin and label[0] in action_labels(plugin))


@cache
def action_labels(plugin: Plugin) -> list[str]:
    """How those actions begin that look like a header."""
    return sorted({found[0] for text in load(plugin).sample_texts() if (found := re.match(r"\w+:", text))})


def _reads_as_actions(line: str, plugin: Plugin | None) -> bool:
    """Whether a line above the headers is more like actions, perhaps with slips, than like a title."""
    words = split_actions(line[: ACTION.size], plugin)
    actions = [word for word in words if _is_action(word, plugin)]
    if _has_action_label(line, plugin):
        return True
    if _MOVE_NUMBER.match(line) and (actions or any(re.fullmatch(r"[a-z]+:\S+", word) for word in words)):
        return True
    telling = [word for word in actions if not (word.isalpha() or word.isdigit())]
    return 2 * len(actions) > len(words) or 0 < len(words) <= 2 * len(telling)


def _labels_actions(label: str, value: str, plugin: Plugin | None) -> bool:
    """Whether a note that could name a player or a round has actions instead."""
    if label in ("round", "runde"):
        return len(split_actions(value[: ACTION.size], plugin)) > 1 and _reads_as_actions(value, plugin)
    return (label == "white" or label not in NOTES) and _reads_as_actions(value, plugin)


def _uncommented(line: str) -> str:
    return line.partition("#")[0].strip()


def _pieces(line: str, plugin: Plugin | None) -> Iterator[list[str]]:
    """The actions of a line, a few at a time, since a whole record may stand on one line."""
    rest = ""
    for start in range(0, len(line), _PIECE):
        piece = rest + line[start : start + _PIECE]
        cut = len(piece) if start + _PIECE >= len(line) else _last_gap(piece)
        yield split_actions(piece[:cut], plugin)
        rest = " ".join(piece[cut:].split()) + (" " if piece[-1].isspace() else "")


_PIECE = 64 * ACTION.size
_GAP = re.compile(r"(?s:.*)[^\W_]\s++(?=[^\W_])")


def _last_gap(piece: str) -> int:
    """The last place at which one action surely ends, or else the end: what has no gap is too long anyway."""
    found = _GAP.match(piece)
    if found:
        return found.end()
    return 0 if len("".join(piece.split())) <= ACTION.size else len(piece)


def split_actions(text: str, plugin: Plugin | None = None) -> list[str]:
    """The actions in a line of text, without move numbers, and without spaces inside them."""
    if plugin and is_read_strictly(plugin):
        return [it for it in spaced(text).split() if not _MOVE_NUMBER.fullmatch(it) or _is_action(it, plugin)]
    return _MOVE_NUMBER.sub(" ", _JOINT.sub(r"\1", plain(text))).split()


@cache
def is_read_strictly(plugin: Plugin) -> bool:
    """Whether an action may look like a move number or a joint, as 1.2 and -3 do. Then spaces alone count."""
    return any(split_actions(f"{text} {text}") != [text, text] for text in load(plugin).sample_texts())


def game_as_json(game: Game[State, Action], start: State, actions: Iterable[Action]) -> dict[str, Any]:
    """A game from its start, as every command's JSON has it."""
    return {"start": game.format_position(start), "actions": list(map(game.format_action, actions))}


def format_record(
    game: Game[State, Action],
    start: State,
    actions: Iterable[Action],
    *,
    board: str | None = None,
    comment: str = "",
) -> str:
    """Writes a record that `check` accepts. `board` is the name or path by which a reader finds the board."""
    readings = format_readings(game.changed_readings)
    headers = {"format": str(FORMAT), "game": game.name, "board": board, "readings": readings}
    if start != game.start():
        headers["position"] = game.format_position(start)
    elif game.start_arguments:
        headers |= {"players": str(len(game.colours)), "first": game.first}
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
    if not is_read_strictly(game.plugin):
        turns = [[f"{number}.", *turn] for number, turn in enumerate(turns, 1)]
    lines += ["", *map(" ".join, turns)]
    return "\n".join(lines) + "\n"
