"""Finds the syntax of a running function."""

import ast
import linecache
from functools import lru_cache
from types import FunctionType

from .values import OutsideSubset

Definition = ast.FunctionDef | ast.Lambda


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


def definition(function: FunctionType) -> Definition:
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    found = _definitions(text).get((code.co_name, code.co_firstlineno), [])
    if len(found) > 1:
        # Lambdas can share a line.
        found = [
            f for f in found if tuple(a.arg for a in f.args.args) == code.co_varnames[: code.co_argcount]
        ]
    if len(found) != 1:
        raise OutsideSubset(f"the source of `{code.co_name}` cannot be found")
    return found[0]
