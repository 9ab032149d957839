"""The few words that the rules use beyond plain Python. The prover knows each of them by name."""

from collections.abc import Callable, Iterable
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

Item = TypeVar("Item")
Setting = TypeVar("Setting")
Position = TypeVar("Position")


class AddedRule(NamedTuple):
    """A house rule with an id of its own, and the kinds of action that it judges."""

    id: str
    kinds: tuple[str, ...]
    allows: Callable[[Any, Any, Any], bool]


def remove_one(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """The sorted items less one that equals `item`, if there is one."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def replace_one(items: tuple[Item, ...], old: Item, new: Item) -> tuple[Item, ...]:
    """The items, sorted, with `new` in place of one that equals `old`, if there is one."""
    if old not in items:
        return items
    changed: list[Any] = list(items)
    changed[items.index(old)] = new
    changed.sort()
    return tuple(changed)


def exists(
    test: Callable[[Setting, Position, Item], bool],
    candidates: Callable[[Setting, Position], Iterable[Item]],
    setting: Setting,
    position: Position,
) -> bool:
    """Whether any action passes the test. `candidates` must offer every action that could.

    This is a search when the code runs. The prover uses a witness instead, and never reads `candidates`.
    """
    return any(test(setting, position, candidate) for candidate in candidates(setting, position))


def no_two(clash: Callable[[Item, Item], bool], items: tuple[Item, ...]) -> bool:
    """Whether no two of the items clash, taken in either order."""
    return not any(clash(one, other) for one, other in permutations(items, 2))


def are_distinct(items: tuple[Item, ...]) -> bool:
    """Whether no two of the items are equal."""
    return len(set(items)) == len(items)
