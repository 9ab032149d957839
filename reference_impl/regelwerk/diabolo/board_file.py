"""Board files: reading one, checking it, and giving its content back."""

import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from regelwerk.diabolo.notation import format_field, parse_field
from regelwerk.diabolo.pieces import CENTRE, COLOUR_NAMES, MOST_RINGS, OUTER_RING, START, Board, Colour, Field
from regelwerk.errors import BadInput, InvalidBoard
from regelwerk.shipped import SPEC
from regelwerk.text import BOARD_FILE, choose, plain, printable, quoted, read_file, unknown

FORMAT = 1
DEFAULT_BOARD = "labyrinth"
MOST_FIELDS = 2000
_FOLDER = SPEC / "diabolo" / "boards"
_REQUIRED = ("format", "name", "rings", "entries")
_KEYS = (*_REQUIRED, "inward", "figures", "stones")


@cache
def shipped_boards() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def load_board(source: object) -> Board:
    """The board with a shipped name, at a path, or with the given content."""
    if isinstance(source, Board):
        return source
    if isinstance(source, Mapping):
        return board_from(source)
    if not isinstance(source, str | PathLike):
        raise InvalidBoard("a board is a shipped board's name, a path, or a board file's content")
    found = board_source(source, Path()) if isinstance(source, str) else Path(source)
    if isinstance(found, str):
        return _shipped(found)
    text = read_file(found, BOARD_FILE, InvalidBoard)
    try:
        return parse_board(text)
    except BadInput as failure:
        raise InvalidBoard(f"{printable(str(found))}: {failure}") from None


def board_source(typed: str, folder: Path) -> str | Path:
    """What a typed name stands for: a shipped board, or else a path from `folder`."""
    if plain(typed) in shipped_boards():
        return plain(typed)
    if typed.isalnum() and len(typed) < 100 and not (folder / typed).exists():
        raise InvalidBoard(unknown("board", typed, shipped_boards()) + ", and no file has that name")
    return folder / typed


@cache
def _shipped(name: str) -> Board:
    return load_board(_FOLDER / f"{name}.toml")


def parse_board(text: str) -> Board:
    BOARD_FILE.check(text, InvalidBoard)
    try:
        return board_from(tomllib.loads(text.replace("\xa0", " ")))
    except BadInput:
        raise
    except (ValueError, RecursionError) as failure:
        cause = (
            "it is nested too deeply"
            if isinstance(failure, RecursionError)
            else printable(str(failure).partition("; use sys.")[0][:200])
        )
        raise InvalidBoard(f"this is not TOML: {cause}") from None


def board_from(content: Mapping[str, Any]) -> Board:
    try:
        return _board_from(content)
    except BadInput as failure:
        raise InvalidBoard(str(failure)) from None


def _board_from(content: Mapping[str, Any]) -> Board:
    version = next((value for key, value in content.items() if plain(str(key)) == "format"), FORMAT)
    if type(version) is not int or version != FORMAT:  # first, since a later format may have other keys
        raise InvalidBoard(f"this release reads only format = {FORMAT}, a number without quotes")
    data = _table("board key", content, _KEYS, _REQUIRED)
    if not isinstance(data["name"], str) or not data["name"].strip():
        raise InvalidBoard("name must be text, and not empty")
    rings = _rings(data["rings"])
    sizes = (0, *map(len, rings), *(0,) * (MOST_RINGS + 1 - len(rings)))
    paint = {Field(ring, n): letter for ring, row in enumerate(rings, 1) for n, letter in enumerate(row, 1)}
    greens = frozenset(field for field, letter in paint.items() if letter == "g")
    links = _links(data["inward"], paint, len(rings)) if "inward" in data else regular_links(sizes)
    figures, stones = _count(data, "figures", 4), _count(data, "stones", 3)
    inner, needed = len(paint) - sizes[OUTER_RING], 4 * (figures + stones)
    if inner < needed:
        raise InvalidBoard(
            f"{figures} figures and {stones} stones a player need {needed} fields off the outer ring, "
            f"and the board has {inner}"
        )
    entries = _entries(data["entries"], paint)
    return Board(
        data["name"], sizes, frozenset((START, *paint, CENTRE)), greens, links, entries, figures, stones
    )


def _table(what: str, table: object, known: Collection[str], required: Collection[str]) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise InvalidBoard(f"expected a table with {', '.join(required)}")
    data = {choose(what, key, known): value for key, value in table.items()}
    if len(data) < len(table):
        raise InvalidBoard(f"a {what} is given twice, in different spellings")
    for key in required:
        if key not in data:
            raise InvalidBoard(f"the {what} '{key}' is missing")
    return data


def _texts(what: str, value: object) -> list[str]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise InvalidBoard(f"{what} must be a list of texts in quotes")
    return [plain(item) for item in value]


def _count(data: Mapping[str, Any], key: str, most: int) -> int:
    count = data.get(key, most)
    if type(count) is not int or not 1 <= count <= most:
        raise InvalidBoard(f"{key} must be a whole number from 1 to {most}")
    return count


def _rings(value: object) -> list[str]:
    rings = [ring.replace(" ", "") for ring in _texts("rings", value)]
    if not 2 <= len(rings) <= MOST_RINGS:
        raise InvalidBoard(f"a board has 2 to {MOST_RINGS} rings, and this one has {len(rings)}")
    for letter, ring in zip(ascii_lowercase, rings, strict=False):
        if stray := ring.lstrip("yg"):
            raise InvalidBoard(
                f"ring {letter} has {quoted(stray[0])}, but a field is Y (yellow) or G (green)"
            )
        if len(ring) < 3:
            raise InvalidBoard(f"ring {letter} has {len(ring)} fields, and needs at least 3")
    if (total := sum(map(len, rings))) > MOST_FIELDS:
        raise InvalidBoard(f"a board has at most {MOST_FIELDS:,} ring fields, and this one has {total:,}")
    return rings


def regular_links(sizes: tuple[int, ...]) -> frozenset[tuple[Field, Field]]:
    """The links of a board whose file lists none: one from every field."""
    return frozenset(
        (
            Field(ring, index + 1),
            Field(ring + 1, index * sizes[ring + 1] // size + 1) if sizes[ring + 1] else CENTRE,
        )
        for ring, size in enumerate(sizes)
        for index in range(size)
    )


def _links(value: object, paint: Mapping[Field, str], last_ring: int) -> frozenset[tuple[Field, Field]]:
    links: dict[Field, Field] = {}
    for text in _texts("inward", value):
        if text.count("-") != 1:
            raise InvalidBoard(f"the link {quoted(text)} is not written like a6-b6")
        here, there = map(parse_field, text.split("-"))
        if here not in paint or (there not in paint and there != CENTRE):
            stray = there if here in paint else here
            raise InvalidBoard(f"the link {quoted(text)} names {format_field(stray)}, which is on no ring")
        if there.ring != (CENTRE.ring if here.ring == last_ring else here.ring + 1):
            raise InvalidBoard(
                f"the link {quoted(text)} must lead to the next ring, or from the last to the centre"
            )
        if here in links:
            raise InvalidBoard(f"inward lists {format_field(here)} twice; a field has at most one link")
        links[here] = there
    if CENTRE not in links.values():
        raise InvalidBoard("no link leads to the centre")
    return frozenset(links.items())


def _entries(value: object, paint: Mapping[Field, str]) -> frozenset[tuple[Colour, Field]]:
    table = _table("entry colour", value, COLOUR_NAMES, COLOUR_NAMES)
    entries: set[tuple[Colour, Field]] = set()
    for colour, name in enumerate(COLOUR_NAMES):
        fields = [parse_field(text) for text in _texts(f"the entries of {name}", table[name])]
        if not fields:
            raise InvalidBoard(f"{name} needs at least one entry")
        for field in fields:
            if field.ring != OUTER_RING or paint.get(field) != "y":
                raise InvalidBoard(f"{name}'s entry {format_field(field)} is not a yellow field of ring a")
            if (colour, field) in entries:
                raise InvalidBoard(f"the entries of {name} list {format_field(field)} twice")
            entries.add((colour, field))
    return frozenset(entries)


def content_of(board: Board) -> dict[str, Any]:
    """The board as its file's content, in canonical form: without `inward` if the links are regular."""
    rings = [
        "".join("G" if Field(ring, number) in board.greens else "Y" for number in range(1, size + 1))
        for ring, size in enumerate(board.sizes)
        if size
    ]
    content = {
        "format": FORMAT,
        "name": board.name,
        "figures": board.figures,
        "stones": board.stones,
        "rings": rings,
    }
    if board.links != regular_links(board.sizes):
        content["inward"] = [
            f"{format_field(here)}-{format_field(there)}" for here, there in sorted(board.links)
        ]
    content["entries"] = {
        name: [format_field(field) for owner, field in sorted(board.entries) if owner == colour]
        for colour, name in enumerate(COLOUR_NAMES)
    }
    return content
