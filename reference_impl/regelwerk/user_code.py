"""Loads a user's Python file, house rules or claims, once it is known to keep to the subset."""

import ast
import linecache
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from traceback import walk_tb
from types import FunctionType
from typing import Any, NamedTuple

from regelwerk.errors import InvalidHouseRules
from regelwerk.spec import game_spec
from regelwerk.subset_check import Checker, OutsideSubset, names_used
from regelwerk.text import CODE_FILE, printable, read_file

FORMAT = 1


class UserFile(NamedTuple):
    """The text travels with the name, so that worker processes never read the file again."""

    name: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "UserFile":
        return cls(str(path), read_file(path, CODE_FILE, InvalidHouseRules))

    def game(self, games: Iterable[str]) -> str:
        """The game whose vocabulary the file imports."""
        for game in games:
            if re.search(rf"^from\s+regelwerk\.{game}\.vocabulary\s", self.text, re.MULTILINE):
                return game
        raise self.error(None, "the file must name its game, with 'from regelwerk.GAME.vocabulary import …'")

    def error(self, line: int | None, message: str) -> InvalidHouseRules:
        return InvalidHouseRules(printable(self.name + (f", line {line}" if line else "") + f": {message}"))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turns a failure inside this file's code into a message with its line."""
        try:
            yield
        except InvalidHouseRules:
            raise
        except Exception as failure:
            frames = walk_tb(failure.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == self.name]
            if not lines:
                raise
            cause = "a rule asks for itself" if isinstance(failure, RecursionError) else failure
            raise self.error(lines[-1], f"{type(failure).__name__}: {cause}") from None


class UserCode(NamedTuple):
    """A file that has run. `helpers` are the functions that another function of the file calls."""

    file: UserFile
    namespace: dict[str, Any]
    functions: dict[str, FunctionType]
    helpers: frozenset[str]

    def error(self, function: Callable[..., Any], message: str) -> InvalidHouseRules:
        return self.file.error(function.__code__.co_firstlineno, message)


def run(file: UserFile, game: str) -> UserCode:
    module = _checked(file, game)
    # The prover reads functions' source through linecache; an entry with no time is never thrown out.
    linecache.cache[file.name] = (
        len(file.text),
        None,
        [line + "\n" for line in file.text.split("\n")],
        file.name,
    )
    namespace: dict[str, Any] = {"__name__": "regelwerk_user_code"}
    with file.blamed():
        exec(compile(module, file.name, "exec", dont_inherit=True), namespace)
    if namespace.get("FORMAT", FORMAT) != FORMAT:
        raise file.error(
            None, f"FORMAT = {namespace['FORMAT']!r} is not known; this release reads FORMAT = {FORMAT}"
        )
    definitions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    functions = {node.name: namespace[node.name] for node in definitions}
    return UserCode(file, namespace, functions, frozenset().union(*map(names_used, definitions)))


def _checked(file: UserFile, game: str) -> ast.Module:
    vocabulary = import_module(f"regelwerk.{game}.vocabulary")
    values = [value for reading in game_spec(game).readings.values() for value in reading.values]
    checker = Checker(
        vocabulary.__name__, vocabulary.__all__, vocabulary.ATTRIBUTES, [*vocabulary.STRINGS, *values]
    )
    try:
        module = ast.parse(file.text, file.name)
        checker.check(module)
    except SyntaxError as failure:
        raise file.error(failure.lineno, f"this is not Python: {failure.msg}") from None
    except OutsideSubset as failure:
        raise file.error(failure.line, str(failure)) from None
    except (RecursionError, MemoryError, ValueError):
        raise file.error(None, "the code is nested too deeply") from None
    return module
