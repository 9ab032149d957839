"""The things that Diabolo is played with, as immutable values."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from regelwerk.language.subset import Bag, Between, Row

# A colour is its seat, counted clockwise.
Colour = int
RED, BLUE, ORANGE, VIOLET = 0, 1, 2, 3
COLOURS = (RED, BLUE, ORANGE, VIOLET)
COLOUR_NAMES = ("red", "blue", "orange", "violet")
SEATINGS = {2: (RED, ORANGE), 3: (RED, BLUE, ORANGE), 4: COLOURS}

OUTER_RING = 1
MOST_RINGS, MOST_FIELDS, MOST_FIGURES, MOST_STONES = 26, 2000, 4, 3
HIGHEST_THROW = 6
# What house rules may go up to.
MOST_FACES, MOST_DEALT = 8, 6

Phase = Literal["setup", "roll", "move", "put", "shift", "over"]
Kind = Literal["roll", "move", "put", "shift", "pass"]


class Field(NamedTuple):
    """A field. Rings count from 1 on the outside, and numbers from 1 clockwise: c17 is Field(3, 17)."""

    ring: Annotated[int, Between(0, MOST_RINGS + 1)]
    number: Annotated[int, Between(0, MOST_FIELDS)]


START = Field(0, 0)
CENTRE = Field(MOST_RINGS + 1, 0)
# What an action has in place of a field that it does not name.
NOWHERE = Field(-1, 0)


@dataclass(frozen=True)
class Board:
    """A valid board. `sizes` goes by ring, from START's to CENTRE's, and is 0 where there is no ring."""

    name: str
    sizes: tuple[int, ...]
    fields: frozenset[Field]  # START and CENTRE too
    greens: frozenset[Field]
    links: frozenset[tuple[Field, Field]]
    entries: frozenset[tuple[Colour, Field]]
    figures: int
    stones: int

    @cached_property
    def inward(self) -> dict[Field, Field]:
        """The links by the field that they leave, for finding paths."""
        return dict(self.links)

    def dealing(self, figures: int, stones: int) -> "Board":
        return replace(self, figures=figures, stones=stones)


Figures = Annotated[tuple[Field, ...], Bag(MOST_FIGURES)]
Stones = Annotated[tuple[Field, ...], Bag(MOST_STONES * len(COLOURS))]
Hand = Annotated[int, Between(0, MOST_STONES)]


class Position(NamedTuple):
    """Where the pieces are, and what is due.

    `figures` and `hands` go by colour; a colour that does not play has none. Lists of fields are sorted, so
    equal positions are equal values. `throw` is 0 outside the `move` phase.
    """

    figures: Annotated[tuple[Figures, ...], Row(len(COLOURS))]
    stones: Stones
    hands: Annotated[tuple[Hand, ...], Row(len(COLOURS))]
    crossed: Stones
    turn: Annotated[Colour, Between(RED, VIOLET)]
    phase: Phase
    throw: Annotated[int, Between(0, HIGHEST_THROW)] = 0


class Action(NamedTuple):
    """A move has a path, from its source to its target. A shift has both ends, and a put only a target."""

    kind: Kind
    path: tuple[Field, ...] = ()
    source: Field = NOWHERE
    target: Field = NOWHERE
    throw: int = 0


class Readings(NamedTuple):
    """One answer to each question that the rulebook leaves open."""

    turning: Literal["free", "one-sense", "straight"]
    own_figure: Literal["blocks", "stacks"]
    bridge_crossed: Literal["passed-or-left", "passed"]
    bridges_per_move: Literal["all", "one"]
    outer_ring: Literal["always", "setup-only"]
    move_duty: Literal["must", "may"]


class Setting(NamedTuple):
    """What is agreed before the game, and stays so."""

    readings: Readings
    board: Board


PASS = Action("pass")
ROLLS = tuple(Action("roll", throw=throw) for throw in range(1, HIGHEST_THROW + 1))


def move_along(path: tuple[Field, ...]) -> Action:
    return Action("move", path, path[0], path[-1])
