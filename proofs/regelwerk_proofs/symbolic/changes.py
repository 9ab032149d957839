"""Changes to a list, a set or a dictionary. Each gives the collection's new value, and the call's result."""

from collections.abc import Callable, Mapping

from . import arithmetic, sequences
from .arithmetic import as_int
from .context import Context
from .iterators import counts_before
from .terms import Bool, and_, any_of, not_, or_
from .values import (
    Dictionary,
    Fault,
    NeedsOrder,
    Seq,
    Value,
    entries_of,
    equal,
    is_number,
    merge,
    packed,
    require_hashable,
    select,
)

Changed = tuple[Value, Value]

_ABSENT = object()


def _of_kind(value: Value, *kinds: str) -> Seq:
    if not isinstance(value, Seq) or value.kind not in kinds:
        raise Fault
    return value


def _in_order(items: Seq) -> Seq:
    return packed(items) if items.is_bag else items


def _marks_at(items: Seq, index: Value) -> list[Bool]:
    """For each slot, whether it holds the item with this index."""
    if not is_number(index):
        raise Fault
    guards = [guard for guard, _ in items.slots]
    if type(index) is int and index in (0, -1):
        return sequences.firsts(guards) if index == 0 else sequences.firsts(guards[::-1])[::-1]
    *counts, size = counts_before(items.slots)
    from_end = arithmetic.add(as_int(index), size)
    is_negative = arithmetic.less(as_int(index), 0)
    return [
        and_(guard, or_(equal(index, count), is_negative is not False and equal(from_end, count)))
        for guard, count in zip(
            guards, range(len(guards)) if items.order == "prefix" else counts, strict=True
        )
    ]


def _without(items: Seq, marks: list[Bool]) -> Seq:
    slots = [(and_(guard, not_(mark)), item) for (guard, item), mark in zip(items.slots, marks, strict=True)]
    return Seq(slots, items.order if items.is_bag else "gaps", items.kind)


def with_entry(table: Dictionary, key: Value, value: Value, guard: Bool = True) -> Dictionary:
    """The dictionary after `table[key] = value`, if the guard holds."""
    require_hashable(key)
    entries = table.entries
    hits = [and_(there, equal(old, key)) for there, (old, _) in entries.slots]
    slots = [
        (there, (old, merge(and_(guard, hit), value, held)))
        for hit, (there, (old, held)) in zip(hits, entries.slots, strict=True)
    ]
    is_whole = all(there is True for there, _ in slots)
    slots.append((and_(guard, not_(any_of(hits))), (key, value)))
    return Dictionary(Seq(slots, "prefix" if is_whole else "gaps", "view"))


def dictionary(frame: Context, pairs: Value = (), start: Value = None) -> Dictionary:
    """`dict(pairs)`, perhaps after the entries of `start`."""
    table = Dictionary(entries_of({} if start is None else start))
    items = entries_of(pairs) if isinstance(pairs, Mapping | Dictionary) else frame.items(pairs)
    if items.is_bag and items.slots[1:]:
        raise NeedsOrder
    frame.evaluator.spend(len(items.slots) * (len(items.slots) + len(table.entries.slots)) // 4)
    for guard, pair in items.slots:
        both = frame.under(guard, lambda pair=pair: frame.spread(lambda it: unpacked(frame, it, 2), pair))  # type: ignore[misc]
        if isinstance(both, tuple):
            table = with_entry(table, both[0], both[1], guard)
    return table


def unpacked(frame: Context, value: Value, size: int) -> tuple[Value, ...]:
    slots = packed(frame.items(value)).slots
    frame.require(len(slots) >= size and (size == 0 or slots[size - 1][0]))
    frame.require(len(slots) == size or not_(slots[size][0]))
    return tuple(item for _, item in slots[:size])


def with_item(frame: Context, owner: Value, index: Value, value: Value) -> Value:
    """The collection after `owner[index] = value`."""
    if isinstance(owner, Dictionary):
        return with_entry(owner, index, value)
    items = _in_order(_of_kind(owner, "list"))
    marks = _marks_at(items, index)
    frame.require(any_of(marks))
    slots = [(guard, merge(mark, value, old)) for (guard, old), mark in zip(items.slots, marks, strict=True)]
    return Seq(slots, items.order, "list")


def _append(frame: Context, owner: Value, item: Value) -> Changed:
    return sequences.joined((_of_kind(owner, "list"), (item,)), "list"), None


def _extend(frame: Context, owner: Value, items: Value) -> Changed:
    return frame.spread(
        lambda it: sequences.joined((_of_kind(owner, "list"), frame.items(it)), "list"), items
    ), None


def _add(frame: Context, owner: Value, item: Value) -> Changed:
    return sequences.combined("|", _of_kind(owner, "set"), sequences.distinct((item,))), None


def _discard(frame: Context, owner: Value, item: Value) -> Changed:
    return sequences.combined("-", _of_kind(owner, "set"), sequences.distinct((item,))), None


def _remove(frame: Context, owner: Value, item: Value) -> Changed:
    frame.require(sequences.contains(_of_kind(owner, "list", "set"), item))
    if owner.is_set:
        return _discard(frame, owner, item)
    if owner.order == "unknown":
        raise NeedsOrder
    return _without(owner, sequences.first_equal(owner, item)), None


def _pop(frame: Context, owner: Value, where: Value = _ABSENT, default: Value = _ABSENT) -> Changed:
    if isinstance(owner, Dictionary) and where is not _ABSENT:
        require_hashable(where)
        marks = [and_(guard, equal(key, where)) for guard, (key, _) in owner.entries.slots]
        found = [(mark, value) for mark, (_, (_, value)) in zip(marks, owner.entries.slots, strict=True)]
        frame.require(default is not _ABSENT or any_of(marks))
        found += [] if default is _ABSENT else [(not_(any_of(marks)), default)]
        return Dictionary(_without(owner.entries, marks)), select(found)
    frame.require(default is _ABSENT and (where is _ABSENT or not _of_kind(owner, "list", "set").is_set))
    if _of_kind(owner, "list", "set").is_set:
        least = _taken(frame, packed(owner), 0)[1]
        return _discard(frame, owner, least)[0], least
    return frame.spread(lambda at: _taken(frame, _in_order(owner), at), -1 if where is _ABSENT else where)  # type: ignore[no-any-return]


def _taken(frame: Context, items: Seq, index: Value) -> Changed:
    marks = _marks_at(items, index)
    frame.require(any_of(marks))
    return _without(items, marks), select(
        [(mark, it) for mark, (_, it) in zip(marks, items.slots, strict=True)]
    )


METHODS: dict[str, Callable[..., Changed]] = {
    it.__name__[1:]: it for it in (_append, _extend, _add, _discard, _remove, _pop)
}
