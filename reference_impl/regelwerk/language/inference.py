"""Works out, from its syntax, which types an expression in the subset may have."""

import ast
import builtins
from collections.abc import Callable, Iterable
from functools import cache
from types import FunctionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from regelwerk.language.source import definition

# `object` stands for any type.
Types = frozenset[type]
ANY, BOOL, INT, TUPLE = (frozenset[type]({it}) for it in (object, bool, int, tuple))
_RESULTS: dict[object, Types] = {
    **dict.fromkeys((all, any, bool, isinstance), BOOL),
    **dict.fromkeys((abs, int, len, sum), INT),
    tuple: TUPLE,
}


class Inference:
    """Infers types in one function. A field has the types that the named tuples in `records` give it."""

    def __init__(self, function: Callable[..., Any], records: tuple[type, ...]) -> None:
        self.function, self.records, self.syntax = function, records, definition(function)
        nodes = list(ast.walk(self.syntax))
        self._assigned: dict[str, list[ast.expr | None]] = {
            it.arg: [None] for it in nodes if isinstance(it, ast.arg)
        }
        values = {it.targets[0]: it.value for it in nodes if isinstance(it, ast.Assign)}
        for node in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._assigned.setdefault(node.id, []).append(values.get(node))
        self._asking = set[object]()

    def returns(self) -> list[ast.expr]:
        return [it.value for it in ast.walk(self.syntax) if isinstance(it, ast.Return) and it.value]

    def constant(self, node: ast.expr) -> Any:
        """The value of a name that is not local, or of an attribute of one; else the node itself."""
        if isinstance(node, ast.Name) and node.id not in self._assigned:
            cells = dict(
                zip(self.function.__code__.co_freevars, self.function.__closure__ or (), strict=True)
            )
            if node.id in cells:
                return cells[node.id].cell_contents
            return self.function.__globals__.get(node.id, getattr(builtins, node.id, node))
        if isinstance(node, ast.Attribute) and (owner := self.constant(node.value)) is not node.value:
            return getattr(owner, node.attr, node)
        return node

    def types(self, node: ast.expr | None) -> Types:
        match node:
            case ast.Constant(value=value):
                return frozenset({type(value)})
            case ast.Compare() | ast.UnaryOp(op=ast.Not()) | None:
                return BOOL if node else ANY
            case ast.UnaryOp() | ast.BinOp(op=ast.FloorDiv() | ast.Mod()):
                return INT
            case ast.BinOp(left=left, op=op, right=right):
                numbers = [self.types(side) <= INT | BOOL for side in (left, right)]
                is_number = any(numbers) if isinstance(op, ast.Add | ast.Sub) else all(numbers)
                return INT if is_number and not isinstance(op, ast.BitOr | ast.BitAnd) else ANY
            case ast.Tuple():
                return TUPLE
            case ast.BoolOp(values=parts):
                return self._of_any(node, parts)
            case ast.IfExp(body=one, orelse=other):
                return self._of_any(node, (one, other))
            case ast.Name(id=name) if name in self._assigned:
                return self._of_any(name, self._assigned[name])
            case ast.Name():
                return frozenset({_plain(type(self.constant(node)))})
            case ast.Attribute(attr=name):
                return _fields(self.records).get(name, ANY)
            case ast.Call(func=ast.Attribute(attr="count" | "index")):
                return INT
            case ast.Call(func=called):
                return self._result(self.constant(called))
        return ANY

    def _of_any(self, key: object, nodes: Iterable[ast.expr | None]) -> Types:
        if key in self._asking:
            return ANY
        self._asking.add(key)
        found = frozenset[type]().union(*map(self.types, nodes))
        self._asking.remove(key)
        return found

    def _result(self, called: Any) -> Types:
        if not isinstance(called, FunctionType):
            return _RESULTS.get(called, ANY) if callable(called) else ANY
        inner = inference(called, self.records)
        return inner._of_any("result", inner.returns() or [None])


inference = cache(Inference)


def _plain(kind: Any) -> type:
    return next((it for it in (bool, int, str, tuple, type(None)) if issubclass(kind, it)), object)


def _of_hint(hint: Any) -> Types:
    if get_origin(hint) is Literal:
        return frozenset(map(type, get_args(hint)))
    kind = get_origin(hint) or hint
    return frozenset({_plain(kind)}) if isinstance(kind, type) else ANY


@cache
def _fields(records: tuple[type, ...]) -> dict[str, Types]:
    found: dict[str, Types] = {}
    for record in records:
        for name, hint in get_type_hints(record).items():
            found[name] = found.get(name, frozenset()) | _of_hint(hint)
    return found
