"""Iterators, which Python works out only as far as they are read, and so may never get to their errors."""

from collections.abc import Sequence
from itertools import accumulate

from . import arithmetic
from .arithmetic import as_int
from .context import Context
from .terms import Bool, Int, all_of, and_, any_of, not_, or_
from .values import Lazy, NeedsOrder, Order, Seq, Slot, Value, packed


def iterator(slots: Sequence[Slot], faults: Sequence[Bool], order: Order) -> Seq | Lazy:
    return Seq(slots, order, "iterator") if all(it is False for it in faults) else Lazy(slots, faults, order)


def lazily(frame: Context, value: Value) -> Lazy:
    if isinstance(value, Lazy):
        return value
    items = frame.items(value)
    return Lazy(items.slots, [False] * (len(items.slots) + 1), items.order)


def read_until(frame: Context, items: Lazy, stops: Sequence[Bool]) -> None:
    """Reads up to the first slot that `stops`. Of a bag, any item may come before that."""
    going_on: Bool = True
    for fault, stop in zip(items.faults, (*stops, False), strict=True):
        frame.require(not_(and_(going_on, fault)))
        if items.order in ("prefix", "gaps"):
            going_on = and_(going_on, not_(stop))


def counts_before(slots: Sequence[Slot]) -> list[Int]:
    """For each slot, and for the end, how many items come before it."""
    return [*accumulate([0, *(as_int(guard) for guard, _ in slots)], arithmetic.add)]


def _packed(items: Lazy) -> Lazy:
    if items.order == "prefix":
        return items
    slots, counts = packed(Seq(items.slots, items.order)).slots, counts_before(items.slots)
    if items.order != "gaps" and any(it is not False for it in items.faults):
        raise NeedsOrder
    failing = [
        (fault, count) for fault, count in zip(items.faults, counts, strict=True) if fault is not False
    ]
    faults = [
        any_of(and_(fault, arithmetic.equal(count, at)) for fault, count in failing)
        for at in range(len(slots) + 1)
    ]
    return Lazy(slots, faults, "prefix")


def numbered(items: Lazy, start: Int) -> Value:
    """`enumerate(items, start)`."""
    items = _packed(items)
    slots = [(guard, (arithmetic.add(start, at), item)) for at, (guard, item) in enumerate(items.slots)]
    return iterator(slots, items.faults, "prefix")


def paired(items: Lazy) -> Value:
    """`pairwise(items)`."""
    items = _packed(items)
    slots = [(guard, (a, b)) for (_, a), (guard, b) in zip(items.slots, items.slots[1:], strict=False)]
    return iterator(slots, [any_of(items.faults[:2]), *items.faults[2:]], "prefix")


def zipped(parts: Sequence[Lazy], is_strict: Bool) -> Value:
    """`zip(*parts)`, which asks one part after the other for its next item."""
    parts, slots, faults = [*map(_packed, parts)], list[Slot](), list[Bool]()
    is_asked: Bool = bool(parts)
    for at in range(min((len(it.slots) for it in parts), default=0) + 1):
        row = [it.slots[at] if at < len(it.slots) else (False, None) for it in parts]
        guards, fault = [guard for guard, _ in row], and_(False, False)
        for number, part in enumerate(parts):
            fault = or_(fault, and_(or_(is_strict, all_of(guards[:number])), part.faults[at]))
        is_uneven = all_of((is_strict, any_of(guards), not_(all_of(guards))))
        faults.append(and_(is_asked, or_(fault, is_uneven)))
        is_asked = all_of(guards)
        slots.append((is_asked, tuple(item for _, item in row)))
    return iterator(slots[:-1], faults, "prefix")
