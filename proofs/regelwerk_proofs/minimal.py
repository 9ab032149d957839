"""Finds a minimal part of a list that is still enough, by QuickXplain."""

from collections.abc import Callable
from typing import TypeVar

Item = TypeVar("Item")


def needed(base: list[Item], more: list[Item], suffice: Callable[[list[Item]], bool]) -> list[Item]:
    """The items of `more` that `base` needs, given that it needs some. The earlier are preferred."""
    if len(more) < 2:
        return more
    first, second = more[: len(more) // 2], more[len(more) // 2 :]
    if suffice(base + first):
        return needed(base, first, suffice)
    of_second = needed(base + first, second, suffice)
    return ([] if suffice(base + of_second) else needed(base + of_second, first, suffice)) + of_second
