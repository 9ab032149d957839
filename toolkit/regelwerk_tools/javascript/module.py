"""Gathers functions, and the types and constants that they use, into the text of a module."""

import ast
import inspect
import json
import re
import textwrap
from collections.abc import Hashable, Mapping
from types import FunctionType, UnionType
from typing import Any, get_args

from regelwerk.errors import OutsideLanguage
from regelwerk.game.values import Function
from regelwerk.language import signatures, subset
from regelwerk.language.domains import Domain, Tuples
from regelwerk.language.runtime import Member
from regelwerk.language.source import is_toolkit
from regelwerk.language.types import Type
from regelwerk_tools.javascript.functions import WIDTH, Translator

_TAKEN = """
arguments await case catch const debugger default delete do enum eval export extends false function implements
instanceof interface let new null package private protected public static super switch this throw true typeof
undefined var void Error Map Math NaN Infinity Object Array Symbol String Number Boolean JSON Set WeakMap
RegExp Promise Buffer BigInt TypeError RangeError TextEncoder globalThis
py game load notation library gameOf notationFor valuesOf serveIfRun
""".split()  # noqa: SIM905
_UNBROKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\b(?:return|throw|yield\*?) | =>|\([\w, .$]*\)(?: =>)?')
_LIBRARY: dict[Any, str] = {it: f"py.{it.__name__}" for it in (*signatures.LIBRARY, subset.exists, object)}


class Raw(str):
    """JavaScript that stands as it is."""


class Module:
    """`types` are those of the functions' expressions, and `members` the methods and properties in force."""

    def __init__(
        self, types: Mapping[ast.AST, Type] = {}, members: Mapping[tuple[str, str], Member] = {}
    ) -> None:
        self.types, self._members = types, members
        self._has_keywords, self._later = False, list[str]()
        self.records, self.constants, self.functions = list[str](), list[str](), list[str]()
        # By the id of a value, which is kept so that no other gets that id.
        self._known: dict[Hashable, tuple[Any, str]] = {}
        self._names, self._waiting = set(_TAKEN), list[tuple[FunctionType, str]]()
        self._reserved: dict[FunctionType, str] = {}

    def reserve(self, function: Function, name: str) -> None:
        """Keeps a name for a function, in case it is used."""
        if (plain := _plain(function)) not in self._reserved:
            self._reserved[plain] = self._fresh(name)

    def define(self, value: Any, name: str, text: str) -> str:
        name = self._fresh(name)
        self._known[id(value)] = value, name
        self.constants.append(f"const {name} = {text};")
        return name

    def shared(self, text: str, name: str) -> Raw:
        """Defines some JavaScript once, however often it is used."""
        if text not in self._known:
            self._known[text] = text, self.define(text, name, text)
        return Raw(self._known[text][1])

    def reference(self, value: Any, name: str) -> str:
        """Gives a constant that has a name a definition of its own."""
        if not name or value is None or isinstance(value, bool | type | FunctionType) or callable(value):
            return self.literal(value)
        key = (name, value) if isinstance(value, int | str) else id(value)
        if key not in self._known:
            defined = self.define(value, name, self.literal(value))
            del self._known[id(value)]
            self._known[key] = value, defined
        return self._known[key][1]

    def literal(self, value: Any) -> str:
        if isinstance(value, Raw):
            return value
        if isinstance(value, int) and abs(value) >= 2**53:
            return f"{value}n"
        if isinstance(value, FunctionType) and hasattr(value, "domain"):
            return self.shared(f"py.within({self.domain(value.domain)})", "isWithin")
        if isinstance(value, int | str | None):
            return json.dumps(value)
        if isinstance(value, FunctionType) and value not in _LIBRARY:
            value = _plain(value)
        if id(value) in self._known:
            return self._known[id(value)][1]
        if isinstance(value, type) and hasattr(value, "_fields"):
            return self._record(value)
        if isinstance(value, UnionType):
            return self.literal(get_args(value))
        if callable(value) and value in _LIBRARY:
            return _LIBRARY[value]
        if isinstance(value, FunctionType):
            name = self._reserved.get(value) or self._fresh(value.__name__.strip("<>"))
            self._known[id(value)] = value, name
            self._waiting.append((value, name))
            return name
        if isinstance(value, Mapping):
            return f"py.dict({self.literal(tuple(value.items()))})"
        if isinstance(value, frozenset | set):
            return f"py.{type(value).__name__}([{', '.join(sorted(map(self.literal, value)))}])"
        if isinstance(value, range):
            return f"py.range({value.start}, {value.stop}, {value.step})"
        if not isinstance(value, tuple | list):
            raise OutsideLanguage(f"a {type(value).__name__} cannot be compiled to JavaScript")
        items = ", ".join(map(self.literal, value))
        if hasattr(value, "_fields"):
            return f"{self.literal(type(value))}({items})"
        return f"py.list([{items}])" if isinstance(value, list) else f"[{items}]"

    def domain(self, domain: Domain) -> Raw:
        """A domain as data."""
        facts: dict[str, Any] = {"kind": type(domain).__name__.lower()}
        facts |= {name: getattr(domain, name, None) for name in ("low", "high", "options", "least", "most")}
        facts["type"] = domain.type if isinstance(domain, Tuples) and domain.type is not tuple else None
        facts["item"] = self.domain(domain.item) if hasattr(domain, "item") else None
        facts["parts"] = tuple(map(self.domain, domain.parts)) if hasattr(domain, "parts") else None
        return self.shared(self.table(facts), "DOMAIN")

    def note_keywords(self) -> None:
        self._has_keywords = True

    def table(self, entries: Mapping[str, Any]) -> Raw:
        """A JavaScript object on one line. Entries that are None are left out."""
        keys = (key if key.isidentifier() else json.dumps(key) for key in entries)
        pairs = (
            (key, self.literal(it)) for key, it in zip(keys, entries.values(), strict=True) if it is not None
        )
        return Raw("{ " + ", ".join(key if key == text else f"{key}: {text}" for key, text in pairs) + " }")

    def text(self) -> str:
        """Translates all that has been referred to."""
        for function, name in self._waiting:  # the list grows
            is_typed = not is_toolkit(function.__code__.co_filename)
            first = Translator(function, self, _TAKEN, is_typed)
            first.definition(name)
            self.functions.append(
                Translator(function, self, {*_TAKEN, *first.references}, is_typed).definition(name)
            )
        for function, name in self._waiting if self._has_keywords else ():
            self._later.append(f"py.taking({json.dumps([*inspect.signature(function).parameters])}, {name});")
        self._waiting = []
        parts = ("\n".join(it) for it in (self.records, self.constants, self._later))
        return "\n\n".join(filter(None, (*parts, *self.functions)))

    def _record(self, kind: Any) -> str:
        name = self._fresh(kind.__name__)
        self._known[id(kind)] = kind, name
        given = [json.dumps(kind.__name__), self.literal(kind._fields)]
        if kind.__eq__ is not tuple.__eq__:
            given.append("true")
        self.records.append(f"const {name} = py.record({', '.join(given)});")
        own = {
            it: member
            for it, member in vars(kind).items()
            if not it.startswith("_") and it not in kind._fields
        }
        parts: dict[str, dict[str, Any]] = {"constants": {}, "methods": {}, "properties": {}}
        for attribute, member in own.items():
            function = self._members.get((kind.__name__, attribute), [getattr(member, "fget", member)])[0]
            sort = (
                "properties"
                if isinstance(member, property)
                else "methods"
                if callable(member)
                else "constants"
            )
            if sort == "constants" or not is_toolkit(function.__code__.co_filename):
                parts[sort][attribute] = Raw(self.literal(function))
        more: dict[str, Any] = {sort: self.table(it) for sort, it in parts.items() if it}
        more |= {"defaults": tuple(kind._field_defaults.values())} if kind._field_defaults else {}
        if more:
            self._later.append(f"py.describe({name}, {self.table(more)});")
        return name

    def _fresh(self, wanted: str) -> str:
        name = next(
            it
            for n in range(1, len(self._names) + 2)
            if (it := wanted + (f"_{n}" if n > 1 else "")) not in self._names
        )
        self._names.add(name)
        return name


def _plain(function: Any) -> Any:
    """A function without its guards and short cuts."""
    for name in ("plainly", "meaning"):
        if name in vars(function):
            return _plain(vars(function)[name])
    return function


def wrapped(text: str) -> str:
    """Breaks long lines, but never inside a string, nor where a break would change the meaning."""

    def broken(line: str) -> str:
        if len(line) <= WIDTH or line.lstrip().startswith(("/*", "*")):
            return line
        held = _UNBROKEN.sub(lambda it: it[0].replace(" ", "\0"), line)
        indent = " " * (len(line) - len(line.lstrip()) + 4)
        lines = textwrap.wrap(
            held, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        return "\n".join(lines).replace("\0", " ")

    return "\n".join(map(broken, text.split("\n")))
