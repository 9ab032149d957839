"""Compiles rules for CPython: the author's own code, with what makes each run of it the same.

A set is gone through in sorted order, a loop that may not end has a limit, and a method is the one in force.
"""

import ast
from collections.abc import Collection
from types import CodeType
from typing import Any

from regelwerk.language.runtime import MEMBERS, MOST_ROUNDS, OWN_MEMBERS
from regelwerk.language.trees import Comprehension, bound_in, grown_by, hidden, placed

# The functions that see the order of what they are given.
SEE_ORDER = frozenset(
    ("tuple", "list", "dict", "zip", "enumerate", "min", "max", "sorted", "sum", "iter", "map", "filter")
)

_ORDERED = (ast.Tuple, ast.List, ast.ListComp, ast.GeneratorExp, ast.Constant)


def runnable(
    module: ast.Module, file: str, members: Collection[str] = (), own: Collection[str] = ()
) -> CodeType:
    """Changes the syntax, and compiles it. `own` are the names that are no built-in ones there."""
    own = {*own, *(getattr(it, "name", "") for it in module.body)}
    imported = (it for node in module.body if getattr(node, "module", "") == "itertools" for it in node.names)  # type: ignore[attr-defined]
    see_order = (SEE_ORDER - own) | {it.asname or it.name for it in imported}
    changed = _Runnable(members, see_order).visit(module)
    return compile(changed, file, "exec", dont_inherit=True, optimize=0)


def _in_order(node: ast.expr) -> ast.expr:
    is_a_range = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range"
    if is_a_range or isinstance(node, (*_ORDERED, ast.Starred)):
        return node
    return hidden("in_order", node)


def _limited(loop: ast.While | ast.For) -> ast.stmt:
    name = f"_rounds_{loop.lineno}_{loop.col_offset}"
    made: Any = ast.parse(f"{name} = 0\nif ({name} := {name} + 1) > {MOST_ROUNDS}: __endless__()").body
    first, each = (placed(it, loop) for it in made)
    loop.body.insert(0, each)
    return placed(ast.If(ast.Constant(True), [first, loop], []), loop)


class _Runnable(ast.NodeTransformer):
    def __init__(self, members: Collection[str], see_order: Collection[str]) -> None:
        self.members, self.see_order = members, see_order
        self.scopes: list[ast.FunctionDef | ast.Lambda | Comprehension] = []

    def _sees_order(self, name: str) -> bool:
        return name in self.see_order and not any(name in bound_in(it) for it in self.scopes)

    def visit_Name(self, node: ast.AST) -> ast.AST:
        return node

    visit_Constant = visit_arg = visit_ImportFrom = visit_MatchValue = visit_Name

    def _in_its_scope(self, node: ast.FunctionDef | ast.Lambda | Comprehension) -> ast.AST:
        """A local name hides a built-in one, but not from what a comprehension first goes through."""
        first = getattr(node, "generators", [None])[0]
        if first:
            source, first.iter = _in_order(self.visit(first.iter)), ast.Tuple([], ast.Load())
        self.scopes.append(node)
        self.generic_visit(node)
        self.scopes.pop()
        if first:
            first.iter = source
        return node

    visit_FunctionDef = visit_Lambda = _in_its_scope
    visit_GeneratorExp = visit_ListComp = visit_SetComp = visit_DictComp = _in_its_scope

    def visit_comprehension(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = _in_order(node.iter)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        may_grow = grown_by(node) is not None
        self.visit_comprehension(node)
        return _limited(node) if may_grow else node

    def visit_Starred(self, node: ast.Starred | ast.YieldFrom) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(getattr(node, "ctx", None), ast.Store):
            node.value = _in_order(node.value)
        return node

    visit_YieldFrom = visit_Starred

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if all(isinstance(it, ast.Tuple | ast.List) for it in node.targets):
            node.value = _in_order(node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        may_add_a_set = isinstance(node.op, ast.Add) and not isinstance(node.value, _ORDERED)
        if may_add_a_set and isinstance(node.target, ast.Name):
            node.value = hidden("added", placed(ast.Name(node.target.id, ast.Load()), node), node.value)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        return _limited(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr not in self.members or not isinstance(node.ctx, ast.Load):
            return node
        table, own = (ast.copy_location(ast.Name(it, ast.Load()), node) for it in (MEMBERS, OWN_MEMBERS))
        in_force = hidden("member", table, node.value, ast.copy_location(ast.Constant(node.attr), node))
        if not isinstance(node.value, ast.Name):
            return in_force
        are_own = ast.copy_location(ast.Compare(table, [ast.Is()], [own]), node)
        return ast.copy_location(ast.IfExp(are_own, node, in_force), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Name(id="min" | "max") if node.args[1:]:
                pass
            case ast.Name(id="sum") if self._sees_order("sum"):
                node.args[:1] = map(_in_order, node.args[:1])
            case ast.Name(id=name) if self._sees_order(name):
                node.args = [*map(_in_order, node.args)]
            case ast.Attribute(attr="extend" | "join") | ast.Attribute(value=ast.Name(id="itertools")):
                node.args = [*map(_in_order, node.args)]
            case ast.Attribute(attr="pop", value=owner) if not node.args:
                return hidden("popped", owner)
        return node
