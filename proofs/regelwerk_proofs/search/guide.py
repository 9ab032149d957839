"""What a game tells the search. No proof depends on it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar, Generic

from regelwerk.game.game import Action, Game, State

# The search goes toward low values.
Score = Callable[[Any], float]


class Guide(Generic[State, Action]):
    """Guides the search by the fields of a position. A game may bring a subclass that knows better."""

    # How many tenths of its effort a search spends on the novelty search.
    NOVELTY_TENTHS: ClassVar[int] = 2

    def __init__(self, game: Game[State, Action]) -> None:
        self.game = game

    def features(self, position: State) -> Iterable[Hashable]:
        """Facts about a position. The novelty search follows only one that shows a new fact."""
        return _facts(position, ())

    def distances(self, target: State) -> Sequence[Score]:
        """Measures of how far a position is from the target, the most promising first."""
        return [partial(_apart, target, surplus) for surplus in (0.1, 1)]

    def thinned(self, position: State) -> Iterable[State]:
        """The position with one piece less, in every way that leaves it valid."""
        smaller = self.game.rules.positions.simpler(position)
        return (it for it in smaller if not self.game.broken_condition(it))

    def plainer(self, position: State) -> Iterable[State]:
        """Positions of the same size that are easier to read. Some may be invalid."""
        return ()


def _facts(value: Any, path: tuple[int, ...]) -> Iterator[Hashable]:
    if isinstance(value, tuple):
        for at, item in enumerate(value):
            yield from _facts(item, (*path, at))
    elif isinstance(value, frozenset):
        yield path, "size", len(value)
        yield from ((path, item) for item in value)
    else:
        yield path, value


def _apart(target: Any, surplus: float, value: Any) -> float:
    """How far a value is from the target. An item that only the value has counts as much as `surplus`."""
    if isinstance(target, frozenset) and isinstance(value, frozenset):
        return len(target - value) + surplus * len(value - target)
    if isinstance(target, tuple) and isinstance(value, tuple):
        shared = sum(_apart(one, surplus, other) for one, other in zip(target, value, strict=False))
        return shared + len(target[len(value) :]) + surplus * len(value[len(target) :])
    if isinstance(target, int) and isinstance(value, int):
        return abs(target - value)
    return float(target != value)
