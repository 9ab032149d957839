"""The decorators with which a user's file says what a function is for."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def rule(id: str, on: str | tuple[str, ...] = "move") -> Callable[[Function], Function]:
    """Adds a rule that refuses, under `id`, the actions of the kinds `on` for which the function is false."""
    if not isinstance(id, str):
        raise TypeError('@rule needs an id, as in @rule("house.safe-bridge")')

    def mark(function: Function) -> Function:
        vars(function)["added_as"] = (id, (on,) if isinstance(on, str) else tuple(on))
        return function

    return mark


def claim(function: Function) -> Function:
    """Marks a claim about `(setting, position)`, or about a move: `(setting, position, action, after)`."""
    vars(function)["is_claim"] = True
    return function
