"""Runs the subset's statements, taking both sides of each `if` and joining them."""

import ast
from collections.abc import Callable
from functools import partial

from regelwerk.language.source import Definition

from . import operators
from .expressions import NOTHING, UNORDERED, Expressions, stored_names
from .terms import Bool, Term, and_, any_of, not_, or_
from .values import Choice, Fault, OutsideSubset, Seq, Slot, Value, as_seq, equal, less, merge, options


class Frame(Expressions):
    """One call of a function."""

    def run(self, definition: Definition) -> Value:
        self.returns: list[Slot] = []
        if isinstance(definition, ast.Lambda):
            self.block([ast.Return(definition.body, lineno=definition.lineno)])
        else:
            self.block([*definition.body, ast.Return()])
        if not self.returns:
            return NOTHING
        result = self.returns[-1][1]
        for guard, value in reversed(self.returns[:-1]):
            result = merge(guard, value, result)
        return result

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            if self.reached is False:
                return
            try:
                self.value(statement)
            except Fault:
                self.faults.append(self.reached)
                self.reached = False

    def branch(self, test: Bool, then: Callable[[], None], otherwise: Callable[[], None]) -> None:
        if not isinstance(test, Term):
            return then() if test else otherwise()
        before, names = self.reached, self.names
        ends = []
        untouched = True
        for condition, side in ((test, then), (not_(test), otherwise)):
            self.reached = entered = and_(before, condition)
            self.names = dict(names)
            side()
            untouched = untouched and self.reached is entered
            ends.append((self.reached, self.names))
        (a_reached, a), (b_reached, b) = ends
        self.reached = before if untouched else or_(a_reached, b_reached)
        if a_reached is False or b_reached is False:
            self.names = b if a_reached is False else a
        else:
            self.names = {name: merge(test, a.get(name, NOTHING), b.get(name, NOTHING)) for name in a | b}

    def on_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            raise OutsideSubset("a statement whose value is not used is outside the subset")

    def on_Pass(self, node: ast.Pass) -> None:
        pass

    def on_Assert(self, node: ast.Assert) -> None:
        self.require(self.test(node.test))

    def on_Raise(self, node: ast.Raise) -> None:
        raise Fault

    def on_Return(self, node: ast.Return) -> None:
        self.returns.append((self.reached, self.stored(self.value(node.value)) if node.value else None))
        self.reached = False

    def on_Assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.value(node.value))

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        old = self.value(node.target)
        for _, option in options(old):
            if isinstance(option, Seq) and option.kind not in ("tuple", "frozenset"):
                raise OutsideSubset(f"changing a {option.kind} is outside the subset")
        self.assign(
            node.target, self.spread(partial(operators.binary, self, node.op), old, self.value(node.value))
        )

    def on_If(self, node: ast.If) -> None:
        self.branch(self.test(node.test), partial(self.block, node.body), partial(self.block, node.orelse))

    def on_For(self, node: ast.For) -> None:
        if changed := _read_late(node.iter) & stored_names((node.target, *node.body)):
            raise OutsideSubset(
                f"the loop changes {min(changed)}, which its generator reads; make that a tuple"
            )
        items = self.spread(as_seq, self.value(node.iter))
        if node.orelse or isinstance(items, Choice):
            raise OutsideSubset("this kind of loop is outside the subset")
        if items.is_bag and len(items.slots) > 1:
            return self._loop_in_any_order(node, items)
        for guard, item in items.slots:
            self.branch(guard, partial(self._round, node, item), lambda: None)

    def _round(self, node: ast.For, item: Value) -> None:
        try:
            self.assign(node.target, item)
        except Fault:
            self.faults.append(self.reached)
            self.reached = False
        self.block(node.body)

    def _loop_in_any_order(self, node: ast.For, items: Seq) -> None:
        """Runs each round as if it were the first, so none may see another's names. The least item's return
        wins."""
        names = self.names | dict.fromkeys(stored_names((node.target, *node.body)), UNORDERED)
        before, earlier = self.reached, self.returns
        exits: list[tuple[Bool, Value, Value]] = []
        for guard, item in items.slots:
            self.reached, self.names, self.returns = and_(before, guard), dict(names), []
            self._round(node, item)
            exits += [(returned, item, value) for returned, value in self.returns]
        self.returns, self.names = earlier, names
        returned = any_of(guard for guard, _, _ in exits)
        if exits:
            found, least, result = exits[0]
            if any(equal(value, result) is not True for _, _, value in exits):
                if items.order != "sorted":
                    raise OutsideSubset(
                        "what this loop returns depends on the order of pieces; use `any` or `all`"
                    )
                for guard, item, value in exits[1:]:
                    sooner = and_(guard, or_(not_(found), less(item, least)))
                    found, least, result = (
                        or_(found, guard),
                        merge(sooner, item, least),
                        merge(sooner, value, result),
                    )
            self.returns.append((returned, result))
        self.reached = and_(before, not_(returned))


def _read_late(node: ast.AST) -> set[str]:
    """The outer names that an expression's generators read only as their items are asked for."""
    match node:
        case ast.Call(func=ast.Name(id="tuple" | "sorted" | "set" | "frozenset" | "range" | "len")):
            return set()
        case ast.GeneratorExp(elt=item, generators=[first, *others]):
            late = (it for part in (item, *first.ifs, *others) for it in ast.walk(part))
            read = {it.id for it in late if isinstance(it, ast.Name)}
            return (read - stored_names(it.target for it in node.generators)) | _read_late(first.iter)
    return set().union(*map(_read_late, ast.iter_child_nodes(node)))
