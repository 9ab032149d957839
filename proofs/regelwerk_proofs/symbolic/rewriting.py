"""Builds a formula anew with some of its terms replaced, and simplifies what follows from that."""

from collections.abc import Callable, Mapping
from typing import Any

from . import arithmetic
from .arithmetic import expand, summed
from .terms import (
    Bool,
    Int,
    Term,
    all_of,
    any_of,
    application,
    bounds,
    iff,
    membership,
    not_,
    pick_bool,
    pick_int,
    walk,
)


def substituted(formula: Bool, values: Mapping[Term, Any]) -> Bool:
    """The formula with these values in place of their terms."""
    return rewritten(formula, values=values)


def rewritten(
    formula: Bool, change: Callable[[Term], Bool | Int] | None = None, values: Mapping[Term, Any] = {}
) -> Bool:
    """Puts `change(term)` in place of each term, from the unknowns upward."""
    changed: dict[Any, Any] = dict(values)
    for term in walk([formula], set(values)):
        new: Bool | Int = term
        if not changed.keys().isdisjoint(term.args):
            new = _with(term, [changed.get(it, it) for it in term.args])
        if change and isinstance(new, Term):
            new = change(new)
        if new is not term:
            changed[term] = new
    result: Bool = changed.get(formula, formula)
    return result


def _with(term: Term, args: list[Any]) -> Bool | Int:
    match term.op:
        case "if" if term.is_bool:
            return pick_bool(*args)
        case "if":
            return arithmetic.absolute(args[1]) if term.data == "abs" else _pick_what_differs(*args)
        case "and":
            return all_of(args)
        case "or":
            return any_of(args)
        case "sum":
            return summed(*expand([*zip(term.data[0], args, strict=True), (1, term.data[1])]))
        case "same":
            return arithmetic.pairs_equal(args[0], args[2], args[1], args[3])
        case "member":
            return membership(args[0], term.data, args[1:])
        case "apply":
            return application(term.data, args, None if term.is_bool else bounds(term))
    return _BUILDERS[term.op](*args)


def _pick_what_differs(test: Bool, a: Int, b: Int) -> Int:
    """`x + 1 if test else x` becomes `x + (1 if test else 0)`, so that `x` can cancel in a sum."""
    if isinstance(test, Term) and isinstance(a, Term) and isinstance(b, Term):
        ours, theirs = expand([(1, a)])[0], expand([(1, b)])[0]
        if shared := {term: factor for term, factor in ours.items() if theirs.get(term) == factor}:
            both = summed(shared, 0)
            return arithmetic.add(
                both, pick_int(test, arithmetic.subtract(a, both), arithmetic.subtract(b, both))
            )
    return pick_int(test, a, b)


_BUILDERS: dict[str, Callable[..., Bool | Int]] = {
    "not": not_,
    "iff": iff,
    "equal": arithmetic.equal,
    "at-most": arithmetic.at_most,
    "count": arithmetic.whole,
    "multiply": arithmetic.multiply,
    "divide": lambda a, b: arithmetic.divide(a, b)[0],
    "modulo": lambda a, b: arithmetic.divide(a, b)[1],
}
