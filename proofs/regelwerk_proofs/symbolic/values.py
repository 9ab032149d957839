"""Unknown values, and how to join, compare and test them. Known values are Python's own."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import Any, Literal, TypeAlias

from regelwerk.errors import OutsideSubset as OutsideSubset

from . import arithmetic
from .arithmetic import as_int
from .terms import (
    Bool,
    Int,
    Term,
    all_of,
    and_,
    any_of,
    iff,
    implies,
    integer,
    not_,
    or_,
    pick_bool,
    pick_int,
)

Value: TypeAlias = Any
Slot: TypeAlias = tuple[Bool, Value]
Order: TypeAlias = Literal["prefix", "gaps", "sorted", "unknown"]

# Loops are unrolled, so they must be short.
LONGEST = 2000


class Fault(Exception):
    """Python raises an exception whenever it gets here."""


class Choice:
    """One of several values that no term can join. Exactly one option's guard holds."""

    __slots__ = ("options",)

    def __init__(self, options: Iterable[Slot]) -> None:
        self.options = tuple(options)


class Seq:
    """A collection of varying length: slots, each with a guard that says whether it holds an item.

    The items come in the slots' order if `order` is "prefix" (filled slots first) or "gaps". Otherwise this
    is a bag, whose real order is "sorted" or "unknown". `kind` is the Python type that it stands for.

    A set may know its `size` from how it was made, and its items as a `few` slots that may hold choices.
    That spares the solver from counting it again after each change.
    """

    __slots__ = ("few", "kind", "order", "size", "slots")

    def __init__(self, slots: Iterable[Slot], order: Order, kind: str = "tuple") -> None:
        self.size: Int | None = None
        self.few: tuple[Slot, ...] | None = None
        self.slots = tuple(slot for slot in slots if slot[0] is not False)
        self.order: Order = order
        self.kind = kind

    @property
    def is_bag(self) -> bool:
        return self.order in ("sorted", "unknown")

    @property
    def is_set(self) -> bool:
        return self.kind in ("set", "frozenset")

    @property
    def has_indices(self) -> bool:
        return not self.is_set and self.kind != "iterator"


class Table:
    """An unknown set or list that can only be asked about one item at a time."""

    def __init__(
        self,
        contains: Callable[[Value], Bool] | None = None,
        lookup: Callable[[Value], tuple[Bool, Value]] | None = None,
    ) -> None:
        """Takes a test for membership, or a `lookup` that gives an index's validity and its value."""
        self.contains, self.lookup = contains, lookup


class Longer(Table):
    """A tuple of any `size` that begins with the items `first`. A test that needs more may go either way.

    That hides any error in such a test, so this can show that an action is never legal, and no more.
    """

    def __init__(self, first: tuple[Value, ...], size: Int) -> None:
        super().__init__(lookup=self._item)
        self.first, self.size = first, size

    def _item(self, index: Value) -> tuple[Bool, Value]:
        if index not in range(len(self.first)):
            raise OutsideSubset("only the first items of this tuple are known")
        return True, self.first[index]

    @classmethod
    def than(cls, first: tuple[Value, ...]) -> "Longer":
        return cls(first, integer("length", len(first), sys.maxsize))

    @classmethod
    def is_in(cls, value: Value) -> bool:
        return isinstance(value, cls) or (isinstance(value, tuple) and any(map(cls.is_in, value)))


def one_of(name: str, values: Sequence[Value]) -> Value:
    """An unknown one of the values."""
    which = integer(name, 0, len(values) - 1)
    return select([(arithmetic.equal(which, n), value) for n, value in enumerate(values)])


def is_bool(value: Value) -> bool:
    return isinstance(value, bool) or (isinstance(value, Term) and value.is_bool)


def is_number(value: Value) -> bool:
    return isinstance(value, int | Term)


def is_known(value: Value) -> bool:
    if isinstance(value, tuple):
        return all(map(is_known, value))
    return not isinstance(value, Term | Choice | Seq | Table)


def size_of(value: Value) -> int:
    """How much there is to go through: the slots of a collection, or the machine words of a number."""
    if isinstance(value, range):
        return len(value[:LONGEST])
    if isinstance(value, int):
        return value.bit_length() // 64
    return len(value.slots) if isinstance(value, Seq) else len(value) if isinstance(value, tuple | str) else 0


def options(value: Value) -> tuple[Slot, ...]:
    return value.options if isinstance(value, Choice) else ((True, value),)


def rebuilt(model: tuple[Value, ...], items: Iterable[Value]) -> tuple[Value, ...]:
    return tuple.__new__(type(model), items)


def as_seq(value: Value) -> Seq:
    if isinstance(value, Seq):
        return value
    if isinstance(value, tuple | str):
        return Seq([(True, item) for item in value], "prefix")
    if isinstance(value, range):
        if value[LONGEST:]:
            raise OutsideSubset(f"this range has more than {LONGEST} numbers")
        return Seq([(True, item) for item in value], "prefix", "range")
    if isinstance(value, frozenset):
        return Seq([(True, item) for item in sorted(value, key=repr)], "unknown", "frozenset")
    if isinstance(value, Mapping):
        return Seq([(True, key) for key in value], "prefix")
    if isinstance(value, Table | Iterable):
        raise OutsideSubset("this can be asked about one item, but not gone through")
    raise Fault


def _shape(value: Value) -> object:
    """Values of one shape can be joined without a choice."""
    if is_number(value):
        return bool if is_bool(value) else int
    if isinstance(value, Seq):
        return value.kind
    if isinstance(value, frozenset):
        return "frozenset"
    if isinstance(value, tuple):
        return "tuple" if type(value) is tuple else type(value)
    return (value,) if isinstance(value, str) else id(value)


def select(slots: Sequence[Slot]) -> Value:
    """The value of the slot whose guard holds, given that exactly one does."""
    groups: dict[object, list[Slot]] = {}
    for guard, value in slots:
        for inner, option in options(value):
            if (both := and_(guard, inner)) is not False:
                groups.setdefault(_shape(option), []).append((both, option))
    if not groups:
        raise Fault
    joined = []
    for group in groups.values():
        value = group[-1][1]
        for guard, other in reversed(group[:-1]):
            value = merge(guard, other, value)
        joined.append((any_of(guard for guard, _ in group), value))
    return joined[0][1] if len(joined) == 1 else Choice(joined)


def merge(test: Bool, a: Value, b: Value) -> Value:
    """`a if test else b`."""
    if a is b or test is True:
        return a
    if test is False:
        return b
    shape = _shape(a)
    if isinstance(a, Choice) or isinstance(b, Choice) or shape != _shape(b):
        return select([(test, a), (not_(test), b)])
    if shape is bool:
        return pick_bool(test, a, b)
    if shape is int:
        return pick_int(test, a, b)
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        return rebuilt(a, [merge(test, x, y) for x, y in zip(a, b, strict=True)])
    if not isinstance(a, tuple | frozenset | Seq):
        return a
    a, b = as_seq(a), as_seq(b)
    if a.is_set:
        return _merged_sets(test, a, b)
    slots = [
        (pick_bool(test, g, h), y if g is False else x if h is False else merge(test, x, y))
        for (g, x), (h, y) in zip_longest(a.slots, b.slots, fillvalue=(False, None))
    ]
    if a.is_bag or b.is_bag:
        return Seq(slots, "sorted" if _surely_sorted(a) and _surely_sorted(b) else "unknown", a.kind)
    return Seq(slots, "prefix" if a.order == b.order == "prefix" else "gaps", a.kind)


def is_set(value: Value) -> bool:
    return isinstance(value, frozenset) or (isinstance(value, Seq) and value.is_set)


def require_hashable(value: Value) -> None:
    for _, option in options(value):
        if isinstance(option, Seq) and option.kind in ("set", "list"):
            raise OutsideSubset(f"a set cannot hold a {option.kind}; use a frozenset or a tuple")
        if isinstance(option, tuple | Seq):
            for item in option if isinstance(option, tuple) else (it for _, it in option.slots):
                require_hashable(item)


def set_of(slots: Iterable[Slot], kind: str) -> Seq:
    """A set of the slots' items. Each known item gets one slot, so a set stays as small as its type."""
    known: dict[Value, Bool] = {}
    unknown: list[Slot] = []
    for guard, value in slots:
        for inner, option in options(value):
            require_hashable(option)
            if is_known(option):
                known[option] = or_(known.get(option, False), and_(guard, inner))
            else:
                unknown.append((and_(guard, inner), option))
    firsts: list[Slot] = [(guard, value) for value, guard in known.items()]
    for guard, value in unknown:
        firsts.append((and_(guard, not_(has(firsts, value))), value))
    return Seq(firsts, "unknown", kind)


def has(slots: Iterable[Slot], item: Value) -> Bool:
    return any_of(and_(guard, same) for guard, value in slots if (same := equal(value, item)) is not False)


def is_subset(a: Seq, b: Seq) -> Bool:
    return all_of(implies(guard, has(b.slots, item)) for guard, item in a.slots)


def _merged_sets(test: Bool, a: Seq, b: Seq) -> Seq:
    ours, theirs = ({value: guard for guard, value in it.slots if is_known(value)} for it in (a, b))
    slots = [(pick_bool(test, ours.get(it, False), theirs.get(it, False)), it) for it in ours | theirs]
    for side, items in ((test, a), (not_(test), b)):
        slots += [(and_(side, guard), value) for guard, value in items.slots if not is_known(value)]
    merged = set_of(slots, a.kind)
    merged.size = pick_int(test, length(a), length(b))
    return merged


def _surely_sorted(items: Seq) -> bool:
    if items.order == "sorted" or len(items.slots) < 2:
        return True
    values = [value for _, value in items.slots]
    try:
        return not items.is_bag and all(less(b, a) is False for a, b in pairwise(values))
    except (Fault, OutsideSubset):
        return False


def truth(value: Value) -> Bool:
    if isinstance(value, Term):
        return value if value.is_bool else not_(arithmetic.equal(value, 0))
    if isinstance(value, Choice):
        return any_of(and_(guard, truth(option)) for guard, option in value.options)
    if isinstance(value, Seq):
        return value.kind == "iterator" or any_of(guard for guard, _ in value.slots)
    if isinstance(value, Longer):
        return truth(value.size)
    if isinstance(value, Table):
        raise OutsideSubset("this can be asked about one item, but not whether it is empty")
    if callable(value):
        raise OutsideSubset(f"{getattr(value, '__name__', value)} is a function, and so always true; call it")
    return bool(value)


def length(items: Seq) -> Int:
    if items.is_set:
        return arithmetic.count(guard for guard, _ in items.slots) if items.size is None else items.size
    return arithmetic.total(as_int(guard) for guard, _ in items.slots)


def packed(items: Seq) -> Seq:
    """The same sequence with its filled slots first."""
    if items.order == "prefix":
        return items
    if items.is_bag and len(items.slots) > 1:
        raise OutsideSubset("this depends on the order of pieces, which no rule or claim may do")
    slots: tuple[Slot, ...] = ()
    for guard, value in reversed(items.slots):
        rest = Seq(slots, "prefix")
        slots = merge(guard, Seq([(True, value), *slots], "prefix"), rest).slots
    return Seq(slots, "prefix", items.kind)


def _are_points(a: tuple[Value, ...], b: tuple[Value, ...]) -> bool:
    """Pairs of numbers, such as squares, are compared as wholes."""
    return len(a) == len(b) == 2 and all(_shape(part) is int for part in (*a, *b))


def equal(a: Value, b: Value) -> Bool:
    if a is b:
        return True
    if type(a) is str and type(b) is str:
        return a == b
    if isinstance(a, Choice) or isinstance(b, Choice):
        pairs = ((g, h, equal(x, y)) for g, x in options(a) for h, y in options(b))
        return any_of(all_of(pair) for pair in pairs if pair[2] is not False)
    if is_number(a) and is_number(b):
        return iff(a, b) if is_bool(a) and is_bool(b) else arithmetic.pairs_equal(as_int(a), as_int(b))
    if isinstance(a, tuple) and isinstance(b, tuple):
        if type(a) is not type(b) and (is_kind(a) or is_kind(b)):
            if all(is_kind(it) or type(it) is tuple for it in (a, b)):
                return False
            raise OutsideSubset("an action is compared with a named tuple that is none")
        if len(a) != len(b) and min(len(a), len(b)) in (
            getattr(it, "fields_before_state", None) for it in (a, b)
        ):
            raise OutsideSubset("a position with state never equals one without; compare their fields")
        if _are_points(a, b):
            return arithmetic.pairs_equal(a[0], b[0], a[1], b[1])
        return len(a) == len(b) and all_of(map(equal, a, b))
    if isinstance(a, Table) or isinstance(b, Table):
        raise OutsideSubset("this can be asked about one item, but not compared")
    if isinstance(a, Seq) or isinstance(b, Seq):
        alike = all(isinstance(x, Seq | tuple | frozenset | range | list) and not is_kind(x) for x in (a, b))
        return alike and _equal_items(as_seq(a), as_seq(b))
    if isinstance(a, float | complex) or isinstance(b, float | complex):
        raise OutsideSubset("a float is outside the subset; use whole numbers")
    return bool(a == b)


def is_kind(value: Value) -> bool:
    """Whether this is one of several kinds of action, which equals only those of its own kind."""
    return isinstance(value, tuple) and type(value).__eq__ is not tuple.__eq__


def _equal_items(a: Seq, b: Seq) -> Bool:
    if a.is_set and b.is_set:
        return and_(is_subset(a, b), is_subset(b, a))
    if a.kind != b.kind or a.kind in ("iterator", "range"):
        raise OutsideSubset(f"a {a.kind} is compared with a {b.kind}; make tuples of both")
    if not (a.slots and b.slots):
        return not_(or_(truth(a), truth(b)))
    if (a.is_bag or b.is_bag) and _surely_sorted(a) and _surely_sorted(b):
        return or_(_slot_by_slot(a, b, aligned), _same_counts(a, b))
    if b.order == "sorted":
        a, b = b, a
    if a.order == "sorted":
        b = packed(b)
        rising = all_of(implies(h, not_(less(y, x))) for (_, x), (h, y) in pairwise(b.slots))
        return and_(rising, _same_counts(a, b))
    return _slot_by_slot(packed(a), packed(b), equal)


def _same_counts(a: Seq, b: Seq) -> Bool:
    def count(items: Seq, item: Value) -> Int:
        return arithmetic.total(as_int(and_(guard, equal(value, item))) for guard, value in items.slots)

    slots = (*a.slots, *b.slots)
    return all_of(implies(guard, arithmetic.equal(count(a, item), count(b, item))) for guard, item in slots)


def _slot_by_slot(a: Seq, b: Seq, same: Callable[[Value, Value], Bool]) -> Bool:
    return all_of(
        and_(iff(g, h), g is False or h is False or implies(g, same(x, y)))
        for (g, x), (h, y) in zip_longest(a.slots, b.slots, fillvalue=(False, None))
    )


def aligned(a: Value, b: Value) -> Bool:
    """Implies `a == b`, and is far cheaper: sorted bags must be equal slot by slot."""
    if (
        isinstance(a, Seq)
        and isinstance(b, Seq)
        and (a.order, a.kind) == ("sorted", b.kind) == (b.order, a.kind)
    ):
        return _slot_by_slot(a, b, aligned)
    if isinstance(a, tuple) and isinstance(b, tuple) and not (is_kind(a) or is_kind(b)):
        return len(a) == len(b) and all_of(map(aligned, a, b))
    return equal(a, b)


def less(a: Value, b: Value) -> Bool:
    if isinstance(a, Choice) or isinstance(b, Choice):
        try:
            return any_of(all_of((g, h, less(x, y))) for g, x in options(a) for h, y in options(b))
        except Fault:
            raise OutsideSubset("`<` is used on a value that may be of several types") from None
    if is_number(a) and is_number(b):
        return arithmetic.less(as_int(a), as_int(b))
    if isinstance(a, str) and isinstance(b, str):
        return a < b
    if isinstance(a, tuple) and isinstance(b, tuple):
        if _are_points(a, b):
            return arithmetic.pair_less(*a, *b)
        result: Bool = len(a) < len(b)
        for x, y in reversed(list(zip(a, b, strict=False))):
            if (same := equal(x, y)) is not True:
                try:
                    result = or_(less(x, y), and_(same, result))
                except Fault:
                    raise OutsideSubset("`<` is used on tuples whose items have no order") from None
        return result
    if isinstance(a, Seq | frozenset | Table) or isinstance(b, Seq | frozenset | Table):
        raise OutsideSubset("`<` is used on a collection of varying length")
    raise Fault
