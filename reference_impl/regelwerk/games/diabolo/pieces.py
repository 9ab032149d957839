"""The things that Diabolo is played with, as immutable values."""

from typing import Annotated, Literal, NamedTuple

from regelwerk.vocabulary import Bag, Between, Path, Row

# A colour is its seat, counted clockwise.
Colour = int
RED, BLUE, ORANGE, VIOLET = 0, 1, 2, 3
COLOURS = (RED, BLUE, ORANGE, VIOLET)
COLOUR_NAMES = ("red", "blue", "orange", "violet")

OUTER_RING = 1
MOST_RINGS, MOST_FIELDS, MOST_FIGURES, MOST_STONES = 26, 2000, 4, 3
HIGHEST_THROW = 6
# What house rules may go up to.
MOST_FACES, MOST_DEALT = 8, 6

Phase = Literal["setup", "roll", "move", "put", "shift", "over"]


class Field(NamedTuple):
    """A field. Rings count from 1 on the outside, and numbers from 1 clockwise: c17 is Field(3, 17)."""

    ring: Annotated[int, Between(0, MOST_RINGS + 1)]
    number: Annotated[int, Between(0, MOST_FIELDS)]


START = Field(0, 0)
CENTRE = Field(MOST_RINGS + 1, 0)
# What an action has in place of a field that it does not name.
NOWHERE = Field(-1, 0)


class Board(NamedTuple):
    """A valid board. `sizes` goes by ring, from START's to CENTRE's, and is 0 where there is no ring."""

    name: str
    sizes: tuple[int, ...]
    fields: frozenset[Field]  # START and CENTRE too
    greens: frozenset[Field]
    links: frozenset[tuple[Field, Field]]
    entries: frozenset[tuple[Colour, Field]]
    figures: int
    stones: int
    # For finding paths: the entries by colour, and where the link of each field leads, by ring and number.
    gates: tuple[tuple[Field, ...], ...]
    inward: tuple[tuple[Field, ...], ...]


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


# Every action has a `kind`, a `path`, a `source`, a `target` and a `throw`: a rule may ask any of them.


class Roll(NamedTuple):
    throw: Annotated[int, Between(1, MOST_FACES)]

    @property
    def kind(self) -> str:
        return "roll"

    @property
    def path(self) -> tuple[Field, ...]:
        return ()

    @property
    def source(self) -> Field:
        return NOWHERE

    @property
    def target(self) -> Field:
        return NOWHERE


class Move(NamedTuple):
    path: Annotated[tuple[Field, ...], Path(2, MOST_FACES + 1)]

    @property
    def kind(self) -> str:
        return "move"

    @property
    def throw(self) -> int:
        return 0

    @property
    def source(self) -> Field:
        return self.path[0]

    @property
    def target(self) -> Field:
        return self.path[-1]


class Put(NamedTuple):
    target: Field

    @property
    def kind(self) -> str:
        return "put"

    @property
    def path(self) -> tuple[Field, ...]:
        return ()

    @property
    def source(self) -> Field:
        return NOWHERE

    @property
    def throw(self) -> int:
        return 0


class Shift(NamedTuple):
    source: Field
    target: Field

    @property
    def kind(self) -> str:
        return "shift"

    @property
    def path(self) -> tuple[Field, ...]:
        return ()

    @property
    def throw(self) -> int:
        return 0


class Pass(NamedTuple):
    @property
    def kind(self) -> str:
        return "pass"

    @property
    def path(self) -> tuple[Field, ...]:
        return ()

    @property
    def source(self) -> Field:
        return NOWHERE

    @property
    def target(self) -> Field:
        return NOWHERE

    @property
    def throw(self) -> int:
        return 0


Action = Roll | Move | Put | Shift | Pass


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


PASS = Pass()
ROLLS = tuple(Roll(throw) for throw in range(1, HIGHEST_THROW + 1))
