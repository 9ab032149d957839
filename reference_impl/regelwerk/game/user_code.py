"""Loads a user's Python file, house rules or claims, once it is known to keep to the subset."""

import ast
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from regelwerk.errors import InvalidHouseRules, OutsideSubset
from regelwerk.game.plugin import Plugin
from regelwerk.game.state import State
from regelwerk.language.constants import constants_text
from regelwerk.language.source import executed
from regelwerk.language.subset_check import Checker, names_used
from regelwerk.text import TextFile, blamed, printable, read_python

FORMATS = (1, 2)


class UserFile(TextFile):
    """A file of house rules or claims."""

    @classmethod
    def read(cls, path: Path) -> "UserFile":
        return cls(*read_python(path, InvalidHouseRules))

    def is_for(self, plugin: Plugin) -> bool:
        """Whether the file imports this game's vocabulary."""
        return bool(re.search(rf"^from\s+{re.escape(plugin.vocabulary_name)}\s", self.text, re.MULTILINE))

    def has_claims(self) -> bool:
        return bool(re.search(r"^@claim\b", self.text, re.MULTILINE))

    def error(self, line: int | None, message: str) -> InvalidHouseRules:
        return InvalidHouseRules(printable(self.name + (f", line {line}" if line else "") + f": {message}"))

    def blamed(self) -> Any:
        """Turns a failure inside this file's code into a message with its line."""
        return blamed([self.name], InvalidHouseRules)


class UserCode(NamedTuple):
    """A file that has run.

    `helpers` are the names that its functions use. `imports` has each imported word by its name in the file.
    """

    file: UserFile
    namespace: dict[str, Any]
    functions: dict[str, FunctionType]
    helpers: frozenset[str]
    imports: dict[str, str]
    # The statement that makes each constant, and the text of their values.
    assigned: dict[str, ast.Assign]
    constants: str

    def error(self, function: Callable[..., Any], message: str) -> InvalidHouseRules:
        return self.file.error(function.__code__.co_firstlineno, message)

    def rebind(self, names: Mapping[str, Any]) -> None:
        """Gives names another meaning, and works the constants out again."""
        self.namespace.update(names)
        with self.file.blamed():
            exec(compile(ast.Module([*self.assigned.values()], []), self.file.name, "exec"), self.namespace)


def read_files(given: Any) -> tuple[UserFile, ...]:
    """Reads one path, several or none. What has been read already is handed on."""
    is_one = isinstance(given, str | PathLike | UserFile) or not isinstance(given, Iterable | None)
    several = [given] if is_one else [*(given or ())]
    if not all(isinstance(it, str | PathLike | UserFile) for it in several):
        raise InvalidHouseRules("house rules and claims are given as the path of a file, or a list of paths")
    return tuple(it if isinstance(it, UserFile) else UserFile.read(Path(it)) for it in several)


def run(file: UserFile, plugin: Plugin, words: Mapping[str, Any], states: Sequence[State]) -> UserCode:
    """Checks and runs a file, which imports `words`. It may read the `states` of earlier files."""
    module = _checked(file, plugin, states)
    with file.blamed():
        namespace = vars(executed(file, "regelwerk_user_code", {plugin.vocabulary_name: words}, {}))
    if namespace.get("FORMAT", 1) not in FORMATS:
        raise file.error(
            None, f"FORMAT = {namespace['FORMAT']!r} is not known; this release reads FORMAT = 1 and 2"
        )
    definitions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    functions = {node.name: namespace[node.name] for node in definitions}
    aliases = [alias for node in module.body if isinstance(node, ast.ImportFrom) for alias in node.names]
    named = {word: word for word in words} | {it.asname: it.name for it in aliases if it.asname}
    imports = {
        name: word for name, word in named.items() if name in namespace and namespace[name] is words[word]
    }
    assigned = {ast.unparse(it.targets[0]): it for it in module.body if isinstance(it, ast.Assign)}
    helpers = frozenset[str]().union(*map(names_used, definitions))
    constants = constants_text({name: namespace[name] for name in assigned})
    return UserCode(file, namespace, functions, helpers, imports, assigned, constants)


def _checked(file: UserFile, plugin: Plugin, states: Sequence[State]) -> ast.Module:
    vocabulary = plugin.vocabulary
    words = [value for reading in plugin.original.spec.readings.values() for value in reading.values]
    words += (*vocabulary.STRINGS, *(value for it in states for value in it.values if isinstance(value, str)))
    attributes = [*vocabulary.ATTRIBUTES, *(it.name for it in states)]
    try:
        module = ast.parse(file.text, file.name)
        for function in (it for it in module.body if isinstance(it, ast.FunctionDef)):
            for mark in (it for it in function.decorator_list if ast.unparse(it).startswith("state")):
                attributes.append(function.name)
                words += (
                    it.value
                    for it in ast.walk(mark)
                    if isinstance(it, ast.Constant) and isinstance(it.value, str)
                )
        Checker(plugin.vocabulary_name, plugin.words, attributes, words).check(module)
    except SyntaxError as failure:
        raise file.error(failure.lineno, f"this is not Python: {failure.msg}") from None
    except OutsideSubset as failure:
        raise file.error(failure.line, failure.reason) from None
    except (RecursionError, MemoryError, ValueError):
        raise file.error(None, "the code is nested too deeply") from None
    return module


def files_by_game(given: Any, plugins: Sequence[Plugin]) -> dict[Plugin, tuple[UserFile, ...]]:
    """Gives each file to the games whose vocabulary it imports, or else to the only game."""
    files = read_files(given)
    for file in files if plugins[1:] else ():
        if not any(map(file.is_for, plugins)):
            raise file.error(
                None, "name the file's game with --game, or by 'from regelwerk.GAME.vocabulary import …'"
            )
    return {it: tuple(file for file in files if file.is_for(it) or not plugins[1:]) for it in plugins}
