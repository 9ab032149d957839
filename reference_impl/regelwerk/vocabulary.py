"""The words in which a game of your own is written. None of them will ever be taken away."""

from collections.abc import Callable
from typing import Any, overload

from regelwerk.errors import InvalidBoard, InvalidPosition, MalformedText
from regelwerk.language.subset import (
    Bag,
    Between,
    Function,
    Path,
    Row,
    are_distinct,
    no_two,
    paths_from,
    remove_one,
    replace_at,
    replace_one,
)
from regelwerk.text import choose, nearest, plain, quoted

__all__ = [
    "Bag",
    "Between",
    "InvalidBoard",
    "InvalidPosition",
    "MalformedText",
    "Path",
    "Row",
    "are_distinct",
    "asks",
    "can_move",
    "choose",
    "condition",
    "is_changed",
    "nearest",
    "no_two",
    "paths_from",
    "plain",
    "quoted",
    "refusal",
    "remove_one",
    "replace_at",
    "replace_one",
    "theorem",
]


def can_move(setting: Any, position: Any, kind: Any = object) -> bool:
    """Whether the rules, `end` aside, allow any action; or any of this kind. Each game gets its own."""
    raise RuntimeError("can_move works only in a game that regelwerk.load has loaded")


def refusal(setting: Any, position: Any, action: Any) -> str | None:
    """The id of the first rule that the action breaks, or None if it is legal. Each game gets its own."""
    raise RuntimeError("refusal works only in a game that regelwerk.load has loaded")


def is_changed(rule: str) -> bool:
    """Whether the rule with this id is dropped or redefined. Each set of rules gets its own."""
    return False


def asks(rule: str) -> Callable[[Function], Function]:
    """Marks the function that is asked in a rule's place. It calls the rule, and no house rule changes it."""

    def mark(function: Function) -> Function:
        vars(function)["asks"] = rule
        return function

    return mark


@overload
def condition(function: Function) -> Function: ...
@overload
def condition(
    *, kept_by: tuple[str, ...], restates: tuple[str, ...] = ()
) -> Callable[[Function], Function]: ...
def condition(
    function: Any = None, *, kept_by: tuple[str, ...] | None = None, restates: tuple[str, ...] = ()
) -> Any:
    """Marks a condition that every valid position meets. Its docstring says it in words."""

    def mark(function: Function) -> Function:
        vars(function)["is_condition"] = (kept_by, restates)
        return function

    return mark(function) if function else mark


def theorem(function: Any = None, *, when: Callable[..., bool] | None = None) -> Any:
    """Marks a theorem. With `when`, it speaks only of the cases for which that function is true."""
    if function is None:
        return lambda function: theorem(function, when=when)
    vars(function)["theorem_when"] = when
    return function
