"""Sets of mixes of readings. A set is an integer with a bit for each mix, the lowest for the default."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from regelwerk.game.spec import GameSpec
from regelwerk.game.values import Setting

Outcome = TypeVar("Outcome", bound=Hashable)
Mix = dict[str, str]


class Watched:
    """Stands in for a game's `Readings`, or a mix. `vars()` of it has those that the rules have looked at."""

    __slots__ = ("__dict__", "_source")

    def __init__(self, source: "Mix | Watched") -> None:
        self._source = source

    def __getattr__(self, name: str) -> str:
        source = self._source
        value: str = source[name.replace("_", "-")] if isinstance(source, dict) else getattr(source, name)
        vars(self)[name] = value
        return value


class Mixes:
    """All mixes of one game. `having` has the set for each value of each reading."""

    def __init__(self, spec: GameSpec) -> None:
        self.all = spec.all_mixes()
        self.every = (1 << len(self.all)) - 1
        self.having = {
            name: {
                value: sum(1 << index for index, mix in enumerate(self.all) if mix[name] == value)
                for value in reading.values
            }
            for name, reading in spec.readings.items()
        }

    def product(self, lists: Mapping[str, Iterable[str]]) -> int:
        """The mixes that have one of the listed values for each listed reading."""
        found = self.every
        for name, values in lists.items():
            found &= sum(map(self.having[name].__getitem__, values))
        return found

    def matching(self, readings: Mapping[str, str]) -> int:
        return self.product({name: (value,) for name, value in readings.items()})

    def lists(self, some: int) -> dict[str, list[str]]:
        return {
            name: [value for value, those in values.items() if those & some]
            for name, values in self.having.items()
        }

    def first(self, some: int) -> Mix:
        return self.all[(some & -some).bit_length() - 1]

    def members(self, some: int) -> Iterator[Mix]:
        while some:
            yield self.first(some)
            some &= some - 1

    def outcomes(self, setting: Setting, ask: Callable[[Any], Outcome], among: int) -> dict[Outcome, int]:
        """Groups the mixes `among` by what `ask(setting)` gives under them.

        The model is pure, so one answer stands for all mixes that agree on the readings that it looked at.
        """
        found: dict[Outcome, int] = {}
        while among:
            watched = Watched(self.first(among))
            outcome = ask(setting._replace(readings=watched))
            alike = among
            for name, value in vars(watched).items():
                alike &= self.having[name.replace("_", "-")][value]
            found[outcome] = found.get(outcome, 0) | alike
            among &= ~alike
        return found

    def products(self, some: int) -> Iterator[int]:
        """Cuts a set into products that share no mix, each as wide as it can be made."""
        while some:
            lists = self.lists(some & -some)
            for name, values in self.having.items():
                lists[name] = [v for v in values if not self.product(lists | {name: [v]}) & ~some]
            yield self.product(lists)
            some &= ~self.product(lists)
