"""The subset's operators, on values that are not choices."""

import ast
import operator
from enum import Enum
from functools import partial
from types import FunctionType, MethodType, UnionType
from typing import NamedTuple

from . import arithmetic, sequences
from .arithmetic import as_int
from .context import Context
from .terms import Bool, Term, and_, any_of, iff, not_
from .values import (
    LONGEST,
    Fault,
    OutsideSubset,
    Seq,
    Table,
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
    select,
    size_of,
    truth,
)


class Method(NamedTuple):
    """A built-in method of a tuple, ready to be called."""

    owner: Value
    name: str


def constant(value: Value) -> Value:
    """A value from outside the function, which must not be able to change."""
    if isinstance(value, list | set | float | bytes | complex):
        raise OutsideSubset(f"a {type(value).__name__} is outside the subset; use a tuple or an int")
    return value


def attribute(frame: Context, owner: Value, name: str) -> Value:
    if isinstance(owner, tuple | Seq) and name not in getattr(owner, "_fields", ()):
        if name in ("_replace", "count", "index"):
            return Method(owner, name)
        if isinstance(owner, Seq):
            raise OutsideSubset(f"`.{name}` of a collection is outside the subset")
    if isinstance(owner, Term | Table):
        raise OutsideSubset(f"`.{name}` of this value is outside the subset")
    member = getattr(type(owner), name, None)
    if isinstance(member, property) and not isinstance(owner, Enum):
        return frame.evaluator.enter(frame, member.fget, [owner], {})
    if isinstance(member, FunctionType):
        return MethodType(member, owner)
    try:
        return constant(getattr(owner, name))
    except AttributeError:
        raise Fault from None


def subscript(frame: Context, items: Value, index: Value) -> Value:
    if isinstance(items, tuple) and isinstance(index, int):
        frame.require(-len(items) <= index < len(items))
        return items[index]
    found, value = sequences.item_at(items, index)
    frame.require(found)
    return constant(value)


def cut(frame: Context, items: Value, *ends: Value) -> Value:
    for n, end in enumerate(ends):
        if isinstance(end, Term):
            if n == 2 or end.high - end.low > 32:
                raise OutsideSubset("this slice's ends must be constants, or numbers from a small range")
            return select(
                [
                    (equal(end, known), cut(frame, items, *ends[:n], known, *ends[n + 1 :]))
                    for known in range(end.low, end.high + 1)
                ]
            )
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
    if isinstance(op, ast.BitOr | ast.BitAnd) and is_set(a) != is_set(b):
        raise Fault
    if not isinstance(op, ast.Add | ast.Sub | ast.Mult | ast.FloorDiv | ast.Mod):
        raise OutsideSubset("of the operators on numbers, only + - * // and % are in the subset")
    if is_number(a) and is_number(b):
        if type(op) in _ON_NUMBERS:
            return _ON_NUMBERS[type(op)](as_int(a), as_int(b))
        frame.require(truth(b))
        return arithmetic.divide(as_int(a), as_int(b))[isinstance(op, ast.Mod)]
    if isinstance(op, ast.Add) and isinstance(a, tuple | Seq) and isinstance(b, tuple | Seq):
        kind = as_seq(a).kind
        frame.require(kind == as_seq(b).kind and kind in ("tuple", "list"))
        return sequences.joined((a, b), kind)
    if isinstance(op, ast.Add) and isinstance(a, str) and isinstance(b, str):
        return a + b
    if isinstance(op, ast.Mult) and isinstance(a, tuple) and is_number(b):
        return _repeated(a, as_int(b))
    if a is None or b is None or isinstance(op, ast.Add):
        raise Fault
    raise OutsideSubset("this operator works on numbers only")


def _ordered(op: ast.cmpop, a: Value, b: Value) -> Bool:
    a, b = (b, a) if isinstance(op, ast.Gt | ast.GtE) else (a, b)
    is_strict = isinstance(op, ast.Lt | ast.Gt)
    if is_set(a) and is_set(b):
        return and_(is_subset(as_seq(a), as_seq(b)), not is_strict or not_(is_subset(as_seq(b), as_seq(a))))
    return less(a, b) if is_strict else not_(less(b, a))


def _repeated(items: tuple[Value, ...], times: Value) -> Value:
    if is_known(times) and times * len(items) <= LONGEST:
        return operator.mul(items, times)
    return Seq([(g, item) for g, _ in sequences.counted(0, times).slots for item in items], "prefix")


def compare(frame: Context, op: ast.cmpop, a: Value, b: Value) -> Bool:
    holds: Bool
    frame.evaluator.spend(size_of(b) // 4 * isinstance(b, tuple | Seq))
    if isinstance(op, ast.Eq | ast.NotEq):
        holds = equal(a, b)
    elif isinstance(op, ast.Is | ast.IsNot):
        holds = any_of(and_(and_(g, h), _identical(x, y)) for g, x in options(a) for h, y in options(b))
    elif isinstance(op, ast.In | ast.NotIn):
        holds = frame.spread(lambda items: sequences.contains(items, a), b)
    else:
        holds = frame.spread(partial(_ordered, op), a, b)
    return not_(holds) if isinstance(op, ast.NotEq | ast.IsNot | ast.NotIn) else holds


def _identical(a: Value, b: Value) -> Bool:
    if is_bool(a) or is_bool(b):
        return is_bool(a) and is_bool(b) and iff(a, b)
    if any(value is None or isinstance(value, Enum | type) for value in (a, b)):
        return a is b
    raise OutsideSubset("`is` works only with None, True, False and enums; use ==")
