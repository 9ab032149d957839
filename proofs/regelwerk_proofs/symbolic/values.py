"""Unknown values, and how to join, compare and test them. Known values are Python's own."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cmp_to_key
from itertools import combinations, pairwise, zip_longest
from typing import Any, Literal, TypeAlias

from regelwerk.errors import OutsideLanguage
from regelwerk.language.runtime import sort_key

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


class TooHard(OutsideLanguage):
    """The evaluator cannot follow this code. Whatever depends on it is unknown."""


class TooMuch(TooHard):
    """The code takes too long, or too much memory."""


class NeedsOrder(TooHard):
    """The code looks at the order of a bag that has kept its slots. It is run again, with bags sorted."""

    def __init__(
        self, reason: str = "this depends on the order of pieces", file: str = "", line: int = 0
    ) -> None:
        super().__init__(reason, file, line)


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
    That spares the solver from counting it again after each change. A path may know its `last` item.
    """

    __slots__ = ("few", "kind", "last", "order", "size", "slots")

    def __init__(self, slots: Iterable[Slot], order: Order, kind: str = "tuple") -> None:
        self.size: Int | None = None
        self.last: Value = None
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
        return self.kind in ("tuple", "list", "range")


class Lazy:
    """An iterator that may fail on its way. `faults` has a condition before each slot, and one at the end."""

    def __init__(self, slots: Sequence[Slot], faults: Sequence[Bool], order: Order) -> None:
        self.slots, self.faults, self.order = slots, faults, order


class Dictionary:
    """A dictionary that a function has made: `entries` has its pairs, with keys that differ."""

    def __init__(self, entries: Seq) -> None:
        self.entries = entries


class Closure:
    """A lambda, with the function that it stands in, and the values of the names that it reads."""

    def __init__(self, function: Any, node: Any, names: dict[str, Value]) -> None:
        self.function, self.node, self.names = function, node, names


class Table:
    """An unknown set or list that can only be asked about one item at a time."""

    def __init__(
        self,
        contains: Callable[[Value], Bool] | None = None,
        lookup: Callable[[Value], tuple[Bool, Value]] | None = None,
        any_item: Callable[[str], tuple[Bool, Value]] | None = None,
    ) -> None:
        """Takes a test for membership, or a `lookup` that gives an index's validity and its value.

        `any_item` makes an unknown from a name, and the condition that it is a member.
        """
        self.contains, self.lookup, self.any_item = contains, lookup, any_item


class Longer(Table):
    """A tuple of any `size` that begins with the items `first`. A test that needs more may go either way.

    That hides any error in such a test, so this can show that an action is never legal, and no more.
    """

    def __init__(self, first: tuple[Value, ...], size: Int, last: Value = None) -> None:
        super().__init__(lookup=self._item)
        self.first, self.size, self.last = first, size, last

    def _item(self, index: Value) -> tuple[Bool, Value]:
        if index == -1 and self.last is not None:
            return True, self.last
        if index not in range(len(self.first)):
            raise TooHard("only the first items of this tuple are known")
        return True, self.first[index]

    @classmethod
    def than(cls, first: tuple[Value, ...], last: Value = None) -> "Longer":
        return cls(first, integer("length", len(first), sys.maxsize), last)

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
    return not isinstance(value, Term | Choice | Seq | Table | Dictionary | Lazy | Closure)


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
            raise TooHard(f"this range has more than {LONGEST} numbers")
        return Seq([(True, item) for item in value], "prefix", "range")
    if isinstance(value, frozenset):
        return Seq([(True, item) for item in sorted(value, key=sort_key)], "unknown", "frozenset")
    if isinstance(value, Mapping | Dictionary):
        entries = entries_of(value)
        return Seq([(guard, key) for guard, (key, _) in entries.slots], entries.order, "view")
    if isinstance(value, Table | Iterable | Lazy):
        raise TooHard("this can be asked about one item, but not gone through")
    raise Fault


def entries_of(value: Mapping[Value, Value] | Dictionary) -> Seq:
    if isinstance(value, Dictionary):
        return value.entries
    return Seq([(True, pair) for pair in value.items()], "prefix", "view")


def _shape(value: Value) -> object:
    """Values of one shape can be joined without a choice."""
    if is_number(value):
        return bool if is_bool(value) else int
    if isinstance(value, Seq):
        return value.kind
    if isinstance(value, frozenset | Dictionary):
        return type(value).__name__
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
    if isinstance(a, Dictionary):
        return Dictionary(merge(test, a.entries, b.entries))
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
        if isinstance(option, Dictionary) or (isinstance(option, Seq) and option.kind in ("set", "list")):
            raise TooHard("a set cannot hold what can be changed; use a frozenset or a tuple")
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
    """An item that both sides have keeps one slot, or the slots would double with each `if`."""
    ours, theirs = dict[Value, Bool](), dict[Value, Bool]()
    for guards, items in ((ours, a), (theirs, b)):
        for guard, value in items.slots:
            guards[value] = or_(guards.get(value, False), guard)
    slots = [(pick_bool(test, ours.get(it, False), theirs.get(it, False)), it) for it in ours | theirs]
    merged = Seq(slots, "unknown", a.kind)
    merged.size = pick_int(test, length(a), length(b))
    return merged


def _surely_sorted(items: Seq) -> bool:
    if items.order == "sorted" or len(items.slots) < 2:
        return True
    values = [value for _, value in items.slots]
    try:
        return not items.is_bag and all(less(b, a) is False for a, b in pairwise(values))
    except (Fault, TooHard):
        return False


def truth(value: Value) -> Bool:
    if isinstance(value, Term):
        return value if value.is_bool else not_(arithmetic.equal(value, 0))
    if isinstance(value, Choice):
        return any_of(and_(guard, truth(option)) for guard, option in value.options)
    if isinstance(value, Seq):
        return value.kind == "iterator" or any_of(guard for guard, _ in value.slots)
    if isinstance(value, Dictionary):
        return truth(value.entries)
    if isinstance(value, Longer):
        return truth(value.size)
    if isinstance(value, Table):
        raise TooHard("this can be asked about one item, but not whether it is empty")
    if callable(value):
        raise TooHard(f"{getattr(value, '__name__', value)} is a function, and so always true; call it")
    return bool(value)


def length(items: Seq) -> Int:
    if items.is_set:
        return arithmetic.count(guard for guard, _ in items.slots) if items.size is None else items.size
    return arithmetic.total(as_int(guard) for guard, _ in items.slots)


def packed(items: Seq) -> Seq:
    """The same sequence with its filled slots first, and in their real order."""
    if items.order == "prefix":
        return items
    if items.is_bag and len(items.slots) > 1:
        if items.order == "unknown" and not items.is_set:
            raise NeedsOrder
        return packed(sorted_by(items, [item for _, item in items.slots], precedes))
    slots: tuple[Slot, ...] = ()
    for guard, value in reversed(items.slots):
        rest = Seq(slots, "prefix")
        slots = merge(guard, Seq([(True, value), *slots], "prefix"), rest).slots
    return Seq(slots, "prefix", items.kind)


def sorted_by(items: Seq, keys: Sequence[Value], is_before: Callable[[Value, Value], Bool]) -> Seq:
    """Really sorts the slots by their keys. Of two with equal keys, the earlier stays in front."""
    slots, kind = items.slots, "tuple" if items.is_set else items.kind
    if all(map(is_known, keys)):
        order = cmp_to_key(lambda a, b: -1 if is_before(a, b) else 1)
        return Seq(
            [slots[at] for at in sorted(range(len(slots)), key=lambda at: order(keys[at]))], "gaps", kind
        )
    ahead: list[list[Bool]] = [[] for _ in slots]
    for one, other in combinations(range(len(slots)), 2):
        overtakes = is_before(keys[other], keys[one])
        ahead[one].append(and_(slots[other][0], overtakes))
        ahead[other].append(and_(slots[one][0], not_(overtakes)))
    ranks, made = [arithmetic.total(map(as_int, marks)) for marks in ahead], []
    for rank in range(len(slots)):
        here = [(and_(guard, equal(at, rank)), item) for at, (guard, item) in zip(ranks, slots, strict=True)]
        if (is_filled := arithmetic.less(rank, arithmetic.total(as_int(it) for it, _ in slots))) is not False:
            made.append((is_filled, select(here)))
    return Seq(made, "prefix", kind)


def precedes(a: Value, b: Value) -> Bool:
    """Whether `a` comes first in the order of `runtime.sort_key`, which is that of `<` wherever `<` works."""
    if is_known(a) and is_known(b):
        return sort_key(a) < sort_key(b)
    if isinstance(a, Choice) or isinstance(b, Choice):
        return any_of(all_of((g, h, precedes(x, y))) for g, x in options(a) for h, y in options(b))
    ranks = [sort_key(_sample(it))[:2] for it in (a, b)]
    if ranks[0] != ranks[1]:
        return ranks[0] < ranks[1]
    if is_set(a):
        a, b = (packed(as_seq(it)) for it in (a, b))
    return less(a, b) if is_number(a) else _lexicographic(a, b, precedes)


def _sample(value: Value) -> Value:
    """A known value of the same sort."""
    if is_number(value) or is_set(value):
        return 0 if is_number(value) else frozenset()
    return rebuilt(value, ()) if isinstance(value, tuple) else () if isinstance(value, Seq) else value


def _lexicographic(a: Value, b: Value, is_before: Callable[[Value, Value], Bool]) -> Bool:
    result: Bool = False
    pairs = zip_longest(packed(as_seq(a)).slots, packed(as_seq(b)).slots, fillvalue=(False, None))
    for (g, x), (h, y) in reversed([*pairs]):
        if g is not False and h is not False and (same := equal(x, y)) is not True:
            try:
                result = or_(is_before(x, y), and_(same, result))
            except Fault:
                raise TooHard("`<` is used on tuples whose items have no order") from None
        result = and_(h, or_(not_(g), result))
    return result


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
            raise TooHard("an action is compared with a named tuple that is none")
        bases = filter(None, (getattr(it, "_without_state", None) for it in (a, b)))
        if len(a) != len(b) and any(len(it._fields) == min(len(a), len(b)) for it in bases):
            raise TooHard("a position with state never equals one without; compare their fields")
        if _are_points(a, b):
            return arithmetic.pairs_equal(a[0], b[0], a[1], b[1])
        return len(a) == len(b) and all_of(map(equal, a, b))
    if isinstance(a, Table | Lazy | Closure) or isinstance(b, Table | Lazy | Closure):
        raise TooHard("this can be asked about one item, but not compared")
    if isinstance(a, Dictionary | Mapping) and isinstance(b, Dictionary | Mapping):
        return and_(is_subset(entries_of(a), entries_of(b)), is_subset(entries_of(b), entries_of(a)))
    if isinstance(a, Seq) or isinstance(b, Seq):
        alike = all(isinstance(x, Seq | tuple | frozenset | range | list) and not is_kind(x) for x in (a, b))
        return alike and _equal_items(as_seq(a), as_seq(b))
    if isinstance(a, float | complex) or isinstance(b, float | complex):
        raise TooHard("a float is outside the language; use whole numbers")
    return bool(a == b)


def is_kind(value: Value) -> bool:
    """Whether this is one of several kinds of action, which equals only those of its own kind."""
    return isinstance(value, tuple) and type(value).__eq__ is not tuple.__eq__


def _equal_items(a: Seq, b: Seq) -> Bool:
    if a.is_set and b.is_set:
        return and_(is_subset(a, b), is_subset(b, a))
    if not {a.kind, b.kind}.isdisjoint(("iterator", "view")):
        raise TooHard(f"a {a.kind} is compared with a {b.kind}; make tuples of both")
    if a.kind != b.kind:
        return False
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
            raise TooHard("`<` is used on a value that may be of several types") from None
    if is_number(a) and is_number(b):
        return arithmetic.less(as_int(a), as_int(b))
    if isinstance(a, str) and isinstance(b, str):
        return a < b
    if isinstance(a, tuple) and isinstance(b, tuple) and _are_points(a, b):
        return arithmetic.pair_less(*a, *b)
    if is_set(a) and is_set(b):
        return and_(is_subset(as_seq(a), as_seq(b)), not_(is_subset(as_seq(b), as_seq(a))))
    if isinstance(a, Table) or isinstance(b, Table):
        raise TooHard("this can be asked about one item, but not compared")
    kinds = {as_seq(it).kind if isinstance(it, tuple | Seq) else None for it in (a, b)}
    if kinds not in ({"tuple"}, {"list"}):
        raise Fault
    return _lexicographic(a, b, less)
