"""The words in which a game of your own is written. None of them will ever be taken away."""

from collections.abc import Callable
from typing import Any

from regelwerk.language.subset import (
    Bag,
    Between,
    Function,
    Path,
    Row,
    are_distinct,
    no_two,
    remove_one,
    replace_at,
    replace_one,
)

__all__ = [
    "Bag",
    "Between",
    "Path",
    "Row",
    "are_distinct",
    "can_move",
    "condition",
    "no_two",
    "remove_one",
    "replace_at",
    "replace_one",
    "theorem",
]


def can_move(setting: Any, position: Any, kind: Any = object) -> bool:
    """Whether the rules, `end` aside, allow any action; or any of this kind. Each game gets its own."""
    raise RuntimeError("can_move works only in a game that regelwerk.load has loaded")


def condition(function: Function) -> Function:
    """Marks a condition that every valid position meets. Its docstring says it in words."""
    vars(function)["is_condition"] = True
    return function


def theorem(function: Any = None, *, when: Callable[..., bool] | None = None) -> Any:
    """Marks a theorem. With `when`, it speaks only of the cases for which that function is true."""
    if function is None:
        return lambda function: theorem(function, when=when)
    vars(function)["theorem_when"] = when
    return function
