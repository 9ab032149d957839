"""Tells from the core what a function may read of a parameter."""

import ast
from collections.abc import Callable
from copy import deepcopy
from types import FunctionType, SimpleNamespace
from typing import Any

from regelwerk.language.core import core_of, value_of
from regelwerk.language.runnable import runnable
from regelwerk.language.runtime import MEMBERS
from regelwerk.language.trees import Comprehension, free_names, parameters_of, stored_names


def fields_read(function: Callable[..., Any], at: int, kind: Any) -> set[str]:
    """The fields of the parameter `at`, which is a `kind`. If it is used as a whole: all of them, and ""."""
    core, fields = core_of(function), getattr(kind, "_fields", ())
    whole, names = {*fields, ""}, parameters_of(core.syntax)
    if core.syntax.args.vararg or at >= len(names):
        return whole
    nodes = [it for statement in core.syntax.body for it in ast.walk(statement)]
    read, uses = set[str](), {it for it in nodes if isinstance(it, ast.Name) and it.id == names[at]}
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name() as owner, attr=name) if owner in uses and kind:
                member = function.__globals__.get(MEMBERS, {}).get((kind.__name__, name))
                if member:
                    read |= fields_read(member.function, 0, kind)
                elif name in fields:
                    read.add(name)
                elif callable(found := getattr(kind, name, None)) or isinstance(found, property):
                    continue
                uses.remove(owner)
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(value=ast.Name(id=name)), args=given):
                called: Any = None if _is_local(name, nodes, names) else value_of(function, name)
                if isinstance(node.func, ast.Attribute):  # as in `standard.chain`
                    called = (
                        getattr(called, node.func.attr, None) if type(called) is SimpleNamespace else None
                    )
                is_plain = not any(isinstance(it, ast.Starred) for it in given)
                for number, argument in enumerate(given if is_plain else ()):
                    if argument in uses and (called is isinstance or _is_followed(called)):
                        read |= set() if called is isinstance else fields_read(called, number, kind)
                        uses.discard(argument)
    return whole if uses else read


def comparisons_of(rule: Callable[..., Any]) -> Callable[[Any, Any], tuple[Any, ...]] | None:
    """If a rule reads the position only in comparisons that read no action, a function that makes them."""
    core = core_of(rule)
    given = parameters_of(core.syntax)[:2]
    if rule.__closure__ or len(given) < 2 or stored_names(core.syntax.body) & {*given}:
        return None
    found, waiting = list[ast.expr](), list[ast.AST](core.syntax.body)
    for node in waiting:
        if given[1] not in free_names(node):
            continue
        if isinstance(node, ast.Compare) and free_names(node) & core.locals <= {*given}:
            found.append(deepcopy(node))
        elif isinstance(node, ast.Name | ast.Lambda | Comprehension):
            return None
        else:
            waiting += ast.iter_child_nodes(node)
    module: Any = ast.parse(f"def comparisons({', '.join(given)}): return ()")
    module.body[0].body[0].value.elts = found
    names, made = rule.__globals__, dict[str, Any]()
    members = {name for _, name in names.get(MEMBERS, ())}
    exec(runnable(module, rule.__code__.co_filename, members, names), names, made)
    return made["comparisons"]  # type: ignore[no-any-return]


def _is_local(name: str, nodes: list[ast.AST], parameters: list[str]) -> bool:
    bound = (
        getattr(it, "arg", None)
        or (isinstance(getattr(it, "ctx", None), ast.Store) and getattr(it, "id", None))
        for it in nodes
    )
    return name in parameters or name in bound


def _is_followed(called: Any) -> bool:
    """A search or a check of ours is a closure."""
    return isinstance(called, FunctionType) and not called.__closure__ and MEMBERS in called.__globals__
