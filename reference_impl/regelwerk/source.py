"""Finds the syntax of a running function."""

import ast
import linecache
import os
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

from regelwerk.errors import OutsideSubset

Definition = ast.FunctionDef | ast.Lambda
_OUR_FOLDERS = tuple(
    f"{folder}{os.sep}"
    for name in ("regelwerk", "regelwerk_proofs")
    for folder in getattr(find_spec(name), "submodule_search_locations", ())
)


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
    if len(found) != 1:
        raise OutsideSubset(f"the source of `{code.co_name}` cannot be found")
    return found[0]


def is_ours(file: str) -> bool:
    """Whether a file of code is part of the model or the prover, and not a user's."""
    return file.startswith(_OUR_FOLDERS)
