"""Lowers a function to the core, which is all that the type check and the back ends read.

The core is Python's own syntax, with the author's lines, less what is only convenience: it has no `match`,
`assert`, `yield from`, annotation or `else` after a loop, and no loop over a list that the loop changes.
"""

import ast
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache
from typing import Any, NamedTuple

from regelwerk.language.runtime import BUILT_IN
from regelwerk.language.source import Definition, definition
from regelwerk.language.trees import bound_in, grown_by, hidden, own_nodes, placed, touched_names

MISSING = object()

Bindings = list[tuple[str, ast.expr]]


class Core(NamedTuple):
    """A function in the core. All readers share it, and none may change it."""

    syntax: ast.FunctionDef
    locals: frozenset[str]
    is_generator: bool


def core_of(function: Callable[..., Any]) -> Core:
    return lowered(definition(function))


def value_of(function: Callable[..., Any], name: str) -> Any:
    """What a name that is not local means in a function, or MISSING."""
    code = function.__code__
    if name in code.co_freevars:
        assert function.__closure__
        return function.__closure__[code.co_freevars.index(name)].cell_contents
    return function.__globals__[name] if name in function.__globals__ else BUILT_IN.get(name, MISSING)


@lru_cache(maxsize=4096)
def lowered(written: Definition) -> Core:
    node: Any = deepcopy(written)
    body = node.body if isinstance(node, ast.FunctionDef) else [placed(ast.Return(node.body), node)]
    syntax: Any = ast.parse("def function(): pass").body[0]
    syntax.name, syntax.args, syntax.body = getattr(node, "name", "function"), node.args, body
    for parameter in ast.walk(syntax.args):
        if isinstance(parameter, ast.arg):
            parameter.annotation = None
    ast.copy_location(syntax, node)
    _Lowering().generic_visit(syntax)
    is_generator = any(isinstance(it, ast.Yield) for it in own_nodes(syntax.body))
    return Core(syntax, frozenset(bound_in(syntax)), is_generator)


def _parsed(text: str, at: ast.AST) -> Any:
    return placed(ast.parse(text).body[0], at)


def _name(purpose: str, node: ast.stmt) -> str:
    return f"_{purpose}_{node.lineno}"


def _assigned(name: str, value: ast.expr) -> ast.stmt:
    return placed(ast.Assign([ast.Name(name, ast.Store())], value), value)


def _joined(op: ast.boolop, parts: list[ast.expr], at: ast.AST) -> ast.expr:
    if len(parts) == 1:
        return parts[0]
    return placed(ast.BoolOp(op, parts) if parts else ast.Constant(True), at)


class _Lowering(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> Any:
        if isinstance(node.value, ast.Constant):
            return placed(ast.Pass(), node)
        if isinstance(node.value, ast.YieldFrom):
            loop = _parsed(f"for {_name('item', node)} in (): yield {_name('item', node)}", node)
            loop.iter = node.value.value
            return loop
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        return placed(ast.Assign([node.target], node.value) if node.value else ast.Pass(), node)

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """Readers may work the target out twice, so an index that changes something gets a name first."""
        first: list[ast.stmt] = []
        part: ast.expr = node.target
        if isinstance(part, ast.Subscript) and touched_names((part.value, part.slice)):
            while isinstance(part, ast.Subscript):
                name = _name(f"index_{len(first)}", node)
                first.insert(0, _assigned(name, part.slice))
                part.slice, part = placed(ast.Name(name, ast.Load()), node), part.value
        return [*first, node]

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        check: ast.If = _parsed("if 0: raise AssertionError", node)
        check.test = placed(ast.UnaryOp(ast.Not(), node.test), node)
        return check

    def visit_While(self, node: ast.While | ast.For) -> Any:
        self.generic_visit(node)
        loops = self._by_index(node) if isinstance(node, ast.For) else [node]
        otherwise, node.orelse = node.orelse, []
        if not otherwise:
            return loops
        whole = _name("whole", node)
        loops[-1].body = [_Leaving(whole).visit(it) for it in loops[-1].body]
        after = _parsed(f"if {whole}: pass", node)
        after.body = otherwise
        return [_parsed(f"{whole} = True", node), *loops, after]

    visit_For = visit_While

    def _by_index(self, node: ast.For) -> list[Any]:
        """A loop sees what it appends to its list, or assigns in it."""
        items, at = grown_by(node), _name("at", node)
        is_rebound = any(
            isinstance(it, ast.Name) and it.id == items and isinstance(it.ctx, ast.Store)
            for it in own_nodes((node.target, *node.body))
        )
        if items is None or is_rebound:
            return [node]
        item = f"{items}[{at}]" if isinstance(node.iter, ast.Name) else f"({at}, {items}[{at}])"
        loop = _parsed(f"while {at} < __len__({items}): _ = {item}; {at} += 1", node)
        loop.body[0].targets = [node.target]
        loop.body += node.body
        vars(loop)["goes_through"] = items
        return [_parsed(f"{at} = 0", node), loop]

    def visit_Match(self, node: ast.Match) -> list[ast.stmt]:
        self.generic_visit(node)
        chain: list[ast.stmt] = []
        subject = _name("subject", node)
        for case in reversed(node.cases):
            tests, bindings = _matching(case.pattern, placed(ast.Name(subject, ast.Load()), case.pattern))
            body = case.body
            if case.guard and bindings:
                named = [ast.NamedExpr(ast.Name(name, ast.Store()), value) for name, value in bindings]
                tests.append(placed(ast.Tuple([*named], ast.Load()), case.pattern))
            else:
                body = [*(_assigned(name, value) for name, value in bindings), *body]
            tests += [case.guard] if case.guard else []
            test = _joined(ast.And(), tests, case.pattern)
            chain = [placed(ast.If(test, body, chain), case.pattern)] if tests else body
        return [_assigned(subject, node.subject), *chain]


def _matching(pattern: ast.pattern, value: ast.expr) -> tuple[list[ast.expr], Bindings]:
    """The tests that a value must pass to match, and what the pattern's names then stand for."""

    def part(text: str) -> ast.expr:
        made: ast.expr = _parsed(text.format(f"({ast.unparse(value)})"), pattern).value
        return made

    inner: list[tuple[ast.pattern, ast.expr]] = []
    tests: list[ast.expr] = []
    bindings: Bindings = []
    match pattern:
        case ast.MatchValue(value=wanted):
            tests.append(placed(ast.Compare(part("{}"), [ast.Eq()], [wanted]), pattern))
        case ast.MatchSingleton(value=constant):
            tests.append(part(f"{{}} is {constant}"))
        case ast.MatchAs(pattern=within, name=name):
            inner += [(within, value)] if within else []
            bindings += [(name, part("{}"))] if name else []
        case ast.MatchClass(cls=kind, patterns=given, kwd_attrs=names, kwd_patterns=named):
            tests.append(hidden("isinstance", part("{}"), kind))
            vars(tests[0])["fields_matched"] = len(given), names
            is_whole = getattr(kind, "id", "") in ("bool", "int", "str", "tuple", "list")
            inner += ((it, part("{}" if is_whole else f"{{}}[{at}]")) for at, it in enumerate(given))
            inner += ((it, part(f"{{}}.{name}")) for name, it in zip(names, named, strict=True))
        case ast.MatchSequence(patterns=items):
            tests += (
                part("__isinstance__({}, (__tuple__, __list__))"),
                part(f"__len__({{}}) == {len(items)}"),
            )
            vars(tests[0])["is_of_a_pattern"] = True
            inner += ((it, part(f"{{}}[{at}]")) for at, it in enumerate(items))
        case ast.MatchOr(patterns=choices):
            matched = [_matching(it, value) for it in choices]
            each = [_joined(ast.And(), some, pattern) for some, _ in matched]
            tests.append(_joined(ast.Or(), each, pattern))
            for name, chosen in matched[-1][1]:
                for test, (_, bound) in reversed([*zip(each, matched[:-1], strict=False)]):
                    chosen = placed(ast.IfExp(deepcopy(test), dict(bound)[name], chosen), pattern)
                bindings.append((name, chosen))
    for within, item in inner:
        more, bound = _matching(within, item)
        tests, bindings = tests + more, bindings + bound
    return tests, bindings


class _Leaving(ast.NodeTransformer):
    """Makes each `break` of one loop say that the loop has not run to its end."""

    def __init__(self, whole: str) -> None:
        self.whole = whole

    def visit_Break(self, node: ast.Break) -> ast.stmt:
        leaving: ast.stmt = _parsed(f"if True: {self.whole} = False; break", node)
        return leaving

    def visit_For(self, node: ast.stmt) -> ast.stmt:
        return node

    visit_While = visit_For
