"""Checks of what a redefined rule gives. Each is in the language, and also gets the rule's arguments."""

from collections.abc import Callable
from typing import Any

from regelwerk.language.subset import is_exactly

Check = Callable[..., bool]


def is_yes_or_no(result: Any, *arguments: Any) -> bool:
    return isinstance(result, bool)


def is_number(value: Any, low: int, high: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and low <= value <= high


def one_of(values: tuple[Any, ...]) -> Check:
    def is_one(result: Any, *arguments: Any) -> bool:
        return result in values

    return is_one


def is_position(position_type: type) -> Check:
    def is_one(result: Any, *arguments: Any) -> bool:
        return is_exactly(result, position_type)

    return is_one


YES_OR_NO = (is_yes_or_no, "True or False")
