"""What rules may call: some of Python's functions, the model's primitives, and its own functions."""

import ast
import inspect
import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from types import FunctionType, GeneratorType, MethodType

from regelwerk.language import subset
from regelwerk.language.runtime import in_order

from . import arithmetic, changes, iterators, sequences
from .arithmetic import as_int
from .context import Context
from .operators import Bound, Method, binary, constant, kind_of
from .terms import Bool, Term, all_of, and_, any_of, implies, not_, or_
from .values import (
    Choice,
    Closure,
    Dictionary,
    Fault,
    Lazy,
    Longer,
    Seq,
    Slot,
    Table,
    TooHard,
    Value,
    as_seq,
    entries_of,
    equal,
    is_bool,
    is_known,
    is_number,
    is_set,
    length,
    less,
    merge,
    options,
    packed,
    precedes,
    rebuilt,
    require_hashable,
    select,
    size_of,
    sorted_by,
    truth,
)

_ABSENT = object()
_TYPES = {"tuple": tuple, "list": list, "range": range, "set": set, "frozenset": frozenset, "dict": dict}


def call(frame: Context, function: Value, args: list[Value], keywords: dict[str, Value]) -> Value:
    if isinstance(function, Method):
        frame.evaluator.spend(size_of(function.owner) // 4)
        if isinstance(function.owner, str):
            return _of_words(frame, getattr(function.owner, function.name), *args)
        return _checked(_METHODS[function.name], frame, [function.owner, *args], keywords)
    if isinstance(function, Bound):
        return call(frame, function.function, [function.owner, *args], keywords)
    if isinstance(function, MethodType):
        return call(frame, function.__func__, [function.__self__, *args], keywords)
    if not (callable(function) or isinstance(function, Closure)):
        raise Fault
    if function in _BUILT_IN:
        handler = _BUILT_IN[function]
        frame.evaluator.spend(sum(map(size_of, args)) ** (2 if function in _OF_PAIRS else 1) // 4)
        return frame.spread(lambda *known: _checked(handler, frame, list(known), keywords), *args)
    if isinstance(function, FunctionType | Closure):
        return frame.evaluator.enter(frame, function, args, keywords)
    if isinstance(function, type) and issubclass(function, tuple) and hasattr(function, "_fields"):
        try:
            return function(*args, **keywords)
        except TypeError:
            raise Fault from None
    raise TooHard(f"the prover cannot follow `{getattr(function, '__name__', function)}`")


def _of_words(frame: Context, function: Callable[..., Value], /, *args: Value) -> Value:
    """Runs a function of words and numbers on each of the values that its arguments may have."""

    def known(*values: Value) -> Value:
        if any(isinstance(it, Term | Choice) for it in values):
            return frame.spread(known, *map(sequences.cases, values))
        for at, value in enumerate(values):
            if not is_known(value):
                slots = packed(frame.items(value)).slots
                size = sequences.cases(length(Seq(slots, "prefix")))
                return frame.spread(partial(with_items, values[:at], slots, values[at + 1 :]), size)
        try:
            return constant(function(*map(in_order, values)))
        except (TypeError, ValueError):
            raise Fault from None

    def with_items(before: Value, slots: Value, after: Value, size: int) -> Value:
        items = (sequences.cases(item) for _, item in slots[:size])
        return frame.spread(lambda *some: known(*before, _all_known(some), *after), *items)

    return known(*args)


def _all_known(items: tuple[Value, ...]) -> tuple[Value, ...]:
    if not is_known(items):
        raise TooHard("the prover cannot make a word of this")
    return items


_SIGNATURES: dict[object, inspect.Signature] = {}


def _checked(
    handler: Callable[..., Value], frame: Context, args: list[Value], named: dict[str, Value]
) -> Value:
    if handler not in _SIGNATURES:
        _SIGNATURES[handler] = inspect.signature(handler)
    try:
        _SIGNATURES[handler].bind(frame, *args, **named)
    except TypeError:
        raise TooHard("the prover cannot follow a call with these arguments") from None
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
    frame.require(not isinstance(items, Lazy) and as_seq(items).kind != "iterator")
    return length(as_seq(items))


def _sum(frame: Context, items: Value, /, start: Value = 0) -> Value:
    if not is_number(start):
        frame.require(not isinstance(start, str))
        for guard, item in packed(frame.items(items)).slots:
            more = frame.under(guard, partial(frame.spread, partial(binary, frame, ast.Add()), start, item))
            start = merge(guard, more, start) if isinstance(more, tuple | Seq | Choice) else start
        return start
    parts = [as_int(start)]
    for guard, item in _in_any_order(frame, items).slots:
        number = frame.under(guard, partial(frame.spread, _number, item))
        if is_number(number):
            parts.append(as_int(and_(guard, item)) if is_bool(item) else merge(guard, number, 0))
    return arithmetic.total(parts)


def _in_any_order(frame: Context, items: Value) -> Seq:
    return frame.items(items) if isinstance(items, Lazy) else as_seq(items)


def _keyed(frame: Context, items: Seq, key: Value) -> list[tuple[Bool, Value, Value]]:
    """Each slot with its key. One whose key always fails is left out."""
    if key is None:
        return [(guard, item, item) for guard, item in items.slots]
    asked = ((g, it, frame.under(g, partial(_keys_call, frame, key, it))) for g, it in items.slots)
    return [(guard, item, found[0]) for guard, item, found in asked if isinstance(found, tuple)]


def _keys_call(frame: Context, key: Value, item: Value) -> tuple[Value]:
    return (frame.spread(lambda known: call(frame, known, [item], {}), key),)


def _is_less(frame: Context, condition: Bool, a: Value, b: Value) -> Bool:
    """`a < b`, which Python asks only if the condition holds."""
    found = frame.under(condition, partial(frame.spread, less, a, b))
    return is_bool(found) and found


def _extreme(
    greatest: bool, frame: Context, /, *args: Value, default: Value = _ABSENT, key: Value = None
) -> Value:
    if len(args) > 1 and default is not _ABSENT:
        raise Fault
    items = frame.items(args[0] if len(args) == 1 else args)
    found: Bool = False
    best = least = default
    for guard, item, size in _keyed(frame, packed(items) if key is not None and items.is_bag else items, key):
        if found is False:
            best, least = item, size
        else:
            better = _is_less(frame, and_(guard, found), *((least, size) if greatest else (size, least)))
            is_taken = and_(guard, or_(not_(found), better))
            best = merge(is_taken, item, best)
            least = best if key is None else merge(is_taken, size, least)
        found = or_(found, guard)
    return _or_default(frame, found, best, default)


def _or_default(frame: Context, found: Bool, value: Value, default: Value) -> Value:
    if default is not _ABSENT:
        return merge(found, value, default)
    frame.require(found)
    return value


def _next(frame: Context, items: Value, default: Value = _ABSENT, /) -> Value:
    frame.require(isinstance(items, Lazy) or (isinstance(items, Seq) and items.kind == "iterator"))
    lazy = iterators.lazily(frame, items)
    iterators.read_until(frame, lazy, [guard for guard, _ in lazy.slots])
    slots = lazy.slots if lazy.order == "gaps" else packed(Seq(lazy.slots, lazy.order)).slots[:1]
    found, first = False, None
    for guard, item in reversed(slots):
        found, first = or_(guard, found), item if found is False else merge(guard, item, first)  # type: ignore[assignment]
    return _or_default(frame, found, first, default)


def _some(decisive: bool, frame: Context, items: Value, /) -> Value:
    """`any` if `decisive` is true, and else `all`."""
    slots = (items if isinstance(items, Lazy) else as_seq(items)).slots
    stops = [and_(guard, truth(item) if decisive else not_(truth(item))) for guard, item in slots]
    if isinstance(items, Lazy):
        iterators.read_until(frame, items, stops)
    return any_of(stops) if decisive else all_of(implies(guard, truth(item)) for guard, item in slots)


def _range(frame: Context, /, *ends: Value) -> Value:
    frame.require(1 <= len(ends) <= 3)
    start, stop, step = map(_number, (0, *ends, 1) if len(ends) == 1 else (*ends, 1)[:3])
    if isinstance(step, Term):
        return frame.spread(partial(_range, frame, start, stop), sequences.cases(step))
    frame.require(step != 0)
    return range(start, stop, step) if is_known((start, stop)) else sequences.counted(start, stop, step)


def _reversed(frame: Context, items: Value, /) -> Value:
    frame.require(not isinstance(items, Lazy) and (as_seq(items).has_indices or as_seq(items).kind == "view"))
    sequence = as_seq(items)
    return Seq(reversed((packed(sequence) if sequence.is_bag else sequence).slots), "gaps", "iterator")


def _sorted(frame: Context, items: Value, /, *, key: Value = None, reverse: Value = False) -> Value:
    """Sorting fails if two of the items have no order between them."""
    if not isinstance(reverse, bool):
        return frame.spread(
            lambda it: _sorted(frame, items, key=key, reverse=bool(it)), sequences.cases(reverse)
        )
    is_plain = key is None and not reverse
    sequence = _in_any_order(frame, items) if key is None else frame.items(items)
    keyed = _keyed(frame, packed(sequence) if key is not None and sequence.is_bag else sequence, key)
    cases = [[(and_(guard, also), it) for also, it in options(size)] for guard, _, size in keyed]
    forms = {_form(it) for one in cases for _, it in one}
    if len(forms) > 1 or None in forms:
        for one, other in itertools.combinations(cases, 2):
            for (g, a), (h, b) in itertools.product(one, other):
                if is_set(a):
                    raise TooHard("sets are sorted, and of two sets neither need be the less")
                frame.under(and_(g, h), partial(less, a, b))
    if is_plain:
        return sequences.in_order(sequence)
    slots, keys = [it[:2] for it in keyed], [it[2] for it in keyed]
    frame.evaluator.spend(len(slots) ** 2)
    return sorted_by(Seq(slots, "gaps", "list"), keys, (lambda a, b: precedes(b, a)) if reverse else precedes)


def _chosen(choose: Callable[..., Value], frame: Context, items: Value, count: Value = None, /) -> Value:
    """`combinations` and `permutations`."""
    sequence = frame.items(items)
    if count is None:
        count = length(sequence)
    if isinstance(count, Term):
        return frame.spread(partial(_chosen, choose, frame, items), sequences.cases(count))
    frame.require(isinstance(count, int) and count >= 0)
    return _rows(frame, choose((packed(sequence) if sequence.is_bag else sequence).slots, count))


def _product(frame: Context, /, *parts: Value, repeat: Value = 1) -> Value:
    if not is_known(repeat):
        return frame.spread(lambda it: _product(frame, *parts, repeat=it), sequences.cases(repeat))
    frame.require(isinstance(repeat, int) and repeat >= 0)
    each = [packed(it) if it.is_bag else it for it in map(frame.items, parts)]
    return _rows(frame, itertools.product(*(it.slots for it in each), repeat=repeat))


def _rows(frame: Context, rows: Iterable[Sequence[Slot]]) -> Seq:
    slots = []
    for row in rows:
        frame.evaluator.spend(1 + len(row))
        slots.append((all_of(guard for guard, _ in row), tuple(item for _, item in row)))
    return Seq(slots, "gaps", "iterator")


def _divmod(frame: Context, a: Value, b: Value, /) -> Value:
    frame.require(truth(_number(b)))
    return arithmetic.divide(_number(a), _number(b))


def _get(frame: Context, owner: Value, key: Value, default: Value = None, /) -> Value:
    def looked_up(known: Value) -> Value:
        found, value = sequences.item_at(owner, known)
        return merge(found, value, default)

    return frame.spread(looked_up, key)


def _view(part: slice | int, frame: Context, owner: Value, /) -> Value:
    entries = entries_of(owner)
    return Seq([(guard, pair[part]) for guard, pair in entries.slots], entries.order, "view")


def _form(value: Value) -> object:
    """Values of one form can be compared with each other. None says that this is not known."""
    if isinstance(value, tuple):
        forms = tuple(map(_form, value))
        return None if None in forms else forms
    kinds = {int if is_number(it) else type(it) for _, it in options(value)}
    return kinds.pop() if kinds in ({int}, {str}) else None


def _is_exactly(frame: Context, value: Value, wanted: Value) -> Value:
    if isinstance(value, Term | Table | Dictionary):
        return False
    return _TYPES.get(value.kind) is wanted if isinstance(value, Seq) else type(value) is wanted


def _isinstance(frame: Context, value: Value, kinds: Value, /) -> Value:
    try:
        isinstance(None, kinds)
    except TypeError:
        raise Fault from None
    if isinstance(value, Term):
        return issubclass(bool if value.is_bool else int, kinds)
    if isinstance(value, Table):
        raise TooHard("the prover cannot tell the type of this value")
    if isinstance(value, Seq | Dictionary | Lazy):
        return issubclass(_TYPES.get(kind_of(value), GeneratorType), kinds)
    return isinstance(value, kinds)


def _replace(frame: Context, owner: Value, /, **changed: Value) -> Value:
    frame.require(hasattr(owner, "_fields") and set(changed) <= set(owner._fields))
    pairs = zip(owner._fields, owner, strict=True)
    return rebuilt(owner, [changed.get(name, old) for name, old in pairs])


def _count(frame: Context, owner: Value, item: Value, /) -> Value:
    frame.require(as_seq(owner).has_indices)
    return arithmetic.total(as_int(and_(guard, equal(value, item))) for guard, value in as_seq(owner).slots)


def _index(frame: Context, owner: Value, item: Value, /) -> Value:
    frame.require(as_seq(owner).has_indices)
    marks = sequences.first_equal(packed(as_seq(owner)), item)
    frame.require(any_of(marks))
    return select([(mark, n) for n, mark in enumerate(marks)])


def _as_bag(items: Value) -> Seq:
    if isinstance(items, str) or as_seq(items).kind != "tuple":
        raise TooHard("remove_one and replace_one take a tuple; for a set, use - and |")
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
    for (g, one), (h, other) in itertools.permutations(_in_any_order(frame, items).slots, 2):
        both = and_(g, h)
        clashes.append(and_(both, truth(frame.under(both, partial(call, frame, clash, [one, other], {})))))
    return not_(any_of(clashes))


def _are_distinct(frame: Context, items: Value) -> Value:
    slots = _in_any_order(frame, items).slots
    for _, item in slots:
        require_hashable(item)
    pairs = itertools.combinations(slots, 2)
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
    if isinstance(setting, subset.Asked):
        frame.require(not_(frame.evaluator.search(test, candidates, setting, position, True)))
    return frame.evaluator.search(test, candidates, setting, position)


_OF_PAIRS = (subset.are_distinct, subset.no_two)
_METHODS: dict[str, Callable[..., Value]] = {
    "_replace": _replace,
    "count": _count,
    "index": _index,
    "get": _get,
    "keys": partial(_view, 0),
    "values": partial(_view, 1),
    "items": partial(_view, slice(None)),
}

_BUILT_IN: dict[object, Callable[..., Value]] = {
    abs: lambda _, value, /: arithmetic.absolute(_number(value)),
    all: partial(_some, False),
    any: partial(_some, True),
    bool: lambda _, value, /: truth(value),
    dict: lambda frame, pairs=(), /: changes.dictionary(frame, pairs),
    divmod: _divmod,
    enumerate: lambda frame, items, /, start=0: iterators.numbered(
        iterators.lazily(frame, items), _number(start)
    ),
    frozenset: lambda frame, items=(), /: sequences.distinct(_in_any_order(frame, items), "frozenset"),
    int: _int,
    isinstance: _isinstance,
    len: _len,
    list: lambda frame, items=(), /: sequences.joined([frame.items(items)], "list"),
    max: partial(_extreme, True),
    min: partial(_extreme, False),
    next: _next,
    range: _range,
    reversed: _reversed,
    set: lambda frame, items=(), /: sequences.distinct(_in_any_order(frame, items)),
    sorted: _sorted,
    str: lambda frame, value, /: _of_words(frame, str, value),
    sum: _sum,
    tuple: lambda frame, items=(), /: sequences.joined([frame.items(items)]),
    zip: lambda frame, /, *parts, strict=False: iterators.zipped(
        [iterators.lazily(frame, it) for it in parts], truth(strict)
    ),
    itertools.combinations: partial(_chosen, itertools.combinations),
    itertools.pairwise: lambda frame, items, /: iterators.paired(iterators.lazily(frame, items)),
    itertools.permutations: partial(_chosen, itertools.permutations),
    itertools.product: _product,
    in_order: lambda frame, items: frame.items(items) if is_set(items) else items,
    subset.are_distinct: _are_distinct,
    subset.exists: _exists,
    subset.is_exactly: _is_exactly,
    subset.is_sorted: _is_sorted,
    subset.no_two: _no_two,
    subset.remove_one: _remove_one,
    subset.replace_one: _replace_one,
}
