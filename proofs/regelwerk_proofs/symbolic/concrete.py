"""Turns unknown values into Python's own, once each unknown has a value."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from .terms import Term, walk
from .values import Choice, Dictionary, Seq, Value, rebuilt

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    "iff": operator.eq,
    "if": lambda *args: args[1] if args[0] else args[2],
    "equal": operator.eq,
    "same": lambda *args: args[:2] == args[2:],
    "at-most": operator.le,
    "count": int,
    "member": lambda *args: args[0],
    "multiply": operator.mul,
    "divide": operator.floordiv,
    "modulo": operator.mod,
}
_KINDS: dict[str, Callable[..., Any]] = {"list": list, "set": frozenset, "frozenset": frozenset}


class Assignment:
    """Values for unknowns, by name. One that has none is false, or as low as it can be."""

    def __init__(self, values: Mapping[str, int | bool], applied: Mapping[Term, Any] = {}) -> None:
        """`applied` has the values of unknown functions, where they are needed."""
        self.values = values
        self._known: dict[Term, Any] = dict(applied)
        self._seen: set[Term] = set(applied)

    def __call__(self, value: Value) -> Value:
        if isinstance(value, Term):
            for term in walk([value], self._seen):
                self._known[term] = self._compute(term)
            return self._known[value]
        if isinstance(value, Choice):
            return self(next((option for guard, option in value.options if self(guard)), None))
        if isinstance(value, Dictionary):
            return dict(self(value.entries))
        if isinstance(value, Seq):
            items = [self(item) for guard, item in value.slots if self(guard)]
            return _KINDS.get(value.kind, tuple)(sorted(items) if value.order == "sorted" else items)
        return rebuilt(value, map(self, value)) if isinstance(value, tuple) else value

    def _compute(self, term: Term) -> Any:
        if term.op == "var":
            return self.values.get(term.data, False if term.is_bool else term.low)
        if term.op == "apply":
            raise ValueError("values can be read only on a real board")
        args = [self._known[arg] if isinstance(arg, Term) else arg for arg in term.args]
        return _operation(term)(*args)


def _operation(term: Term) -> Callable[..., Any]:
    return partial(_sum, *term.data) if term.op == "sum" else _OPERATIONS[term.op]


def _sum(factors: tuple[int, ...], constant: int, *args: int) -> int:
    return sum(map(operator.mul, factors, args), constant)


def sampled(terms: Sequence[Term], count: int) -> list[list[Any]]:
    """Each term's values under so many random values of the unknowns, which are the same each time."""
    columns: dict[Term, list[Any]] = {}
    for term in walk(terms):
        if term.op in ("var", "apply"):
            columns[term] = Random(term.digest).choices(
                range(term.low, min(term.high, term.low + 2**16) + 1), k=count
            )
        else:
            args = [columns[it] if isinstance(it, Term) else [it] * count for it in term.args]
            columns[term] = [*map(_operation(term), *args)]
    return [columns[it] for it in terms]
