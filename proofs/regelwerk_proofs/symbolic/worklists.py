"""Gives a flood fill's result as a closure, since unrolled it is too large, and too hard to show ended.

The loop takes an item from a list, and may add to that list, add to sets, set flags, or return a constant.
Each round is run once from the state before the loop, and once from any later state. If the solver shows that
the two agree but for what is marked as seen, the order of rounds does not matter, and the loop ends.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from itertools import product
from typing import NamedTuple

from regelwerk.language.runtime import MOST_ROUNDS
from regelwerk.language.trees import own_nodes, touched_names

from .context import Calls
from .expressions import NOTHING, UNORDERED, Expressions
from .sequences import cases
from .terms import Bool, Term, all_of, and_, any_of, boolean, implies, not_, or_
from .values import Seq, Slot, TooHard, Value, as_seq, is_bool, is_known, is_set, options, rebuilt

_MOST_ITEMS = 400
# How many fills are being tried, one within the other. Each needs unknowns of its own.
_DEPTH = ContextVar("depth", default=0)

# For each known item, whether a collection has it. A flag has the one item None.
Members = Mapping[Value, Bool]


class Ran(NamedTuple):
    """One run of a loop's body: the names after it, and when it `goes_on`, fails or `returns`."""

    names: dict[str, Value]
    goes_on: Bool
    fault: Bool
    returns: list[Slot]


class _Round(NamedTuple):
    ran: Ran
    pushed: Members
    gathered: dict[str, Members]
    most_pushed: int

    @property
    def returns(self) -> Bool:
        return any_of(guard for guard, _ in self.ran.returns)


class _Unfit(Exception):
    """The loop is no flood fill."""


def closure(frame: Expressions, node: ast.While, run: Callable[[dict[str, Value]], Ran]) -> Ran | None:
    """The whole loop as one run, or None if it must be unrolled. `run` runs its body once on some names."""
    if (todo := _worklist_of(frame, node)) is None:
        return None
    outer = _DEPTH.set(_DEPTH.get() + 1)
    try:
        return _Fill(frame.evaluator, node, todo, frame.names, run).whole(frame.reached)
    except (_Unfit, TooHard):
        return None
    finally:
        _DEPTH.reset(outer)


def _worklist_of(frame: Expressions, node: ast.While) -> str | None:
    """The name in `while todo: item = todo.pop()`, if the rest of the loop does nothing to it but add."""
    match node.test:
        case ast.Name(id=todo):
            pass
        case ast.Compare(ast.Call(ast.Name() as size, [ast.Name(id=todo)]), [ast.Gt()], [ast.Constant(0)]):
            if size.id in frame.names or frame.value(size) is not len:
                return None
        case _:
            return None
    match node.body[0]:
        case ast.Assign(value=ast.Call(ast.Attribute(owner, "pop"), [] | [ast.Constant(0)])):
            allowed = {owner} if getattr(owner, "id", None) == todo else set()
        case _:
            return None
    if not allowed or any(isinstance(it, ast.Yield) for it in own_nodes(node.body)):
        return None
    nodes = [it for statement in node.body for it in ast.walk(statement)]
    for it in nodes:
        match it:
            case ast.Attribute(owner, "append" | "extend" | "add") | ast.AugAssign(
                owner, ast.Add() | ast.BitOr()
            ):
                allowed.add(owner)
    uses = {it for it in nodes if isinstance(it, ast.Name) and it.id == todo}
    return todo if uses <= allowed else None


class _Fill:
    def __init__(
        self,
        evaluator: Calls,
        node: ast.While,
        todo: str,
        names: dict[str, Value],
        run: Callable[[dict[str, Value]], Ran],
    ) -> None:
        if not isinstance(items := names.get(todo), Seq) or items.kind not in ("list", "set"):
            raise _Unfit
        self.evaluator, self.todo, self.kind, self.run = evaluator, todo, items.kind, run
        self.first, self.most_first = _members(items), len(items.slots)
        touched = sorted(touched_names(node.body) - {todo})
        # What other rounds assign is not known, but for sets and flags, which gather.
        self.kinds = {it: kind for it in touched if (kind := _kind(names.get(it)))}
        self.before = {it: _members(names[it]) for it in self.kinds}
        # A call is made again with `sorts` if it needs an order, as for a name that the last round sets.
        if evaluator.sorts and any(
            names.get(it, NOTHING) is not NOTHING for it in touched if it not in self.kinds
        ):
            raise _Unfit
        self.names = names | dict.fromkeys(touched, UNORDERED)

    def whole(self, reached: Bool) -> Ran:
        rounds, items = dict[Value, _Round](), [*self.first]
        for item in items:
            rounds[item] = self._round(item, self.before)
            items += (it for it in rounds[item].pushed if it not in items)
            if len(items) > _MOST_ITEMS:
                raise _Unfit
        later = self._any_later_state(rounds.values())
        again = {item: self._round(item, later) for item in items}
        results = [value for it in (*rounds.values(), *again.values()) for _, value in it.ran.returns]
        longest = self.most_first + len(items) * max((it.most_pushed for it in again.values()), default=0)
        if longest >= MOST_ROUNDS or not all(is_known(it) and repr(it) == repr(results[0]) for it in results):
            raise _Unfit
        may_come = _union([self.first, *(it.pushed for it in rounds.values())])
        for seen, marks_when_pushed in product(self.kinds, (True, False)):
            agree = all_of(
                implies(
                    may_come[it],
                    all_of(self._demands(it, rounds[it], again[it], later, seen, marks_when_pushed)),
                )
                for it in items
            )
            if self.evaluator.is_impossible(and_(reached, not_(agree))):
                return self._result(rounds, results[0] if results else None)
        raise _Unfit

    def _round(self, item: Value, state: Mapping[str, Members]) -> _Round:
        todo = Seq([(True, item)], "prefix" if self.kind == "list" else "unknown", self.kind)
        ran = self.run(self.names | self._values(state) | {self.todo: todo})
        if ran.goes_on is False:
            return _Round(ran, {}, dict(state), 0)
        left = ran.names[self.todo]
        if not isinstance(left, Seq) or any(_kind(ran.names[it]) != kind for it, kind in self.kinds.items()):
            raise _Unfit
        pushed = {it: and_(ran.goes_on, guard) for it, guard in _members(left).items()}
        return _Round(ran, pushed, {it: _members(ran.names[it]) for it in self.kinds}, len(left.slots))

    def _values(self, state: Mapping[str, Members]) -> dict[str, Value]:
        return {
            name: state[name].get(None, False)
            if kind == "flag"
            else Seq([(guard, it) for it, guard in state[name].items()], "unknown", kind)
            for name, kind in self.kinds.items()
        }

    def _any_later_state(self, rounds: Iterable[_Round]) -> dict[str, Members]:
        """Each set has what it had, and any of the items that a round can add."""
        later: dict[str, Members] = {}
        for name, had in self.before.items():
            added = _union(_if(it.ran.goes_on, it.gathered[name]) for it in rounds)
            chosen = {
                it: and_(guard, boolean(f"later?{_DEPTH.get()}.{len(later)}.{number}"))
                for number, (it, guard) in enumerate(added.items())
            }
            later[name] = _union([had, chosen])
        return later

    def _demands(
        self,
        item: Value,
        first: _Round,
        again: _Round,
        later: Mapping[str, Members],
        seen: str,
        marks_when_pushed: bool,
    ) -> Iterator[Bool]:
        """What makes a round from any later state agree with the `first`, the one from before the loop."""
        goes_on, marked = again.ran.goes_on, again.gathered[seen]
        new = _without(marked, later[seen])
        # It does no more than the first, and takes nothing away.
        yield not_(or_(first.ran.fault, again.ran.fault))
        yield implies(again.returns, first.returns)
        yield implies(goes_on, _within(again.pushed, first.pushed))
        for name, has in again.gathered.items():
            most = _union([later[name], _if(first.ran.goes_on, first.gathered[name])])
            yield implies(goes_on, and_(_within(later[name], has), _within(has, most)))
        # A mark says that its item has been on the list; or else that its round is done.
        yield implies(goes_on, _within(new, again.pushed if marks_when_pushed else {item: True}))
        # It does all that the first does, but for what the marks account for.
        is_done = not marks_when_pushed and _without(later[seen], self.before[seen]).get(item, False)
        listed = _union([again.pushed, _without(marked, self.before[seen])])
        gathers = all_of(_within(first.gathered[name], has) for name, has in again.gathered.items())
        is_whole = and_(first.ran.goes_on, and_(_within(first.pushed, listed), gathers))
        yield or_(is_done, implies(goes_on, is_whole))
        # The list grows only with the marks, so the loop ends.
        yield implies(any_of(again.pushed.values()), any_of(new.values()))

    def _result(self, rounds: Mapping[Value, _Round], returned: Value) -> Ran:
        comes = {it: self.first.get(it, False) for it in rounds}
        sources = defaultdict[Value, list[tuple[Value, Bool]]](list)
        for item, it in rounds.items():
            for other, guard in it.pushed.items():
                sources[other].append((item, guard))
        # No item is more steps away than there are others.
        for number in range(len(rounds) - 1):
            before = dict(comes)
            for item in reversed(rounds) if number % 2 else rounds:
                steps = (and_(comes[it], guard) for it, guard in sources[item])
                comes[item] = any_of((self.first.get(item, False), *steps))
            self.evaluator.spend(len(rounds))
            if all(comes[it] is before[it] for it in comes):
                break
        after = {
            name: _union([had, *(_if(comes[item], it.gathered[name]) for item, it in rounds.items())])
            for name, had in self.before.items()
        }
        returns = any_of(and_(comes[item], it.returns) for item, it in rounds.items())
        names = (
            self.names
            | self._values(after)
            | {self.todo: Seq([], "prefix" if self.kind == "list" else "unknown", self.kind)}
        )
        return Ran(names, not_(returns), False, [] if returns is False else [(returns, returned)])


def _kind(value: Value) -> str | None:
    return "flag" if is_bool(value) else as_seq(value).kind if is_set(value) else None


def _members(value: Value) -> Members:
    if is_bool(value):
        return {None: value}
    return _union({it: and_(guard, also)} for guard, item in as_seq(value).slots for also, it in _known(item))


def _known(value: Value) -> list[Slot]:
    """Each known value that this one may be."""
    found: list[Slot] = []
    for guard, option in options(value):
        if is_bool(option):  # it would be taken for 0 or 1
            raise _Unfit
        if isinstance(option, Term):
            found += ((and_(guard, also), it) for also, it in cases(option).options)
        elif isinstance(option, tuple):
            for row in product(*map(_known, option)):
                found.append(
                    (all_of((guard, *(it for it, _ in row))), rebuilt(option, (it for _, it in row)))
                )
                if len(found) > _MOST_ITEMS:
                    raise _Unfit
        elif isinstance(option, int | str | None):
            found.append((guard, option))
        else:
            raise _Unfit
    return found


def _union(parts: Iterable[Members]) -> Members:
    guards = defaultdict[Value, list[Bool]](list)
    for part in parts:
        for item, guard in part.items():
            guards[item].append(guard)
    return {item: any_of(some) for item, some in guards.items()}


def _if(condition: Bool, members: Members) -> Members:
    return {it: and_(condition, guard) for it, guard in members.items()}


def _without(members: Members, others: Members) -> Members:
    return {it: and_(guard, not_(others.get(it, False))) for it, guard in members.items()}


def _within(members: Members, others: Members) -> Bool:
    return not_(any_of(_without(members, others).values()))
