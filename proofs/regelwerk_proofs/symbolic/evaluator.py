"""Calls a function in the subset with unknown arguments."""

import inspect
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from regelwerk.language.source import Definition, definition

from .context import Context
from .expressions import NOTHING
from .membership import offers, surely_offers
from .statements import Frame
from .terms import Bool, Term, and_, any_of, boolean, not_, or_
from .values import Choice, Fault, OutsideSubset, Seq, Value, aligned, truth

DEEPEST = 40
# Bounds on one call from outside: the steps that are taken, and those that Python could take in their place.
MOST_STEPS, MOST_PLAIN_STEPS = 1_000_000, 100_000_000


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
        raise OutsideSubset(meaning)
    return meaning


class Evaluator:
    """Runs functions on unknowns. It remembers every call, so one should serve all queries about them."""

    def __init__(self) -> None:
        self.searches: dict[Term, Search] = {}
        self._results: dict[tuple[object, ...], tuple[Result, int]] = {}
        self._functions: dict[FunctionType, tuple[Definition, inspect.Signature]] = {}
        self._keys: dict[int, tuple[Value, object]] = {}
        self._shapes: dict[object, object] = {}
        self._unknowns: dict[object, Term] = {}
        self._depth = self._steps = self._plain_steps = 0
        # Each call in the subset takes some dozens of ours.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 100 * DEEPEST))

    def call(self, function: Callable[..., object], /, *args: Value, **keywords: Value) -> Result:
        function = meaning_of(function)
        if not isinstance(function, FunctionType):
            raise OutsideSubset(f"{function!r} is not a plain function")
        if function not in self._functions:
            self._functions[function] = (
                definition(function),
                inspect.signature(function, follow_wrapped=False),
            )
        key = (function, *map(self._key, args), *[(name, self._key(v)) for name, v in keywords.items()])
        if self._depth == 0:
            self._steps = self._plain_steps = 0
        if known := self._results.get(key):
            self._plain_steps += known[1]
            self.spend(0)
            return known[0]
        before, result = self._plain_steps, self._run(function, args, keywords)
        self._results[key] = result, self._plain_steps - before
        return result

    def results_of(self, function: Callable[..., object]) -> list[Result]:
        """What a function has given in all calls so far."""
        return [result for key, (result, _) in self._results.items() if key[0] is meaning_of(function)]

    def spend(self, steps: int) -> None:
        self._steps += steps
        self._plain_steps += steps
        if self._steps > MOST_STEPS or self._plain_steps > MOST_PLAIN_STEPS:
            raise OutsideSubset("this is too much work for the prover; nest fewer loops, or call less often")

    def enter(self, caller: Context, function: Value, args: list[Value], keywords: dict[str, Value]) -> Value:
        """Makes a call from within the subset."""
        if function is same_slots and len(args) == 2:
            return or_(aligned(*args), self.unknown("same", *args))
        if function is offers:
            guess = self.unknown("offered", *args, keywords["item"])
            return or_(surely_offers(self, *args, **keywords), guess)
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
        syntax, signature = self._functions[function]
        code = function.__code__
        if self._depth >= DEEPEST:
            raise OutsideSubset(f"`{code.co_name}` calls itself without end, or calls are nested too deeply")
        if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_VARKEYWORDS):
            raise OutsideSubset("`yield` and `**` are outside the subset", code.co_filename, syntax.lineno)
        if not keywords and len(args) == code.co_argcount == len(signature.parameters):
            names = dict(zip(code.co_varnames, args, strict=False))
        else:
            try:
                bound = signature.bind(*args, **keywords)
            except TypeError:
                return Result(None, True)
            bound.apply_defaults()
            names = dict(bound.arguments)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            names[name] = cell.cell_contents
        for name in code.co_cellvars:
            names.setdefault(name, NOTHING)
        frame = Frame(self, function, names)
        self._depth += 1
        try:
            value = frame.run(syntax)
        except Fault:
            value = NOTHING
        except RecursionError:
            raise OutsideSubset(
                "this is too deep for the prover; use smaller tables", code.co_filename, syntax.lineno
            ) from None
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
                shape = (value.order, value.kind, *[(g, self._key(item)) for g, item in value.slots])
            elif isinstance(value, Choice):
                shape = ("choice", *[(g, self._key(item)) for g, item in value.options])
            # The value is kept, so that its id is never used again.
            known = self._keys[id(value)] = value, self._shapes.setdefault(shape, object())
        return known[1]


def _digest(value: Value) -> int:
    if isinstance(value, Seq | Choice):
        return _digest(value.slots if isinstance(value, Seq) else value.options)
    if isinstance(value, tuple):
        return hash(tuple(map(_digest, value)))
    return value.digest if isinstance(value, Term) else value if isinstance(value, int) else 0
