"""Makes an unknown that can be any value of a domain."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from regelwerk.language.domains import Bags, Domain, Integers, Literals, Paths, Sets, Tuples, Union

from .terms import Bool, all_of, boolean, integer
from .values import Order, Seq, Value, one_of


def unknown(domain: Domain, name: str) -> Value:
    """Its variables are named after `name`, and after the fields and indices on the way to them."""
    match domain:
        case Integers():
            return integer(name, domain.low, domain.high)
        case Literals():
            return one_of(name, domain.options)
        case Union():
            return one_of(name, [unknown(part, f"{name}.{n}") for n, part in enumerate(domain.parts)])
        case Tuples():
            fields = zip(domain.names, domain.parts, strict=True)
            return domain.make(
                unknown(part, f"{name}.{_symbol(field)}".lstrip(".")) for field, part in fields
            )
        case Bags():
            return slots(name, domain.most, partial(unknown, domain.item))
        case Paths():
            return slots(name, domain.most, partial(unknown, domain.item), "prefix", domain.least)
        case Sets():
            members = [(boolean(f"{name}.{n}"), member) for n, member in enumerate(domain.members)]
            return Seq(members, "unknown", "frozenset")
    return boolean(name)


def _symbol(field: str) -> str:
    """A field's name in ASCII, and unlike the name of a slot's own variable."""
    return "present%" if field == "present" else quote(field)


def slots(name: str, most: int, item: Callable[[str], Value], order: Order = "sorted", least: int = 0) -> Seq:
    """An unknown tuple of `least` to `most` items, each made by `item` from a name."""
    filled: list[Bool] = [n < least or boolean(f"{name}.{n}.present") for n in range(most)]
    return Seq([(all_of(filled[: n + 1]), item(f"{name}.{n}")) for n in range(most)], order)
