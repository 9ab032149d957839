"""Seeded choices that come out the same on every Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """A seeded source of choices. It uses `random()` alone, since Python promises to keep only that."""

    def __init__(self, *seed: object) -> None:
        self.fraction = Random(" ".join(map(str, seed))).random

    def one_in(self, cases: float) -> bool:
        return self.fraction() * cases < 1

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda item: self.fraction())
