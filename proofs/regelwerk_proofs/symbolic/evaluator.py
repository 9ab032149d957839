"""Calls a function of the rules with unknown arguments."""

import inspect
import sys
import time
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple
from zlib import crc32

from regelwerk.language.core import Core, core_of, lowered
from regelwerk.language.trees import parameters_of

from .context import Context
from .expressions import NOTHING
from .listing import Listing
from .operators import constant
from .slices import seconds_left
from .statements import Frame
from .terms import Bool, Term, and_, any_of, boolean, digest_of, not_, or_, terms_made
from .values import (
    Choice,
    Closure,
    Dictionary,
    Fault,
    NeedsOrder,
    Seq,
    TooHard,
    TooMuch,
    Value,
    aligned,
    truth,
)

DEEPEST = 40
# Bounds on one call from outside: the steps that are taken, and those that Python could take in their place.
MOST_STEPS, MOST_PLAIN_STEPS = 1_000_000, 100_000_000
# And the terms that it may make, which take about 300 MB.
MOST_TERMS = 600_000


class Result(NamedTuple):
    """The result of a call. `fault` holds where Python raises an error; `value` is arbitrary there."""

    value: Value
    fault: Bool

    @property
    def holds(self) -> Bool:
        """The function surely returns something true."""
        return and_(truth(self.value), not_(self.fault))


class Search(NamedTuple):
    """A call of `exists`, whose unknown answer is the term that it is filed under."""

    test: Value
    candidates: Value
    setting: Value
    position: Value
    # It asks whether the test raises an error for any move.
    is_for_faults: bool = False


def same_slots(a: object, b: object) -> bool:
    """Compares like `==`, for pieces that keep their slots. If they do not, the solver may say either."""
    return a == b


def meaning_of(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function that is read in place of a faster or a guarded one. Text in its place says why none is."""
    meaning = getattr(function, "meaning", function)
    if isinstance(meaning, str):
        raise TooHard(meaning)
    return meaning


class Evaluator:
    """Runs functions on unknowns. It remembers every call, so one should serve all queries about them.

    `is_impossible` may show that a condition never holds, and so that a loop has ended.
    """

    def __init__(self, is_impossible: Callable[[Bool], bool] = lambda condition: False) -> None:
        self.is_impossible, self.sorts = cache(is_impossible), False
        self.searches: dict[Term, Search] = {}
        self._results: dict[tuple[object, ...], tuple[Result, int]] = {}
        self._too_hard: dict[tuple[object, ...], TooHard] = {}
        self._functions: dict[FunctionType, tuple[Core, inspect.Signature]] = {}
        self._keys: dict[int, tuple[Value, object]] = {}
        self._shapes: dict[object, object] = {}
        self._unknowns: dict[object, Term] = {}
        # The processor time at which to give up, if there is one.
        self.deadline = 0.0
        self._depth = self._steps = self._plain_steps = self._terms_before = 0
        # Each call in the language takes some dozens of ours.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 100 * DEEPEST))

    def call(self, function: Callable[..., object], /, *args: Value, **keywords: Value) -> Result:
        if isinstance(function, Closure):
            return self._of_a_lambda(function, args, keywords)
        function = meaning_of(function)
        if not isinstance(function, FunctionType):
            raise TooHard(f"{function!r} is not a plain function")
        if function not in self._functions:
            self._functions[function] = (
                core_of(function),
                inspect.signature(function, follow_wrapped=False),
            )
        key = (
            function,
            self.sorts,
            *map(self._key, args),
            *[(name, self._key(v)) for name, v in keywords.items()],
        )
        if is_outermost := self._depth == 0:
            self._steps, self._plain_steps, self._terms_before = 0, 0, terms_made()
            if key in self._too_hard:
                raise self._too_hard[key]
        if known := self._results.get(key):
            self._plain_steps += known[1]
            self.spend(0)
            return known[0]
        before, sorts = self._plain_steps, self.sorts
        try:
            result = self._run(function, args, keywords)
        except NeedsOrder:
            if sorts:
                raise
            self.sorts = True
            result = self._run(function, args, keywords)
        except TooHard as failure:
            if is_outermost and not self.deadline:
                self._too_hard[key] = failure
            raise
        finally:
            self.sorts = sorts
        self._results[key] = result, self._plain_steps - before
        return result

    def results_of(self, function: Callable[..., object]) -> list[Result]:
        """What a function has given in all calls so far."""
        return [result for key, (result, _) in self._results.items() if key[0] is meaning_of(function)]

    def spend(self, steps: int) -> None:
        self._steps += steps
        self._plain_steps += steps
        if self._steps % 256 < steps or not steps:
            seconds_left()
            if self.deadline and time.process_time() > self.deadline:
                raise TooHard("the time is up")
        is_large = terms_made() > self._terms_before + MOST_TERMS
        if is_large or self._steps > MOST_STEPS or self._plain_steps > MOST_PLAIN_STEPS:
            raise TooMuch("this is too much work for the prover; nest fewer loops, or call less often")

    def enter(self, caller: Context, function: Value, args: list[Value], keywords: dict[str, Value]) -> Value:
        """Makes a call from within the language."""
        if function is same_slots and len(args) == 2:
            return or_(aligned(*args), self.unknown("same", *args))
        if (listed := Listing.answer(self, caller, function, args)) is not None:
            return listed
        value, fault = self.call(function, *args, **keywords)
        caller.require(not_(fault))
        return value

    def search(self, *args: Value) -> Term:
        answer = self.unknown("exists", *args)
        self.searches[answer] = Search(*args)
        return answer

    def unknown(self, name: str, *about: Value) -> Term:
        """A truth value that the solver may choose, the same one whenever it is about the same values."""
        key = (name, *map(self._key, about))
        if key not in self._unknowns:
            name = f"{name}-{_digest(about) % 16**6:06x}"
            while boolean(name) in self._unknowns.values():
                name += "+"
            self._unknowns[key] = boolean(name)
        return self._unknowns[key]

    def _run(self, function: FunctionType, args: tuple[Value, ...], keywords: dict[str, Value]) -> Result:
        core, signature = self._functions[function]
        code = function.__code__
        if code.co_flags & inspect.CO_VARKEYWORDS:
            raise TooHard("`**` is outside the language", code.co_filename, core.syntax.lineno)
        if not keywords and len(args) == code.co_argcount == len(signature.parameters):
            names = dict(zip(code.co_varnames, args, strict=False))
        else:
            try:
                bound = signature.bind(*args, **keywords)
            except TypeError:
                return Result(None, True)
            defaults = {name: constant(it.default) for name, it in signature.parameters.items()}
            spread = {name: () for name, it in signature.parameters.items() if it.kind is it.VAR_POSITIONAL}
            names = defaults | spread | dict(bound.arguments)
        return self._framed(function, core, names)

    def _of_a_lambda(self, made: Closure, args: tuple[Value, ...], keywords: dict[str, Value]) -> Result:
        names = parameters_of(made.node)
        if len(args) > len(names) or sorted(keywords) != sorted(names[len(args) :]):
            return Result(None, True)
        given = made.names | dict(zip(names, args, strict=False)) | keywords
        return self._framed(made.function, lowered(made.node), given)

    def _framed(self, function: FunctionType, core: Core, names: dict[str, Value]) -> Result:
        place = function.__code__.co_filename, core.syntax.lineno
        if self._depth >= DEEPEST:
            raise TooHard(f"`{core.syntax.name}` calls itself without end, or calls are nested too deeply")
        frame = Frame(self, function, names)
        self._depth += 1
        try:
            value = frame.run(core)
        except Fault:
            value = NOTHING
        except RecursionError:
            raise TooHard("this is too deep for the prover; use smaller tables", *place) from None
        finally:
            self._depth -= 1
        return Result(None, True) if value is NOTHING else Result(value, any_of(frame.faults))

    def _key(self, value: Value) -> object:
        """Gives one key to values that no function can tell apart. Unlike `==`, it tells True from 1."""
        if value is None or type(value) in (Term, int, str):
            return value
        known = self._keys.get(id(value))
        if known is None:
            shape: object = id(value)
            if isinstance(value, tuple):
                shape = (type(value), *map(self._key, value))
            elif isinstance(value, Seq):
                shape = (
                    value.order,
                    value.kind,
                    self._key(value.last),
                    *[(g, self._key(item)) for g, item in value.slots],
                )
            elif isinstance(value, Dictionary):
                shape = ("dictionary", self._key(value.entries))
            elif isinstance(value, Closure):
                shape = (value.function, value.node, *map(self._key, value.names.values()))
            elif isinstance(value, Choice):
                shape = ("choice", *[(g, self._key(item)) for g, item in value.options])
            # The value is kept, so that its id is never used again.
            known = self._keys[id(value)] = value, self._shapes.setdefault(shape, object())
        return known[1]


def _digest(value: Value) -> int:
    """Tells most values apart, and is the same in every process."""
    match value:
        case Seq(slots=parts) | Choice(options=parts) | (tuple() as parts):
            return hash(tuple(map(_digest, parts)))
        case Closure(node=node, names=names):
            return _digest((node.lineno, node.col_offset, *names.values()))
        case Term() | int():
            return digest_of(value)
    return crc32(
        (value if isinstance(value, str) else getattr(value, "__name__", "")).encode(errors="replace")
    )
