"""The finite set of values that a type with bounds stands for.

Unknowns, notation, the action space and random values are all made from these. Each `contains` is in the
language, so the running game and the prover check the same bounds.
"""

import types
import typing
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import prod
from textwrap import shorten
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from regelwerk.language import subset
from regelwerk.language.chance import Chance
from regelwerk.language.subset import is_exactly, is_sorted

Bound = subset.Between | subset.Row | subset.Bag | subset.Path
# The prover has an unknown for each item that a collection may hold.
MOST_ITEMS = 1000


class Unbounded(Exception):
    """A type that gives no domain. `owner` is the innermost named tuple, and `field` its field."""

    owner: type | None = None
    field = ""


class Domain(ABC):
    """A finite set of values, numbered from 0 to below `size`. A bag may have several numbers."""

    size: int

    @abstractmethod
    def contains(self, value: Any) -> bool: ...

    @abstractmethod
    def nth(self, number: int) -> Any: ...

    def values(self) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(map(self.nth, range(self.size))))

    def nested(self) -> Iterator["Domain"]:
        """This domain, and those of all that its values hold."""
        yield self
        for part in [self.item] if isinstance(self, Collections) else getattr(self, "parts", ()):
            yield from part.nested()

    def drawn(self, chance: Chance) -> Any:
        return self.nth(int(chance.fraction() * self.size))

    def changed(self, value: Any, chance: Chance) -> Any:
        """The value with one small part chosen anew."""
        return self.drawn(chance)

    def simpler(self, value: Any) -> Iterator[Any]:
        """The value with one item less in one of its collections, in every way."""
        return iter(())


class Integers(Domain):
    def __init__(self, low: int, high: int) -> None:
        self.low, self.high, self.size = low, high, high - low + 1

    def contains(self, value: Any) -> bool:
        return isinstance(value, int) and not isinstance(value, bool) and self.low <= value <= self.high

    def nth(self, number: int) -> int:
        return self.low + number

    def changed(self, value: int, chance: Chance) -> int:
        """Often the next number, or a bound."""
        near = [it for it in (self.low, value - 1, value + 1, self.high) if self.low <= it <= self.high]
        return chance.pick(near) if chance.one_in(2) else self.nth(int(chance.fraction() * self.size))


class Booleans(Domain):
    size = 2

    def contains(self, value: Any) -> bool:
        return isinstance(value, bool)

    def nth(self, number: int) -> bool:
        return bool(number)


class Literals(Domain):
    def __init__(self, options: Iterable[Any]) -> None:
        self.options = tuple(options)
        self.size = len(self.options)

    def contains(self, value: Any) -> bool:
        return value in self.options and not isinstance(value, bool)

    def nth(self, number: int) -> Any:
        return self.options[number]


class Union(Domain):
    def __init__(self, parts: Iterable[Domain]) -> None:
        self.parts = tuple(parts)
        self.size = sum(part.size for part in self.parts)

    def contains(self, value: Any) -> bool:
        return any(part.contains(value) for part in self.parts)

    def nth(self, number: int) -> Any:
        for part in self.parts:
            if number < part.size:
                break
            number -= part.size
        return part.nth(number)


class Tuples(Domain):
    """Tuples of a fixed length: named ones, or plain ones, whose `names` are their indices."""

    def __init__(self, type: Any, parts: Iterable[Domain]) -> None:
        self.type, self.parts = type, tuple(parts)
        self.names: tuple[str, ...] = getattr(type, "_fields", tuple(map(str, range(len(self.parts)))))
        self.size = prod(part.size for part in self.parts)

    def contains(self, value: Any) -> bool:
        if not is_exactly(value, self.type) or len(value) != len(self.parts):
            return False
        return all(part.contains(item) for part, item in zip(self.parts, value, strict=False))

    def make(self, items: Iterable[Any]) -> Any:
        return tuple.__new__(self.type, items)

    def nth(self, number: int) -> Any:
        return self.make(_digits(number, self.parts))

    def drawn(self, chance: Chance) -> Any:
        return self.make(part.drawn(chance) for part in self.parts)

    def changed(self, value: Any, chance: Chance) -> Any:
        at = chance.pick(range(len(value))) if value else None
        return self.make(
            part.changed(it, chance) if n == at else it
            for n, (part, it) in enumerate(zip(self.parts, value, strict=True))
        )

    def simpler(self, value: Any) -> Iterator[Any]:
        for at, part in enumerate(self.parts):
            yield from (self.make((*value[:at], item, *value[at + 1 :])) for item in part.simpler(value[at]))


class Collections(Domain):
    """Values with a varying number of items."""

    item: Domain


class Paths(Collections):
    def __init__(self, item: Domain, least: int, most: int) -> None:
        self.item, self.least, self.most = item, least, most
        self.size = sum(item.size**length for length in range(least, most + 1))

    def contains(self, value: Any) -> bool:
        if not is_exactly(value, tuple) or not self.least <= len(value) <= self.most:
            return False
        return all(self.item.contains(item) for item in value)

    def nth(self, number: int) -> tuple[Any, ...]:
        length = self.least
        while number >= self.item.size**length:
            number, length = number - self.item.size**length, length + 1
        return tuple(_digits(number, [self.item] * length))

    def drawn(self, chance: Chance) -> tuple[Any, ...]:
        return tuple(self.item.drawn(chance) for _ in range(chance.pick(range(self.least, self.most + 1))))

    def changed(self, value: Any, chance: Chance) -> tuple[Any, ...]:
        """Puts a new item in, takes one out, or both."""
        at, new = chance.pick(range(len(value) + 1)), (self.item.drawn(chance),)
        before, after = value[:at], value[at + 1 :]
        tried = (before + new + value[at:], before + after, before + new + after)
        return tuple(chance.pick([it for it in tried if self.least <= len(it) <= self.most]))

    def simpler(self, value: Any) -> Iterator[Any]:
        return (value[:at] + value[at + 1 :] for at in range(len(value)) if len(value) > self.least)


class Bags(Collections):
    def __init__(self, item: Domain, most: int) -> None:
        self.item, self.most, self.size = item, most, (item.size + 1) ** most

    def contains(self, value: Any) -> bool:
        if not is_exactly(value, tuple) or len(value) > self.most:
            return False
        return all(self.item.contains(item) for item in value) and is_sorted(value)

    def nth(self, number: int) -> tuple[Any, ...]:
        slots = _digits(number, [Union((Literals([None]), self.item))] * self.most)
        return tuple(sorted(item for item in slots if item is not None))

    def changed(self, value: Any, chance: Chance) -> tuple[Any, ...]:
        kept = chance.shuffled(value)[chance.one_in(2) :]
        new = chance.pick(value) if value else self.item.drawn(chance)
        new = new if chance.one_in(3) else self.item.changed(new, chance)
        return tuple(sorted([*kept, new][: min(len(kept) + chance.one_in(2), self.most)]))

    def simpler(self, value: Any) -> Iterator[Any]:
        return (value[:at] + value[at + 1 :] for at in range(len(value)))


class Sets(Collections):
    def __init__(self, item: Domain) -> None:
        self.item, self.members = item, item.values()
        self.whole, self.size = frozenset(self.members), 2 ** len(self.members)
        self.has_only_words = all(isinstance(member, str) for member in self.members)

    def contains(self, value: Any) -> bool:
        if not (isinstance(value, frozenset) and value <= self.whole):
            return False
        # Only a word is never equal to a value of another type.
        return self.has_only_words or all(self.item.contains(item) for item in value)

    def nth(self, number: int) -> frozenset[Any]:
        return frozenset(member for at, member in enumerate(self.members) if number >> at & 1)

    def changed(self, value: Any, chance: Chance) -> frozenset[Any]:
        held = [member for member in self.members if member in value]
        return frozenset(value ^ {chance.pick(held if held and chance.one_in(2) else self.members)})

    def simpler(self, value: Any) -> Iterator[Any]:
        return (value - {member} for member in self.members if member in value)


def why_outside(positions: Tuples, position: Any, name: str = "") -> tuple[str, str]:
    """The first field that is outside its domain, and why. There must be one."""
    fields = zip(positions.names, positions.parts, position, strict=True)
    field, part, value = next(it for it in fields if not it[1].contains(it[2]))
    return field, _why_outside(part, value, f"{name}.{field}".lstrip("."))


def _why_outside(domain: Domain, value: Any, name: str) -> str:
    """Names the innermost part that is outside its domain."""
    inner: list[tuple[str, Domain, Any]] = []
    if isinstance(domain, Tuples) and is_exactly(value, domain.type) and len(value) == len(domain.parts):
        names = (f"{name}[{it}]" if it.isdigit() else f"{name}.{it}" for it in domain.names)
        inner = [*zip(names, domain.parts, value, strict=True)]
    elif isinstance(domain, Bags | Paths) and is_exactly(value, tuple):
        if len(value) > domain.most:
            return f"{name} has {len(value)} items, and may have {domain.most} at most"
        inner = [(f"{name}[{at}]", domain.item, item) for at, item in enumerate(value)]
    for path, part, item in inner:
        if not part.contains(item):
            return _why_outside(part, item, path)
    said = f"{name} is {shorten(repr(value), 200, placeholder=' …')}, which"
    if isinstance(domain, Integers):
        return f"{said} is not from {domain.low} to {domain.high}"
    return f"{said} is outside its type" + (", a sorted bag" if isinstance(domain, Bags) else "")


def _digits(number: int, parts: Sequence[Domain]) -> list[Any]:
    items = []
    for part in reversed(parts):
        number, digit = divmod(number, part.size)
        items.append(part.nth(digit))
    return items[::-1]


def domain_of(hint: Any, **instead: Bound) -> Domain:
    """Reads a type, or raises Unbounded. `instead` replaces bounds, by the name of the field they are in."""
    return _read(hint, instead, None)


def _read(hint: Any, instead: Mapping[str, Bound], replacing: Bound | None) -> Domain:
    bound = None
    if get_origin(hint) is Annotated:
        hint, *notes = get_args(hint)
        bound = next((note for note in reversed(notes) if isinstance(note, Bound)), None)
        bound = replacing if type(bound) is type(replacing) else bound
    origin, args = get_origin(hint) or hint, get_args(hint)
    if hint is bool:
        return Booleans()
    if origin is Literal or hint in (None, type(None)):
        if not all(type(option) in (str, int, type(None)) for option in args):
            raise Unbounded("a Literal lists words, whole numbers or None; else use bool or a NamedTuple")
        return Literals(args or [None])
    if hint is int and isinstance(bound, subset.Between):
        if not all(type(end) is int for end in bound) or bound.low > bound.high:
            raise Unbounded("Between takes two whole numbers, the lower first")
        return Integers(*bound)
    if isinstance(hint, type) and hasattr(hint, "_fields"):
        return Tuples(hint, (_field(hint, name, instead) for name in hint._fields))
    if origin not in (tuple, frozenset, typing.Union, types.UnionType) or not args:
        raise Unbounded(_REMEDIES.get(origin, _USE).format(getattr(origin, "__name__", origin)))
    parts = [_read(arg, instead, replacing) for arg in args if arg is not ...]
    if origin is frozenset:
        _limit(parts[0].size)
        return Sets(parts[0])
    if origin is not tuple:
        return _union(parts)
    if ... not in args:
        return Tuples(tuple, parts)
    if isinstance(bound, subset.Row):
        return Tuples(tuple, parts * _limit(bound.length))
    if isinstance(bound, subset.Path):
        return _paths(parts[0], bound)
    if not isinstance(bound, subset.Bag):
        raise Unbounded(_REMEDIES[tuple])
    if not _has_order(parts[0]):
        raise Unbounded("a Bag is sorted, so its items must be all numbers, all words, or tuples of such")
    return Bags(parts[0], _limit(bound.most))


def _field(owner: type, name: str, instead: Mapping[str, Bound]) -> Domain:
    try:
        return _read(get_type_hints(owner, include_extras=True).get(name), instead, instead.get(name))
    except Unbounded as failure:
        if failure.owner is None:
            failure.owner, failure.field = owner, name
        raise


def _union(parts: list[Domain]) -> Union:
    """Refuses parts whose values Python would take for each other, as it does tuples, or True and 1."""
    lists = [part for part in parts if isinstance(part, Tuples | Collections)]
    has_numbers = any(part.contains(0) or part.contains(1) for part in parts)
    if len(lists) > 1 or (has_numbers and any(isinstance(part, Booleans) for part in parts)):
        raise Unbounded(
            "these types have values that are equal; use one NamedTuple, with a Literal for its kind"
        )
    return Union(parts)


def _paths(item: Domain, bound: subset.Path) -> Paths:
    if type(bound.least) is not int or not 0 <= bound.least <= _limit(bound.most):
        raise Unbounded("Path takes the least and the greatest number of items, as in Path(2, 5)")
    if bound.least < 2 and any(map(item.contains, (None, (), frozenset()))):
        raise Unbounded("a Path of one empty item would be written like an empty one; let no item be empty")
    return Paths(item, bound.least, bound.most)


def _limit(count: object) -> int:
    if type(count) is not int or not 1 <= count <= MOST_ITEMS:
        raise Unbounded(f"a collection has room for 1 to {MOST_ITEMS} items, and this one for {count!r}")
    return count


def _has_order(domain: Domain) -> bool:
    if isinstance(domain, Tuples):
        return all(map(_has_order, domain.parts))
    if isinstance(domain, Literals):
        return {type(option) for option in domain.options} in ({str}, {int})
    return isinstance(domain, Integers | Booleans)


_USE = "{} is no type that a game can hold; use bool, Literal, a bounded int, NamedTuple, tuple or frozenset"
_REMEDIES: dict[Any, str] = {
    int: "an int needs bounds, as in Annotated[int, Between(0, 9)]",
    str: 'a str needs a list of its values, as in Literal["red", "blue"]',
    tuple: (
        "a tuple needs a length, as in Annotated[tuple[Cell, ...], Row(9)]; "
        "or, if that varies, Path(1, 9) to keep its order and Bag(9) to sort it"
    ),
    frozenset: "a frozenset needs the type of its items, as in frozenset[Point]",
    set: "a set can be changed in place; use frozenset[Point]",
    list: "a list can be changed in place; use Annotated[tuple[Cell, ...], Row(9)]",
}
