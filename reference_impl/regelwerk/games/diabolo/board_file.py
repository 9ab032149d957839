"""Between a Diabolo board and the content of its file."""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import Any

from regelwerk.errors import InvalidBoard
from regelwerk.games.diabolo.notation import format_field, parse_field
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOUR_NAMES,
    MOST_FIELDS,
    MOST_FIGURES,
    MOST_RINGS,
    MOST_STONES,
    OUTER_RING,
    START,
    Board,
    Colour,
    Field,
)
from regelwerk.text import check_format, checked_table, plain, quoted

FORMAT = 1

_REQUIRED = ("format", "name", "rings", "entries")
_KEYS = (*_REQUIRED, "inward", "figures", "stones")


def read_board(content: Mapping[str, Any]) -> Board:
    """Checks a board file's content, and gives the board that it describes."""
    check_format(content, FORMAT)
    data = checked_table("board key", content, _KEYS, _REQUIRED)
    if not isinstance(data["name"], str) or not data["name"].strip():
        raise InvalidBoard("name must be text, and not empty")
    rings = _rings(data["rings"])
    sizes = (0, *map(len, rings), *(0,) * (MOST_RINGS + 1 - len(rings)))
    paint = {Field(ring, n): letter for ring, row in enumerate(rings, 1) for n, letter in enumerate(row, 1)}
    greens = frozenset(field for field, letter in paint.items() if letter == "g")
    links = _links(data["inward"], paint, len(rings)) if "inward" in data else regular_links(sizes)
    figures, stones = _count(data, "figures", MOST_FIGURES), _count(data, "stones", MOST_STONES)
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
    table = checked_table("entry colour", value, COLOUR_NAMES, COLOUR_NAMES)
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
