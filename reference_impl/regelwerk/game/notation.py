"""The notation that follows from the types of positions and actions."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from string import Formatter
from typing import Any

from regelwerk.errors import MalformedText
from regelwerk.language.domains import (
    MOST_ITEMS,
    Bags,
    Booleans,
    Collections,
    Domain,
    Integers,
    Literals,
    Paths,
    Sets,
    Tuples,
    Union,
)
from regelwerk.text import choose, dashed, keyed_values, plain, quoted, spaced, unknown

# What joins the items of a list, of a list of lists, and so on. An action has no comma, since they join it.
IN_POSITIONS, IN_ACTIONS = ",/|;", "/|;"
_EMPTY = "-"
# None is written as an empty list is, unless it stands in place of one.
_NONE = "none"


def depth(domain: Domain) -> int:
    """How deeply lists are nested in the domain's text."""
    if isinstance(domain, Collections):
        return 1 + depth(domain.item)
    inner = max(map(depth, domain.parts), default=0) if isinstance(domain, Tuples | Union) else 0
    return inner + isinstance(domain, Tuples)


def _has_empty_list(domain: Domain) -> bool:
    return domain.contains(()) or domain.contains(frozenset())


def write(domain: Domain, value: Any, joints: str = IN_POSITIONS) -> str:
    if isinstance(domain, Union):
        if value is None and _has_empty_list(domain):
            return _NONE
        return write(next(part for part in domain.parts if part.contains(value)), value, joints)
    if isinstance(domain, Tuples):
        items = [write(part, item, joints) for part, item in zip(domain.parts, value, strict=True)]
    elif isinstance(domain, Collections):
        ordered = filter(value.__contains__, domain.members) if isinstance(domain, Sets) else value
        items = [write(domain.item, item, joints) for item in ordered]
    elif isinstance(domain, Booleans):
        return "yes" if value else "no"
    else:
        return _EMPTY if value is None else str(int(value) if isinstance(value, int) else value)
    return joints[depth(domain) - 1].join(items) or _EMPTY


def read(domain: Domain, text: str, what: str, joints: str = IN_POSITIONS) -> Any:
    """Reads a value. `what` names the value in a message."""
    if isinstance(domain, Union):
        failures = []
        for part in sorted(domain.parts, key=lambda it: not isinstance(it, Collections)):
            try:
                return read(part, text, what, joints)
            except MalformedText as failure:
                failures.append(failure)
        if plain(text) == _NONE and domain.contains(None) and _has_empty_list(domain):
            return None
        raise failures[0]
    if isinstance(domain, Integers):
        if not (re.fullmatch(r"-?[0-9]{1,30}", text) and domain.contains(int(text))):
            raise MalformedText(f"{what} is a number from {domain.low} to {domain.high}, not {quoted(text)}")
        return int(text)
    if not isinstance(domain, Tuples | Collections):
        known = _by_text(domain)
        if text not in known and plain(text) not in known and plain(text) in map(plain, known):
            raise MalformedText(unknown(f"value of {what}", text, known))
        return known[text if text in known else choose(f"value of {what}", text, known)]
    texts = [item.strip() for item in text.split(joints[depth(domain) - 1])]
    if isinstance(domain, Tuples):
        if len(texts) != len(domain.parts):
            raise MalformedText(f"{what} has {len(domain.parts)} items, and {quoted(text)} has {len(texts)}")
        return domain.make(
            read(part, item, what, joints) for part, item in zip(domain.parts, texts, strict=True)
        )
    items = [] if text == _EMPTY else [read(domain.item, item, what, joints) for item in texts]
    if isinstance(domain, Paths):
        if not domain.least <= len(items) <= domain.most:
            raise MalformedText(f"{what} has {domain.least} to {domain.most} items")
        return tuple(items)
    if isinstance(domain, Bags):
        if len(items) > domain.most:
            raise MalformedText(f"{what} has {domain.most} items at most")
        return tuple(sorted(items))
    if len(set(items)) < len(items):
        raise MalformedText(f"{what} lists an item twice")
    return frozenset(items)


@lru_cache(maxsize=1024)
def _by_text(domain: Domain) -> dict[str, Any]:
    """Each value by its text: in plain spelling, unless its case tells it from another."""
    texts = {write(domain, value): value for value in domain.values()}
    alike = Counter(map(plain, texts))
    return {text if alike[plain(text)] > 1 else plain(text): value for text, value in texts.items()}


class Template:
    """How one kind of action is written: text with each field's name in braces, as `{source}-{target}`."""

    def __init__(self, kind: Tuples, text: str | None) -> None:
        fields = "-".join(f"{{{name}}}" for name in kind.names)
        self.kind, self.text = kind, text or dashed(kind.type.__name__) + (f":{fields}" if fields else "")
        self.parts = dict(zip(kind.names, kind.parts, strict=True))
        pieces = []
        with suppress(ValueError):
            pieces = [(fixed, name or "") for fixed, name, *_ in Formatter().parse(self.text)]
        names = [name for _, name in pieces if name]
        if not pieces or sorted(names) != sorted(kind.names) or re.search(r"\{(\w*[:!]|\})", self.text):
            raise MalformedText(f"{quoted(self.text)} must name each field once, as in {quoted(fields)}")
        if not re.fullmatch(r"[^\s#,&]+", self.text) or re.match(r"[-+:=]|.*[-+:=]$", self.text):
            raise MalformedText("an action has no space, comma, & or #, and no -, +, : or = at either end")
        self.exact, self.loose = (
            re.compile(
                "".join(re.escape(plain(fixed)) + groups.get(name, "") for fixed, name in pieces),
                re.IGNORECASE,
            )
            for groups in (
                {name: f"(?P<{name}>{_pattern(part)})" for name, part in self.parts.items()},
                {name: f"(?P<{name}>.+?)" for name in self.parts},
            )
        )

    def format(self, action: Any) -> str:
        fields = zip(self.parts.items(), action, strict=True)
        return self.text.format(**{name: write(part, value, IN_ACTIONS) for (name, part), value in fields})

    def parse(self, text: str, *, loosely: bool = False) -> Any:
        """Gives None for text of another form. `loosely` lets any text stand for a field, to be refused."""
        found = (self.loose if loosely else self.exact).fullmatch(text)
        if not found:
            return None
        return self.kind.make(
            read(part, found[name], dashed(name), IN_ACTIONS) for name, part in self.parts.items()
        )


def _pattern(domain: Domain) -> str:
    if isinstance(domain, Union):
        return "|".join(map(_pattern, domain.parts))
    if isinstance(domain, Literals | Booleans):
        return "|".join(map(re.escape, _by_text(domain)))
    return "-?[0-9]+" if isinstance(domain, Integers) else ".+?"


class Notation:
    """Reads and writes a game's positions and actions. `forms` says how some kinds of action are written."""

    def __init__(self, positions: Tuples, kinds: Mapping[str, Tuples], forms: Mapping[str, str]) -> None:
        self.positions, self.kinds, self.forms = positions, kinds, forms
        self.keys = {plain(dashed(name)): name for name in positions.names}

    @cached_property
    def templates(self) -> list[Template]:
        """The form with the most fixed text tells best what was meant, and so comes first."""
        for name in self.forms.keys() - self.kinds.keys():
            raise MalformedText(unknown("kind of action", name, self.kinds))
        made = (Template(kind, self.forms.get(name)) for name, kind in self.kinds.items())
        return sorted(made, key=lambda it: -len(re.sub(r"\{\w+\}", "", it.text)))

    def write_position(self, position: Any) -> str:
        fields = zip(self.positions.names, self.positions.parts, position, strict=False)
        return " ".join(f"{dashed(name)}={write(part, value)}" for name, part, value in fields)

    def read_position(self, text: str) -> Any:
        """Reads `key=value` for each field. One that has a default may be left out."""
        given, values = keyed_values(text, self.keys), dict(self.positions.type._field_defaults)
        for (key, name), part in zip(self.keys.items(), self.positions.parts, strict=True):
            if key in given:
                values[name] = read(part, given[key], key)
            elif name not in values:
                raise MalformedText(f"the position lacks {key}=")
        return self.positions.type(**values)

    def write_action(self, action: Any) -> str:
        return next(it for it in self.templates if it.kind.type is type(action)).format(action)

    def read_action(self, text: str) -> Any:
        text, failure = re.sub("center", "centre", spaced(text), flags=re.IGNORECASE), None
        for loosely in (False, True):
            for template in self.templates:
                try:
                    if (action := template.parse(text, loosely=loosely)) is not None:
                        return action
                except MalformedText as cause:
                    failure = failure or cause
        by_kind = (it for kind in self.kinds.values() for it in self.templates if it.kind is kind)
        forms = " or ".join(re.sub(r"\{(\w+)\}", lambda it: it[1].upper(), one.text) for one in by_kind)
        raise MalformedText(f"{quoted(text)} is no action like {forms}" + (f": {failure}" if failure else ""))

    @cached_property
    def sample_texts(self) -> tuple[str, ...]:
        """Actions as text, with each of the first values of each field."""
        return tuple(plain(it.format(action)) for it in self.templates for action in _samples(it.kind))


def _samples(kind: Tuples) -> Iterator[Any]:
    yield (first := kind.nth(0))
    for name, part in zip(kind.names, kind.parts, strict=True):
        yield from (first._replace(**{name: part.nth(n)}) for n in range(1, min(part.size, MOST_ITEMS)))
