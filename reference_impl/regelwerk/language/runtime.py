"""What the rules call as they run, although their author never names it."""

import builtins
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import MethodType
from typing import Any, NamedTuple, NoReturn

MOST_ROUNDS = 50_000

# A module keeps the methods and properties in force under this name, by the names of class and member.
MEMBERS = "__members__"
# Those that the classes themselves have. While these are in force, Python's own look-up serves.
OWN_MEMBERS = "__own_members__"


class EndlessLoop(Exception):
    """A `while` has run for `MOST_ROUNDS` rounds."""


class Member(NamedTuple):
    """A method or a property of a named tuple."""

    function: Callable[..., Any]
    is_property: bool


def sort_key(value: Any) -> tuple[Any, ...]:
    """Orders all values that a set can hold: None, numbers, words, tuples, sets, and then functions."""
    if value is None:
        return (0,)
    if isinstance(value, int | str):
        return (1 if isinstance(value, int) else 2, value)
    if isinstance(value, tuple):
        is_a_kind = type(value).__eq__ is not tuple.__eq__
        return (3, type(value).__name__ if is_a_kind else "", tuple(map(sort_key, value)))
    if isinstance(value, frozenset):
        return (4, sorted(map(sort_key, value)))
    return (5, getattr(value, "__name__", None) or repr(value))


@lru_cache(maxsize=4096)
def _order_of_words(items: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(items))


def in_order(items: Any) -> Any:
    """Sorts a set, whose own order differs from run to run. Anything else stays as it is."""
    kind = type(items)
    if kind is not frozenset and kind is not set:
        return items
    kinds = set(map(type, items))
    if kinds == {str} and kind is frozenset:
        return _order_of_words(items)
    return sorted(items) if kinds in ({str}, {int}) else sorted(items, key=sort_key)


def popped(items: Any) -> Any:
    """`items.pop()`, which takes the least item of a set."""
    if type(items) is not set or not items:
        return items.pop()
    items.remove(least := min(items, key=sort_key))
    return least


def added(items: Any, more: Any) -> Any:
    """What `+=` adds to `items`. Only a list takes a set."""
    return in_order(more) if type(items) is list else more


def annotated(defined: Any) -> Any:
    """A decorator that has Python work out the annotations of a function or a class, and keep them."""
    _ = defined.__annotations__
    return defined


def endless() -> NoReturn:
    raise EndlessLoop(f"this loop has not ended after {MOST_ROUNDS:,} rounds")


def member(members: Mapping[tuple[str, str], Member], owner: Any, name: str) -> Any:
    """`owner.name`, where that may be a method or a property in force."""
    found = members.get((type(owner).__name__, name))
    if found is None:
        return getattr(owner, name)
    return found.function(owner) if found.is_property else MethodType(found.function, owner)


# Lowered code calls these by names that no author's name hides, and that Python does not mangle in a class.
HELPERS: dict[str, Any] = {
    f"__{it.__name__}__": it
    for it in (in_order, popped, added, annotated, endless, member, isinstance, len, list, tuple)
}
BUILT_IN: dict[str, Any] = vars(builtins) | HELPERS | {OWN_MEMBERS: None}
