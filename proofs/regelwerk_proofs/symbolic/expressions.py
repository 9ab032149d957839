"""Evaluates the core's expressions within one call of a function."""

import ast
from collections.abc import Callable
from functools import partial
from types import FunctionType

from regelwerk.language.core import MISSING, value_of
from regelwerk.language.source import is_ours
from regelwerk.language.trees import Comprehension, bound_in, free_names

from . import changes, iterators, library, operators, sequences
from .context import Calls
from .terms import Bool, and_, any_of, not_
from .values import (
    Choice,
    Closure,
    Fault,
    Lazy,
    Longer,
    NeedsOrder,
    Order,
    Seq,
    Slot,
    TooHard,
    Value,
    as_seq,
    is_known,
    merge,
    options,
    packed,
    precedes,
    select,
    size_of,
    sorted_by,
    truth,
)

NOTHING = object()
"""The value of what always faults, and of a name before it is assigned."""
UNORDERED = object()
"""The value of a name that a loop over a bag assigned in some other round."""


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
        names, a = self.names, self.under(test, then)
        after_then, self.names = self.names, names
        b = self.under(not_(test), otherwise)
        if after_then is not self.names:
            self.names = merged_names(test, after_then, self.names)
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
                raise TooHard(f"`{ast.unparse(node).splitlines()[0]}` is outside the language")
            return method(node)
        except TooHard as error:
            # The innermost line is the one to name, but a user's own line says more than one of ours.
            file = self.function.__code__.co_filename
            if error.file and (is_ours(file) or not is_ours(error.file)):
                raise
            raise type(error)(error.reason, file, getattr(node, "lineno", 0)) from None

    def test(self, node: ast.expr) -> Bool:
        try:
            return truth(
                self._junction(node, node.values, self.test)
                if isinstance(node, ast.BoolOp)
                else self.value(node)
            )
        except NeedsOrder:
            raise
        except TooHard:
            self.evaluator.spend(0)
            if not any(map(Longer.is_in, self.names.values())):
                raise
            return self.evaluator.unknown("unseen", self.function, ast.dump(node), *self.names.values())

    def items(self, value: Value) -> Seq:
        """All the items of a collection or an iterator, as a loop gets them."""
        if isinstance(value, Lazy):
            self.require(not_(any_of(value.faults)))
            return Seq(value.slots, value.order, "iterator")
        items = as_seq(value)
        keys = [item for _, item in items.slots] if items.is_set else []
        if items.is_set and all(map(is_known, keys)):
            return sorted_by(items, keys, precedes) if isinstance(value, Seq) else Seq(items.slots, "prefix")
        if self.evaluator.sorts and (items.is_set or items.order == "sorted"):
            self.evaluator.spend(len(items.slots) ** 2)
            return packed(items)
        return Seq(items.slots, "unknown") if items.is_set else items

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(id=name):
                self.names[name] = value
            case ast.Subscript(value=owner, slice=index):
                self.change(owner, lambda it, at: (changes.with_item(self, it, at, value), None), [index])
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                stars = [at for at, it in enumerate(parts) if isinstance(it, ast.Starred)]
                split = (
                    partial(self._around, stars[0], len(parts))
                    if stars
                    else partial(self._exactly, len(parts))
                )
                for part, item in zip(parts, self.spread(split, value), strict=True):
                    self.assign(part.value if isinstance(part, ast.Starred) else part, item)
            case _:
                raise TooHard(f"assigning to `{ast.unparse(target)}` is outside the language")

    def _exactly(self, size: int, value: Value) -> tuple[Value, ...]:
        return changes.unpacked(self, value, size)

    def _around(self, star: int, size: int, value: Value) -> tuple[Value, ...]:
        """The values for `size` names, of which the one at `star` takes what is left."""
        items = sequences.joined([packed(self.items(value))], "list")
        self.require(len(items.slots) >= size - 1 and (size == 1 or items.slots[size - 2][0]))
        middle = sequences.sliced(items, slice(star, star + 1 - size or None))
        ends = [operators.subscript(self, items, at) for at in (*range(star), *range(star + 1 - size, 0))]
        return (*ends[:star], middle, *ends[star:])

    def change(
        self, owner: ast.expr, change: Callable[..., Value], nodes: list[ast.expr], *, spreads: bool = True
    ) -> Value:
        """Gives a local name its collection as `change` makes it, from the values of `nodes`."""
        path: list[ast.expr] = []
        while isinstance(owner, ast.Subscript):
            path.insert(0, owner.slice)
            owner = owner.value
        if not isinstance(owner, ast.Name) or owner.id not in self.names:
            raise TooHard("only a collection with a local name can be changed")
        indices, given = ([self.value(it) for it in some] for some in (path, nodes))

        def within(level: int, whole: Value) -> Value:
            if level == len(indices):
                return self.spread(change, whole, *given) if spreads else change(whole, *given)
            return self.spread(partial(at_index, level, whole), indices[level])

        def at_index(level: int, whole: Value, index: Value) -> Value:
            part, result = self.spread(partial(within, level + 1), operators.subscript(self, whole, index))
            return changes.with_item(self, whole, index, part), result

        new, result = self.spread(
            partial(within, 0), self.value(ast.copy_location(ast.Name(owner.id), owner))
        )
        self.evaluator.spend(size_of(new) // 4)
        self.names = self.names | {owner.id: new}
        return result

    def on_Constant(self, node: ast.Constant) -> Value:
        if not isinstance(node.value, int | str | None):
            raise TooHard(f"the constant {node.value!r} is outside the language")
        return node.value

    def on_JoinedStr(self, node: ast.JoinedStr) -> Value:
        text: Value = ""
        for part in node.values:
            value = self.value(part.value if isinstance(part, ast.FormattedValue) else part)
            text = self.spread(lambda a, b: a + b, text, library.call(self, str, [value], {}))
        return text

    def on_Name(self, node: ast.Name) -> Value:
        if node.id in self.names:
            value = self.names[node.id]
            return self.spread(_assigned, value) if _may_be_unset(value) else value
        if (value := value_of(self.function, node.id)) is MISSING:
            raise TooHard(f"the name `{node.id}` is not defined")
        return operators.constant(value)

    def on_NamedExpr(self, node: ast.NamedExpr) -> Value:
        value = self.value(node.value)
        self.names = self.names | {node.target.id: value}
        return value

    def on_Lambda(self, node: ast.Lambda) -> Value:
        return Closure(
            self.function, node, {it: self.names[it] for it in free_names(node) & self.names.keys()}
        )

    def on_Attribute(self, node: ast.Attribute) -> Value:
        return self.spread(lambda owner: operators.attribute(self, owner, node.attr), self.value(node.value))

    def on_Tuple(self, node: ast.Tuple | ast.List | ast.Set, kind: str = "tuple") -> Value:
        if kind == "tuple" and not any(isinstance(item, ast.Starred) for item in node.elts):
            return tuple([self.value(item) for item in node.elts])
        parts = [
            self.value(item.value) if isinstance(item, ast.Starred) else (self.value(item),)
            for item in node.elts
        ]
        self.evaluator.spend(sum(map(size_of, parts)))
        return self.spread(lambda *known: sequences.joined(map(self.items, known), kind), *parts)

    def on_Dict(self, node: ast.Dict) -> Value:
        table = changes.dictionary(self)
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                table = self.spread(partial(operators.binary, self, ast.BitOr(), table), self.value(value))
            else:
                table = changes.with_entry(table, self.value(key), self.value(value))
        return table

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
            raise TooHard(f"`{ast.unparse(node)}` is outside the language")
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

    def on_GeneratorExp(self, node: Comprehension, stops_at: bool | None = None) -> Value:
        """Computes the items. `any` and `all` compute none after one whose truth value is `stops_at`."""
        first = self.value(node.generators[0].iter)
        return self.spread(partial(self._generated, node, stops_at), first)

    def _generated(self, node: Comprehension, stops_at: bool | None, first: Value) -> Value:
        slots, faults, orders = list[Slot](), list[Bool](), list[Order]()
        made = ast.Tuple([node.key, node.value]) if isinstance(node, ast.DictComp) else node.elt
        is_stopped = False

        def loop(depth: int, guard: Bool, source: Value) -> None:
            items = iterators.lazily(self, source)
            orders.append(items.order)
            for (present, item), fault in zip(items.slots, items.faults, strict=False):
                if is_stopped:
                    return
                self.require(not_(fault))
                self.under(present, partial(filtered, depth, and_(guard, present), item))
            self.require(is_stopped or not_(items.faults[-1]))

        def filtered(depth: int, guard: Bool, item: Value) -> None:
            clause = node.generators[depth]
            self.assign(clause.target, item)
            passes = self.test(ast.BoolOp(ast.And(), clause.ifs)) if clause.ifs else True
            self.under(passes, partial(inner, depth + 1, and_(guard, passes)))

        def inner(depth: int, guard: Bool) -> None:
            nonlocal is_stopped
            if depth < len(node.generators):
                for also, source in options(self.value(node.generators[depth].iter)):
                    self.under(also, partial(loop, depth, and_(guard, also), source))
                return
            item = self.value(made) if stops_at is None else self.test(made)
            slots.append((guard, item))
            faults.append(any_of(self.faults))
            self.faults = []
            is_ordered = "sorted" not in orders and "unknown" not in orders
            is_stopped = stops_at is not None and is_ordered and guard is True and item is stops_at

        if not isinstance(first, Lazy):
            as_seq(first)  # Python asks for the first iterator at once
        outer = self.names, self.faults, self.reached
        self.names, self.faults, self.reached = self.names | dict.fromkeys(bound_in(node), NOTHING), [], True
        try:
            self.under(True, partial(loop, 0, True, first))
            faults.append(any_of(self.faults))
        finally:
            self.names, self.faults, self.reached = outer
        return iterators.iterator(slots, faults, _order_of(node, orders))

    def on_ListComp(self, node: ast.ListComp) -> Value:
        return library.call(self, list, [self.on_GeneratorExp(node)], {})

    def on_SetComp(self, node: ast.SetComp) -> Value:
        return library.call(self, set, [self.on_GeneratorExp(node)], {})

    def on_DictComp(self, node: ast.DictComp) -> Value:
        return library.call(self, dict, [self.on_GeneratorExp(node)], {})

    def on_Call(self, node: ast.Call) -> Value:
        if isinstance(node.func, ast.Attribute) and node.func.attr in changes.METHODS:
            method = partial(changes.METHODS[node.func.attr], self)
            return self.change(node.func.value, method, node.args, spreads=False)
        function = self.value(node.func)
        if (function is any or function is all) and len(node.args) == 1 and not node.keywords:
            only = node.args[0]
            if isinstance(only, ast.GeneratorExp):
                return library.call(self, function, [self.on_GeneratorExp(only, function is any)], {})
        if any(isinstance(it, ast.Starred) for it in node.args):
            given = self.spread(self._of_known_length, self.on_Tuple(ast.Tuple(node.args)))
        else:
            given = [self.value(it) for it in node.args]
        keywords = {keyword.arg or "": self.value(keyword.value) for keyword in node.keywords}
        if "" in keywords:
            raise TooHard("`**` is outside the language")
        return self.spread(lambda known, args: library.call(self, known, args, keywords), function, given)

    def _of_known_length(self, items: Value) -> Value:
        """The arguments as a list, or as a choice among lists."""
        if isinstance(items, tuple):
            return [*items]
        slots = packed(items).slots
        guards = [True, *(guard for guard, _ in slots), False]
        lengths = ((and_(guards[n], not_(guards[n + 1])), n) for n in range(len(slots) + 1))
        return Choice((guard, [it for _, it in slots[:n]]) for guard, n in lengths if guard is not False)


def merged_names(test: Bool, a: dict[str, Value], b: dict[str, Value]) -> dict[str, Value]:
    return {name: merge(test, a.get(name, NOTHING), b.get(name, NOTHING)) for name in a | b}


def _may_be_unset(value: Value) -> bool:
    if isinstance(value, Choice):
        return any(_may_be_unset(option) for _, option in value.options)
    return value is NOTHING or value is UNORDERED


def _assigned(value: Value) -> Value:
    if value is UNORDERED:
        raise NeedsOrder
    if value is NOTHING:
        raise Fault
    return value


def _order_of(node: Comprehension, orders: list[Order]) -> Order:
    first, single = node.generators[0], len(node.generators) == 1
    if "sorted" in orders or "unknown" in orders:
        made = getattr(node, "elt", None)
        kept = isinstance(made, ast.Name) and made.id == getattr(first.target, "id", None)
        return orders[0] if single and kept else "unknown"
    return orders[0] if orders and single and not first.ifs else "gaps"
