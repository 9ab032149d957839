"""What a game's package gives the prover: unknowns for any position, action, readings and board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, get_args, get_type_hints

from regelwerk.plugin import Plugin
from regelwerk.subset import Condition
from regelwerk_proofs.symbolic.smtlib import Encoding
from regelwerk_proofs.symbolic.terms import Bool, Int, all_of, boolean
from regelwerk_proofs.symbolic.values import Order, Seq, Value, one_of

Call = tuple[Callable[..., Any], tuple[Value, ...]]


class World(ABC):
    """The solver's unknowns for one game. It knows no rules, so two sets of rules can share it.

    `readings` fixes some readings by id. `board` is a real board, or None for every valid one.
    """

    encoding: ClassVar[Encoding]
    readings_type: ClassVar[Any]
    conditions: ClassVar[tuple[Condition, ...]]
    # The positions that `position` can stand for. They must include all valid ones, and play must stay there.
    representable: Condition
    # The other conditions that help to show that play keeps one. Only speed depends on this.
    supports: ClassVar[Mapping[str, tuple[str, ...]]]
    # The boards on which to look for an example, when `board` is None.
    real_boards: ClassVar[tuple[str, ...]] = ()
    # Kinds of action that no rules allow. One small query shows that, for every theorem about legal actions.
    never_legal: ClassVar[tuple[str, ...]] = ()

    # What `size` counts, in words.
    pieces: ClassVar[str]
    # Whether a position ends the game, as a function in the subset. An example is better if it does not.
    is_over: ClassVar[Callable[[Any], bool]]
    # Facts that some interpretations keep from the start on. `compare` proves one before it uses it.
    lasting_facts: ClassVar[tuple[Callable[[Any, Any], bool], ...]] = ()

    setting: Value
    position: Value
    # Every well-formed action, by kind.
    actions: Mapping[str, Value]
    # What the unknowns' ranges cannot say: that actions are well formed, and how many play.
    given: Bool = True

    def __init__(self, readings: Mapping[str, str], board: Any = None, players: int | None = None) -> None:
        self.fixed, self.board, self.players = dict(readings), board, players
        self.readings = self.readings_type(
            *[readings.get(name) or one_of(name, values) for name, values in self.reading_values().items()]
        )

    @classmethod
    def reading_values(cls) -> dict[str, tuple[str, ...]]:
        """The values of each reading by its id, the default first."""
        hints = get_type_hints(cls.readings_type)
        return {name.replace("_", "-"): get_args(hint) for name, hint in hints.items()}

    def reading(self, name: str) -> Value:
        return getattr(self.readings, name.replace("-", "_"))

    @property
    def is_real(self) -> bool:
        """Whether a solution can be turned into a real setting."""
        return self.board is not None or not self.real_boards

    @property
    @abstractmethod
    def size(self) -> Int:
        """The number of pieces in `position`."""

    @abstractmethod
    def any_move(self, name: str) -> tuple[Value, Bool]:
        """Another unknown move, such as `exists` looks for, and the condition that it is well formed."""

    @abstractmethod
    def start(self, rules: Any) -> Call:
        """The function that sets up any game, and its arguments."""

    @abstractmethod
    def scope(self) -> str:
        """The armies, players and boards that the unknowns cover, in words."""

    def likely_moves(self, position: Value) -> Iterable[Value]:
        """Moves to try first when the solver supposes that none exists."""
        return ()

    def move_like(self, move: Any, position: Value, values: Callable[[Value], Any]) -> Value:
        """A move that is `move` under these values, and follows its piece under others. Any move is sound."""
        return move

    def is_move(self, move: Value) -> Bool:
        """Whether a value is a move as the notation would give it."""
        return True

    def plain(self) -> Sequence[Bool]:
        """What makes an example easier to read, the most welcome first."""
        return ()


def slots(name: str, most: int, item: Callable[[str], Value], order: Order = "sorted", least: int = 0) -> Seq:
    """An unknown tuple of `least` to `most` items, each made by `item` from a name."""
    filled: list[Bool] = [n < least or boolean(f"{name}.{n}.present") for n in range(most)]
    return Seq([(all_of(filled[: n + 1]), item(f"{name}.{n}")) for n in range(most)], order)


def world_of(plugin: Plugin) -> type[World]:
    world: type[World] = plugin.part("world")
    return world
