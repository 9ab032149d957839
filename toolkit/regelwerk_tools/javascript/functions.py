"""Translates one function of the core into JavaScript."""

import ast
import inspect
import json
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

from regelwerk.language.source import is_toolkit
from regelwerk.language.trees import own_nodes, stored_names
from regelwerk_tools.javascript.expressions import AND, OR, RELATION, Expressions, leaves, outline

WIDTH = 110


class Translator(Expressions):
    def definition(self, name: str) -> str:
        parameters = []
        for parameter in inspect.signature(self.function, follow_wrapped=False).parameters.values():
            default = ""
            if parameter.default is not parameter.empty:
                # JavaScript would build a tuple anew at each call, so it becomes a constant.
                constant = parameter.name.upper() if isinstance(parameter.default, tuple) else ""
                default = f" = {self.known(parameter.default, constant)}"
            spread = "..." if parameter.kind is parameter.VAR_POSITIONAL else ""
            parameters.append(spread + self.local(parameter.name) + default)
        self._given, self._constants = {*self.bound}, set[str]()
        statements = self.core.syntax.body
        body = self._block(statements)
        if not self.core.is_generator and _can_end(statements):
            body.append("  return null;")
        variables = [*map(self.local, sorted(self.locals - self._given - self._constants))]
        variables += (f"${n + 1}" for n in range(self.temporaries))
        if variables:
            body.insert(0, f"  let {', '.join(variables)};")
        head = f"export function{'*' if self.core.is_generator else ''} {name}({', '.join(parameters)}) {{"
        return "\n".join([*comment(self.function.__doc__), head, *body, "}"])

    def _block(self, statements: Sequence[ast.stmt]) -> list[str]:
        outer = self.bound
        lines = [f"  {line}" for statement in statements for line in self._statement(statement)]
        self.bound = outer
        return lines

    def _statement(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Pass():
                return []
            case ast.Break() | ast.Continue():
                return [f"{type(node).__name__.lower()};"]
            case ast.Expr(value=ast.Yield(value=item)):
                return [f"yield {self.value(item or ast.Constant(None))};"]
            case ast.Expr(value=value):
                return [f"{self.value(value)};"]
            case ast.Return(value=result):
                return self._returned(result or ast.Constant(None))
            case ast.Raise():
                return [f"throw py.error({self._error(node)});"]
            case ast.Assign(targets=[target], value=value):
                is_constant = node in self.core.syntax.body and self._is_constant(
                    target, self.core.syntax.body[self.core.syntax.body.index(node) :]
                )
                return self._assigned(target, self.value(value), "const " if is_constant else "")
            case ast.Assign(targets=targets, value=value):
                kept = self.temporary()
                return [
                    f"{kept} = {self.value(value)};",
                    *(line for it in targets for line in self._assigned(it, kept)),
                ]
            case ast.AugAssign(target=ast.Subscript(value=owner, slice=index), op=op, value=more):
                place = f"{self.value(owner)}, {self.value(index)}"
                return [f"py.changeAt({place}, py.{self.operator(op)}, () => {self.value(more)});"]
            case ast.AugAssign(target=target, op=op, value=more):
                return self._assigned(
                    target, f"py.change({self.value(target)}, py.{self.operator(op)}, {self.value(more)})"
                )
            case ast.For():
                return self._loop(node)
            case ast.While(test=test, body=body):
                goes_on = f"{self.test(test).within(RELATION)} && $round()"
                head = f"for (const $round = py.rounds({self._place(node)}); {goes_on}; ) {{"
                return [head, *self._block(body), "}"]
            case ast.If(test=test, body=body, orelse=otherwise):
                head, then, other = f"if ({self.test(test)})", self._block(body), self._block(otherwise)
                if not other and len(then) == 1 and len(head + then[0]) < WIDTH - 4:
                    return [f"{head} {then[0].strip()}"]
                if len(otherwise) == 1 and isinstance(otherwise[0], ast.If):
                    first, *rest = (line[2:] for line in other)
                    return [f"{head} {{", *then, f"}} else {first}", *rest]
                return [f"{head} {{", *then, *(["} else {"] if other else []), *other, "}"]
        raise self.outside(node)

    def _place(self, node: ast.stmt) -> str:
        return json.dumps(f"{Path(self.function.__code__.co_filename).name}, line {node.lineno}")

    def _error(self, node: ast.Raise) -> str:
        if is_toolkit(self.function.__code__.co_filename):
            return '"TypeError", "a function of the rules gave what it must not"'
        kind = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
        name = json.dumps(getattr(kind and self.constant(kind), "__name__", "Error"))
        return ", ".join([name, *map(self.value, getattr(node.exc, "args", ())[:1])])

    def _assigned(self, target: ast.expr, value: str, keyword: str = "") -> list[str]:
        if isinstance(target, ast.Subscript):
            return [f"py.put({value}, {self.value(target.value)}, {self.value(target.slice)});"]
        if any(isinstance(it, ast.Subscript) for it in leaves(target)):
            kept = self.temporary()
            parts = [
                line for at, it in enumerate(leaves(target)) for line in self._assigned(it, f"{kept}[{at}]")
            ]
            return [f"{kept} = py.unpack({value}, {outline(target)});", *parts]
        self.bound = self.bound | stored_names([target])
        return [keyword + " = ".join(self.pattern(target, value)) + ";"]

    def _loop(self, node: ast.For) -> list[str]:
        items, outer = self.value(node.iter), self.bound
        match node:
            case ast.For(target=ast.Name(id=name), body=[ast.Expr(ast.Yield(ast.Name(id=same)))]) if (
                name == same and self._is_constant(node.target, node.body)
            ):
                return [f"yield* {items};"]
        if isinstance(node.target, ast.Name):
            self.bound = outer | {node.target.id}
            keyword = "const " if self._is_constant(node.target, node.body) else ""
            head, first = f"{keyword}{self.local(node.target.id)}", []
        else:
            keyword = "const " if self._is_constant(node.target, node.body) else ""
            head, first = "const $item", [f"  {it}" for it in self._assigned(node.target, "$item", keyword)]
        lines = [f"for ({head} of {items}) {{", *first, *self._block(node.body), "}"]
        self.bound = outer
        return lines

    def _returned(self, node: ast.expr) -> list[str]:
        code = self.value(node)
        if len(code) < WIDTH - 10 or not isinstance(node, ast.BoolOp) or code.binds not in (AND, OR):
            return [f"return {code};"]
        *parts, last = (self.value(part).within(RELATION) for part in node.values)
        return [
            "return (",
            *(f"  {it} {'&&' if code.binds == AND else '||'}" for it in parts),
            f"  {last}",
            ");",
        ]

    def _is_constant(self, target: ast.expr, scope: Sequence[ast.stmt]) -> bool:
        """Whether its names are given no other value, and are used only within the scope."""
        if not all(isinstance(it, ast.Name) for it in leaves(target)):
            return False
        names, body = stored_names([target]), self.core.syntax.body
        stores = [
            it
            for it in own_nodes(body)
            if isinstance(getattr(it, "ctx", None), ast.Store) and getattr(it, "id", "") in names
        ]
        inside = {it for part in (*scope, target) for it in ast.walk(part)}
        uses = (it for part in body for it in ast.walk(part) if isinstance(it, ast.Name) and it.id in names)
        is_constant = len(stores) == len(names) and names.isdisjoint(self._given) and inside.issuperset(uses)
        self._constants |= names if is_constant else set()
        return is_constant


def _can_end(statements: Sequence[ast.stmt]) -> bool:
    last = statements[-1] if statements else None
    if isinstance(last, ast.If):
        return _can_end(last.body) or _can_end(last.orelse)
    return not isinstance(last, ast.Return | ast.Raise)


def comment(text: str | None) -> list[str]:
    """A docstring as a comment, which nothing in it can end."""
    parts = re.split(r"\n(?:\n|(?= *[a-z.]+: ))", text or "")  # a label, such as de:, begins a paragraph
    paragraphs = (" ".join(it.split()).replace("*/", "* /") for it in parts if it.strip())
    lines = [line for it in paragraphs for line in textwrap.wrap(it, WIDTH - 7)]
    if len(lines) == 1:
        return [f"/** {lines[0]} */"]
    return ["/**", *(f" * {it}" for it in lines), " */"] if lines else []
