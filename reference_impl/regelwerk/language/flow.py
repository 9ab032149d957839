"""Infers the types in the core, by running each function on the types of its arguments.

It refuses what would mean one thing to one tool, and another thing to the next.
"""

import ast
import inspect
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from regelwerk.language.core import Core, core_of, lowered
from regelwerk.language.expressions import Expressions
from regelwerk.language.ownership import Names, Reads, either, stale
from regelwerk.language.refusals import Refusals
from regelwerk.language.signatures import at_index, iterator
from regelwerk.language.trees import parameters_of
from regelwerk.language.types import (
    CHANGEABLE,
    NEVER,
    NONE,
    PARAMETER,
    SHARED,
    Labels,
    Shape,
    Type,
    depth,
    fixed,
    is_unordered,
    items_of,
    join,
    joined,
    kinds_of,
    of_value,
    one,
    relabelled,
    side_by_side,
)

_DEEPEST = 14
_YIELDED = "what is yielded"

signature_of = cache(inspect.signature)


class Inference:
    """The types of one set of functions. `types` has that of each expression which any call has reached."""

    def __init__(self) -> None:
        self.types: dict[ast.AST, Type] = {}
        self.refusals = Refusals()
        # The functions that can reach their end, and then give None.
        self.open_ended: set[ast.AST] = set()
        self._results: dict[Hashable, Type] = {}
        self._constants: dict[int, tuple[Any, Type]] = {}
        self._running: list[Any] = []

    def constant(self, value: Any) -> Type:
        if id(value) not in self._constants:
            self._constants[id(value)] = value, of_value(value)
        return self._constants[id(value)][1]

    def call(self, function: Callable[..., Any], /, *arguments: Type, **keywords: Type) -> Type:
        """The type of the result. Raises TypeError if the function does not take such arguments."""
        function = getattr(function, "unchecked", function)
        bound = signature_of(function).bind(*arguments, **keywords)
        names = {
            name: fixed(bound.arguments.get(name, ()))
            if it.kind is it.VAR_POSITIONAL
            else bound.arguments[name]
            if name in bound.arguments
            else self.constant(it.default)
            for name, it in signature_of(function).parameters.items()
        }
        return self._run(function, core_of(function), names)

    def call_lambda(self, made: Shape, arguments: Sequence[Type], keywords: Mapping[str, Type]) -> Type:
        function, node, captured = made.of
        names = parameters_of(node)
        if len(arguments) > len(names) or sorted(keywords) != sorted(names[len(arguments) :]):
            raise TypeError(f"it takes {len(names)} arguments")
        given = dict(zip((*captured, *names), (*made.parts, *arguments), strict=False)) | dict(keywords)
        core = lowered(node)
        result = self._run(function, core, given)
        # The back ends read the lambda where it stands.
        for own, copy in zip(ast.walk(node.body), ast.walk(core.syntax.body[0].value), strict=True):  # type: ignore[attr-defined]
            if copy in self.types:
                self.types[own] = self.types[copy]
        return result

    def search(self, key: Hashable, ask: Callable[[], object]) -> None:
        """Asks the rules again, as a search for a move does. If they search again, that is no recursion."""
        if key not in self._results:
            self._results[key], outer, self._running = NEVER, self._running, []
            try:
                ask()
            finally:
                self._running = outer

    def _run(self, function: Any, core: Core, names: Names) -> Type:
        names = {name: relabelled(type, _from_outside) for name, type in names.items()}
        key = (function, core.syntax, *names.items())
        if key in self._results:
            return self._results[key]
        if (function, core.syntax) in self._running:
            said = f"{core.syntax.name} calls itself; use a loop, with a list of what is left to do"
            self.refusals.add(function.__code__.co_filename, core.syntax.lineno, said)
            return NEVER
        self._running.append((function, core.syntax))
        try:
            self._results[key] = _Function(self, function, core, names).result()
        finally:
            self._running.pop()
        return self._results[key]


def _from_outside(labels: Labels) -> Labels:
    return frozenset({PARAMETER}) | (labels & {SHARED})


class _Function(Expressions):
    """One call of a function."""

    def result(self) -> Type:
        self.returned, self.is_in_a_set = NEVER, False
        self.exits: list[tuple[ast.stmt, Names]] = []
        outside = [*self.names.values()]
        self.names[_YIELDED] = one("tuple", None, NEVER)
        end = self.block(self.core.syntax.body, self.names)
        if end is not None:
            self.names = end
            self.inference.open_ended.add(self.core.syntax)
            self._return(self.core.syntax, NONE)
        if not self.core.is_generator:
            return self.returned
        return iterator(items_of(self.returned), *outside, is_unordered=is_unordered(self.returned))

    def block(self, statements: Iterable[ast.stmt], names: Names | None) -> Names | None:
        for statement in statements:
            if names is not None:
                self.names, self.held = dict(names), frozenset()
                names = self._statement(statement)
        return names

    def _statement(self, node: ast.stmt) -> Names | None:
        match node:
            case ast.Assign(targets=targets, value=value):
                type = self.value(value)
                if targets[1:] and "iterator" in kinds_of(type):
                    self.refuse("an iterator can be read only once; give it one name", node)
                self.held = frozenset()
                for target in targets:
                    self.assign(target, type)
            case ast.AugAssign():
                self._augment(node)
            case ast.Expr(value=ast.Yield(value=item)):
                more = self.storable(self.value(item) if item else NONE, node)
                both = side_by_side((items_of(self.local(_YIELDED, node)), more))
                self.names[_YIELDED] = one("tuple", None, joined(both), is_unordered=self._is_unordered())
            case ast.Expr(value=value):
                self.value(value)
            case ast.Return(value=value):
                self._return(node, self.value(value) if value else NONE)
                return None
            case ast.Raise(exc=ast.Call(func=ast.Name(), args=said)) if not self.is_ours:
                for it in said:
                    self.value(it)
                return None
            case ast.Raise():
                return None
            case ast.Break() | ast.Continue():
                self.exits.append((node, self.names))
                return None
            case ast.If(test=test, body=then, orelse=otherwise):
                if_so, if_not = self.test(test)
                return either(self.block(then, if_so), self.block(otherwise, if_not))
            case ast.For() | ast.While():
                return self._loop(node)
        return self.names

    def _is_unordered(self) -> bool:
        return self.is_in_a_set or is_unordered(self.names[_YIELDED])

    def _return(self, node: ast.stmt, type: Type) -> None:
        if self.core.is_generator:
            type = self.local(_YIELDED, node)
        elif any(it.kind == "lambda" and it.parts for it in type):
            self.refuse("a lambda that reads local names is returned; pass those as arguments", node)
        self.returned = join(self.returned, relabelled(type, _without_names))

    def _loop(self, node: ast.For | ast.While) -> Names | None:
        source, outer = f"what the loop on line {node.lineno} goes through", (self.exits, self.is_in_a_set)
        if isinstance(node, ast.For):
            self.names[source] = self.value(node.iter)
            self.is_in_a_set |= is_unordered(self.names[source])
            if isinstance(node.body[0], ast.Return | ast.Break) and is_unordered(self.names[source]):
                self.needs_order(self.names[source], node)
        elif (items := getattr(node, "goes_through", "")) and kinds_of(self.names.get(items, NEVER)) - {
            "list"
        }:
            self.refuse(f"the loop changes {items}, which it goes through; go through tuple({items})", node)
        begin, left = self.names, None
        while True:
            self.names, self.exits, self.held = dict(begin), [], frozenset()
            if isinstance(node, ast.For):
                item = items_of(self.local(source, node))
                entered, ended = self.names, dict(self.names)
                self.assign(node.target, item)
                entered = self.names if item else None  # type: ignore[assignment]
            else:
                entered, ended = self.test(node.test)  # type: ignore[assignment]
            again, left = self.block(node.body, entered), either(left, ended)
            for exit, names in self.exits:
                if isinstance(exit, ast.Break):
                    left = either(left, names)
                else:
                    again = either(again, names)
            grown = either(begin, again) or begin
            if grown == begin:
                break
            for name in (name for name, type in grown.items() if depth(type) > _DEEPEST):
                self.refuse(f"{name} is nested deeper in each round; keep its items in one flat list", node)
                grown[name] = stale("")
            begin = grown
            if any(it == stale("") for it in grown.values()):
                break
        self.exits, self.is_in_a_set = outer
        return None if left is None else {name: it for name, it in left.items() if name != source}

    def _augment(self, node: ast.AugAssign) -> None:
        old, more = self.value(node.target), self.value(node.value)
        new = self.operation(node, old, more)
        changeable = frozenset(it for it in old if it.kind in CHANGEABLE)
        if not changeable:
            return self.assign(node.target, new)
        if isinstance(node.op, ast.Add) and isinstance(node.target, ast.Subscript):
            self.needs_order(more, node)
        grows = isinstance(node.op, ast.Add | ast.BitOr)
        values = at_index(more) if "dict" in kinds_of(changeable) else NEVER
        if isinstance(node.op, ast.Mult):
            self.refuse("*= repeats the very same items; write x = x * n", node)
        self.change(node.target, node, items_of(more) if grows else NEVER, values, is_unordered(more))
        if old - changeable:
            kept = frozenset(it for it in self.value(node.target) if it.kind in CHANGEABLE)
            self.assign(node.target, join(kept, frozenset(it for it in new if it.kind not in CHANGEABLE)))


def _without_names(labels: Labels) -> Iterable[Hashable]:
    """Once a function has returned, its names get no new values."""
    return (it for it in labels if not isinstance(it, Reads))
