"""Loads a user's Python file, house rules or claims, and checks its syntax."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from os import PathLike
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from regelwerk.errors import InvalidHouseRules
from regelwerk.game.mistakes import known_to, odd_readings
from regelwerk.game.plugin import Plugin
from regelwerk.game.state import State
from regelwerk.game.values import Function
from regelwerk.language.constants import constants_text
from regelwerk.language.refusals import Refusals
from regelwerk.language.runnable import runnable
from regelwerk.language.source import executed
from regelwerk.language.syntax import Known, Syntax, words_made_in
from regelwerk.language.trees import free_names
from regelwerk.text import TextFile, blamed, printable, read_python, unknown

FORMATS = (1, 2)

# A file may use the names of the other built-in functions for its own purposes.
_RESERVED = ("abs", "all", "any", "enumerate", "len", "max", "min", "range", "sum", "tuple", "zip")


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

    def blamed(self) -> AbstractContextManager[None]:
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
    assigned: dict[str, ast.stmt]
    constants: str

    def error(self, function: Function, message: str) -> InvalidHouseRules:
        return self.file.error(function.__code__.co_firstlineno, message)

    def rebind(self, names: Mapping[str, Any]) -> None:
        """Gives names another meaning, and works the constants out again."""
        self.namespace.update(names)
        with self.file.blamed():
            statements = ast.Module(deepcopy([*self.assigned.values()]), [])
            exec(runnable(statements, self.file.name, own=self.namespace), self.namespace)


def read_files(given: Any) -> tuple[UserFile, ...]:
    """Reads one path, several or none. What has been read already is handed on."""
    is_one = isinstance(given, str | PathLike | UserFile) or not isinstance(given, Iterable | None)
    several = [given] if is_one else [*(given or ())]
    if not all(isinstance(it, str | PathLike | UserFile) for it in several):
        raise InvalidHouseRules("house rules and claims are given as the path of a file, or a list of paths")
    return tuple(it if isinstance(it, UserFile) else UserFile.read(Path(it)) for it in several)


def run(
    file: UserFile, plugin: Plugin, words: Mapping[str, Any], states: Sequence[State], refusals: Refusals
) -> UserCode:
    """Checks and runs a file, which imports `words`. It may read the `states` of earlier files.

    What is refused in a function is only added to `refusals`, unless a constant needs that function.
    """
    module = _checked(file, plugin, states, refusals)
    with file.blamed():
        offered = {plugin.vocabulary_name: words}
        namespace = vars(executed(file, "regelwerk_user_code", offered, {}, plugin.member_names))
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
    assigned = {name: it for it in module.body if (name := _constant_of(it))}
    helpers = frozenset[str]().union(*map(free_names, definitions))
    constants = constants_text({name: namespace[name] for name in assigned})
    return UserCode(file, namespace, functions, helpers, imports, assigned, constants)


def _constant_of(statement: ast.stmt) -> str:
    match statement:
        case (
            ast.Assign(targets=[ast.Name(id=name)])
            | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr())
        ):
            return name
    return ""


def _checked(file: UserFile, plugin: Plugin, states: Sequence[State], refusals: Refusals) -> ast.Module:
    try:
        module = ast.parse(file.text, file.name)
        functions = {it.name: it for it in module.body if isinstance(it, ast.FunctionDef)}
        names: dict[str, None] = {}
        syntax = Syntax(file.name, _known(plugin, states, module)._replace(names=names), refusals)
        needed = _check_top_level(module, syntax, names)
        can_run = not refusals
        syntax.check_functions(functions.values(), "the rule that it replaces is standard.{}")
    except SyntaxError as failure:
        raise file.error(failure.lineno, f"this is not Python: {failure.msg}") from None
    except (RecursionError, MemoryError, ValueError):
        raise file.error(None, "the code is nested too deeply") from None
    for line, message in odd_readings(plugin, module) if not plugin.has("vocabulary") else ():
        refusals.add(file.name, line, message)
    if not can_run or needed & functions.keys():
        refusals.raise_as(InvalidHouseRules)
    return module


def _known(plugin: Plugin, states: Sequence[State], module: ast.Module) -> Known:
    vocabulary, is_own = plugin.vocabulary, plugin.has("vocabulary")
    known = (
        Known((), vocabulary.ATTRIBUTES, vocabulary.STRINGS, "", ())
        if is_own
        else known_to(plugin.definition)
    )
    words = [value for reading in plugin.original.spec.readings.values() for value in reading.values]
    words += (*known.words, *(value for it in states for value in it.values if isinstance(value, str)))
    marked = (it for it in module.body if isinstance(it, ast.FunctionDef))
    own_states = [it.name for it in marked if any("state" in free_names(mark) for mark in it.decorator_list)]
    attributes = [*known.attributes, *vars(vocabulary.standard), *(it.name for it in states), *own_states]
    return Known(
        (), attributes, [*words, *sorted(words_made_in(module))], plugin.vocabulary_name, plugin.words
    )


def _check_top_level(module: ast.Module, syntax: Syntax, names: dict[str, None]) -> set[str]:
    """Adds the file's names to `names`. Gives those that are used as it runs."""
    by_star, needed = set[str](), set[str]()
    for statement in module.body:
        parts: list[ast.expr] = []
        if isinstance(statement, ast.FunctionDef):
            given = statement.args
            parts = [*statement.decorator_list, *given.defaults, *filter(None, given.kw_defaults)]
        elif _constant_of(statement):
            parts = [statement.value]  # type: ignore[attr-defined]
        for part in parts:
            syntax.check(part, ())
            needed |= free_names(part)
        hints = (
            getattr(it, field, None) for it in ast.walk(statement) for field in ("annotation", "returns")
        )
        for hint in filter(None, hints):
            if any(isinstance(node, ast.Call) for node in ast.walk(hint)):
                syntax.refuse(hint, "an annotation here has no call; leave it out")
        is_star = isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"
        for name in _defined_by(statement, syntax):
            # The vocabulary grows, and a new word must not take a name that an older file uses.
            if (name in names and name not in by_star and not is_star) or (name in _RESERVED and not is_star):
                syntax.refuse(statement, f"the name {name} is taken already")
            if is_star and name not in names:
                by_star.add(name)
            elif not is_star:
                by_star.discard(name)
            names[name] = None
    return needed


def _defined_by(statement: ast.stmt, syntax: Syntax) -> Iterable[str]:
    vocabulary, words = syntax.known.vocabulary, syntax.known.importable
    match statement:
        case ast.Expr(value=ast.Constant(value=str())) | ast.ImportFrom(module="__future__"):
            pass
        case ast.ImportFrom(module=name, level=0, names=imported) if name == vocabulary:
            for alias in imported:
                if alias.name not in (*words, "*"):
                    syntax.refuse(alias, unknown("word", alias.name, words))
            return words if imported[0].name == "*" else [it.asname or it.name for it in imported]
        case ast.ImportFrom(module=str() as other) if other.endswith(".vocabulary"):
            syntax.refuse(statement, f"{other} is for another game; this one has {vocabulary}")
            return [it.asname or it.name for it in statement.names]
        case ast.Import() | ast.ImportFrom():
            syntax.refuse(statement, f"the only import allowed here is 'from {vocabulary} import …'")
            return [it.asname or it.name for it in statement.names]
        case ast.FunctionDef(name=name):
            return [name]
        case _ if _constant_of(statement):
            return [_constant_of(statement)]
        case _:
            syntax.refuse(statement, "only imports, constants and functions may stand at the top level")
    return ()


def files_by_game(given: Any, plugins: Sequence[Plugin]) -> dict[Plugin, tuple[UserFile, ...]]:
    """Gives each file to the games whose vocabulary it imports, or else to the only game."""
    files = read_files(given)
    for file in files if plugins[1:] else ():
        if not any(map(file.is_for, plugins)):
            raise file.error(
                None, "name the file's game with --game, or by 'from regelwerk.GAME.vocabulary import …'"
            )
    return {it: tuple(file for file in files if file.is_for(it) or not plugins[1:]) for it in plugins}
