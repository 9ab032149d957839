"""What the subset may call: some of Python's functions, the model's primitives, and its own functions."""

import inspect
import itertools
from collections.abc import Callable, Mapping
from functools import partial
from types import FunctionType, MethodType

from regelwerk.game.searches import Asked
from regelwerk.language import subset

from . import arithmetic, sequences
from .arithmetic import as_int
from .context import Context
from .operators import Method
from .terms import Bool, Term, all_of, and_, any_of, implies, not_, or_
from .values import (
    Fault,
    Longer,
    OutsideSubset,
    Seq,
    Table,
    Value,
    as_seq,
    equal,
    is_bool,
    is_number,
    length,
    less,
    merge,
    options,
    packed,
    rebuilt,
    require_hashable,
    select,
    size_of,
    truth,
)

_ABSENT = object()
_TYPES = {"tuple": tuple, "list": list, "range": range, "set": set, "frozenset": frozenset}


def call(frame: Context, function: Value, args: list[Value], keywords: dict[str, Value]) -> Value:
    if isinstance(function, Method):
        frame.evaluator.spend(size_of(function.owner) // 4)
        return _checked(_METHODS[function.name], frame, [function.owner, *args], keywords)
    if isinstance(function, MethodType):
        return call(frame, function.__func__, [function.__self__, *args], keywords)
    if not callable(function):
        raise Fault
    if function in _BUILT_IN:
        handler = _BUILT_IN[function]
        frame.evaluator.spend(sum(map(size_of, args)) ** (2 if function in _OF_PAIRS else 1) // 4)
        return frame.spread(lambda *known: _checked(handler, frame, list(known), keywords), *args)
    for value in (*args, *keywords.values()):
        frame.stored(value)
    if isinstance(function, FunctionType):
        return frame.evaluator.enter(frame, function, args, keywords)
    if isinstance(function, type) and issubclass(function, tuple) and hasattr(function, "_fields"):
        try:
            return function(*args, **keywords)
        except TypeError:
            raise Fault from None
    raise OutsideSubset(f"`{getattr(function, '__name__', function)}` is outside the subset")


_SIGNATURES: dict[object, inspect.Signature] = {}


def _checked(
    handler: Callable[..., Value], frame: Context, args: list[Value], named: dict[str, Value]
) -> Value:
    if handler not in _SIGNATURES:
        _SIGNATURES[handler] = inspect.signature(handler)
    try:
        _SIGNATURES[handler].bind(frame, *args, **named)
    except TypeError:
        raise OutsideSubset("a call with these arguments is outside the subset") from None
    return handler(frame, *args, **named)


def _number(value: Value) -> Value:
    if not is_number(value):
        raise Fault
    return as_int(value)


def _int(frame: Context, value: Value, /) -> Value:
    if isinstance(value, str):
        try:
            return int(value)
        except ValueError:
            raise Fault from None
    return _number(value)


def _len(frame: Context, items: Value, /) -> Value:
    if isinstance(items, Longer):
        return items.size
    frame.require(as_seq(items).kind != "iterator")
    return length(as_seq(items))


def _sum(frame: Context, items: Value, /, start: Value = 0) -> Value:
    if not is_number(start):
        raise OutsideSubset("`sum` adds numbers only")
    parts = [as_int(start)]
    for guard, item in as_seq(items).slots:
        number = frame.under(guard, partial(frame.spread, _number, item))
        if is_number(number):
            parts.append(as_int(and_(guard, item)) if is_bool(item) else merge(guard, number, 0))
    return arithmetic.total(parts)


def _extreme(greatest: bool, frame: Context, /, *args: Value, default: Value = _ABSENT) -> Value:
    if len(args) > 1 and default is not _ABSENT:
        raise Fault
    found: Bool = False
    best = default
    for guard, item in as_seq(args[0] if len(args) == 1 else args).slots:
        if found is False:
            best = item
        else:
            better = less(best, item) if greatest else less(item, best)
            best = merge(and_(guard, or_(not_(found), better)), item, best)
        found = or_(found, guard)
    return _or_default(frame, found, best, default)


def _or_default(frame: Context, found: Bool, value: Value, default: Value) -> Value:
    if default is not _ABSENT:
        return merge(found, value, default)
    frame.require(found)
    return value


def _next(frame: Context, items: Value, default: Value = _ABSENT, /) -> Value:
    frame.require(isinstance(items, Seq) and items.kind == "iterator")
    found, first = next(iter(packed(items).slots), (False, None))
    return _or_default(frame, found, first, default)


def _range(frame: Context, /, *ends: Value) -> Value:
    frame.require(1 <= len(ends) <= 3)
    ends = tuple(map(_number, ends))
    if not any(isinstance(end, Term) for end in ends):
        frame.require(ends[2:] != (0,))
        return range(*ends)
    if len(ends) == 3:
        raise OutsideSubset("a range with a step must have constant ends")
    return sequences.counted(*ends) if len(ends) == 2 else sequences.counted(0, ends[0])


def _enumerate(frame: Context, items: Value, /, start: Value = 0) -> Value:
    slots = packed(as_seq(items)).slots
    numbered = [(guard, (arithmetic.add(_number(start), n), item)) for n, (guard, item) in enumerate(slots)]
    return Seq(numbered, "prefix", "iterator")


def _zip(frame: Context, /, *parts: Value, strict: Value = False) -> Value:
    even, rows = sequences.zipped(parts)
    frame.require(implies(truth(strict), even))
    return rows


def _pairwise(frame: Context, items: Value, /) -> Value:
    pairs = itertools.pairwise(packed(as_seq(items)).slots)
    return Seq([(guard, (a, b)) for (_, a), (guard, b) in pairs], "prefix", "iterator")


def _reversed(frame: Context, items: Value, /) -> Value:
    frame.require(as_seq(items).has_indices)
    return Seq(reversed(packed(as_seq(items)).slots), "gaps", "iterator")


def _sorted(frame: Context, items: Value, /) -> Value:
    """Sorting fails if two of the items have no order between them."""
    cases = [[(and_(guard, also), it) for also, it in options(item)] for guard, item in as_seq(items).slots]
    forms = {_form(it) for one in cases for _, it in one}
    if len(forms) > 1 or None in forms:
        for one, other in itertools.combinations(cases, 2):
            for (g, a), (h, b) in itertools.product(one, other):
                frame.under(and_(g, h), partial(less, a, b))
    return sequences.in_order(items)


def _form(value: Value) -> object:
    """Values of one form can be compared with each other. None says that this is not known."""
    if isinstance(value, tuple):
        forms = tuple(map(_form, value))
        return None if None in forms else forms
    kinds = {int if is_number(it) else type(it) for _, it in options(value)}
    return kinds.pop() if kinds in ({int}, {str}) else None


def _is_exactly(frame: Context, value: Value, wanted: Value) -> Value:
    if isinstance(value, Term | Table):
        return False
    return _TYPES.get(value.kind) is wanted if isinstance(value, Seq) else type(value) is wanted


def _isinstance(frame: Context, value: Value, kinds: Value, /) -> Value:
    try:
        isinstance(None, kinds)
    except TypeError:
        raise Fault from None
    if isinstance(value, Term):
        return issubclass(bool if value.is_bool else int, kinds)
    if isinstance(value, Table) or (isinstance(value, Seq) and value.kind not in _TYPES):
        raise OutsideSubset("`isinstance` of this value is outside the subset")
    return issubclass(_TYPES[value.kind], kinds) if isinstance(value, Seq) else isinstance(value, kinds)


def _replace(frame: Context, owner: Value, /, **changes: Value) -> Value:
    frame.require(hasattr(owner, "_fields") and set(changes) <= set(owner._fields))
    pairs = zip(owner._fields, owner, strict=True)
    return rebuilt(owner, [frame.stored(changes.get(name, old)) for name, old in pairs])


def _count(frame: Context, owner: Value, item: Value, /) -> Value:
    frame.require(as_seq(owner).has_indices)
    return arithmetic.total(as_int(and_(guard, equal(value, item))) for guard, value in as_seq(owner).slots)


def _index(frame: Context, owner: Value, item: Value, /) -> Value:
    frame.require(as_seq(owner).has_indices)
    marks = sequences.first_equal(packed(as_seq(owner)), item)
    frame.require(any_of(marks))
    return select([(mark, n) for n, mark in enumerate(marks)])


def _as_bag(items: Value) -> Seq:
    if isinstance(items, str | Mapping) or as_seq(items).kind != "tuple":
        raise OutsideSubset("remove_one and replace_one take a tuple; for a set, use - and |")
    return as_seq(items)


def _remove_one(frame: Context, items: Value, item: Value) -> Value:
    bag = _as_bag(items)
    marks = sequences.first_equal(bag, item)
    slots = [(and_(guard, not_(mark)), value) for (guard, value), mark in zip(bag.slots, marks, strict=True)]
    return sequences.collection(slots, bag.order if bag.is_bag else "gaps")


def _replace_one(frame: Context, items: Value, old: Value, new: Value) -> Value:
    bag = _as_bag(items)
    marks = sequences.first_equal(bag, old)
    slots = [(guard, merge(mark, new, value)) for (guard, value), mark in zip(bag.slots, marks, strict=True)]
    if bag.order != "sorted":
        # Items that hold no `old` come back as they were, sorted or not.
        return merge(any_of(marks), sequences.collection(slots, "sorted"), items)
    return sequences.collection(slots, "sorted")


def _no_two(frame: Context, clash: Value, items: Value) -> Value:
    clashes = []
    for (g, one), (h, other) in itertools.permutations(as_seq(items).slots, 2):
        both = and_(g, h)
        clashes.append(and_(both, truth(frame.under(both, partial(call, frame, clash, [one, other], {})))))
    return not_(any_of(clashes))


def _are_distinct(frame: Context, items: Value) -> Value:
    for _, item in as_seq(items).slots:
        require_hashable(item)
    pairs = itertools.combinations(as_seq(items).slots, 2)
    return not_(any_of(all_of((g, h, equal(one, other))) for (g, one), (h, other) in pairs))


def _is_sorted(frame: Context, items: Value) -> Value:
    sequence = as_seq(items)
    if sequence.order == "sorted" or len(sequence.slots) < 2:
        return True
    if sequence.is_bag:
        return frame.evaluator.unknown("sorted", items)
    pairs = itertools.pairwise(packed(sequence).slots)
    return all_of(implies(guard, not_(less(b, a))) for (_, a), (guard, b) in pairs)


def _exists(frame: Context, test: Value, candidates: Value, setting: Value, position: Value) -> Value:
    if isinstance(setting, Asked):  # no theorem shows that a user's test never fails, as one does of ours
        frame.require(not_(frame.evaluator.search(test, candidates, setting, position, True)))
    return frame.evaluator.search(test, candidates, setting, position)


_OF_PAIRS = (subset.are_distinct, subset.no_two)
_METHODS: dict[str, Callable[..., Value]] = {"_replace": _replace, "count": _count, "index": _index}
_BUILT_IN: dict[object, Callable[..., Value]] = {
    abs: lambda _, value, /: arithmetic.absolute(_number(value)),
    all: lambda _, items, /: all_of(implies(guard, truth(item)) for guard, item in as_seq(items).slots),
    any: lambda _, items, /: any_of(and_(guard, truth(item)) for guard, item in as_seq(items).slots),
    bool: lambda _, value, /: truth(value),
    enumerate: _enumerate,
    frozenset: lambda _, items=(), /: sequences.distinct(items, "frozenset"),
    int: _int,
    isinstance: _isinstance,
    len: _len,
    max: partial(_extreme, True),
    min: partial(_extreme, False),
    next: _next,
    range: _range,
    reversed: _reversed,
    set: lambda _, items=(), /: sequences.distinct(items),
    sorted: _sorted,
    sum: _sum,
    tuple: lambda _, items=(), /: sequences.joined([items]),
    zip: _zip,
    itertools.pairwise: _pairwise,
    subset.are_distinct: _are_distinct,
    subset.exists: _exists,
    subset.is_exactly: _is_exactly,
    subset.is_sorted: _is_sorted,
    subset.no_two: _no_two,
    subset.remove_one: _remove_one,
    subset.replace_one: _replace_one,
}
