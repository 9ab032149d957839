"""Evaluates the subset's expressions within one call of a function."""

import ast
import builtins
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import FunctionType

from regelwerk.language.source import is_ours

from . import library, operators, sequences
from .context import Calls
from .terms import Bool, and_, not_, or_
from .values import (
    Choice,
    Fault,
    Longer,
    Order,
    OutsideSubset,
    Seq,
    Slot,
    Value,
    as_seq,
    merge,
    packed,
    select,
    size_of,
    truth,
)

NOTHING = object()
"""The value of what always faults, and of a name before it is assigned."""
UNORDERED = object()
"""The value of a name that a loop over a bag assigned in some other round."""

Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp


def stored_names(nodes: Iterable[ast.AST]) -> set[str]:
    names = (it for node in nodes for it in ast.walk(node) if isinstance(it, ast.Name))
    return {it.id for it in names if isinstance(it.ctx, ast.Store)}


class Expressions:
    """Evaluates expressions.

    `reached` is the condition under which Python gets here, and `faults` has those under which it has raised.
    """

    def __init__(self, evaluator: Calls, function: FunctionType, names: dict[str, Value]) -> None:
        self.evaluator, self.function, self.names = evaluator, function, names
        self.reached: Bool = True
        self.faults: list[Bool] = []

    def require(self, condition: Bool) -> None:
        if condition is False:
            raise Fault
        if condition is not True:
            self.faults.append(and_(self.reached, not_(condition)))

    def under(self, condition: Bool, compute: Callable[[], Value]) -> Value:
        """Computes what Python computes only if the condition holds."""
        before = self.reached
        self.reached = here = and_(before, condition)
        try:
            return NOTHING if here is False else compute()
        except Fault:
            self.faults.append(here)
            return NOTHING
        finally:
            self.reached = before

    def either(self, test: Bool, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        a, b = self.under(test, then), self.under(not_(test), otherwise)
        if a is NOTHING and b is NOTHING:
            raise Fault
        return b if a is NOTHING else a if b is NOTHING else merge(test, a, b)

    def spread(self, compute: Callable[..., Value], *args: Value) -> Value:
        """Computes once for each option of the arguments that are choices."""
        for n, arg in enumerate(args):
            if isinstance(arg, Choice):
                results = [
                    (
                        guard,
                        self.under(guard, partial(self.spread, compute, *args[:n], option, *args[n + 1 :])),
                    )
                    for guard, option in arg.options
                ]
                return select([slot for slot in results if slot[1] is not NOTHING])
        return compute(*args)

    def value(self, node: ast.AST) -> Value:
        try:
            self.evaluator.spend(1)
            method = getattr(self, f"on_{type(node).__name__}", None)
            if method is None:
                raise OutsideSubset(f"`{ast.unparse(node).splitlines()[0]}` is outside the subset")
            return method(node)
        except OutsideSubset as error:
            # The innermost line is the one to name, but a user's own line says more than one of ours.
            file = self.function.__code__.co_filename
            if error.file and (is_ours(file) or not is_ours(error.file)):
                raise
            raise OutsideSubset(error.reason, file, getattr(node, "lineno", 0)) from None

    def test(self, node: ast.expr) -> Bool:
        try:
            return truth(
                self._junction(node, node.values, self.test)
                if isinstance(node, ast.BoolOp)
                else self.value(node)
            )
        except OutsideSubset:
            self.evaluator.spend(0)
            if not any(map(Longer.is_in, self.names.values())):
                raise
            return self.evaluator.unknown("unseen", self.function, ast.dump(node), *self.names.values())

    def stored(self, value: Value) -> Value:
        if isinstance(value, Seq) and value.kind == "iterator":
            raise OutsideSubset("a generator is kept for later; make a tuple of it")
        return value

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = self.stored(value)
        elif isinstance(target, ast.Tuple) and not any(isinstance(t, ast.Starred) for t in target.elts):
            items = self.spread(partial(self._unpacked, len(target.elts)), value)
            for inner, item in zip(target.elts, items, strict=True):
                self.assign(inner, item)
        else:
            raise OutsideSubset(f"assigning to `{ast.unparse(target)}` is outside the subset")

    def _unpacked(self, size: int, value: Value) -> tuple[Value, ...]:
        slots = packed(as_seq(value)).slots
        self.require(len(slots) >= size and (size == 0 or slots[size - 1][0]))
        self.require(len(slots) == size or not_(slots[size][0]))
        return tuple(item for _, item in slots[:size])

    def on_Constant(self, node: ast.Constant) -> Value:
        if not isinstance(node.value, int | str | None):
            raise OutsideSubset(f"the constant {node.value!r} is outside the subset")
        return node.value

    def on_Name(self, node: ast.Name) -> Value:
        if node.id in self.names or node.id in self.function.__code__.co_varnames:
            value = self.names.get(node.id, NOTHING)
            return self.spread(partial(_assigned, node.id), value) if _may_be_unset(value) else value
        for scope in (self.function.__globals__, vars(builtins)):
            if node.id in scope:
                return operators.constant(scope[node.id])
        raise OutsideSubset(f"the name `{node.id}` is not defined")

    def on_Attribute(self, node: ast.Attribute) -> Value:
        return self.spread(lambda owner: operators.attribute(self, owner, node.attr), self.value(node.value))

    def on_Tuple(self, node: ast.Tuple | ast.List | ast.Set, kind: str = "tuple") -> Value:
        if kind == "tuple" and not any(isinstance(item, ast.Starred) for item in node.elts):
            return tuple([self.stored(self.value(item)) for item in node.elts])
        parts = [
            self.value(item.value) if isinstance(item, ast.Starred) else (self.stored(self.value(item)),)
            for item in node.elts
        ]
        self.evaluator.spend(sum(map(size_of, parts)))
        return self.spread(lambda *known: sequences.joined(known, kind), *parts)

    def on_List(self, node: ast.List) -> Value:
        return self.on_Tuple(node, "list")

    def on_Set(self, node: ast.Set) -> Value:
        return sequences.distinct(self.on_Tuple(node))

    def on_Subscript(self, node: ast.Subscript) -> Value:
        items = self.value(node.value)
        if not isinstance(node.slice, ast.Slice):
            return self.spread(partial(operators.subscript, self), items, self.value(node.slice))
        ends = (node.slice.lower, node.slice.upper, node.slice.step)
        return self.spread(partial(operators.cut, self), items, *[end and self.value(end) for end in ends])

    def on_UnaryOp(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return not_(self.test(node.operand))
        if not isinstance(node.op, ast.USub):
            raise OutsideSubset(f"`{ast.unparse(node)}` is outside the subset")
        return self.spread(partial(operators.binary, self, ast.Sub()), 0, self.value(node.operand))

    def on_BinOp(self, node: ast.BinOp) -> Value:
        return self.spread(
            partial(operators.binary, self, node.op), self.value(node.left), self.value(node.right)
        )

    def on_BoolOp(self, node: ast.BoolOp) -> Value:
        return self._junction(node, node.values, self.value)

    def _junction(self, node: ast.BoolOp, parts: list[ast.expr], get: Callable[[ast.expr], Value]) -> Value:
        first = get(parts[0])
        if len(parts) == 1:
            return first
        holds, is_and = truth(first), isinstance(node.op, ast.And)
        decided = (not is_and) if holds is first else first
        return self.either(
            holds if is_and else not_(holds), lambda: self._junction(node, parts[1:], get), lambda: decided
        )

    def on_IfExp(self, node: ast.IfExp) -> Value:
        return self.either(
            self.test(node.test), lambda: self.value(node.body), lambda: self.value(node.orelse)
        )

    def on_Compare(self, node: ast.Compare) -> Value:
        def chain(left: Value, n: int) -> Value:
            right = self.value(node.comparators[n])
            holds = operators.compare(self, node.ops[n], left, right)
            if n + 1 == len(node.ops):
                return holds
            return self.either(holds, lambda: chain(right, n + 1), lambda: False)

        return chain(self.value(node.left), 0)

    def on_GeneratorExp(
        self, node: Comprehension, stops_at: bool | None = None, *, first: bool = False
    ) -> Seq:
        """Computes the items, and stops where Python does.

        `any` and `all` compute none after one whose truth value is `stops_at`, and `next` only the `first`.
        """
        slots: list[Slot] = []
        orders: list[Order] = []
        stopped: Bool = False

        def loop(depth: int, guard: Bool) -> None:
            nonlocal stopped
            if depth == len(node.generators):
                ordered = "sorted" not in orders and "unknown" not in orders
                get = self.value if stops_at is None else self.test
                item = self.under(not_(stopped) if ordered else True, lambda: self.stored(get(node.elt)))
                if item is not NOTHING:
                    slots.append((guard, item))
                    if ordered and (first or stops_at is not None):
                        stopped = or_(stopped, and_(guard, first or (item if stops_at else not_(item))))
                return
            clause = node.generators[depth]
            items = self.spread(as_seq, self.value(clause.iter))
            if isinstance(items, Choice):
                raise OutsideSubset("this goes through a value that may be of several types")
            if depth == 0:  # from here on, the names of all its loops hide those outside
                self.names |= dict.fromkeys(stored_names(it.target for it in node.generators), NOTHING)
            orders.append(items.order)
            for present, item in items.slots:
                self.under(and_(present, not_(stopped)), partial(filtered, depth, and_(guard, present), item))

        def filtered(depth: int, guard: Bool, item: Value) -> None:
            clause = node.generators[depth]
            self.assign(clause.target, item)
            if not clause.ifs:
                return loop(depth + 1, guard)
            passes = self.test(ast.BoolOp(ast.And(), clause.ifs))
            self.under(passes, partial(loop, depth + 1, and_(guard, passes)))

        outer = self.names
        self.names = dict(outer)
        try:
            loop(0, True)
        finally:
            self.names = outer
        return Seq(slots, _order_of(node, orders), "iterator")

    def on_ListComp(self, node: ast.ListComp) -> Value:
        return sequences.joined([self.on_GeneratorExp(node)], "list")

    def on_SetComp(self, node: ast.SetComp) -> Value:
        return sequences.distinct(self.on_GeneratorExp(node))

    def on_Call(self, node: ast.Call) -> Value:
        function = self.value(node.func)
        if (function is any or function is all) and len(node.args) == 1 and not node.keywords:
            only = node.args[0]
            if isinstance(only, ast.GeneratorExp):
                return library.call(self, function, [self.on_GeneratorExp(only, function is any)], {})
        lazy = [it for it in node.args[:1] if function is next and isinstance(it, ast.GeneratorExp)]
        args: list[Value] = [self.on_GeneratorExp(it, first=True) for it in lazy]
        args += (value for arg in node.args[len(args) :] for value in self._arguments(arg))
        keywords = {keyword.arg or "": self.value(keyword.value) for keyword in node.keywords}
        if "" in keywords:
            raise OutsideSubset("`**` is outside the subset")
        return self.spread(lambda known: library.call(self, known, args, keywords), function)

    def _arguments(self, node: ast.expr) -> Iterator[Value]:
        if not isinstance(node, ast.Starred):
            yield self.value(node)
        elif isinstance(items := self.value(node.value), tuple):
            yield from items
        else:
            raise OutsideSubset("`*` in a call needs a tuple of fixed length")


def _may_be_unset(value: Value) -> bool:
    if isinstance(value, Choice):
        return any(_may_be_unset(option) for _, option in value.options)
    return value is NOTHING or value is UNORDERED


def _assigned(name: str, value: Value) -> Value:
    if value is UNORDERED:
        raise OutsideSubset(f"`{name}` depends on the order of pieces; use `sum`, `any` or `all` for a loop")
    if value is NOTHING:
        raise Fault
    return value


def _order_of(node: Comprehension, orders: list[Order]) -> Order:
    first, single = node.generators[0], len(node.generators) == 1
    if "sorted" in orders or "unknown" in orders:
        kept = isinstance(node.elt, ast.Name) and ast.unparse(node.elt) == ast.unparse(first.target)
        return orders[0] if single and kept else "unknown"
    return orders[0] if single and not first.ifs else "gaps"
