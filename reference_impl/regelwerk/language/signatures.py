"""The functions and methods that the language has built in, and the types of what they give."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from regelwerk import text
from regelwerk.language import runtime, subset
from regelwerk.language.types import (
    BOOL,
    INT,
    NEVER,
    NONE,
    STR,
    Labels,
    Type,
    fixed,
    is_unordered,
    items_of,
    join,
    joined,
    kinds_of,
    one,
    reach,
    shared,
    side_by_side,
)


class Site(Protocol):
    """The call, as a built-in function's signature sees it."""

    def new(self, kind: str, *parts: Type, is_unordered: bool = False) -> Type:
        """The type of a collection that this call makes."""

    def called(self, function: Type, *arguments: Type) -> Type: ...

    def needs_order(self, type: Type) -> None: ...

    def refuse(self, message: str) -> None: ...


def iterator(item: Type, *sources: Type, is_unordered: bool = False) -> Type:
    labels: Labels = frozenset().union(*map(reach, sources))
    return one("iterator", None, item, is_unordered=is_unordered, labels=labels)


def at_index(type: Type, index: int | None = None) -> Type:
    """The type of `value[index]`. None stands for any index."""
    found = NEVER
    for shape in type:
        if shape.is_fixed and index is not None:
            found = join(
                found, shape.parts[index] if -len(shape.parts) <= index < len(shape.parts) else NEVER
            )
        else:
            found = join(found, shape.parts[1] if shape.kind == "dict" else items_of(frozenset({shape})))
    return found


def _collecting(kind: str) -> Callable[..., Type]:
    def collected(site: Site, items: Type = NEVER, /) -> Type:
        return site.new(kind, items_of(items), is_unordered=kind in ("tuple", "list") and is_unordered(items))

    return collected


def _dict(site: Site, pairs: Type = NEVER, /) -> Type:
    tables = frozenset(it for it in pairs if it.kind == "dict")
    keys, values = (at_index(items_of(pairs - tables), at) for at in (0, 1))
    return site.new(
        "dict", join(keys, items_of(tables)), join(values, at_index(tables)), is_unordered=is_unordered(pairs)
    )


def _sorted(site: Site, items: Type, /, *, key: Type = NONE, reverse: Type = BOOL) -> Type:
    site.called(key - NONE, items_of(items))
    return site.new("list", items_of(items))


def _extreme(site: Site, first: Type, /, *others: Type, key: Type = NONE, default: Type = NEVER) -> Type:
    item = joined((first, *others)) if others else items_of(first)
    site.called(key - NONE, item)
    return join(item, default)


def _sum(site: Site, items: Type, /, start: Type = INT) -> Type:
    found = INT if start & (INT | BOOL) else NEVER
    for kind in kinds_of(start) & {"tuple", "list"}:
        parts = shared(join(items_of(start), items_of(items_of(items))))
        found = join(found, site.new(kind, parts, is_unordered=is_unordered(items)))
    return join(found, start)


def _len(site: Site, items: Type, /) -> Type:
    if kinds_of(items) == {"iterator"}:
        site.refuse("an iterator has no length; make a tuple of it")
    return INT


def _next(site: Site, items: Type, default: Type = NEVER, /) -> Type:
    return join(items_of(items), default)


def _enumerate(site: Site, items: Type, /, start: Type = INT) -> Type:
    site.needs_order(items)
    return iterator(fixed((INT, items_of(items))), items)


def _zip(site: Site, /, *rows: Type, strict: Type = BOOL) -> Type:
    for row in rows:
        site.needs_order(row)
    return iterator(fixed(side_by_side(map(items_of, rows))), *rows)


def _reversed(site: Site, items: Type, /) -> Type:
    return iterator(items_of(items), items, is_unordered=is_unordered(items))


def _pairwise(site: Site, items: Type, /) -> Type:
    site.needs_order(items)
    return iterator(fixed([shared(items_of(items))] * 2), items)


def _product(site: Site, /, *rows: Type, repeat: Type = NEVER) -> Type:
    parts = [shared(items_of(it)) for it in rows]
    item = one("tuple", None, joined(parts)) if repeat else fixed(parts)
    return iterator(item, *rows, is_unordered=any(map(is_unordered, rows)))


def _chosen(site: Site, items: Type, count: Type = INT, /) -> Type:
    return iterator(one("tuple", None, shared(items_of(items))), items, is_unordered=is_unordered(items))


def _no_two(site: Site, clash: Type, items: Type) -> Type:
    site.called(clash, items_of(items), items_of(items))
    return BOOL


def _bag(site: Site, items: Type, *named: Type) -> Type:
    if kinds_of(items) & {"set", "frozenset", "list", "dict"}:
        site.refuse("remove_one and replace_one take a tuple; for a set, use - and |")
    return join(items, site.new("tuple", joined((items_of(items), *named[1:]))))


def _text(site: Site, value: Type, /) -> Type:
    if kinds_of(value) - {"str", "int", "bool", "None"}:
        site.refuse("only words and numbers can be written as text; write the parts one by one")
    return STR


BUILT_IN: dict[Any, Callable[..., Type]] = {
    abs: lambda site, number, /: INT,
    all: lambda site, items, /: BOOL,
    any: lambda site, items, /: BOOL,
    bool: lambda site, value, /: BOOL,
    dict: _dict,
    divmod: lambda site, number, divisor, /: fixed((INT, INT)),
    enumerate: _enumerate,
    frozenset: _collecting("frozenset"),
    int: lambda site, value, /: INT,
    isinstance: lambda site, value, kinds, /: BOOL,
    len: _len,
    list: _collecting("list"),
    max: _extreme,
    min: _extreme,
    next: _next,
    range: lambda site, start, stop=INT, step=INT, /: one("range", None, INT),
    reversed: _reversed,
    set: _collecting("set"),
    sorted: _sorted,
    str: _text,
    sum: _sum,
    tuple: _collecting("tuple"),
    zip: _zip,
}
BUILT_IN_NAMES = tuple(it.__name__ for it in BUILT_IN)

LIBRARY: dict[Any, Callable[..., Type]] = BUILT_IN | {
    itertools.combinations: _chosen,
    itertools.pairwise: _pairwise,
    itertools.permutations: _chosen,
    itertools.product: _product,
    runtime.in_order: lambda site, items: items,
    subset.are_distinct: lambda site, items: BOOL,
    subset.is_exactly: lambda site, value, wanted: BOOL,
    subset.is_sorted: lambda site, items: BOOL,
    subset.no_two: _no_two,
    subset.remove_one: lambda site, items, item: _bag(site, items, item),
    subset.replace_one: lambda site, items, old, new: _bag(site, items, old, new),
    text.choose: lambda site, what, typed, known, /: STR,
    text.nearest: lambda site, name, known, /: STR | NONE,
    text.plain: lambda site, words, /: STR,
    text.quoted: lambda site, words, /: STR,
}


def _index(site: Site, owner: Type, item: Type, /) -> Type:
    site.needs_order(owner)
    return INT


def _view(part: Callable[[Sequence[Type]], Type]) -> Callable[..., Type]:
    def view(site: Site, owner: Type, /) -> Type:
        (table,) = owner
        return one("view", None, part(table.parts), is_unordered=table.is_unordered, labels=table.labels)

    return view


def _join(site: Site, owner: Type, items: Type, /) -> Type:
    site.needs_order(items)
    return STR


_OF_SEQUENCES: dict[str, Callable[..., Type]] = {"count": lambda site, owner, item, /: INT, "index": _index}

# The methods that change nothing, by the kind of their owner.
METHODS: dict[str, dict[str, Callable[..., Type]]] = {
    "tuple": _OF_SEQUENCES,
    "list": _OF_SEQUENCES,
    "range": _OF_SEQUENCES,
    "dict": {
        "get": lambda site, owner, key, default=NONE, /: join(at_index(owner), default),
        "items": _view(fixed),
        "keys": _view(lambda parts: parts[0]),
        "values": _view(lambda parts: parts[1]),
    },
    "str": {
        **_OF_SEQUENCES,
        **dict.fromkeys(("upper", "lower", "strip"), lambda site, owner, /: STR),
        **dict.fromkeys(("isupper", "islower", "isalpha", "isdecimal"), lambda site, owner, /: BOOL),
        **dict.fromkeys(("startswith", "endswith"), lambda site, owner, part, /: BOOL),
        "join": _join,
        "partition": lambda site, owner, joint, /: fixed([STR] * 3),
        "replace": lambda site, owner, old, new, /: STR,
        "split": lambda site, owner, joint, /: site.new("list", STR),
    },
}
METHOD_NAMES = tuple(dict.fromkeys(name for methods in METHODS.values() for name in methods))
