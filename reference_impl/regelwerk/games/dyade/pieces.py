"""The things that Dyade is played with, as immutable values."""

from typing import Annotated, Final, Literal, NamedTuple

from regelwerk.vocabulary import Bag, Between, Path

Side = Literal["silver", "black"]
SILVER: Final = "silver"
BLACK: Final = "black"
SIDES: Final = (SILVER, BLACK)

FILES = 8
RANKS = 11
DYADES_A_SIDE = 8


class Square(NamedTuple):
    """A square, counted from 1. The rank comes first, so that squares sort as the notation lists them.

    The bounds hold in a position. An action may name a square beyond them.
    """

    rank: Annotated[int, Between(1, RANKS)]
    file: Annotated[int, Between(1, FILES)]


class Dyade(NamedTuple):
    """Two feet, the one on the lower rank first."""

    low: Square
    high: Square
    gold: bool


class Position(NamedTuple):
    """The board as the side on turn sees it. Dyades are sorted, so equal positions are equal values."""

    own: Annotated[tuple[Dyade, ...], Bag(DYADES_A_SIDE)]
    enemy: Annotated[tuple[Dyade, ...], Bag(DYADES_A_SIDE)]
    own_spare: bool
    enemy_spare: bool
    turn: Side


class Step(NamedTuple):
    """One foot goes from a square to another."""

    lifted: Square
    landing: Square


class Stride(NamedTuple):
    """A step, seen together with the dyade that makes it."""

    lifted: Square
    landing: Square
    standing: Square
    gold: bool


class Move(NamedTuple):
    """One dyade's steps, and whether it is then exchanged for gold."""

    steps: Annotated[tuple[Step, ...], Path(1, 2)]
    exchange: bool = False


class Pass(NamedTuple):
    """A side does not move. Rules may ask this what they ask a move."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return ()

    @property
    def exchange(self) -> bool:
        return False


Action = Move | Pass


class Readings(NamedTuple):
    """One answer to each question that the rulebook leaves open."""

    direction: Literal["any", "no-retreat"]
    gold_steps: Literal["one-or-both", "both", "any-two"]
    gold_capture: Literal["each-step", "ends-move", "final-only"]
    gold_supply: Literal["reusable", "once", "unlimited", "none"]
    arrival: Literal["dyade", "foot"]


class Setting(NamedTuple):
    """What is agreed before the game, and stays so."""

    readings: Readings


PASS = Pass()
SQUARES = tuple(Square(rank, file) for rank in range(1, RANKS + 1) for file in range(1, FILES + 1))
