"""Translates one function of the subset into JavaScript."""

import ast
import builtins
import inspect
import itertools
import json
import re
import textwrap
from collections.abc import Callable, Collection, Iterator, Sequence
from types import FunctionType
from typing import Any, Protocol

from regelwerk.errors import OutsideSubset
from regelwerk.language import subset
from regelwerk.language.inference import BOOL, INT, Inference

_NUMBERS = INT | BOOL
# JavaScript takes these for true or false just as Python does.
_SCALARS: frozenset[type] = frozenset({int, bool, str, type(None)})
WIDTH = 110
_SHARED: list[Any] = [
    *(
        getattr(builtins, name)
        for name in ("all", "any", "enumerate", "int", "isinstance", "len", "map", "next")
    ),
    *(range, reversed, sorted, sum, zip, itertools.pairwise),
    *(subset.are_distinct, subset.exists, subset.no_two, subset.remove_one, subset.replace_one),
]
LIBRARY: dict[Any, str] = {it: f"py.{it.__name__}" for it in _SHARED}
LIBRARY |= {
    abs: "Math.abs",
    bool: "py.truthy",
    tuple: "py.list",
    list: "py.list",
    set: "py.set",
    frozenset: "py.set",
}
_OPERATORS: dict[type, str] = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.FloorDiv: "div"}
_OPERATORS |= {ast.Mod: "mod", ast.BitOr: "union", ast.BitAnd: "common"}
_ORDER: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
# How tightly an expression binds.
_CHOICE, _OR, _AND, _RELATION, _SUM, _UNARY, _TIGHT = range(7)


class Code(str):
    """An expression, which knows how tightly it binds."""

    binds = _TIGHT

    def within(self, binds: int) -> str:
        return f"({self})" if self.binds < binds else self


def _code(text: str, binds: int = _TIGHT) -> Code:
    code = Code(text)
    code.binds = binds
    return code


class Names(Protocol):
    def reference(self, value: Any, name: str) -> str:
        """How the module refers to a value that a function knows by this name."""


class Translator:
    """`renamed` are the local names that would be taken for something else in JavaScript."""

    def __init__(self, inferred: Inference, names: Names, renamed: Collection[str]) -> None:
        self.inferred, self.names, self.renamed = inferred, names, renamed
        self.syntax: Any = inferred.syntax
        self.references = set[str]()
        self._stores = [
            it for it in _own_nodes(self.syntax) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)
        ]
        self._declared = set(inspect.signature(inferred.function).parameters)
        self._constants = set[str]()

    def definition(self, name: str) -> str:
        function, parameters = self.inferred.function, []
        for parameter in inspect.signature(function).parameters.values():
            default = ""
            if parameter.default is not parameter.empty:
                # JavaScript would build a tuple anew at each call, so it becomes a constant.
                constant = parameter.name.upper() if isinstance(parameter.default, tuple) else ""
                default = f" = {self._global(parameter.default, constant)}"
            spread = "..." if parameter.kind is parameter.VAR_POSITIONAL else ""
            parameters.append(spread + self._local(parameter.name) + default)
        is_lambda = isinstance(self.syntax, ast.Lambda)
        body = self._block([ast.Return(self.syntax.body)] if is_lambda else self.syntax.body)
        variables = dict.fromkeys(
            it.id for it in self._stores if it.id not in self._declared | self._constants
        )
        if variables:
            body.insert(0, f"  let {', '.join(map(self._local, variables))};")
        star = "*" if inspect.isgeneratorfunction(function) else ""
        head = f"export function{star} {name}({', '.join(parameters)}) {{"
        return "\n".join([*comment(function.__doc__), head, *body, "}"])

    def _block(self, statements: Sequence[ast.stmt]) -> list[str]:
        return [f"  {line}" for statement in statements for line in self._statement(statement)]

    def _statement(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
                return []
            case ast.Expr(value=ast.Yield(value=ast.expr() as item)):
                return [f"yield {self.value(item)};"]
            case ast.Expr(value=ast.YieldFrom(value=items)):
                return [f"yield* {self.value(items)};"]
            case ast.Return(value=ast.expr() as result):
                return self._returned(result)
            case ast.Return():
                return ["return null;"]
            case ast.Raise():
                return [
                    f"throw new Error({json.dumps(f'{self.syntax.name} was given what it cannot take')});"
                ]
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
            ):
                keyword = (
                    "const " if node in self.syntax.body and self._is_constant(target, self.syntax) else ""
                )
                return [f"{keyword}{self._target(target)} = {self.value(value)};"]
            case ast.Assign(targets=targets, value=value):
                return [" = ".join([*map(self._target, targets), self.value(value)]) + ";"]
            case ast.AugAssign(target=ast.Name(id=name), op=op, value=value):
                return [
                    f"{self._local(name)} = {self.value(ast.BinOp(ast.Name(name, ast.Load()), op, value))};"
                ]
            case ast.For(target=target, iter=items, body=body):
                keyword = "const " if self._is_constant(target, node) else ""
                return [
                    f"for ({keyword}{self._target(target)} of {self.value(items)}) {{",
                    *self._block(body),
                    "}",
                ]
            case ast.If(test=test, body=body, orelse=otherwise):
                head, then, other = f"if ({self.test(test)})", self._block(body), self._block(otherwise)
                if not other and len(then) == 1 and len(head + then[0]) < WIDTH - 4:
                    return [f"{head} {then[0].strip()}"]
                if len(otherwise) == 1 and isinstance(otherwise[0], ast.If):
                    first, *rest = (line[2:] for line in other)
                    return [f"{head} {{", *then, f"}} else {first}", *rest]
                return [f"{head} {{", *then, *(["} else {"] if other else []), *other, "}"]
        raise self._outside(node)

    def _returned(self, node: ast.expr) -> list[str]:
        code = self.value(node)
        if len(code) < WIDTH - 10 or not isinstance(node, ast.BoolOp) or code.binds not in (_AND, _OR):
            return [f"return {code};"]
        *parts, last = (self.value(part).within(_RELATION) for part in node.values)
        return [
            "return (",
            *(f"  {it} {'&&' if code.binds == _AND else '||'}" for it in parts),
            f"  {last}",
            ");",
        ]

    def _is_constant(self, target: ast.expr, scope: ast.AST) -> bool:
        """Whether its names are given no other value, and are used only within the scope."""
        assigned = [it.id for it in ast.walk(target) if isinstance(it, ast.Name)]
        names = set(assigned)
        inside = set(ast.walk(scope))
        stores = [it for it in self._stores if it.id in names]
        uses = (it for it in ast.walk(self.syntax) if isinstance(it, ast.Name) and it.id in names)
        is_constant = (
            len(stores) == len(names) == len(assigned)
            and names.isdisjoint(self._declared)
            and inside.issuperset(uses)
        )
        self._constants |= names if is_constant else set()
        return is_constant

    def _target(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id=name):
                return self._local(name)
            case ast.Tuple(elts=parts):
                # A name may stand twice, as _ does. Python keeps the last.
                later = (ast.dump(it) in map(ast.dump, parts[at + 1 :]) for at, it in enumerate(parts))
                names = ("" if skip else self._target(it) for it, skip in zip(parts, later, strict=True))
                return f"[{', '.join(names)}]"
            case ast.Starred(value=rest):
                return f"...{self._target(rest)}"
        raise self._outside(node)

    def _local(self, name: str) -> str:
        return f"{name}$" if name in self.renamed else name

    def _global(self, value: Any, name: str) -> Code:
        reference = self.names.reference(value, name)
        self.references.add(reference)
        return _code(reference, _UNARY if reference.startswith("-") else _TIGHT)

    def _is(self, node: ast.expr, types: Collection[type]) -> bool:
        return self.inferred.types(node) <= set(types)

    def test(self, node: ast.expr) -> Code:
        """An expression of which only the truth counts."""
        if isinstance(node, ast.BoolOp):
            return self._junction(node, self.test)
        return self.value(node) if self._is(node, _SCALARS) else _code(f"py.truthy({self.value(node)})")

    def _junction(self, node: ast.BoolOp, part: Callable[[ast.expr], Code]) -> Code:
        sign, binds = (" && ", _AND) if isinstance(node.op, ast.And) else (" || ", _OR)
        return _code(sign.join(part(it).within(_RELATION) for it in node.values), binds)

    def value(self, node: ast.expr) -> Code:
        match node:
            case ast.Constant(value=value):
                return self._global(value, "")
            case ast.Name(id=name):
                known = self.inferred.constant(node)
                return _code(self._local(name)) if known is node else self._global(known, name)
            case ast.Attribute(value=owner, attr=name):
                known = self.inferred.constant(node)
                return (
                    self._global(known, name)
                    if isinstance(known, FunctionType)
                    else _code(f"{self._tight(owner)}.{name}")
                )
            case ast.Tuple(elts=items) | ast.List(elts=items):
                return _code(f"[{self._listed(items)}]")
            case ast.Set(elts=items):
                return _code(f"py.set([{self._listed(items)}])")
            case ast.Starred(value=items):
                return _code(f"...{self.value(items)}")
            case ast.Subscript(value=items, slice=ast.Slice(lower=lower, upper=upper, step=step)):
                ends = [it or ast.Constant(None) for it in (lower, upper, *([step] if step else []))]
                return _code(f"py.slice({self._listed([items, *ends])})")
            case ast.Subscript(value=items, slice=index):
                return _code(f"py.at({self._listed([items, index])})")
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _code(f"!{self.test(operand).within(_UNARY)}", _UNARY)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return _code(f"-{self._tight(operand)}", _UNARY)
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right) if self._is(node, INT):
                sign = "+" if isinstance(op, ast.Add) else "-"
                return _code(
                    f"{self.value(left).within(_SUM)} {sign} {self.value(right).within(_UNARY)}", _SUM
                )
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return _code(f"py.{_OPERATORS[type(op)]}({self._listed([left, right])})")
            case ast.BoolOp(values=[*first, _]) if all(self._is(it, _SCALARS) for it in first):
                return self._junction(node, self.value)
            case ast.BoolOp(op=op, values=[first, *rest]):
                later = self.value(ast.BoolOp(op, rest) if rest[1:] else rest[0])
                return _code(f"py.{type(op).__name__.lower()}({self.value(first)}, () => {later})")
            case ast.IfExp(test=test, body=then, orelse=otherwise):
                return _code(
                    f"{self.test(test).within(_OR)} ? {self.value(then)} : {self.value(otherwise)}", _CHOICE
                )
            case ast.Compare(left=left, ops=ops, comparators=others):
                parts = list(map(self._relation, [left, *others], ops, others))
                return _code(" && ".join(parts), _AND) if parts[1:] else parts[0]
            case ast.GeneratorExp() | ast.ListComp():
                return _code(self._items(node.generators, node.elt))
            case ast.SetComp():
                return _code(f"py.set({self._items(node.generators, node.elt)})")
            case ast.Lambda(args=given, body=body):
                return _code(
                    f"({', '.join(self._local(it.arg) for it in given.args)}) => {self.value(body)}", _CHOICE
                )
            case ast.Call():
                return self._call(node)
        raise self._outside(node)

    def _tight(self, node: ast.expr) -> str:
        return self.value(node).within(_TIGHT)

    def _listed(self, nodes: Sequence[ast.expr]) -> str:
        return ", ".join(map(self.value, nodes))

    def _relation(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Code:
        sides, one, other = (left, right), self.value(left), self.value(right)
        denial = "!" if isinstance(op, ast.NotEq | ast.NotIn | ast.IsNot) else ""
        if isinstance(op, ast.In | ast.NotIn):
            return _code(f"{denial}py.contains({other}, {one})", _UNARY)
        if type(op) in _ORDER:
            sign = _ORDER[type(op)]
            if not any(self._is(it, _NUMBERS) for it in sides):
                ordered = f"{one}, {other}" if "<" in sign else f"{other}, {one}"
                return _code(f"py.{'atMost' if '=' in sign else 'less'}({ordered})")
        elif isinstance(op, ast.Is | ast.IsNot) or any(
            # True equals 1 in Python, and tuples are equal by their items.
            (self._is(left, types) and self._is(right, types)) or self._is(it, (str, type(None)))
            for it in sides
            for types in (INT, BOOL)
        ):
            sign = "!==" if denial else "==="
        else:
            return _code(f"{denial}py.equal({one}, {other})", _UNARY)
        return _code(f"{one.within(_SUM)} {sign} {other.within(_SUM)}", _RELATION)

    def _each(self, clause: ast.comprehension) -> tuple[str, str]:
        """The array that a clause goes through, and the head of a function for one item."""
        items = self.value(clause.iter)
        is_array = isinstance(clause.iter, ast.Tuple | ast.GeneratorExp)
        return items if is_array else f"py.list({items})", f"({self._target(clause.target)}) =>"

    def _items(self, clauses: Sequence[ast.comprehension], item: ast.expr) -> str:
        (items, head), first = self._each(clauses[0]), clauses[0]
        items += "".join(f".filter({head} {self.test(it)})" for it in first.ifs)
        if clauses[1:]:
            return f"{items}.flatMap({head} {self._items(clauses[1:], item)})"
        is_same = isinstance(item, ast.Name) and ast.unparse(first.target) == item.id
        return items if is_same else f"{items}.map({head} {self.value(item)})"

    def _quantified(self, clauses: Sequence[ast.comprehension], item: ast.expr, is_any: bool) -> Code:
        """Stops at the first item that decides, as Python does."""
        if not clauses:
            return self.test(item)
        (items, head), inner = self._each(clauses[0]), self._quantified(clauses[1:], item, is_any)
        guards = [
            self.test(it).within(_RELATION) if is_any else f"!{self.test(it).within(_UNARY)}"
            for it in clauses[0].ifs
        ]
        test = (" && " if is_any else " || ").join([*guards, inner.within(_RELATION) if guards else inner])
        return _code(f"{items}.{'some' if is_any else 'every'}({head} {test})")

    def _lazily(self, node: ast.GeneratorExp) -> str:
        loops = (
            f"for (const {self._target(it.target)} of {self._each(it)[0]}) "
            + "".join(f"if ({self.test(test)}) " for test in it.ifs)
            for it in node.generators
        )
        # The first clause's items are found outside, where its own name may still mean something else.
        first, text = self._each(node.generators[0])[0], "".join(loops)
        text = text.replace(f" of {first})", " of $)", 1)
        return f"(function* ($) {{ {text}yield {self.value(node.elt)}; }})({first})"

    def _call(self, node: ast.Call) -> Code:
        called, args, named = (
            self.inferred.constant(node.func),
            node.args,
            {it.arg: it.value for it in node.keywords},
        )
        options = ", ".join(f"{name}: {self.value(value)}" for name, value in named.items())
        match node.func, args:
            case ast.Attribute(value=owner, attr="_replace"), []:
                return _code(f"py.replace({self.value(owner)}, {{ {options} }})")
            case ast.Attribute(value=owner, attr="count" | "index" as method), [item]:
                return _code(f"py.{method}({self._listed([owner, item])})")
            case _, [ast.GeneratorExp() as items] if called is any or called is all:
                return self._quantified(items.generators, items.elt, called is any)
            case _, [ast.GeneratorExp() | ast.ListComp() as items] if called is tuple:
                return self.value(items)
            case _, [ast.GeneratorExp() as items, *rest] if called is next:
                return _code(f"py.next({', '.join([self._lazily(items), *map(self.value, rest)])})")
            case _, [_, kinds] if called is isinstance and re.search(r"\b(frozen)?set\b", ast.unparse(kinds)):
                raise self._outside(node)  # there, a set and a frozenset are one type
            case _ if called is min or called is max:
                is_one = len(args) == 1 and not isinstance(args[0], ast.Starred)
                among = self.value(args[0]) if is_one else f"[{self._listed(args)}]"
                if named:
                    among += f", {{ {options} }}"
                return _code(f"py.{called.__name__}({among})")
        given = [*map(self.value, args)]
        if called in (sum, enumerate, zip):
            given += [self.value(named.pop("start"))] if "start" in named else []
            named.pop("strict", None)
        if named and (
            called in LIBRARY or not callable(called) or any(isinstance(it, ast.Starred) for it in args)
        ):
            raise self._outside(node)
        for name in [*inspect.signature(called).parameters][len(args) :] if named else ():
            given.append(self.value(named.pop(name)) if name in named else _code("undefined"))
        function = LIBRARY.get(called) if callable(called) else None
        return _code(f"{function or self._tight(node.func)}({', '.join(given)})")

    def _outside(self, node: ast.AST) -> OutsideSubset:
        said = f"`{ast.unparse(node).splitlines()[0][:80]}` cannot be compiled to JavaScript"
        return OutsideSubset(said, self.inferred.function.__code__.co_filename, getattr(node, "lineno", 0))


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a function, but for its comprehensions, whose names are their own."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.GeneratorExp | ast.ListComp | ast.SetComp):
            yield child
            yield from _own_nodes(child)


def comment(text: str | None) -> list[str]:
    """A docstring as a comment, which nothing in it can end."""
    parts = re.split(r"\n(?:\n|(?= *[a-z.]+: ))", text or "")  # a label, such as de:, begins a paragraph
    paragraphs = (" ".join(it.split()).replace("*/", "* /") for it in parts if it.strip())
    lines = [line for it in paragraphs for line in textwrap.wrap(it, WIDTH - 7)]
    if len(lines) == 1:
        return [f"/** {lines[0]} */"]
    return ["/**", *(f" * {it}" for it in lines), " */"] if lines else []
