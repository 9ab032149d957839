"""Reasons about a function that lists actions, without building the whole list, which may be far too long.

To show that it lists an action, a loop follows only the round that could build that action. To show that it
never fails, a loop is run once, on any of its items. Either needs a loop whose rounds are independent.
"""

import ast
import inspect
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from types import FunctionType
from typing import Any

from regelwerk.language import subset
from regelwerk.language.core import core_of
from regelwerk.language.trees import own_nodes, touched_names

from . import library, sequences
from .arithmetic import at_most
from .context import Calls, Context
from .expressions import UNORDERED
from .statements import Frame
from .terms import Bool, Term, all_of, and_, any_of, implies, integer, not_, or_
from .values import (
    Fault,
    NeedsOrder,
    Seq,
    Slot,
    Table,
    Value,
    as_seq,
    equal,
    options,
    packed,
    rebuilt,
    select,
    truth,
)


class Listing(Frame):
    """One call of a generator. `fits` is asked about each item, and `found` has the answers.

    With an `item`, a wrong choice of round only misses it. Without one, the rounds are unknowns, so only what
    holds whatever their values holds of the whole list.
    """

    item: Value
    found: list[Bool]
    fits: Callable[[Value], Bool]
    fresh: Callable[[], Term]

    @classmethod
    def answer(cls, evaluator: Calls, caller: Context, function: Value, args: list[Value]) -> Bool | None:
        """Answers `offers` and `offers_only` of a generator. Where that is not exact, the solver chooses."""
        if function not in (subset.offers, subset.offers_only) or not inspect.isgeneratorfunction(args[0]):
            return None
        lists, setting, position, last = args
        numbers = count()
        frame = cls(evaluator, lists, {})
        frame.found, frame.fresh = [], lambda: evaluator.unknown("round", *args, next(numbers))
        if function is subset.offers:
            frame.item, frame.fits = last, partial(equal, last)
        else:
            frame.item, frame.fits = None, lambda it: not_(truth(library.call(caller, last, [it], {})))
        frame.follow(lists, [setting, position], {})
        if function is subset.offers:
            return or_(
                and_(any_of(frame.found), not_(any_of(frame.faults))), evaluator.unknown("offered", *args)
            )
        caller.require(not_(any_of(frame.faults)))
        return not_(any_of(frame.found))

    def follow(self, function: FunctionType, args: list[Value], keywords: dict[str, Value]) -> None:
        """Runs a generator whose items are this one's."""
        bound = inspect.signature(function).bind(*args, **keywords)
        bound.apply_defaults()
        inner = Listing(self.evaluator, function, dict(bound.arguments))
        inner.item, inner.found, inner.fits, inner.fresh = self.item, self.found, self.fits, self.fresh
        inner.reached = self.reached
        made = inner.run(core_of(function))
        self.faults += getattr(made, "faults", ())

    def on_Yield(self, node: ast.Yield) -> None:
        self.found.append(and_(self.reached, self.fits(self.value(node.value) if node.value else None)))

    def on_For(self, node: ast.For) -> None:
        inner = [*own_nodes(node.body)]
        if not any(isinstance(it, ast.Yield) for it in inner) or any(
            isinstance(it, ast.Return | ast.Break) for it in inner
        ):
            return super().on_For(node)
        match node:
            case ast.For(
                target=ast.Name(id=name),
                iter=ast.Call() as call,
                body=[ast.Expr(ast.Yield(ast.Name(id=same)))],
            ):
                if (
                    name == same
                    and inspect.isgeneratorfunction(called := self.value(call.func))
                    and called is not subset.paths_from
                ):
                    named = {it.arg or "": self.value(it.value) for it in call.keywords}
                    return self.follow(called, [*map(self.value, call.args)], named)
        # What other rounds assign is not known.
        names = self.names | dict.fromkeys(touched_names((node.target, *node.body)), UNORDERED)
        before, reached, found, faults = self.names, self.reached, len(self.found), len(self.faults)
        try:
            for is_there, item in self._rounds(node):
                self.names, self.reached = dict(names), and_(reached, is_there)
                self.with_item(node, item)
            self.names, self.reached = names, reached
        except NeedsOrder:
            del self.found[found:], self.faults[faults:]
            self.names, self.reached = before, reached
            super().on_For(node)
        return None

    def _rounds(self, node: ast.For) -> list[Slot]:
        if self.item is None:
            return [self._any_of(node.iter)]
        picks = [*self._picks(node)]
        if not picks:
            return [slot for guard, it in options(self._source(node.iter)) for slot in self._slots(guard, it)]
        return [
            (and_(is_there, self._has(node.iter, it)), it) for is_there, it in picks if is_there is not False
        ]

    def _slots(self, guard: Bool, items: Value) -> list[Slot]:
        return [(and_(guard, also), item) for also, item in self.items(items).slots]

    def _picks(self, node: ast.For) -> Iterator[Slot]:
        """The parts of the action in whose place each `yield` has the loop's name, if all have it."""
        made = [it.value for it in own_nodes(node.body) if isinstance(it, ast.Yield)]
        places = [self._place(it, getattr(node.target, "id", ""), (True, self.item)) for it in made]
        if all(places):
            yield from {id(it[1]): it for it in places if it}.values()

    def _place(self, made: ast.expr | None, name: str, slot: Slot) -> Slot | None:
        guard, value = slot
        parts: list[Any] = []
        match made:
            case ast.Name(id=found) if found == name:
                return slot
            case ast.Call(func=ast.Name() as kind, args=parts) if hasattr(
                called := self.value(kind), "_fields"
            ):
                guard = and_(guard, type(value) is called)
        if isinstance(made, ast.Tuple):
            parts = made.elts
        is_whole = isinstance(value, tuple | Seq) and guard is not False
        slots = packed(as_seq(value)).slots if is_whole else ()
        for at, part in enumerate(parts):
            also, item = slots[at] if at < len(slots) else (False, None)
            if (place := self._place(part, name, (and_(guard, also), item))) is not None:
                return place
        return None

    def _source(self, node: ast.expr) -> Value:
        """A collection with the same items as the expression, in any order."""
        match node:
            case ast.Call(func=ast.Name() as called, args=[inner], keywords=[]):
                if any(self.value(called) is it for it in (sorted, set, frozenset, tuple, list)):
                    source = self._source(inner)
                    if isinstance(source, Table) or self.item is not None:
                        return source
        return self.value(node)

    def _walk(self, node: ast.expr) -> tuple[Value, ...] | None:
        if isinstance(node, ast.Call) and not node.keywords and self.value(node.func) is subset.paths_from:
            return tuple(map(self.value, node.args))
        return None

    def _onward(self, onward: Value, path: list[Value], is_there: Bool) -> Value:
        found = self.under(is_there, lambda: (library.call(self, onward, [tuple(path)], {}),))
        return found[0] if isinstance(found, tuple) else ()

    def _has(self, node: ast.expr, item: Value) -> Bool:
        if (walk := self._walk(node)) is None:
            found: Bool = self.spread(
                lambda it: sequences.contains(self._drained(it), item), self._source(node)
            )
            return found
        (start, most, onward), slots = walk, packed(as_seq(item)).slots
        steps = [len(slots) > 1 and slots[1][0], len(slots) > 0 and equal(slots[0][1], start)]
        for at, (is_there, place) in [*enumerate(slots)][1:]:
            places = self._onward(onward, [it for _, it in slots[:at]], all_of((*steps, is_there)))
            is_next = self.spread(
                lambda it, place=place: sequences.contains(self._drained(it), place), places
            )
            steps.append(implies(is_there, and_(at_most(at, most), is_next)))
        return all_of(steps)

    def _drained(self, items: Value) -> Value:
        return items if isinstance(items, Table | frozenset | range) else self.items(items)

    def _any_of(self, node: ast.expr) -> Slot:
        if (walk := self._walk(node)) is None:
            return self._any_item(self._source(node))
        start, most, onward = walk
        path: list[Slot] = [(True, start)]
        longest = most if isinstance(most, int) else most.high
        for at in range(1, longest + 1):
            goes_on = all_of((path[-1][0], at_most(at, most), at == 1 or self.fresh()))
            is_there, place = self._any_item(self._onward(onward, [it for _, it in path], goes_on))
            path.append((and_(goes_on, is_there), place))
        return (
            (path[1][0], Seq([(True, start), (True, path[1][1]), *path[2:]], "prefix"))
            if path[1:]
            else (False, None)
        )

    def _any_item(self, items: Value) -> Slot:
        slots = []
        for guard, source in options(items):
            if isinstance(source, Table) and source.any_item:
                also, item = source.any_item(self.fresh().data)
                slots.append((and_(guard, also), item))
            else:
                slots += self._slots(guard, source)
        marks = sequences.firsts(and_(guard, self.fresh()) for guard, _ in slots)
        try:
            chosen = select([(mark, item) for mark, (_, item) in zip(marks, slots, strict=True)])
        except Fault:
            return False, None
        named = self._named(chosen)
        return and_(any_of(marks), equal(named, chosen)), named

    def _named(self, value: Value) -> Value:
        """New unknowns for the numbers in a value. What is built on them is then no larger for its choice."""
        if isinstance(value, Term) and not value.is_bool:
            return integer(f"{self.fresh().data}.number", value.low, value.high)
        return rebuilt(value, map(self._named, value)) if isinstance(value, tuple) else value
