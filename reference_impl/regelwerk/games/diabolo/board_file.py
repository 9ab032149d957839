"""Makes a Diabolo board from its file."""

from typing import Annotated, NamedTuple

from regelwerk.vocabulary import Between, InvalidBoard, plain, quoted

from .notation import LETTERS, format_field, parse_field
from .pieces import (
    CENTRE,
    COLOUR_NAMES,
    COLOURS,
    MOST_FIELDS,
    MOST_FIGURES,
    MOST_RINGS,
    MOST_STONES,
    NOWHERE,
    OUTER_RING,
    START,
    Board,
    Field,
)


class Entries(NamedTuple):
    red: tuple[str, ...]
    blue: tuple[str, ...]
    orange: tuple[str, ...]
    violet: tuple[str, ...]


class BoardFile(NamedTuple):
    """Without `inward`, a link leads from every field."""

    name: str
    rings: tuple[str, ...]
    entries: Entries
    inward: tuple[str, ...] | None = None
    figures: Annotated[int, Between(1, MOST_FIGURES)] = MOST_FIGURES
    stones: Annotated[int, Between(1, MOST_STONES)] = MOST_STONES


def board_of(file: BoardFile) -> Board:
    rings = rings_of(file.rings)
    sizes = (0, *(len(ring) for ring in rings), *(0,) * (MOST_RINGS + 1 - len(rings)))
    paint = {Field(ring, n): letter for ring, row in enumerate(rings, 1) for n, letter in enumerate(row, 1)}
    links = regular_links(sizes) if file.inward is None else listed_links(file.inward, paint, len(rings))
    inner, needed = len(paint) - sizes[OUTER_RING], 4 * (file.figures + file.stones)
    if inner < needed:
        raise InvalidBoard(
            f"{file.figures} figures and {file.stones} stones a player need {needed} fields "
            f"off the outer ring, and the board has {inner}"
        )
    gates = tuple(
        gates_of(name, listed, paint) for name, listed in zip(COLOUR_NAMES, file.entries, strict=True)
    )
    return Board(
        file.name,
        sizes,
        frozenset((START, *paint, CENTRE)),
        frozenset(field for field, letter in paint.items() if letter == "g"),
        frozenset(links.items()),
        frozenset((colour, field) for colour in COLOURS for field in gates[colour]),
        file.figures,
        file.stones,
        gates,
        tuple(
            tuple(links.get(Field(ring, n), NOWHERE) for n in range(size + 1))
            for ring, size in enumerate(sizes)
        ),
    )


def file_of(board: Board) -> BoardFile:
    """The one way in which records and vectors write a board."""
    rings = tuple(
        "".join("G" if Field(ring, number) in board.greens else "Y" for number in range(1, size + 1))
        for ring, size in enumerate(board.sizes)
        if size
    )
    links = tuple(f"{format_field(here)}-{format_field(there)}" for here, there in sorted(board.links))
    is_regular = dict(sorted(board.links)) == regular_links(board.sizes)
    entries = Entries(*[tuple(format_field(it) for it in fields) for fields in board.gates])
    return BoardFile(board.name, rings, entries, None if is_regular else links, board.figures, board.stones)


def rings_of(texts: tuple[str, ...]) -> list[str]:
    rings = [plain(ring).replace(" ", "") for ring in texts]
    if not 2 <= len(rings) <= MOST_RINGS:
        raise InvalidBoard(f"a board has 2 to {MOST_RINGS} rings, and this one has {len(rings)}")
    for letter, ring in zip(LETTERS, rings, strict=False):
        if stray := ring.replace("y", "").replace("g", ""):
            raise InvalidBoard(
                f"ring {letter} has {quoted(stray[0])}, but a field is Y (yellow) or G (green)"
            )
        if len(ring) < 3:
            raise InvalidBoard(f"ring {letter} has {len(ring)} fields, and needs at least 3")
    if (total := sum(len(ring) for ring in rings)) > MOST_FIELDS:
        raise InvalidBoard(f"a board has at most {MOST_FIELDS} ring fields, and this one has {total}")
    return rings


def regular_links(sizes: tuple[int, ...]) -> dict[Field, Field]:
    return {
        Field(ring, index + 1): Field(ring + 1, index * sizes[ring + 1] // size + 1)
        if sizes[ring + 1]
        else CENTRE
        for ring, size in enumerate(sizes)
        for index in range(size)
    }


def listed_links(texts: tuple[str, ...], paint: dict[Field, str], last_ring: int) -> dict[Field, Field]:
    links: dict[Field, Field] = {}
    for text in [plain(it) for it in texts]:
        if text.count("-") != 1:
            raise InvalidBoard(f"the link {quoted(text)} is not written like a6-b6")
        here, there = [parse_field(it) for it in text.split("-")]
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
    return links


def gates_of(name: str, texts: tuple[str, ...], paint: dict[Field, str]) -> tuple[Field, ...]:
    """One colour's entries."""
    fields = [parse_field(plain(text)) for text in texts]
    if not fields:
        raise InvalidBoard(f"{name} needs at least one entry")
    for at, field in enumerate(fields):
        if field.ring != OUTER_RING or paint.get(field) != "y":
            raise InvalidBoard(f"{name}'s entry {format_field(field)} is not a yellow field of ring a")
        if field in fields[:at]:
            raise InvalidBoard(f"the entries of {name} list {format_field(field)} twice")
    return tuple(sorted(fields))
