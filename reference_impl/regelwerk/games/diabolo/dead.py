"""A sound test for dead positions: those from which no sequence of actions leads to a win.

It marks every field that a figure could ever reach, erring on the side of too many: barriers, throws and
other figures stop nobody here, and a stone that anyone can touch is taken to be wherever it is wanted.
"""

from typing import NamedTuple

from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOURS,
    OUTER_RING,
    START,
    Colour,
    Field,
    Position,
    Setting,
)
from regelwerk.games.diabolo.space import next_fields
from regelwerk.games.diabolo.terms import is_over
from regelwerk.translations import Text

# The test relies on none of these, so it stays sound when they are dropped or redefined. A rule that is added
# only forbids, and is harmless too.
_NOT_RELIED_ON = frozenset(
    f"diabolo.{rule}"
    for rule in (
        *("forfeit", "distance", "no-return", "turning", "barrier", "own-figure"),
        *("components", "deal", "faces", "next-player", "is-draw"),
    )
)

_NO_WAY = Text(
    "Nobody can win: no figure has a way to the centre, wherever the stones lie.",
    "Niemand kann gewinnen: Keine Figur hat einen Weg zur Mitte, wo auch immer die Steine liegen.",
)
_NO_STONE = Text(
    "Nobody can win: every way to the centre leads over bare green, and no figure can ever reach a "
    "stone to bridge it with.",
    "Niemand kann gewinnen: Jeder Weg zur Mitte führt über ein grünes Feld ohne Brücke, und keine "
    "Figur kann je einen Stein erreichen, um eine zu legen.",
)
_ONE_STONE = Text(
    "Nobody can win: every way to the centre needs two bridges in a row, and only one stone can ever "
    "be moved.",
    "Niemand kann gewinnen: Jeder Weg zur Mitte braucht zwei Brücken hintereinander, und nur ein Stein "
    "lässt sich je bewegen.",
)


class Reach(NamedTuple):
    """At least the fields that figures will ever be on, and how many stones can move: 0, 1, or 2 for more."""

    fields: set[Field]
    loose: int


def why_dead(setting: Setting, position: Position, changed: frozenset[str] = frozenset()) -> Text | None:
    """Says why nobody can win, or gives None if the test shows nothing. `changed` names the changed rules."""
    if is_over(position) or not changed <= _NOT_RELIED_ON:
        return None
    fields, loose = reach(setting, position)
    if CENTRE in fields:
        return None
    if CENTRE not in _fields_in_reach(setting, position, loose=2):
        return _NO_WAY
    return _ONE_STONE if loose else _NO_STONE


def reach(setting: Setting, position: Position) -> Reach:
    """Finds where figures can get. A stone moves only from a hand, when crossed, or when landed on."""
    loose = 0
    while True:
        fields = _fields_in_reach(setting, position, loose)
        touched = sum(stone in fields or stone in position.crossed for stone in position.stones)
        now = min(2, touched + sum(position.hands))
        if now == loose or CENTRE in fields:
            return Reach(fields, now)
        loose = now


def _fields_in_reach(setting: Setting, position: Position, loose: int) -> set[Field]:
    regions = [
        walk(setting, colour, set(position.figures[colour]), position.stones, loose) for colour in COLOURS
    ]
    # A figure that an enemy can meet may be captured, and set out from start again.
    while captured := [
        colour
        for colour, region in enumerate(regions)
        if START not in region and any(region & other for other in regions if other is not region)
    ]:
        for colour in captured:
            regions[colour] |= walk(setting, colour, {START}, position.stones, loose)
    return set().union(*regions)


def walk(
    setting: Setting, colour: Colour, sources: set[Field], stones: tuple[Field, ...] = (), loose: int = 0
) -> set[Field]:
    """The fields that steps reach from the sources, over these stones and `loose` others laid at will."""
    board, reached, waiting = setting.board, set(sources), list(sources)
    banned = OUTER_RING if setting.readings.outer_ring == "always" else None
    while waiting:
        here = waiting.pop()
        for there in next_fields(board, colour, here):
            if there in reached:
                continue
            # From one green field to the next, both need a stone at once.
            can_be_bridged = there.ring != banned and loose >= (2 if here in board.greens else 1)
            if there not in board.greens or there in stones or can_be_bridged:
                reached.add(there)
                waiting.append(there)
    return reached
