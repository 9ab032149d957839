"""What a game tells the search. No proof depends on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar, Generic

from regelwerk.game import Action, Game, State

# The search goes toward low values.
Score = Callable[[Any], float]


class Guide(ABC, Generic[State, Action]):
    # How many tenths of its effort a search spends on the novelty search.
    NOVELTY_TENTHS: ClassVar[int]

    def __init__(self, game: Game[State, Action]) -> None:
        self.game = game

    @abstractmethod
    def features(self, position: State) -> Iterable[Hashable]:
        """Facts about a position. The novelty search follows only one that shows a new fact."""

    @abstractmethod
    def distances(self, target: State) -> Sequence[Score]:
        """Measures of how far a position is from the target, the most promising first."""

    @abstractmethod
    def thinned(self, position: State) -> Iterable[State]:
        """The position with one piece less, in every way."""

    @abstractmethod
    def plainer(self, position: State) -> Iterable[State]:
        """Positions of the same size that are easier to read. Some may be invalid."""
