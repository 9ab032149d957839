"""The types that shared code gives to the values of whichever game it plays.

They have no instances. They let mypy tell a position from an action, and both from None.
"""

from collections.abc import Callable
from typing import Any, Self

Function = Callable[..., Any]


class _NamedTuple(tuple[Any, ...]):
    _fields: tuple[str, ...]
    _replace: Callable[..., Self]


class Setting(_NamedTuple):
    readings: Any
    board: Any


class Position(_NamedTuple):
    turn: str | int


class Action(_NamedTuple):
    pass
