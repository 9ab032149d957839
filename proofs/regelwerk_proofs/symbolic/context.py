"""What operators and library functions may ask of the call that they are part of."""

from collections.abc import Callable
from typing import Protocol

from .terms import Bool, Term
from .values import Value


class Calls(Protocol):
    """The evaluator, as the code that it runs sees it."""

    def enter(
        self, caller: "Context", function: Value, args: list[Value], keywords: dict[str, Value]
    ) -> Value: ...
    def unknown(self, name: str, *about: Value) -> Term: ...
    def spend(self, steps: int) -> None: ...
    def search(self, *args: Value) -> Term: ...


class Context(Protocol):
    evaluator: Calls

    def require(self, condition: Bool) -> None: ...
    def under(self, condition: Bool, compute: Callable[[], Value]) -> Value: ...
    def spread(self, compute: Callable[..., Value], *args: Value) -> Value: ...
    def stored(self, value: Value) -> Value: ...
