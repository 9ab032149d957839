"""Loads a user's Python file, house rules or claims, once it is known to keep to the subset."""

import ast
import builtins
import linecache
import re
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from regelwerk.errors import InvalidHouseRules, OutsideSubset
from regelwerk.plugin import Plugin
from regelwerk.subset_check import Checker, names_used
from regelwerk.text import CODE_FILE, blamed, printable, read_file

FORMAT = 1


class UserFile(NamedTuple):
    """A file of house rules or claims. It carries its text, so that worker processes never read it again."""

    name: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "UserFile":
        return cls(str(path), read_file(path, CODE_FILE, InvalidHouseRules))

    def is_for(self, plugin: Plugin) -> bool:
        """Whether the file imports this game's vocabulary."""
        return bool(re.search(rf"^from\s+{re.escape(plugin.vocabulary_name)}\s", self.text, re.MULTILINE))

    def error(self, line: int | None, message: str) -> InvalidHouseRules:
        return InvalidHouseRules(printable(self.name + (f", line {line}" if line else "") + f": {message}"))

    def blamed(self) -> Any:
        """Turns a failure inside this file's code into a message with its line."""
        return blamed(self.name, InvalidHouseRules)


class UserCode(NamedTuple):
    """A file that has run. `helpers` are the functions that another function of the file calls."""

    file: UserFile
    namespace: dict[str, Any]
    functions: dict[str, FunctionType]
    helpers: frozenset[str]

    def error(self, function: Callable[..., Any], message: str) -> InvalidHouseRules:
        return self.file.error(function.__code__.co_firstlineno, message)


def run(file: UserFile, plugin: Plugin) -> UserCode:
    module = _checked(file, plugin)
    # The prover reads functions' source through linecache; an entry with no time is never thrown out.
    lines = [line + "\n" for line in file.text.split("\n")]
    linecache.cache[file.name] = (len(file.text), None, lines, file.name)

    def imported(name: str, *more: Any) -> Any:
        """A derived game's vocabulary is no module."""
        return plugin.vocabulary if name == plugin.vocabulary_name else __import__(name, *more)

    namespace: dict[str, Any] = {"__name__": "regelwerk_user_code"}
    namespace["__builtins__"] = vars(builtins) | {"__import__": imported}
    with file.blamed():
        exec(compile(module, file.name, "exec", dont_inherit=True), namespace)
    if namespace.get("FORMAT", FORMAT) != FORMAT:
        raise file.error(
            None, f"FORMAT = {namespace['FORMAT']!r} is not known; this release reads FORMAT = {FORMAT}"
        )
    definitions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    functions = {node.name: namespace[node.name] for node in definitions}
    return UserCode(file, namespace, functions, frozenset().union(*map(names_used, definitions)))


def _checked(file: UserFile, plugin: Plugin) -> ast.Module:
    vocabulary = plugin.vocabulary
    values = [value for reading in plugin.spec.readings.values() for value in reading.values]
    checker = Checker(
        vocabulary.__name__, vocabulary.__all__, vocabulary.ATTRIBUTES, [*vocabulary.STRINGS, *values]
    )
    try:
        module = ast.parse(file.text, file.name)
        checker.check(module)
    except SyntaxError as failure:
        raise file.error(failure.lineno, f"this is not Python: {failure.msg}") from None
    except OutsideSubset as failure:
        raise file.error(failure.line, failure.reason) from None
    except (RecursionError, MemoryError, ValueError):
        raise file.error(None, "the code is nested too deeply") from None
    return module
