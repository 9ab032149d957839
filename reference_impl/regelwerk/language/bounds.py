"""Checks that a value is within its domain, faster than `Domain.contains`, which says what that means."""

from collections.abc import Callable
from functools import cache
from typing import Any

from regelwerk.language.domains import Bags, Booleans, Domain, Integers, Literals, Paths, Sets, Tuples, Union

Check = Callable[[Any], bool]

_MOST_KNOWN = 256


def check_of(domain: Domain) -> Check:
    """The prover reads `meaning` in its place, and the compiler reads `domain`."""
    quick = _quick(domain)

    def contains(value: Any) -> bool:
        try:
            return quick(value)
        except TypeError:  # it has no hash
            return domain.contains(value)

    def meaning(value: Any) -> bool:
        return domain.contains(value)

    vars(contains).update(meaning=meaning, domain=domain)
    return contains


def _words_of(domain: Domain) -> frozenset[Any] | None:
    """Its values, if they are only words or None. No value of another type equals one of these."""
    if all(isinstance(it, Literals | Union) for it in domain.nested()):
        values = frozenset(domain.values())
        return values if all(isinstance(it, str | None) for it in values) else None
    return None


@cache
def _quick(domain: Domain) -> Check:
    names: dict[str, Any] = {}
    quick: Check = eval(f"lambda it: {_test(domain, 'it', names)}", names)
    return quick


def _test(domain: Domain, value: str, names: dict[str, Any]) -> str:
    """An expression that checks `value`. What it needs is put into `names`."""

    def named(it: object) -> str:
        names[name := f"_{len(names)}"] = it
        return name

    if (words := _words_of(domain)) is not None:
        return f"{value} in {named(words)}"
    match domain:
        case Booleans():
            return f"type({value}) is bool"
        case Integers(low=low, high=high):
            return f"type({value}) is int and {low} <= {value} <= {high}"
        case Sets(has_only_words=True, whole=whole):
            return f"type({value}) is frozenset and {value} <= {named(whole)}"
        case Tuples(type=kind, parts=parts):
            tests = [f"type({value}) is {named(kind)} and len({value}) == {len(parts)}"]
            if len(parts) > 4 and len(set(parts)) == 1:
                tests.append(f"{named(_of_all(parts[0]))}({value})")
            else:
                tests += (_test(part, f"{value}[{at}]", names) for at, part in enumerate(parts))
            return " and ".join(tests)
        case Paths(item=item, least=least, most=most):
            items = named(_of_all(item))
            return f"type({value}) is tuple and {least} <= len({value}) <= {most} and {items}({value})"
        case Union(parts=parts):
            return f"({' or '.join(_test(part, value, names) for part in parts)})"
        case Bags():
            return f"{named(_of_a_bag(domain))}({value})"
    return f"{named(domain.contains)}({value})"


def _of_all(item: Domain) -> Check:
    """Checks each item of a tuple."""
    if (words := _words_of(item)) is not None:
        return words.issuperset
    names: dict[str, Any] = {}
    each: Check = eval(f"lambda items: not [0 for it in items if not ({_test(item, 'it', names)})]", names)
    return each


@cache
def _of_a_bag(bags: Bags) -> Check:
    """Most bags, and most items of a new one, are the very same objects as in the position before."""
    is_item, most = _quick(bags.item), bags.most
    known_bags, known_items = dict[int, Any](), dict[int, Any]()

    def contains(bag: Any) -> bool:
        if id(bag) in known_bags:
            return True
        if type(bag) is not tuple or len(bag) > most:
            return False
        if len(known_bags) + len(known_items) > _MOST_KNOWN:
            known_bags.clear()
            known_items.clear()
        for item in bag:
            if id(item) not in known_items:
                if not is_item(item):
                    return False
                known_items[id(item)] = item
        if [*bag] != sorted(bag):
            return False
        known_bags[id(bag)] = bag
        return True

    return contains
