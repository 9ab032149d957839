"""Gathers functions, and the types and constants that they use, into the text of a module."""

import json
import re
import textwrap
from collections.abc import Callable, Hashable, Mapping
from types import FunctionType, UnionType
from typing import Any, get_args

from regelwerk.errors import OutsideSubset
from regelwerk.language.inference import inference
from regelwerk_tools.javascript.functions import LIBRARY, WIDTH, Translator

_TAKEN = """
arguments await case catch const debugger default delete do enum eval export extends false function implements
instanceof interface let new null package private protected public static super switch this throw true typeof
undefined var void Error Map Math NaN Infinity Object Array Symbol String Number Boolean JSON Set WeakMap
RegExp Promise Buffer BigInt TypeError RangeError TextEncoder globalThis
py game load library gameOf notationFor valuesOf serveIfRun
""".split()  # noqa: SIM905
_UNBROKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\b(?:return|throw|yield\*?) | =>|\([\w, .$]*\)(?: =>)?')
_BUILT_IN_TYPES = {bool: "bool", int: "int", str: "str", tuple: "tuple", object: "object"}


class Raw(str):
    """JavaScript that stands as it is."""


class Module:
    """`records` are the named tuples, whose fields' types let it use JavaScript's own operators."""

    def __init__(self, records: tuple[type, ...] = ()) -> None:
        self.records = records
        self.types, self.constants, self.functions = list[str](), list[str](), list[str]()
        # By the id of a value, which is kept so that no other gets that id.
        self._known: dict[Hashable, tuple[Any, str]] = {}
        self._names, self._waiting = set(_TAKEN), list[tuple[FunctionType, str]]()
        self._reserved: dict[FunctionType, str] = {}

    def reserve(self, function: Callable[..., Any], name: str) -> None:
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
            raise OutsideSubset(f"{value} is too large for JavaScript, which counts exactly below 2**53")
        if isinstance(value, int | str | None):
            return json.dumps(value)
        if isinstance(value, FunctionType) and value not in LIBRARY:
            if _plain(value).__name__ in ("meaning", "plainly"):
                self.reserve(value, value.__name__)
            value = _plain(value)
        if id(value) in self._known:
            return self._known[id(value)][1]
        if isinstance(value, type) and hasattr(value, "_fields"):
            return self._record(value)
        if isinstance(value, UnionType):
            return self.literal(get_args(value))
        if isinstance(value, type) and value in _BUILT_IN_TYPES:
            return json.dumps(_BUILT_IN_TYPES[value])
        if callable(value) and value in LIBRARY:
            return LIBRARY[value]
        if isinstance(value, FunctionType):
            name = self._reserved.get(value) or self._fresh(value.__name__)
            self._known[id(value)] = value, name
            self._waiting.append((value, name))
            return name
        if isinstance(value, Mapping):
            return f"py.dict({self.literal(tuple(value.items()))})"
        if isinstance(value, frozenset):
            return f"py.set([{', '.join(sorted(map(self.literal, value)))}])"
        if not isinstance(value, tuple | list | range):
            raise OutsideSubset(f"a {type(value).__name__} cannot be compiled to JavaScript")
        items = ", ".join(map(self.literal, value))
        return f"{self.literal(type(value))}({items})" if hasattr(value, "_fields") else f"[{items}]"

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
            inferred = inference(function, self.records)
            first = Translator(inferred, self, _TAKEN)
            first.definition(name)
            self.functions.append(Translator(inferred, self, {*_TAKEN, *first.references}).definition(name))
        self._waiting = []
        return "\n\n".join(filter(None, ("\n".join(self.types), "\n".join(self.constants), *self.functions)))

    def _record(self, kind: Any) -> str:
        name = self._fresh(kind.__name__)
        self._known[id(kind)] = kind, name
        defaults = [*kind._field_defaults.values()] or None
        options = self.table({"defaults": defaults, "distinct": kind.__eq__ is not tuple.__eq__ or None})
        given = [json.dumps(kind.__name__), self.literal(kind._fields)]
        if ":" in options:
            given.append(options)
        self.types.append(f"const {name} = py.record({', '.join(given)});")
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
    """A function without its guards, checks and short cuts."""
    for name in ("plainly", "meaning", "unchecked"):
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
