"""Text as people type and save it: limits, encodings, spelling, and hints for unknown names."""

import math
import os
import re
import tokenize
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

import charset_normalizer

from regelwerk.errors import BadInput, MalformedText


class Limit(NamedTuple):
    what: str
    size: int
    label: str

    def check(self, data: str | bytes, error: type[BadInput] = MalformedText) -> None:
        if not isinstance(data, str | bytes):
            raise error(f"{self.what} must be text, not {type(data).__name__}")
        too_long = len(data) > self.size
        if too_long or (isinstance(data, str) and len(data.encode(errors="replace")) > self.size):
            raise error(f"{self.what} may be at most {self.label} long")


RECORD = Limit("a record", 10 << 20, "10 MB")
BOARD_FILE = Limit("a board file", 1 << 20, "1 MB")
DATA_FILE = Limit("a file of a game's texts", 10 << 20, "10 MB")
CODE_FILE = Limit("a Python file", 1 << 20, "1 MB")
POSITION = Limit("a position", 10 << 10, "10 kB")
ACTION = Limit("an action", 1 << 10, "1 kB")
PROTOCOL_LINE = Limit("a protocol line", 1 << 20, "1 MB")

DEEPEST_KEY = 16
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
_TOML_WORDS = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}|#.*+"
    rf"|(?P<deep>(?:{_KEY}[^\S\n]*+\.[^\S\n]*+){{{DEEPEST_KEY}}})|{_KEY}"
)
# The files that the running command has read, so that it writes over none of them.
FILES_READ: ContextVar[set[str] | None] = ContextVar("files_read", default=None)

# Word processors turn a hyphen into any of the dashes, and files pick up marks that have no width.
_LOOK_ALIKES = str.maketrans({**dict.fromkeys("‐‑‒–—−", "-"), "\ufeff": None, "\u200b": None})


class TextFile(NamedTuple):
    """A file that has been read. It carries its text, so that no tool and no worker reads another."""

    name: str
    text: str


def note_input(path: str | Path) -> None:
    if (files := FILES_READ.get()) is not None:
        files.add(os.path.realpath(path))


def read_file(path: Path, limit: Limit, error: type[BadInput] = MalformedText) -> str:
    with _reading(path, error), path.open("rb") as file:
        data = file.read(limit.size + 1)
    limit.check(data, error)
    return decode(data, error)


def read_python(path: Path, error: type[BadInput]) -> TextFile:
    """Reads code as Python does: in UTF-8, unless its first lines name another encoding."""
    with _reading(path, error):
        try:
            with tokenize.open(path) as file:
                text = file.read(CODE_FILE.size + 1)
        except (SyntaxError, UnicodeError):
            raise error(f"{printable(str(path))}: this is not UTF-8; save it as UTF-8") from None
    with located(path):
        CODE_FILE.check(text, error)
        if "\0" in text:
            raise error("it has zero bytes, as UTF-16 does; save it as UTF-8")
    return TextFile(str(path), text)


@contextmanager
def _reading(path: Path, error: type[BadInput]) -> Iterator[None]:
    try:
        note_input(path)
        yield
    except BadInput:
        raise
    except (OSError, ValueError) as failure:
        cause = getattr(failure, "strerror", failure)
        raise error(f"cannot read {quoted(str(path), 200)}: {cause}") from None


def decode(data: bytes, error: type[BadInput] = MalformedText) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252, with every line end made a newline."""
    # The library ranks by how much a text looks like prose, and so may prefer a misreading of valid UTF-8.
    found = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    for text in map(str, sorted(found, key=lambda it: it.encoding != "utf_8")):
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise error("the file is not text in UTF-8, UTF-16 or Windows-1252, or holds a NUL character")


def parse_toml(text: str) -> dict[str, Any]:
    # `tomllib` needs memory by the square of a key's depth. Strings and comments are stepped over.
    for found in re.finditer(_TOML_WORDS, text) if text.count(".") >= DEEPEST_KEY else ():
        if found["deep"]:
            line = text.count("\n", 0, found.start()) + 1
            raise MalformedText(f"line {line}: a key may have at most {DEEPEST_KEY} parts between dots")
    if "\xa0" in text:  # pasted from a web page, it stands for a space, but not inside a string
        text = re.sub(f"{_TOML_WORDS}|\xa0", lambda it: " " if it[0] == "\xa0" else it[0], text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise MalformedText("this is not TOML: it is nested too deeply") from None
    except ValueError as failure:
        cause = printable(str(failure).partition("; use sys.")[0][:200])
        raise MalformedText(f"this is not TOML: {cause}") from None


def checked_table(
    what: str, table: object, known: Collection[str], required: Collection[str]
) -> dict[str, Any]:
    """A TOML table with its keys in plain spelling. `what` is what a message calls a key."""
    if not isinstance(table, Mapping):
        raise MalformedText(f"expected a table with {', '.join(required)}")
    data = {choose(what, key, known): value for key, value in table.items()}
    if len(data) < len(table):
        raise MalformedText(f"a {what} is given twice, in different spellings")
    for key in required:
        if key not in data:
            raise MalformedText(f"the {what} '{key}' is missing")
    return data


def check_format(table: Mapping[str, Any], known: int) -> None:
    """Refuses another version of a file's format. Ask first, since a later one may have other keys."""
    version = next((value for key, value in table.items() if plain(str(key)) == "format"), known)
    if type(version) is not int or version != known:
        raise MalformedText(f"this release reads only format = {known}, a number without quotes")


@contextmanager
def located(place: object, error: type[BadInput] | None = None) -> Iterator[None]:
    """Puts the place, such as a file, in front of the message of any bad input."""
    try:
        yield
    except BadInput as failure:
        raise (error or type(failure))(f"{printable(str(place))}: {failure}") from None


@contextmanager
def blamed(places: Sequence[str], error: type[BadInput], more: str = "") -> Iterator[None]:
    """Turns a failure in the code of a user's files or folders into a message with its file and line."""
    try:
        yield
    except BadInput:
        raise
    except (Exception, SystemExit) as failure:
        from traceback import walk_tb

        lines = [(frame.f_code.co_filename, line) for frame, line in walk_tb(failure.__traceback__)]
        cause = str(failure)
        if isinstance(failure, RecursionError):
            cause = "a rule asks for itself; give can_move only kinds of action that the rule does not judge"
        if isinstance(failure, SyntaxError):
            lines, cause = [*lines, (failure.filename or "", failure.lineno or 1)], failure.msg
        for file, line in reversed(lines):
            if any((file + os.sep).startswith(place + os.sep) for place in places):
                raise error(
                    printable(f"{file}, line {line}: {type(failure).__name__}: {cause}") + more
                ) from None
        raise


def plain(text: str) -> str:
    """Lower case, with plain dashes, single spaces and British spelling."""
    return " ".join(text.translate(_LOOK_ALIKES).lower().split()).replace("center", "centre")


def spaced(text: str) -> str:
    """With plain dashes and single spaces, and in the case in which it was typed."""
    return " ".join(text.translate(_LOOK_ALIKES).split())


def dashed(name: str) -> str:
    """A Python name as users type it: `white_hand` and `WhiteHand` are `white-hand`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_+", "-", name.strip("_")).lower()


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def quoted(text: str, most: int = 60) -> str:
    return "'" + printable(text if len(text) <= most else text[:most] + "…") + "'"


def nearest(name: str, known: Collection[str], cutoff: float = 0.7) -> str | None:
    """The known name that this may be a slip for. An id also goes by what follows its last dot."""
    from difflib import get_close_matches  # only bad input pays for the import

    whole = {**{it.rpartition(".")[2]: it for it in known if "." not in name}, **{it: it for it in known}}
    return next((whole[it] for it in get_close_matches(name[:100], whole, n=1, cutoff=cutoff)), None)


def unknown(what: str, name: str, known: Collection[str]) -> str:
    """The message for an unknown name, with a hint if a known one is near."""
    hint = nearest(name, known) or next(
        (it for it in known if len(name) > 3 and name in re.split(r"[-_.]", it)), None
    )
    choices = f" (known: {', '.join(known)})" if len(known) <= (8 if hint else 30) else ""
    return f"unknown {what} {quoted(name)}" + (f"; did you mean '{hint}'?" if hint else "") + choices


def choose(what: str, typed: object, known: Collection[str], error: type[BadInput] = MalformedText) -> str:
    """The known name that was typed."""
    if not isinstance(typed, str):
        raise error(f"a {what} is named by text, not by {type(typed).__name__}")
    if plain(typed) not in known:
        raise error(unknown(what, plain(typed), known))
    return plain(typed)


def keyed_values(text: str, keys: Collection[str]) -> dict[str, str]:
    """The `key=value` pairs of a position. Each value is in the case in which it was typed."""
    POSITION.check(text)
    before, *parts = re.split(r"(?:^| )([^ =,]+) ?= ?", spaced(text))
    if before or not parts:
        raise MalformedText(
            f"a position is a list of key=value, but this one begins with {quoted(plain(before))}"
        )
    values: dict[str, str] = {}
    for key, value in zip(map(plain, parts[::2]), parts[1::2], strict=True):
        if choose("position key", key, keys) in values:
            raise MalformedText(f"the position gives {key}= twice")
        if not value or "=" in value:
            raise MalformedText(f"{key}= needs one value; an empty list is written {key}=-")
        values[key] = value
    return values


def in_words(items: Sequence[str], joint: str = "and") -> str:
    """Joins items as a sentence does: `a, b and c`."""
    return f" {joint} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
