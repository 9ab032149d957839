"""The ways in which one piece of syntax can be spoilt."""

import ast
from collections.abc import Iterator, Mapping
from copy import copy
from inspect import signature
from itertools import pairwise
from types import FunctionType
from typing import Any, NamedTuple

from regelwerk.game.spec import GameSpec

DROP, FLIP, SHIFT = "drop a rule", "flip a comparison", "shift a bound"
SKIP, SWAP, LOGIC, MIX_UP = "skip an effect", "swap a reading", "bend a condition", "mix up two names"
OPERATORS = (DROP, FLIP, SHIFT, SKIP, SWAP, LOGIC, MIX_UP)

_FLIPS: dict[type[ast.cmpop], tuple[type[ast.cmpop], ...]] = {
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
Change = tuple[str, ast.AST]


class Scope(NamedTuple):
    """What the syntax of a function refers to. `twins` has names that are easily taken for each other.

    `states` has the first value of each field that house rules add.
    """

    spec: GameSpec
    names: Mapping[str, Any]
    twins: Mapping[str, str]
    states: Mapping[str, Any]


def changes(node: ast.AST, scope: Scope) -> Iterator[Change]:
    """Each operator that applies to the node, with what it puts in its place."""
    for operator in (_of_function, _of_comparison, _of_number, _of_effect, _of_reading, _of_logic, _of_name):
        yield from operator(node, scope)


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _less_one(items: list[Any]) -> Iterator[list[Any]]:
    return (items[:at] + items[at + 1 :] for at in range(len(items)))


def _of_function(node: ast.AST, scope: Scope) -> Iterator[Change]:
    if not isinstance(node, ast.FunctionDef):
        return
    for at, (one, other) in enumerate(pairwise(node.body)):
        if all(isinstance(it, ast.If) and isinstance(it.body[-1], ast.Return) for it in (one, other)):
            first, second = (ast.unparse(it).partition(":\n")[0] for it in (one, other))
            body = [*node.body[:at], other, one, *node.body[at + 2 :]]
            yield LOGIC, _with(node, body=body, change=f"{second} comes before {first}")
    rule = next((rule for rule in scope.spec.rules.values() if rule.function_name == node.name), None)
    if ast.unparse(node.returns) == "bool" if node.returns else rule and rule.refuses:
        for answer in (True, False):
            yield DROP if rule else LOGIC, _with(node, body=[ast.Return(ast.Constant(answer))])


def _of_comparison(node: ast.AST, scope: Scope) -> Iterator[Change]:
    if isinstance(node, ast.Compare):
        for at, relation in enumerate(node.ops):
            for other in _FLIPS[type(relation)]:
                yield FLIP, _with(node, ops=[*node.ops[:at], other(), *node.ops[at + 1 :]])
        among = node.comparators[0]
        if isinstance(node.ops[0], ast.In | ast.NotIn) and isinstance(among, ast.Tuple):
            yield from (
                (LOGIC, _with(node, comparators=[_with(among, elts=it)])) for it in _less_one(among.elts)
            )


def _of_number(node: ast.AST, scope: Scope) -> Iterator[Change]:
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from ((SHIFT, ast.Constant(node.value + by)) for by in (-1, 1))
    elif isinstance(node, ast.Name) and type(scope.names.get(node.id)) is int:
        yield from ((SHIFT, ast.BinOp(node, by, ast.Constant(1))) for by in (ast.Sub(), ast.Add()))
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        yield SHIFT, _with(node, op=ast.Sub() if isinstance(node.op, ast.Add) else ast.Add())
    elif isinstance(node, ast.Slice):
        yield from ((SHIFT, _with(node, **{end: None})) for end in ("lower", "upper") if getattr(node, end))


def _of_effect(node: ast.AST, scope: Scope) -> Iterator[Change]:
    """What gives a changed copy of a value gives the value instead."""
    if isinstance(node, ast.BinOp) and isinstance(node.right, ast.Set):
        yield SKIP, node.left
    is_a_change = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call | ast.Yield)
    if is_a_change or (isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript)):
        yield SKIP, ast.If(ast.Constant(False), [node], [])  # type: ignore[list-item]
    if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add | ast.Sub):
        yield SHIFT, _with(node, op=ast.Sub() if isinstance(node.op, ast.Add) else ast.Add())
    if not isinstance(node, ast.Call):
        return
    if isinstance(node.func, ast.Attribute) and node.func.attr == "_replace":
        yield from (
            (SKIP, _with(node, keywords=it) if it else node.func.value) for it in _less_one(node.keywords)
        )
    elif isinstance(node.func, ast.Name) and isinstance(
        called := scope.names.get(node.func.id), FunctionType
    ):
        typed = signature(called)
        for parameter, argument in zip(typed.parameters.values(), node.args, strict=False):
            if parameter.annotation == typed.return_annotation != typed.empty:
                yield SKIP, argument


def _of_reading(node: ast.AST, scope: Scope) -> Iterator[Change]:
    """The code follows one value whatever is agreed, or takes one value for another."""
    for value in _values_read(node, scope):
        yield SWAP, ast.Constant(value)
    if isinstance(node, ast.Compare) and isinstance(named := node.comparators[0], ast.Constant):
        for value in _values_read(node.left, scope):
            if value != named.value:
                yield SWAP, _with(node, comparators=[ast.Constant(value)])


def _values_read(node: ast.AST, scope: Scope) -> list[str]:
    if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("readings"):
        return list(scope.spec.readings[node.attr.replace("_", "-")].values)
    return []


def _of_logic(node: ast.AST, scope: Scope) -> Iterator[Change]:
    if isinstance(node, ast.BoolOp):
        yield LOGIC, _with(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())
        yield from ((LOGIC, _with(node, values=it) if it[1:] else it[0]) for it in _less_one(node.values))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield LOGIC, node.operand
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield LOGIC, ast.Constant(not node.value)
    elif isinstance(node, ast.Name) and node.id in ("any", "all"):
        yield LOGIC, _with(node, id="all" if node.id == "any" else "any")
    elif isinstance(node, ast.If | ast.IfExp):
        yield from ((LOGIC, _with(node, test=ast.Constant(always))) for always in (True, False))
    elif isinstance(node, ast.Break | ast.Continue):
        yield LOGIC, ast.Continue() if isinstance(node, ast.Break) else ast.Break()
    elif isinstance(node, ast.comprehension) and node.ifs:
        yield LOGIC, _with(node, ifs=[])


def _of_name(node: ast.AST, scope: Scope) -> Iterator[Change]:
    if isinstance(node, ast.Attribute) and node.attr in scope.twins:
        yield MIX_UP, _with(node, attr=scope.twins[node.attr])
    if isinstance(node, ast.Attribute) and node.attr in scope.states:
        yield SKIP, ast.Constant(scope.states[node.attr])
