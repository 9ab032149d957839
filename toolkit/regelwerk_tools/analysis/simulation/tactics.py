"""What a game tells the players and the tally.

Its own module here has `TACTICS`, `TALLY`, `measures` and `HEADLINES`.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from regelwerk import Game

Item = TypeVar("Item")


class Seat(NamedTuple):
    """A kind of player. `level` is its depth, simulations or figures, and 0 if it has none."""

    kind: str
    level: int = 0

    def __str__(self) -> str:
        return f"{self.kind}:{self.level}" if self.level else self.kind


class Levels(NamedTuple):
    usual: int
    lowest: int
    highest: int

    @property
    def allowed(self) -> range:
        return range(self.lowest, self.highest + 1)


class Measure(NamedTuple):
    """The sum of one count over all games, divided by the sum of another.

    A `share` counts games among games, and a `rate` events among events; both are shown in per cent.
    """

    id: str
    label: str
    kind: Literal["mean", "share", "rate"]
    counted: str
    per: str = "games"


class Tactics(ABC):
    """One seat's view of a game. All numbers are integers, so every machine makes the same choices."""

    # Greedy players that only this game has.
    styles: ClassVar[Mapping[str, Levels | None]] = {}
    # Up to this much is added at random to each choice's worth, so that games differ. It must be large
    # enough to break all ties: the order of the legal actions is not the same for every colour.
    whim: ClassVar[int]
    # How many of the most promising actions a search follows.
    width: ClassVar[int]

    def __init__(self, game: Game[Any, Any], colour: str, seats: Mapping[str, Seat]) -> None:
        self.game, self.colour, self.seat = game, colour, seats[colour]
        self.team = {colour}

    @abstractmethod
    def worth(self, state: Any) -> int:
        """How good an unfinished position looks to this seat."""

    def shortlist(self, state: Any, actions: Sequence[Any], random: Random | None) -> Sequence[Any]:
        """The actions worth weighing. Inside a search there is no `random`, and the list may be shorter."""
        return actions

    def forcing(self, state: Any) -> list[Any]:
        """The positions after the actions that a search must follow beyond its depth. They must run out."""
        return []


class Tally(ABC):
    """Counts what happens in one game. `turns` is one of its counts."""

    def __init__(self, game: Game[Any, Any], start: Any) -> None:
        self.game = game
        self.counts: Counter[str] = Counter()

    @abstractmethod
    def see(self, before: Any, legal: Sequence[Any], action: Any, after: Any) -> None: ...


def pick(random: Random, items: Sequence[Item]) -> Item:
    """Of `Random`'s methods, only `random` is promised to stay the same in every Python."""
    return items[int(random.random() * len(items))]
