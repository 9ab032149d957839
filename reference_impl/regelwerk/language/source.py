"""Runs a user's file from its text, and finds the syntax of a running function."""

import ast
import linecache
import os
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from importlib.util import find_spec
from io import BytesIO, TextIOWrapper
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from regelwerk.errors import OutsideLanguage
from regelwerk.language.runnable import runnable
from regelwerk.language.runtime import BUILT_IN, MEMBERS
from regelwerk.text import TextFile, note_input

Definition = ast.FunctionDef | ast.Lambda
_OUR_FOLDERS = tuple(
    f"{folder}{os.sep}"
    for name in ("regelwerk", "regelwerk_proofs")
    for folder in getattr(find_spec(name), "submodule_search_locations", ())
)


def executed(
    file: TextFile,
    name: str,
    offered: Mapping[str, Mapping[str, Any]],
    data: dict[str, bytes],
    members: Collection[str] = (),
) -> ModuleType:
    """Runs a file as the module `name`. `offered` has the names of modules that only it can import.

    `data` keeps the files that it opens, by their path. One that is there already is not read again.
    `members` are the names of the game's methods and properties.
    """

    def imported(module: str, names: Any = None, local: Any = None, wanted: Any = (), level: int = 0) -> Any:
        if (words := offered.get("." * level + module)) is not None:
            made = ModuleType(module)
            vars(made).update({word: it for word, it in words.items() if not word.startswith("__")})
            return made
        if level:
            raise ImportError(
                "a game imports only from typing, itertools and regelwerk.vocabulary; "
                "and as .NAME from files beside rules.py that it needs, but never in a circle"
            )
        return __import__(module, names, local, wanted)

    def opened(path: str, mode: str = "r", **options: Any) -> IO[Any]:
        note_input(path)
        if path not in data:
            data[path] = Path(path).read_bytes()
        content = BytesIO(data[path])
        return content if "b" in mode else TextIOWrapper(content, **options)

    # Tracebacks and the site read the source through linecache; an entry with no time is never thrown out.
    lines = [line + "\n" for line in file.text.split("\n")]
    linecache.cache[file.name] = (len(file.text), None, lines, file.name)
    module = ModuleType(name)
    vars(module).update(
        __file__=file.name,
        __sources__={file.name: file.text},
        __builtins__=BUILT_IN | {"__import__": imported, "open": opened},
        **{MEMBERS: {}},
    )
    imports = (name for names in offered.values() for name in names)
    syntax = ast.parse(file.text, file.name)
    _annotate_at_once(syntax.body)
    exec(runnable(syntax, file.name, members, {*imports}), vars(module))
    return module


def _annotate_at_once(statements: list[ast.stmt]) -> None:
    """From 3.14 on, Python works out annotations at their first use, when a name may mean something else."""
    for it in statements:
        if isinstance(it, ast.FunctionDef | ast.ClassDef):
            it.decorator_list.append(ast.copy_location(ast.Name("__annotated__", ast.Load()), it))
        if isinstance(it, ast.ClassDef):
            _annotate_at_once(it.body)


@lru_cache(maxsize=256)
def _definitions(text: str) -> dict[tuple[str, int], list[Definition]]:
    found: dict[tuple[str, int], list[Definition]] = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef):
            line = min([node.lineno, *[decorator.lineno for decorator in node.decorator_list]])
            found.setdefault((node.name, line), []).append(node)
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found


def definition(function: Callable[..., Any]) -> Definition:
    """The function's syntax, which all callers share and none may change."""
    code = function.__code__
    # A user's function carries its text, since a file of the same name may have been loaded since.
    text = function.__globals__.get("__sources__", {}).get(code.co_filename)
    text = text or "".join(linecache.getlines(code.co_filename, function.__globals__))
    found = _definitions(text).get((code.co_name, code.co_firstlineno), [])
    if len(found) > 1:
        # Lambdas can share a line.
        found = [
            f for f in found if tuple(a.arg for a in f.args.args) == code.co_varnames[: code.co_argcount]
        ]
    if len(found) > 1 and (
        columns := [it[2] for it in code.co_positions() if it[2] and it[0] == found[0].lineno]
    ):
        inside = [
            it
            for it in found
            if it.col_offset <= max(columns) < (it.end_col_offset or 0) or it.end_lineno != it.lineno
        ]
        found = sorted(inside, key=lambda it: it.col_offset)[-1:]
    if len(found) != 1:
        raise OutsideLanguage(f"the source of `{code.co_name}` cannot be found")
    return found[0]


def misplaces(function: Callable[..., Any], last: str) -> bool:
    """Whether a parameter is named for another value than it gets. A fourth one gets `last`."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    is_other_fourth = len(names) == 4 and names[3] in {"after", "refusal"} - {last}
    return is_other_fourth or "setting" in names[1:] or names[0] in ("position", "action", "after")


def is_ours(file: str) -> bool:
    """Whether a file of code is part of the model or the prover, and not a user's."""
    return file.startswith(_OUR_FOLDERS)


def is_toolkit(file: str) -> bool:
    """Whether a file of code is ours, and no game's rules."""
    return is_ours(file) and not file.startswith(f"{_OUR_FOLDERS[0]}games{os.sep}")
