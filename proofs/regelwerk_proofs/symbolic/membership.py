"""Shows that a function lists an item, by following just the way on which it would get to that item.

A whole list of moves is far too long to build on unknowns. `picks` say which round of each loop to follow.
They are only hints: a pick counts if the loop really comes to it.
"""

import ast
import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import FunctionType
from typing import Any

from regelwerk.language.source import definition

from . import library, sequences
from .context import Calls
from .expressions import UNORDERED, stored_names
from .statements import Frame
from .terms import Bool, all_of, and_, any_of, not_
from .values import OutsideSubset, Slot, Value, as_seq, equal

Picks = Mapping[str, tuple[Slot, ...]]


def offers(candidates: Callable[..., Iterable[Any]], *arguments: Any, item: Any, **picks: Any) -> bool:
    """Whether `item` is among `candidates(*arguments)`. Where the picks miss it, the solver may say either.

    A pick is named after a loop's variable, or a function that `map` applies. It is a tuple, with a value for
    each such loop within the last.
    """
    return item in candidates(*arguments)


def surely_offers(
    evaluator: Calls, candidates: Value, *arguments: Value, item: Value, **picks: Value
) -> Bool:
    slots = {name: as_seq(values).slots for name, values in picks.items()}
    return _lists(evaluator, candidates, arguments, {}, item, slots)


def _lists(
    evaluator: Calls, function: FunctionType, args: Iterable[Value], named: Value, item: Value, picks: Picks
) -> Bool:
    bound, syntax = inspect.signature(function).bind(*args, **named), definition(function)
    bound.apply_defaults()
    assert isinstance(syntax, ast.FunctionDef)
    frame = _Listing(evaluator, function, dict(bound.arguments))
    frame.item, frame.picks, frame.found = item, picks, []
    frame.block(syntax.body)
    return and_(any_of(frame.found), not_(any_of(frame.faults)))


class _Listing(Frame):
    """One call of a function that yields items, or returns them. `found` has the ways to `item`."""

    item: Value
    picks: Picks
    found: list[Bool]

    def on_Expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Yield(value=ast.expr() as one):
                self.found.append(and_(self.reached, equal(self.value(one), self.item)))
            case ast.YieldFrom(value=several):
                self.found.append(and_(self.reached, self.has(several, self.item)))
            case _:
                super().on_Expr(node)

    def on_Return(self, node: ast.Return) -> None:
        if node.value and not inspect.isgeneratorfunction(self.function):
            self.found.append(and_(self.reached, self.has(node.value, self.item)))
        self.reached = False

    def on_For(self, node: ast.For) -> None:
        inner = [it for part in (node.target, *node.body) for it in ast.walk(part)]
        if node.orelse or any(isinstance(it, ast.Return | ast.Break | ast.Continue) for it in inner):
            raise OutsideSubset("a loop that lists actions has no else, and is not left early")
        name = ast.unparse(node.target)
        if name not in self.picks:
            return super().on_For(node)
        # What other rounds assign is not known.
        stored = stored_names((node.target, *node.body))
        picks, reached, names = self.picks, self.reached, self.names | dict.fromkeys(stored, UNORDERED)
        for is_there, pick in picks[name][:1]:
            self.reached = and_(reached, is_there)
            self.reached = and_(self.reached, self.has(node.iter, pick))
            self.picks, self.names = {**picks, name: picks[name][1:]}, names | {name: pick}
            self.block(node.body)
        self.picks, self.reached, self.names = picks, reached, names

    def has(self, node: ast.expr, item: Value) -> Bool:
        """Implies that the item is in this collection."""
        match node:
            case ast.IfExp():
                sides = (partial(self.has, side, item) for side in (node.body, node.orelse))
                return self.either(self.test(node.test), *sides)  # type: ignore[no-any-return]
            case ast.GeneratorExp(generators=[clause]) | ast.ListComp(generators=[clause]):
                names = [it.id for it in ast.walk(clause.target) if isinstance(it, ast.Name)]
                picks = {ast.unparse(node.elt): ((True, item),), **self.picks}
                if all(name in picks for name in names):
                    return self._made(node.elt, clause, {it: picks[it][:1] for it in names}, item)
            case ast.Call(func=called, args=[first, *rest]):
                function = self.value(called)
                if function in (sorted, set, tuple) and not rest:
                    return self.has(first, item)
                if function is map and len(rest) == 1:
                    return any_of(
                        all_of((is_there, self.has(rest[0], pick), equal(self._mapped(first, pick), item)))
                        for is_there, pick in self.picks[ast.unparse(first)]
                    )
                if isinstance(function, FunctionType):
                    args, named = (
                        map(self.value, node.args),
                        {it.arg: self.value(it.value) for it in node.keywords},
                    )
                    return _lists(self.evaluator, function, args, named, item, self.picks)
        return self.spread(lambda items: sequences.contains(items, item), self.value(node))  # type: ignore[no-any-return]

    def _mapped(self, function: ast.expr, pick: Value) -> Value:
        return library.call(self, self.value(function), [pick], {})

    def _made(self, made: ast.expr, clause: ast.comprehension, picks: Picks, item: Value) -> Bool:
        if not all(picks.values()):
            return False
        names = self.names
        try:
            self.names = inner = names | {name: slots[0][1] for name, slots in picks.items()}
            pick = self.value(clause.target)
            self.names = names
            is_reached = self.has(clause.iter, pick)
            self.names = inner
            return all_of((is_reached, *map(self.test, clause.ifs), equal(self.value(made), item)))
        finally:
            self.names = names
