"""The types that the front end infers. A type is a set of shapes, of which a value has one.

A list, set or dictionary has `labels`, which say where it may have been made. Two names for one collection
always share a label. An iterator or a lambda has the labels of all that it will still read.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache, reduce
from types import FunctionType, MethodType, UnionType
from typing import Any, Literal, NamedTuple, TypeAlias, get_args, get_origin, get_type_hints

Type: TypeAlias = frozenset["Shape"]
Labels = frozenset[Hashable]

# Labels: it comes from the caller; it is a constant; it stands in several places of one collection.
PARAMETER, CONSTANT, SHARED = "parameter", "constant", "shared"

CHANGEABLE = ("list", "set", "dict")
SETS = ("set", "frozenset")

_LONGEST_FIXED = 8


class Shape(NamedTuple):
    """`kind` is mostly the name of a Python type. `of` is a named tuple's class, or a function itself.

    `parts` has the type of each item if `is_fixed`; else that of any item; or a dictionary's keys and values.
    """

    kind: str
    of: Any = None
    parts: tuple[Type, ...] = ()
    is_fixed: bool = False
    # Its order is that of a set.
    is_unordered: bool = False
    labels: Labels = frozenset()


class Known:
    """Holds a constant that has no hash, such as `standard`."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


def one(kind: str, of: Any = None, *parts: Type, **more: Any) -> Type:
    return frozenset({Shape(kind, of, parts, **more)})


NEVER: Type = frozenset()
NONE, BOOL, INT, STR, UNBOUND = (one(it) for it in ("None", "bool", "int", "str", "unbound"))


def fixed(parts: Iterable[Type], record: Any = None) -> Type:
    return one("tuple", record, *parts, is_fixed=True)


def kinds_of(type: Type) -> set[str]:
    return {shape.kind for shape in type}


def joined(types: Iterable[Type]) -> Type:
    return reduce(join, types, NEVER)


def join(a: Type, b: Type) -> Type:
    return a if b <= a else b if a <= b else _join(a, b)


@lru_cache(maxsize=1 << 14)
def _join(a: Type, b: Type) -> Type:
    shapes = {shape[:2]: shape for shape in a}
    for shape in b:
        shapes[shape[:2]] = _merged(shapes[shape[:2]], shape) if shape[:2] in shapes else shape
    return frozenset(shapes.values())


def _merged(a: Shape, b: Shape) -> Shape:
    if (a.is_fixed, len(a.parts)) != (b.is_fixed, len(b.parts)):
        a, b = (it._replace(parts=(joined(it.parts),), is_fixed=False) for it in (a, b))
    return a._replace(
        parts=tuple(map(join, a.parts, b.parts)),
        is_unordered=a.is_unordered or b.is_unordered,
        labels=a.labels | b.labels,
    )


def items_of(type: Type) -> Type:
    """The type of what a loop over such a value is given."""
    found = NEVER
    for shape in type:
        if shape.kind == "str":
            found = join(found, STR)
        elif shape.kind not in ("lambda", "method"):
            found = joined((found, *(shape.parts[:1] if shape.kind == "dict" else shape.parts)))
    return found


def is_unordered(type: Type) -> bool:
    return any(shape.is_unordered or shape.kind in SETS for shape in type)


@lru_cache(maxsize=1 << 14)
def reach(type: Type) -> Labels:
    """The labels of a value, and of all that it holds."""
    found: set[Hashable] = set()
    for shape in type:
        found.update(shape.labels, *map(reach, shape.parts))
    return frozenset(found - {SHARED})


def relabelled(type: Type, change: Callable[[Labels], Iterable[Hashable]]) -> Type:
    if not reach(type):
        return type
    return frozenset(
        shape._replace(
            parts=tuple(relabelled(it, change) for it in shape.parts),
            labels=frozenset(change(shape.labels)) if shape.labels else shape.labels,
        )
        for shape in type
    )


def shared(type: Type) -> Type:
    return relabelled(type, lambda labels: labels | {SHARED})


def side_by_side(types: Iterable[Type]) -> list[Type]:
    """The types of values that go into one collection. What two of them may both hold is marked as shared."""
    types = [*types]
    labels = [label for it in types for label in reach(it)]
    twice = {label for label in labels if labels.count(label) > 1}
    return [shared(it) if twice & reach(it) else it for it in types]


@lru_cache(maxsize=1 << 14)
def depth(type: Type) -> int:
    return 1 + max((depth(part) for shape in type for part in shape.parts), default=0)


def of_hint(hint: Any) -> Type:
    """The type of the values that an annotation allows."""
    origin, args = get_origin(hint) or hint, get_args(hint)
    if hasattr(hint, "__metadata__"):
        return of_hint(args[0])
    if origin is Literal:
        return joined(map(of_value, args))
    if hasattr(hint, "_fields"):
        return fixed(map(of_hint, get_type_hints(hint).values()), hint)
    if origin is tuple:
        return one("tuple", None, of_hint(args[0])) if ... in args else fixed(map(of_hint, args))
    if origin is frozenset:
        return one("frozenset", None, *map(of_hint, args))
    if origin is dict:
        return one("dict", None, *map(of_hint, args), labels=frozenset({CONSTANT}))
    return joined(map(of_hint, args)) if args else {bool: BOOL, int: INT, str: STR}.get(hint, NONE)


def of_value(value: Any) -> Type:
    """The type of a constant."""
    if value is None or isinstance(value, int | str):
        return (
            NONE
            if value is None
            else BOOL
            if isinstance(value, bool)
            else INT
            if isinstance(value, int)
            else STR
        )
    constant = frozenset({CONSTANT})
    if isinstance(value, tuple) and (hasattr(value, "_fields") or len(value) <= _LONGEST_FIXED):
        return fixed(map(of_value, value), type(value) if hasattr(value, "_fields") else None)
    if isinstance(value, range):
        return one("range", None, INT)
    if isinstance(value, tuple | frozenset):
        return one(type(value).__name__, None, joined({*map(of_value, value)}))
    if isinstance(value, list | set):
        return one(type(value).__name__, None, joined({*map(of_value, value)}), labels=constant)
    if isinstance(value, Mapping):
        parts = (joined({*map(of_value, it)}) for it in (value, value.values()))
        return one("dict", None, *parts, labels=constant)
    if isinstance(value, UnionType):
        return of_value(get_args(value))
    if isinstance(value, MethodType):
        return one("method", value.__func__, of_value(value.__self__))
    if isinstance(value, type | FunctionType) or type(value) is type(len):
        return one("function", value)
    return one("object", Known(value))
