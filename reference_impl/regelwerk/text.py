"""Text as people type and save it: limits, encodings, spelling, and hints for unknown names."""

import codecs
import os
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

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
CODE_FILE = Limit("a file of house rules or claims", 1 << 20, "1 MB")
POSITION = Limit("a position", 10 << 10, "10 kB")
ACTION = Limit("an action", 1 << 10, "1 kB")
PROTOCOL_LINE = Limit("a protocol line", 1 << 20, "1 MB")

# Word processors turn a hyphen into any of the dashes, and files pick up marks that have no width.
_LOOK_ALIKES = str.maketrans({**dict.fromkeys("‐‑‒–—−", "-"), "\ufeff": None, "\u200b": None})


def read_file(path: Path, limit: Limit, error: type[BadInput] = MalformedText) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit.size + 1)
    except (OSError, ValueError) as failure:
        raise error(
            f"cannot read {quoted(str(path), 200)}: {getattr(failure, 'strerror', failure)}"
        ) from None
    limit.check(data, error)
    return decode(data, error)


def decode(data: bytes, error: type[BadInput] = MalformedText) -> str:
    """UTF-8, UTF-16 or Windows-1252, with every line end made a newline."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise error("the file is not text in UTF-8, UTF-16 or Windows-1252, or holds a NUL character")


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\xa0", " "))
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

        if isinstance(failure, SystemExit) and failure.code in range(128, 256):  # a signal ends us so
            raise
        lines = [(frame.f_code.co_filename, line) for frame, line in walk_tb(failure.__traceback__)]
        cause = "a rule asks for itself" if isinstance(failure, RecursionError) else str(failure)
        if isinstance(failure, SyntaxError):
            lines, cause = [(failure.filename or "", failure.lineno or 1)], failure.msg
        for file, line in reversed(lines):
            if any((file + os.sep).startswith(place + os.sep) for place in places):
                raise error(
                    printable(f"{file}, line {line}: {type(failure).__name__}: {cause}") + more
                ) from None
        raise


def _encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if 4 * data.count(0) > len(data):
        # Without a mark, the zero halves of Latin letters give away the byte order.
        return ("utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")


def plain(text: str) -> str:
    """Lower case, with plain dashes, single spaces and British spelling."""
    return " ".join(text.translate(_LOOK_ALIKES).lower().split()).replace("center", "centre")


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def quoted(text: str, most: int = 60) -> str:
    return "'" + printable(text if len(text) <= most else text[:most] + "…") + "'"


def nearest(name: str, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    from difflib import get_close_matches  # only bad input pays for the import

    return next(iter(get_close_matches(name[:100], list(known), n=1, cutoff=cutoff)), None)


def unknown(what: str, name: str, known: Collection[str]) -> str:
    """The message for an unknown name, with the nearest known one as a hint."""
    hint = nearest(name, known, 0.5 if len(known) <= 8 else 0.0)
    choices = f" (known: {', '.join(known)})" if len(known) <= 8 else ""
    return f"unknown {what} {quoted(name)}" + (f"; did you mean '{hint}'?" if hint else "") + choices


def choose(what: str, typed: object, known: Collection[str], error: type[BadInput] = MalformedText) -> str:
    """The known name that was typed."""
    if not isinstance(typed, str):
        raise error(f"a {what} is named by text, not by {type(typed).__name__}")
    if plain(typed) not in known:
        raise error(unknown(what, plain(typed), known))
    return plain(typed)


def keyed_values(text: str, keys: Collection[str]) -> dict[str, str]:
    """The `key=value` pairs of a position."""
    POSITION.check(text)
    before, *parts = re.split(r"(?:^| )([^ =,]+) ?= ?", plain(text))
    if before or not parts:
        raise MalformedText(f"a position is a list of key=value, but this one begins with {quoted(before)}")
    values: dict[str, str] = {}
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if choose("position key", key, keys) in values:
            raise MalformedText(f"the position gives {key}= twice")
        if not value or "=" in value:
            raise MalformedText(f"{key}= needs one value; an empty list is written {key}=-")
        values[key] = value
    return values


def items_of(value: str) -> list[str]:
    return [] if value == "-" else [item.strip() for item in value.split(",")]


def in_words(items: Sequence[str], joint: str = "and") -> str:
    """Joins items as a sentence does: `a, b and c`."""
    return f" {joint} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def listed(items: Iterable[str]) -> str:
    return ",".join(items) or "-"
