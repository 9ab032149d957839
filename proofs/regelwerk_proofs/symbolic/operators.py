"""The operators, on values that are not choices."""

import ast
import operator
from dataclasses import dataclass
from enum import Enum
from functools import partial
from types import FunctionType, UnionType

from regelwerk.language.runtime import MEMBERS, in_order
from regelwerk.language.signatures import METHODS

from . import arithmetic, changes, iterators, sequences
from .arithmetic import as_int
from .context import Context
from .terms import Bool, Term, and_, any_of, iff, not_, or_
from .values import (
    LONGEST,
    Closure,
    Dictionary,
    Fault,
    Lazy,
    Seq,
    Table,
    TooHard,
    Value,
    as_seq,
    equal,
    is_bool,
    is_known,
    is_number,
    is_set,
    is_subset,
    less,
    options,
    packed,
    rebuilt,
    size_of,
    truth,
)


@dataclass(frozen=True, eq=False)
class Bound:
    """A method that is written in Python, ready to be called."""

    function: Value
    owner: Value


@dataclass(frozen=True, eq=False)
class Method:
    """A built-in method, ready to be called."""

    owner: Value
    name: str


_CONSTANTS: dict[int, tuple[Value, Value]] = {}


def constant(value: Value) -> Value:
    """A value from outside the function, as the evaluator has it."""
    if isinstance(value, float | bytes | complex):
        raise TooHard(f"a {type(value).__name__} is outside the language; use a whole number")
    if not isinstance(value, tuple | list | set | dict):
        return value
    if id(value) not in _CONSTANTS:
        _CONSTANTS[id(value)] = value, _converted(value)
    return _CONSTANTS[id(value)][1]


def _converted(value: Value) -> Value:
    if isinstance(value, list | set):
        items = tuple(map(_converted, value if isinstance(value, list) else in_order(value)))
        return sequences.joined([items], "list") if isinstance(value, list) else sequences.distinct(items)
    if not isinstance(value, tuple | dict):
        return value
    old = [*value.values()] if isinstance(value, dict) else value
    new = [*map(_converted, old)]
    if all(map(operator.is_, old, new)):
        return value
    return dict(zip(value, new, strict=True)) if isinstance(value, dict) else rebuilt(value, new)


def kind_of(value: Value) -> str:
    """The name of a value's Python type. A named tuple is a tuple."""
    if isinstance(value, Seq):
        return value.kind
    return (
        "dict"
        if isinstance(value, Dictionary)
        else "tuple"
        if isinstance(value, tuple)
        else type(value).__name__
    )


def attribute(frame: Context, owner: Value, name: str) -> Value:
    if isinstance(owner, tuple) and name in getattr(owner, "_fields", ()):
        return getattr(owner, name)
    if isinstance(owner, Table):
        raise TooHard(f"the prover cannot ask this for its `.{name}`")
    in_force = frame.function.__globals__.get(MEMBERS, {}).get((type(owner).__name__, name))
    member = getattr(type(owner), name, None)
    if in_force or (
        isinstance(member, property | FunctionType) and not isinstance(owner, Enum) and name[0] != "_"
    ):
        function, is_property = in_force or (getattr(member, "fget", member), isinstance(member, property))
        return frame.evaluator.enter(frame, function, [owner], {}) if is_property else Bound(function, owner)
    if name in METHODS.get(kind_of(owner), ()) or (name == "_replace" and isinstance(owner, tuple)):
        return Method(owner, name)
    if isinstance(owner, Term | Seq | Dictionary | Lazy | Closure):
        raise Fault
    try:
        return constant(getattr(owner, name))
    except AttributeError:
        raise Fault from None


def subscript(frame: Context, items: Value, index: Value) -> Value:
    if isinstance(items, tuple | str) and isinstance(index, int):
        frame.require(-len(items) <= index < len(items))
        return items[index]
    if isinstance(items, Seq) and items.order == "gaps":
        frame.evaluator.spend(len(items.slots) ** 2 // 16)
    found, value = sequences.item_at(items, index)
    frame.require(found)
    return value


def cut(frame: Context, items: Value, *ends: Value) -> Value:
    if any(isinstance(end, Term) for end in ends):
        return frame.spread(partial(cut, frame, items), *map(sequences.cases, ends))
    frame.require(all(isinstance(end, int | None) for end in ends) and ends[2] != 0)
    return sequences.sliced(items, slice(*ends))


_ON_SETS = {ast.BitOr: "|", ast.BitAnd: "&", ast.Sub: "-"}
_ON_NUMBERS = {ast.Add: arithmetic.add, ast.Sub: arithmetic.subtract, ast.Mult: arithmetic.multiply}


def binary(frame: Context, op: ast.operator, a: Value, b: Value) -> Value:
    frame.evaluator.spend(size_of(a) * size_of(b) if isinstance(op, ast.Mult) else size_of(a) + size_of(b))
    if is_set(a) and is_set(b) and type(op) in _ON_SETS:
        return sequences.combined(_ON_SETS[type(op)], as_seq(a), as_seq(b))
    if isinstance(op, ast.BitOr) and all(isinstance(it, type | UnionType) for it in (a, b)):
        return a | b
    if isinstance(op, ast.BitOr) and kind_of(a) == kind_of(b) == "dict":
        return changes.dictionary(frame, b, a)
    if isinstance(op, ast.BitOr | ast.BitAnd):
        if is_bool(a) and is_bool(b):
            return or_(a, b) if isinstance(op, ast.BitOr) else and_(a, b)
        if not (is_number(a) and is_number(b)):
            raise Fault
    if not isinstance(op, ast.Add | ast.Sub | ast.Mult | ast.FloorDiv | ast.Mod):
        raise TooHard("of the operators on numbers, the language has only + - * // and %")
    if is_number(a) and is_number(b):
        if type(op) in _ON_NUMBERS:
            return _ON_NUMBERS[type(op)](as_int(a), as_int(b))
        frame.require(truth(b))
        return arithmetic.divide(as_int(a), as_int(b))[isinstance(op, ast.Mod)]
    if isinstance(op, ast.Add) and isinstance(a, tuple | Seq) and isinstance(b, tuple | Seq):
        kind = as_seq(a).kind
        frame.require(kind == as_seq(b).kind and kind in ("tuple", "list"))
        return sequences.joined(map(frame.items, (a, b)) if frame.evaluator.sorts else (a, b), kind)
    if isinstance(op, ast.Add) and isinstance(a, str) and isinstance(b, str):
        return a + b
    if isinstance(op, ast.Mult) and is_number(a) != is_number(b):
        return _repeated(frame, *((b, as_int(a)) if is_number(a) else (a, as_int(b))))
    if isinstance(a, Table) or isinstance(b, Table) or (isinstance(op, ast.Mod) and isinstance(a, str)):
        raise TooHard("the prover cannot follow this operator here")
    raise Fault


def _ordered(op: ast.cmpop, a: Value, b: Value) -> Bool:
    a, b = (b, a) if isinstance(op, ast.Gt | ast.GtE) else (a, b)
    if isinstance(op, ast.Lt | ast.Gt):
        return less(a, b)
    if is_set(a) and is_set(b):
        return is_subset(as_seq(a), as_seq(b))
    return or_(less(a, b), equal(a, b)) if _may_hold_sets(a) else not_(less(b, a))


def _may_hold_sets(value: Value) -> bool:
    """Of two sets, neither need be less than the other."""
    inner = value if isinstance(value, tuple) else (it for _, it in getattr(value, "slots", ()))
    return any(is_set(option) or _may_hold_sets(option) for it in inner for _, option in options(it))


def _repeated(frame: Context, items: Value, times: Value) -> Value:
    if kind_of(items) not in ("tuple", "list", "str"):
        raise Fault
    if isinstance(items, str):
        return frame.spread(lambda known: items * known, sequences.cases(times))
    if isinstance(items, tuple) and is_known(times) and times * len(items) <= LONGEST:
        return operator.mul(items, times)
    once = packed(as_seq(items))
    slots = [(and_(g, h), item) for g, _ in sequences.counted(0, times).slots for h, item in once.slots]
    is_whole = all(guard is True for guard, _ in once.slots)
    return sequences.collection(slots, "prefix" if is_whole else "gaps", once.kind)


def _contains(frame: Context, item: Value, items: Value) -> Value:
    if isinstance(items, str):
        return frame.spread(partial(sequences.contains, items), item)
    if not isinstance(items, Lazy):
        return sequences.contains(items, item)
    hits = [and_(guard, equal(value, item)) for guard, value in items.slots]
    iterators.read_until(frame, items, hits)
    return any_of(hits)


def compare(frame: Context, op: ast.cmpop, a: Value, b: Value) -> Bool:
    holds: Bool
    frame.evaluator.spend(size_of(b) // 4 if isinstance(b, tuple | Seq) else 0)
    if isinstance(op, ast.Eq | ast.NotEq):
        holds = equal(a, b)
    elif isinstance(op, ast.Is | ast.IsNot):
        holds = any_of(and_(and_(g, h), _identical(x, y)) for g, x in options(a) for h, y in options(b))
    elif isinstance(op, ast.In | ast.NotIn):
        holds = frame.spread(partial(_contains, frame, a), b)
    else:
        holds = frame.spread(partial(_ordered, op), a, b)
    return not_(holds) if isinstance(op, ast.NotEq | ast.IsNot | ast.NotIn) else holds


def _identical(a: Value, b: Value) -> Bool:
    if is_bool(a) or is_bool(b):
        return is_bool(a) and is_bool(b) and iff(a, b)
    if any(value is None or isinstance(value, Enum | type) for value in (a, b)):
        return a is b
    raise TooHard("`is` works only with None, True, False and enums; use ==")
