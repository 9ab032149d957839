"""Follows a function's local names, and keeps a collection that is changed to one of them.

So a change can be read as a new value for that name, which is how the prover reads it. A change makes every
other name for the collection stale, and to read a stale name is refused.
"""

import ast
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from regelwerk.language.types import (
    CONSTANT,
    PARAMETER,
    SHARED,
    UNBOUND,
    Labels,
    Type,
    join,
    kinds_of,
    one,
    reach,
    relabelled,
)

Names = dict[str, Type]


class Made(NamedTuple):
    """Labels what an expression has made; if that is a call, `within` is its label in the function."""

    node: ast.AST
    within: Hashable = None
    # The expression has been worked out again since.
    is_old: bool = False


class Reads(NamedTuple):
    """Labels an iterator or a lambda that will read a local name."""

    name: str


def either(a: Names | None, b: Names | None) -> Names | None:
    """The names where two ways meet. None is a way that is never taken."""
    if a is None or b is None or a is b:
        return b if a is None else a
    return {name: join(a.get(name, UNBOUND), b.get(name, UNBOUND)) for name in a | b}


def stale(why: str) -> Type:
    """`why` is a message, with a place for the name."""
    return one("stale", why)


def aged(names: Names, node: ast.AST) -> Names:
    """Tells what an expression has made earlier from what it makes now."""

    def older(labels: Labels) -> Iterable[Hashable]:
        return (it._replace(is_old=True) if isinstance(it, Made) and it.node is node else it for it in labels)

    return {
        name: relabelled(type, older)
        if any(getattr(it, "node", None) is node for it in reach(type))
        else type
        for name, type in names.items()
    }


def after_change(names: Names, changed: str, labels: Labels, line: int) -> Names:
    why = (
        f"{{}} holds or reads what line {line} changes through {changed}; "
        f"give one of them a copy, as list({changed}) or set({changed}) makes"
    )
    return {
        name: stale(why) if name != changed and labels & reach(type) else type for name, type in names.items()
    }


def after_assignment(names: Names, assigned: str, line: int) -> Names:
    why = (
        f"{{}} reads {assigned} late, and line {line} gives that a new value; work it out before, as a tuple"
    )
    return {name: stale(why) if Reads(assigned) in reach(type) else type for name, type in names.items()}


def without_iterators(names: Names) -> Names:
    """The names as code sees them that may run many times."""
    return {name: USED_UP if "iterator" in kinds_of(type) else type for name, type in names.items()}


def why_unchangeable(name: str, labels: Labels) -> str:
    """Says why a collection with these labels may not be changed, or nothing if it may."""
    if PARAMETER in labels:
        return f"{name} belongs to the caller, and is not changed here; change a copy, and return that"
    if CONSTANT in labels:
        return f"{name} is a constant or part of one, and is never changed; change a copy"
    if SHARED in labels:
        return (
            f"one collection may stand in several places of {name}, and would change in all; "
            "make each anew, as in [list(row) for row in rows]"
        )
    return ""


USED_UP = stale("{} is an iterator, which can be read only once; make a tuple of it")
