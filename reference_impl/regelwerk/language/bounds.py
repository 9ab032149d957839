"""Checks that a value is within its domain, faster than `Domain.contains`, which says what that means."""

from collections.abc import Callable
from operator import call
from typing import Any

from regelwerk.language.domains import Bags, Domain, Integers, Literals, Tuples, Union

Check = Callable[[Any], bool]

_MOST_KNOWN = 2048


def check_of(domain: Domain) -> Check:
    """The prover reads `meaning` in its place, and the compiler reads `domain`."""
    quick = _quick(domain)

    def contains(value: Any) -> bool:
        try:
            return quick(value)
        except TypeError:  # it has no hash
            return False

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


def _quick(domain: Domain) -> Check:
    if (words := _words_of(domain)) is not None:
        return words.__contains__
    match domain:
        case Integers(low=low, high=high):
            return lambda value: type(value) is int and low <= value <= high
        case Tuples(type=kind, parts=parts):
            size, checks = len(parts), [*map(_quick, parts)]
            if len(set(parts)) == 1 and (words := _words_of(parts[0])):
                return lambda value: type(value) is kind and len(value) == size and words.issuperset(value)
            if len(set(parts)) == 1 and isinstance(parts[0], Integers):
                numbers, whole = range(parts[0].low, parts[0].high + 1), {int}
                return lambda it: (
                    type(it) is kind
                    and len(it) == size
                    and {*map(type, it)} == whole
                    and min(it) in numbers
                    and max(it) in numbers
                )
            return _remembering(
                lambda it: type(it) is kind and len(it) == size and all(map(call, checks, it))
            )
        case Bags(item=item, most=most):
            each = _quick(item)
            return _remembering(
                lambda it: (
                    type(it) is tuple and len(it) <= most and all(map(each, it)) and [*it] == sorted(it)
                )
            )
    return domain.contains


def _remembering(check: Check) -> Check:
    """Most parts of a position are the very same objects as in the one before."""
    known: dict[int, Any] = {}

    def checked(value: Any) -> bool:
        if id(value) in known:
            return True
        if not check(value):
            return False
        if len(known) > _MOST_KNOWN:
            known.clear()
        known[id(value)] = value
        return True

    return checked
