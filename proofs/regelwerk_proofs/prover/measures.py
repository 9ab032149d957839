"""The numbers and truths about a position from which lemmas are guessed, each as an expression."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

from regelwerk.language.domains import Booleans, Collections, Domain, Integers, Literals, Tuples, Union
from regelwerk.language.source import definition

_MOST_WORDS, _LONGEST_ROW = 8, 6


def of_type(domain: Domain, value: str) -> Iterator[str]:
    """Measures a value by its type: numbers as they are, words one by one, and collections by counting."""
    match domain:
        case Integers() | Booleans():
            yield value
        case Literals() | Union():
            yield from (f"{value} == {_written(it)}" for it in _words(domain))
        case Collections():
            yield f"len({value})"
        case Tuples() if domain.type is not tuple:
            for name, part in zip(domain.names, domain.parts, strict=True):
                yield from of_type(part, f"{value}.{name}")
        case Tuples(parts=[first, *_] as parts):
            for at, part in enumerate(parts if len(parts) <= _LONGEST_ROW else ()):
                yield from of_type(part, f"{value}[{at}]")
            if all(isinstance(part, Integers | Booleans) for part in parts):
                yield f"sum({value})"
            else:
                yield from (f"{value}.count({_written(it)})" for it in _words(first))


def _words(domain: Domain) -> tuple[Any, ...]:
    values = domain.values() if domain.size <= _MOST_WORDS else ()
    return tuple(it for it in values if isinstance(it, str | int | None))


def _written(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) and value.isidentifier() else repr(value)


def of_claim(claim: Any) -> Iterator[str]:
    """The calls and comparisons in a claim that speak of one position, before the action or after."""
    syntax, names = definition(claim), claim.__code__.co_varnames[: claim.__code__.co_argcount]
    renamed = {names[0]: "setting", **dict.fromkeys(names[1::2], "position")}
    local = {
        it.id for it in ast.walk(syntax) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)
    } | {*names}
    for node in (it for statement in syntax.body for it in ast.walk(statement)):  # type: ignore[union-attr]
        if isinstance(node, ast.Call | ast.Compare | ast.BinOp):
            part = copy.deepcopy(node)
            used = [it for it in ast.walk(part) if isinstance(it, ast.Name)]
            free = local.intersection(it.id for it in used) - {
                it.id for it in used if isinstance(it.ctx, ast.Store)
            }
            if free <= renamed.keys() and len(free - {names[0]}) == 1:
                for it in used:
                    it.id = renamed.get(it.id, it.id)
                yield ast.unparse(part)
