"""Runs the core's statements, taking both sides of each `if` and joining them."""

import ast
from collections.abc import Callable
from functools import partial
from itertools import count
from types import FunctionType

from regelwerk.language.core import Core
from regelwerk.language.source import is_ours
from regelwerk.language.trees import own_nodes, touched_names

from . import changes, iterators, operators
from .context import Calls
from .expressions import NOTHING, UNORDERED, Expressions, merged_names
from .terms import Bool, Term, and_, any_of, not_, or_
from .values import (
    LONGEST,
    Fault,
    Lazy,
    NeedsOrder,
    Order,
    Seq,
    Slot,
    Value,
    equal,
    less,
    merge,
    options,
)
from .worklists import Ran, closure

# A `while` that may go on after so many rounds counts as an error, which a proof must exclude.
MOST_ROUNDS = 128

# The condition under which Python gets somewhere, and the names there.
Way = tuple[Bool, dict[str, Value]]


class Frame(Expressions):
    """One call of a function."""

    def __init__(self, evaluator: Calls, function: FunctionType, names: dict[str, Value]) -> None:
        super().__init__(evaluator, function, names)
        self.returns, self.yields, self.faults_between = list[Slot](), list[Slot](), list[Bool]()
        self.breaks, self.continues = list[Way](), list[Way]()
        self.order: Order = "gaps"

    def run(self, core: Core) -> Value:
        self.names = dict.fromkeys(core.locals, NOTHING) | self.names
        self.block([*core.syntax.body, ast.Return()])
        if core.is_generator:
            faults, self.faults = [*self.faults_between, any_of(self.faults)], []
            return iterators.iterator(self.yields, faults, self.order)
        if not self.returns:
            return NOTHING
        result = self.returns[-1][1]
        for guard, value in reversed(self.returns[:-1]):
            result = merge(guard, value, result)
        return result

    def block(self, statements: list[ast.stmt]) -> None:
        file, outer = self.function.__code__.co_filename, Term.at
        try:
            for statement in statements:
                if hasattr(statement, "lineno") and not is_ours(file):
                    Term.at = file, statement.lineno
                self.attempt(partial(self.value, statement))
        finally:
            Term.at = outer

    def attempt(self, step: Callable[[], object]) -> None:
        try:
            if self.reached is not False:
                step()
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
            self.attempt(side)
            untouched = untouched and self.reached is entered
            ends.append((self.reached, self.names))
        (a_reached, a), (b_reached, b) = ends
        self.reached = before if untouched else or_(a_reached, b_reached)
        if a_reached is False or b_reached is False:
            self.names = b if a_reached is False else a
        else:
            self.names = merged_names(test, a, b)

    def join(self, ways: list[Way]) -> None:
        """Goes on from here, and from each of these ways."""
        for reached, names in reversed(ways):
            if reached is not False:
                self.names = names if self.reached is False else merged_names(reached, names, self.names)
                self.reached = or_(self.reached, reached)

    def on_Expr(self, node: ast.Expr) -> None:
        self.value(node.value)

    def on_Yield(self, node: ast.Yield) -> None:
        item = self.value(node.value) if node.value else None
        self.yields.append((self.reached, item))
        self.faults_between.append(any_of(self.faults))
        self.faults = []

    def on_Pass(self, node: ast.Pass) -> None:
        pass

    def on_Raise(self, node: ast.Raise) -> None:
        raise Fault

    def on_Return(self, node: ast.Return) -> None:
        value = self.value(node.value) if node.value else None
        self.returns.append((self.reached, value))
        self.reached = False

    def on_Break(self, node: ast.Break | ast.Continue) -> None:
        (self.breaks if isinstance(node, ast.Break) else self.continues).append((self.reached, self.names))
        self.reached = False

    on_Continue = on_Break

    def on_Assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        def result(old: Value, more: Value) -> Value:
            if isinstance(node.op, ast.Add) and isinstance(old, Seq) and old.kind == "list":
                return changes.METHODS["extend"](self, old, more)[0]
            return operators.binary(self, node.op, old, more)

        self.assign(node.target, self.spread(result, self.value(node.target), self.value(node.value)))

    def on_If(self, node: ast.If) -> None:
        self.branch(self.test(node.test), partial(self.block, node.body), partial(self.block, node.orelse))

    def on_While(self, node: ast.While) -> None:
        """Unrolls the loop until it has surely ended, unless it is a flood fill."""
        if whole := closure(self, node, partial(self._once, node)):
            self.returns += ((and_(self.reached, guard), value) for guard, value in whole.returns)
            self.names, self.reached = whole.names, and_(self.reached, whole.goes_on)
            return
        outer, self.breaks = self.breaks, []
        lists: tuple[list[Value], ...] = (self.breaks, self.returns, self.yields, self.faults_between)
        # For each round that Python may not come to: whether it does, and how long the lists were then.
        rounds: list[tuple[Bool, list[int]]] = []
        possible = 0
        for number in count():
            before = self.reached
            self.attempt(partial(self._enter, node))
            if self.reached is False:
                break
            if self.reached is not before or (rounds and rounds[-1][0] is not before):
                rounds.append((self.reached, [*map(len, lists)]))
            if len(rounds) >= possible + max(2, possible // 2):
                if self.evaluator.is_impossible(self.reached):
                    ended = next(it for at, it in rounds[possible:] if self.evaluator.is_impossible(at))
                    # What may fail after the last real `yield` was put off until one that never comes.
                    self.faults[:0] = self.faults_between[ended[-1] :]
                    for found, length in zip(lists, ended, strict=True):
                        del found[length:]
                    break
                possible = len(rounds)
            if len(rounds) >= MOST_ROUNDS or number >= LONGEST:
                self.faults.append(self.reached)
                break
            self._round(node.body)
        self.reached = False
        self.join(self.breaks)
        self.breaks = outer

    def _once(self, node: ast.While, names: dict[str, Value]) -> Ran:
        """Runs a loop's body apart from this call."""
        apart = Frame(self.evaluator, self.function, names)
        apart._round(node.body)
        if apart.breaks:
            raise NeedsOrder
        return Ran(apart.names, apart.reached, any_of(apart.faults), apart.returns)

    def _enter(self, node: ast.While) -> None:
        holds = self.test(node.test)
        self.breaks.append((and_(self.reached, not_(holds)), dict(self.names)))
        self.reached = and_(self.reached, holds)

    def _round(self, body: list[ast.stmt]) -> None:
        outer, self.continues = self.continues, []
        self.block(body)
        self.join(self.continues)
        self.continues = outer

    def on_For(self, node: ast.For) -> None:
        outer, self.breaks = self.breaks, []
        try:
            for guard, source in options(self.value(node.iter)):
                self.branch(guard, partial(self._loop, node, source), lambda: None)
            self.join(self.breaks)
        finally:
            self.breaks = outer

    def _loop(self, node: ast.For, source: Value) -> None:
        items = iterators.lazily(self, source)
        if items.order in ("sorted", "unknown") and len(items.slots) > 1:
            return self._loop_in_any_order(node, items)
        for (guard, item), fault in zip(items.slots, items.faults, strict=False):
            self.attempt(partial(self.require, not_(fault)))
            if self.reached is False:
                return None
            self.branch(guard, partial(self.with_item, node, item), lambda: None)
        return self.attempt(partial(self.require, not_(items.faults[-1])))

    def with_item(self, node: ast.For, item: Value) -> None:
        self.attempt(partial(self.assign, node.target, item))
        self._round(node.body)

    def _loop_in_any_order(self, node: ast.For, items: Lazy) -> None:
        """Runs each round as if it were the first, so none may see another's names. The least item's return
        wins."""
        self.require(not_(any_of(items.faults)))
        stored = touched_names((node.target, *node.body))
        names = self.names | dict.fromkeys(stored, UNORDERED)
        before, earlier = self.reached, self.returns
        exits: list[tuple[Bool, Value, Value]] = []
        for guard, item in items.slots:
            self.reached, self.names, self.returns = and_(before, guard), dict(names), []
            self.with_item(node, item)
            exits += [(returned, item, value) for returned, value in self.returns]
        self.returns, self.names = earlier, names
        has_yield = any(isinstance(it, ast.Yield) for it in own_nodes(node.body))
        if has_yield:
            self.order = "unknown"
        if self.breaks or (exits and (has_yield or self.yields)):
            raise NeedsOrder
        returned = any_of(guard for guard, _, _ in exits)
        if exits:
            found, least, result = exits[0]
            if any(equal(value, result) is not True for _, _, value in exits):
                if items.order != "sorted":
                    raise NeedsOrder
                for guard, item, value in exits[1:]:
                    sooner = and_(guard, or_(not_(found), less(item, least)))
                    found, least, result = (
                        or_(found, guard),
                        merge(sooner, item, least),
                        merge(sooner, value, result),
                    )
            self.returns.append((returned, result))
        self.reached = and_(before, not_(returned))
