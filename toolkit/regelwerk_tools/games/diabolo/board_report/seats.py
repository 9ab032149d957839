"""Compares the seats: their shortest routes, and whether turning or mirroring takes each to each other."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOUR_NAMES,
    OUTER_RING,
    START,
    Board,
    Colour,
    Field,
    Setting,
)
from regelwerk.games.diabolo.routes import link_from, routes_to


class ShortestRoutes(NamedTuple):
    """A colour's shortest routes from start to the centre, or None where there is none."""

    with_bridges: list[Field] | None
    without_bridges: list[Field] | None


def routes_of(setting: Setting, colour: Colour) -> ShortestRoutes:
    board = setting.board
    banned = setting.readings.outer_ring == "always"
    never_bridged = {field for field in board.greens if banned and field.ring == OUTER_RING}
    found = (
        routes_to(board, {CENTRE}, closed=closed).of(colour, START)
        for closed in (never_bridged, board.greens)
    )
    return ShortestRoutes._make(route and [START, *route] for route in found)


class Seats(NamedTuple):
    """Whether the board looks the same from every seat. `reason` also says whether the opponents do."""

    equal: bool
    reason: str


class _Symmetry(NamedTuple):
    """Turns each ring by its own offset, and mirrors all if `sense` is -1. No rule can tell."""

    sizes: tuple[int, ...]
    sense: int
    offsets: dict[int, int]

    def image(self, field: Field) -> Field:
        if field == CENTRE:
            return field
        return Field(
            field.ring,
            (self.sense * field.number + self.offsets[field.ring] - 1) % self.sizes[field.ring] + 1,
        )


def seats_of(board: Board, routes: Mapping[Colour, ShortestRoutes]) -> Seats:
    """Compares the seats. `routes` has the colours that play, in seat order."""
    colours = list(routes)
    lengths = {tuple(len(route or ()) for route in pair) for pair in routes.values()}
    if len(lengths) > 1:
        return Seats(False, "Their shortest routes differ in length.")
    entries = [frozenset(field for owner, field in board.entries if owner == colour) for colour in colours]
    images = [
        [frozenset(map(symmetry.image, fields)) for fields in entries]
        for symmetry in _symmetries(board, min(entries[0]), frozenset().union(*entries))
    ]
    for colour, fields in zip(colours, entries, strict=True):
        if all(image[0] != fields for image in images):
            first, other = COLOUR_NAMES[colours[0]].title(), COLOUR_NAMES[colour].title()
            return Seats(
                False,
                f"Their shortest routes are equally long, but no turn or reflection of the board takes "
                f"{first}'s entries to {other}'s.",
            )
    reason = "Turned or mirrored, the board looks the same from each of them"
    if entries[1:] + entries[:1] in images:
        return Seats(True, reason + ", opponents included.")
    return Seats(True, reason + ", but the opponents do not sit alike for all.")


def _symmetries(board: Board, entry: Field, entries: frozenset[Field]) -> Iterator[_Symmetry]:
    """Those that take `entry` to one of the entries. They leave out rings that no link leads to."""
    for sense in (1, -1):
        for image in sorted(entries):
            symmetry = _Symmetry(board.sizes, sense, {OUTER_RING: image.number - sense * entry.number})
            if _fits(board, symmetry):
                yield symmetry


def _fits(board: Board, symmetry: _Symmetry) -> bool:
    """Goes inward, where the first link from a ring settles the offset of the next."""
    ring = OUTER_RING
    while ring in symmetry.offsets:
        for field in (Field(ring, number) for number in range(1, board.sizes[ring] + 1)):
            image = symmetry.image(field)
            link, its_link = link_from(board, field), link_from(board, image)
            if (field in board.greens) != (image in board.greens) or (link is None) != (its_link is None):
                return False
            if link and its_link and link != CENTRE:
                symmetry.offsets.setdefault(link.ring, its_link.number - symmetry.sense * link.number)
                if symmetry.image(link) != its_link:
                    return False
        ring += 1
    return True
