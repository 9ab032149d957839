"""What operators and library functions may ask of the call that they are part of."""

from collections.abc import Callable
from types import FunctionType
from typing import Protocol

from .terms import Bool, Term
from .values import Seq, Value


class Calls(Protocol):
    """The evaluator, as the code that it runs sees it. While it `sorts`, a bag is sorted before a loop."""

    sorts: bool

    def enter(
        self, caller: "Context", function: Value, args: list[Value], keywords: dict[str, Value]
    ) -> Value: ...

    def unknown(self, name: str, *about: Value) -> Term: ...

    def spend(self, steps: int) -> None: ...

    def search(self, *args: Value) -> Term: ...

    def is_impossible(self, condition: Bool) -> bool: ...


class Context(Protocol):
    evaluator: Calls
    function: FunctionType

    def require(self, condition: Bool) -> None: ...

    def under(self, condition: Bool, compute: Callable[[], Value]) -> Value: ...

    def spread(self, compute: Callable[..., Value], *args: Value) -> Value: ...

    def items(self, value: Value) -> Seq: ...
