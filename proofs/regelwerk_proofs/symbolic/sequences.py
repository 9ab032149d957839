"""What rules do with collections, fixed or of varying length."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import groupby

from . import arithmetic
from .arithmetic import as_int, at_most
from .terms import Bool, Int, Term, all_of, and_, any_of, bounds, iff, membership, not_, or_, pick_bool
from .values import (
    Choice,
    Dictionary,
    Fault,
    Longer,
    Order,
    Seq,
    Slot,
    Table,
    TooHard,
    TooMuch,
    Value,
    as_seq,
    entries_of,
    equal,
    has,
    is_kind,
    is_known,
    is_number,
    length,
    less,
    merge,
    packed,
    select,
    set_of,
)

MOST_CASES = 200
_MOST_ALTERNATIVES = 3000


def collection(slots: Iterable[Slot], order: Order, kind: str = "tuple") -> Value:
    """A plain tuple where length and order are known, else a guarded sequence."""
    items = Seq(slots, order, kind)
    if items.is_set or any(guard is not True for guard, _ in items.slots):
        return items
    values = [value for _, value in items.slots]
    if order == "sorted" and all(map(is_known, values)):
        try:
            values.sort()
        except TypeError:
            raise Fault from None
    elif items.is_bag and len(values) > 1:
        return items
    return tuple(values) if kind == "tuple" else Seq([(True, value) for value in values], "prefix", kind)


def contains(items: Value, item: Value) -> Bool:
    if isinstance(item, Choice):
        return any_of(and_(guard, contains(items, option)) for guard, option in item.options)
    _require_hashable(items, item)
    if isinstance(items, Table) and items.contains:
        return any_of(and_(guard, items.contains(way)) for guard, way in _cases(item))
    if isinstance(items, frozenset | Mapping | range) and is_known(item):
        return item in items
    if isinstance(items, range) and items.step == 1 and isinstance(item, Term):
        return and_(at_most(items.start, as_int(item)), at_most(as_int(item), items.stop - 1))
    if isinstance(items, frozenset | Mapping):
        return _among(list(items), item)
    if isinstance(items, str):
        if not isinstance(item, str):
            raise Fault
        return item in items
    return has(as_seq(items).slots, item)


def _cases(value: Value) -> list[tuple[Bool, Value]]:
    """What a value may be, with no choice left inside it, and with truth values as numbers."""
    if isinstance(value, Choice):
        return [(and_(guard, also), case) for guard, option in value.options for also, case in _cases(option)]
    if isinstance(value, Seq):
        raise TooHard("this looks up a tuple of varying length where a field belongs")
    if not isinstance(value, tuple):
        return [(True, as_int(value) if is_number(value) else value)]
    rows: list[tuple[Bool, Value]] = [(True, ())]
    for part in value:
        rows = [(and_(guard, also), (*row, case)) for guard, row in rows for also, case in _cases(part)]
    return rows


def _leaves(value: Value) -> tuple[Value, ...]:
    return tuple(leaf for item in value for leaf in _leaves(item)) if isinstance(value, tuple) else (value,)


def _outline(value: Value) -> object:
    return tuple(map(_outline, value)) if isinstance(value, tuple) else is_number(value)


def _holds_a_kind(value: Value) -> bool:
    return isinstance(value, tuple) and (is_kind(value) or any(map(_holds_a_kind, value)))


def _require_hashable(items: Value, key: Value) -> None:
    if isinstance(items, Mapping | Dictionary) and isinstance(key, Seq) and key.kind in ("set", "list"):
        raise Fault


def _among(members: list[Value], item: Value) -> Bool:
    """Membership of a large known set, as a decision tree over the item's numbers."""
    leaves = _leaves(item)
    if not all(map(is_number, leaves)) or any(map(_holds_a_kind, (item, *members))):
        return any_of(equal(member, item) for member in members)
    outline = _outline(item)

    def tree(rows: list[tuple[int, ...]], depth: int) -> Bool:
        if depth == len(leaves):
            return bool(rows)
        leaf = as_int(leaves[depth])
        runs: list[tuple[int, int, Bool]] = []
        for number, group in groupby(rows, key=lambda row: int(row[depth])):
            rest = tree(list(group), depth + 1)
            first = runs.pop()[0] if runs and runs[-1][1] == number - 1 and runs[-1][2] is rest else number
            runs.append((first, number, rest))
        return any_of(
            and_(arithmetic.equal(leaf, a) if a == b else and_(at_most(a, leaf), at_most(leaf, b)), rest)
            for a, b, rest in runs
        )

    rows = sorted(_leaves(member) for member in members if _outline(member) == outline)
    is_member = tree(rows, 0)
    is_irregular = isinstance(is_member, Term) and is_member.op == "or" and len(is_member.args) > 2
    if len(leaves) != 2 or not is_irregular:
        return is_member
    return membership(is_member, sha256(repr(rows).encode()).hexdigest()[:16], map(as_int, leaves))


def item_at(items: Value, index: Value) -> tuple[Bool, Value]:
    """Whether `items[index]` exists, and its value."""
    if isinstance(items, Table) and items.lookup:
        return items.lookup(index)
    if isinstance(items, Mapping) and is_known(index):
        return index in items, items.get(index)
    if isinstance(items, Mapping | Dictionary):
        _require_hashable(items, index)
        hits = [(and_(guard, equal(key, index)), value) for guard, (key, value) in entries_of(items).slots]
        if all(guard is False for guard, _ in hits):
            return False, None
    else:
        sequence = as_seq(items)
        if not sequence.has_indices or not is_number(index):
            raise Fault
        if sequence.last is not None and type(index) is int and index == -1:
            return True, sequence.last
        if sequence.order == "gaps" and type(index) is int and index >= 0:
            hits = [
                *zip(
                    _nth([guard for guard, _ in sequence.slots], index),
                    (it for _, it in sequence.slots),
                    strict=True,
                )
            ]
            return any_of(guard for guard, _ in hits), select(hits)
        sequence, index = packed(sequence), as_int(index)
        guards = [guard for guard, _ in sequence.slots] + [False]
        hits = []
        for n, (guard, value) in enumerate(sequence.slots):
            from_end = any_of(
                all_of((arithmetic.equal(index, n - size), guards[size - 1], not_(guards[size])))
                for size in range(n + 1, min(len(guards), n + 1 - bounds(index)[0]))
            )
            hits.append((or_(and_(guard, arithmetic.equal(index, n)), from_end), value))
    return any_of(guard for guard, _ in hits), select(hits)


def _nth(conditions: list[Bool], index: int) -> list[Bool]:
    """For each condition, whether it holds, and so many before it do."""
    exactly: list[Bool] = [True]  # that 0, 1, 2... hold so far
    marks = []
    for here in conditions:
        marks.append(len(exactly) > index and and_(here, exactly[index]))
        pairs = zip([False, *exactly], [*exactly, False], strict=True)
        exactly = [pick_bool(here, fewer, same) for fewer, same in pairs][: index + 1]
    return marks


def sliced(items: Value, cut: slice) -> Value:
    if isinstance(items, tuple | str | range):
        return items[cut]
    if isinstance(items, Longer) and items.first and cut == slice(1, None):
        return Longer(items.first[1:], arithmetic.subtract(items.size, 1))
    sequence = as_seq(items)
    if not sequence.has_indices:
        raise Fault
    slots = packed(sequence).slots
    guards = [True, *[guard for guard, _ in slots], False]
    start, stop = cut.start or 0, cut.stop
    if cut.step in (None, 1) and start >= 0:
        if stop is None or stop >= 0:
            return collection(slots[cut], "prefix", sequence.kind)
        kept = zip(guards[1 - stop :], [value for _, value in slots], strict=False)
        return collection(list(kept)[start:], "prefix", sequence.kind)
    return select(
        [
            (
                and_(guards[size], not_(guards[size + 1])),
                collection([(True, value) for _, value in slots[:size][cut]], "prefix", sequence.kind),
            )
            for size in range(len(slots) + 1)
        ]
    )


def joined(parts: Iterable[Value], kind: str = "tuple") -> Value:
    sequences = [items for items in map(as_seq, parts) if items.slots]
    slots = [slot for items in sequences for slot in items.slots]
    if len(sequences) == 1:
        return collection(slots, sequences[0].order, kind)
    if any(items.is_bag for items in sequences):
        return collection(slots, "unknown", kind)
    whole = all(guard is True for items in sequences[:-1] for guard, _ in items.slots)
    return collection(
        slots, "prefix" if whole and all(s.order == "prefix" for s in sequences) else "gaps", kind
    )


def in_order(items: Value) -> Value:
    """`sorted(items)`. Only a pair is really sorted; longer bags keep their slots."""
    slots = as_seq(items).slots
    if len(slots) == 2 and slots[0][0] is True and slots[1][0] is True:
        a, b = slots[0][1], slots[1][1]
        swap = less(b, a)
        return Seq([(True, merge(swap, b, a)), (True, merge(swap, a, b))], "prefix", "list")
    return collection(slots, "sorted", "list")


def distinct(items: Value, kind: str = "set") -> Seq:
    """`set(items)`, or `frozenset(items)`."""
    slots = as_seq(items).slots
    made = set_of(slots, kind)
    if len(slots) <= max(4, len(made.slots) - 1):
        apart = tuple((and_(guard, not_(has(slots[:n], it))), it) for n, (guard, it) in enumerate(slots))
        made.few = apart if len(slots) <= 4 else None
        made.size = arithmetic.total(as_int(guard) for guard, _ in apart)
    return made


def combined(sign: str, a: Seq, b: Seq) -> Seq:
    """`a | b`, `a & b` or `a - b`, of sets."""
    if sign == "|":
        made = set_of((*a.slots, *b.slots), a.kind)
    else:
        kept = ((and_(guard, iff(has(b.slots, it), sign == "&")), it) for guard, it in a.slots)
        made = Seq(kept, "unknown", a.kind)
    small, large = (b, a) if a.few is None else (a, b)
    if small.few is not None:
        shared = arithmetic.total(as_int(and_(guard, contains(large, it))) for guard, it in small.few)
        whole = arithmetic.add(length(a), length(b)) if sign == "|" else length(a)
        made.size = shared if sign == "&" else arithmetic.subtract(whole, shared)
    return made


def first_equal(items: Seq, item: Value) -> list[Bool]:
    """For each slot, whether it is the first that holds the item."""
    return firsts(and_(guard, equal(value, item)) for guard, value in items.slots)


def firsts(conditions: Iterable[Bool]) -> list[Bool]:
    """For each condition, whether it is the first that holds."""
    seen: Bool = False
    marks = []
    for here in conditions:
        marks.append(and_(here, not_(seen)))
        seen = or_(seen, here)
        # The work grows by the square, and a list that doubles in a loop has millions of slots.
        if isinstance(seen, Term) and len(seen.args) > _MOST_ALTERNATIVES:
            raise TooMuch(f"the prover cannot choose among more than {_MOST_ALTERNATIVES:,} unknown items")
    return marks


def cases(value: Value) -> Value:
    """An unknown number as a choice among known ones. Any other value stays as it is."""
    if not isinstance(value, Term):
        return value
    if value.is_bool:
        return Choice(((value, True), (not_(value), False)))
    if value.high - value.low > MOST_CASES:
        raise TooHard(f"this number may have more than {MOST_CASES} values")
    return Choice((equal(value, known), known) for known in range(value.low, value.high + 1))


def counted(start: Int, stop: Int, step: int = 1) -> Seq:
    """`range(start, stop, step)` with an unknown end."""
    size = arithmetic.subtract(stop, start) if step > 0 else arithmetic.subtract(start, stop)
    offsets = range(0, size.high if isinstance(size, Term) else size, abs(step))
    if offsets[MOST_CASES:]:
        raise TooHard(f"this range may have more than {MOST_CASES} numbers")
    slots = [(arithmetic.less(n, size), arithmetic.add(start, n if step > 0 else -n)) for n in offsets]
    return Seq(slots, "prefix", "range")
