"""Lists the legal actions under changed rules, by remembering which pieces each verdict hangs on.

The rules in force are run on a stand-in for the position, which notes all that they ask of it: a field's
value, or whether some piece is there. The verdict then holds in every position that agrees on those. Where a
rule wants more than the stand-in can note, it is asked each time.

All that can be asked of a position is numbered, so what a position answers is one integer, its `facts`.
"""

import ast
import builtins
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple, NoReturn

from regelwerk import subset
from regelwerk.rewriting import Rewriter
from regelwerk.rules_in_force import RulesInForce, refuses_nothing
from regelwerk.source import definition

Function = Callable[..., Any]
# A verdict that hangs on more pieces than this would seldom be met again.
_MOST_WATCHED = 40
_MOST_LISTS_A_GROUP = 1024
_BITS_A_VALUE = 10


class Layout(NamedTuple):
    """What a game says of its positions and actions.

    `pieces` are all that a collection in a position may hold. The actions to try come in groups, which many
    positions share. `groups` gives a position's keys, of moves and of the rest, and `actions` a key's.
    """

    pieces: Sequence[Any]
    groups: Callable[[Any], tuple[Iterable[Hashable], Iterable[Hashable]]]
    actions: Callable[[Any], Iterable[Any]]


class _Memo(dict[int, Any]):
    """Answers by the facts that are `watched`. If more come to be watched, the old answers stay right."""

    __slots__ = ("parts", "watched")

    def __init__(self, parts: Any) -> None:
        self.parts, self.watched = parts, 0


class _Bits(dict[Any, int]):
    """The facts of a field's values, or of the pieces in a collection, made as they are met."""

    def __init__(self, make: Callable[[Any], int]) -> None:
        self.make = make

    def __missing__(self, value: Any) -> int:
        self[value] = bits = self.make(value)
        return bits


class MoveLists(Rewriter):
    """The legal actions under one setting. `start` is any position, to show which fields are collections."""

    def __init__(self, rules: RulesInForce, setting: Any, layout: Layout, start: Any) -> None:
        super().__init__({"_relevant": self._relevant, "isinstance": _isinstance})
        self.setting, self.layout, self._pieces, self._used = setting, layout, frozenset(layout.pieces), 0
        end = rules.code.end
        self._end = refuses_nothing if end.__code__.co_varnames[2] in _names_read(end) else end
        self._stand_ins = {
            self._end: refuses_nothing,
            subset.exists: self._exists,
            subset.replace_one: _replace_one,
        }
        self._scalars: list[tuple[int, _Bits]] = []
        self._bags: list[tuple[int, int | None, _Bits]] = []
        self._fields = {
            name: self._field(at, it) for at, (name, it) in enumerate(zip(start._fields, start, strict=True))
        }
        # What is worked out of a position only on demand: its bits, and how to find their value.
        self._measures: dict[Hashable, int] = {}
        self._by_bits: dict[int, Callable[[], int]] = {}
        self._all_measures = self._pending = self._facts = self._watched = 0
        self._relevance: dict[Hashable, tuple[frozenset[Any], int]] = {}
        refusal, probed = rules.code.refusal, self.within(rules.code.refusal)
        self._legal = self._table(
            lambda *asked: refusal(setting, *asked) is None, lambda *asked: probed(setting, *asked) is None
        )

    def instead(self, function: FunctionType) -> Any:
        if "meaning" in vars(function):
            return self.within(vars(function)["meaning"])
        return self._stand_ins.get(function) or (function if function.__module__ == subset.__name__ else None)

    def transformer(self, function: FunctionType) -> ast.NodeTransformer:
        return _Loops()

    def legal_actions(self, position: Any) -> list[Any] | None:
        """Gives None for a position with a piece that the layout does not know."""
        if not self._end(self.setting, position, None):
            return []
        facts = 0
        for at, bits in self._scalars:
            facts |= bits[position[at]]
        try:
            for at, index, bits in self._bags:
                for piece in position[at] if index is None else position[at][index]:
                    facts |= bits[piece]
        except LookupError:
            return None
        self._position, self._facts, self._pending = position, facts, self._all_measures
        self._moves, others = self.layout.groups(position)
        return self._legal((*self._moves, *others), False)

    def _table(self, test: Function, probed: Function) -> Callable[[Iterable[Hashable], bool], list[Any]]:
        """Makes a function that lists the actions of some groups which pass a test, or just the first few."""
        groups: dict[Hashable, _Memo] = {}

        def passing(keys: Iterable[Hashable], is_one_enough: bool) -> list[Any]:
            found: list[Any] = []
            for key in keys:
                group = groups.get(key)
                if group is None:
                    group = groups[key] = _Memo([_Memo(it) for it in dict.fromkeys(self.layout.actions(key))])
                if group.watched & self._pending:
                    self._measure(group.watched)
                known = group.get(self._facts & group.watched)
                found += self._sifted(group, test, probed) if known is None else known
                if is_one_enough and found:
                    break
            return found

        return passing

    def _sifted(self, group: _Memo, test: Function, probed: Function) -> list[Any]:
        found, watched, is_known = [], 0, len(group) < _MOST_LISTS_A_GROUP
        for memo in group.parts:
            if memo.watched & self._pending:
                self._measure(memo.watched)
            verdict = memo.get(self._facts & memo.watched, memo)
            if verdict is memo:
                verdict = self._probe(memo, probed)
            if verdict is None:
                verdict, is_known = test(self._position, memo.parts), False
            if verdict:
                found.append(memo.parts)
            if is_known:
                watched |= memo.watched
        if is_known:
            group.watched |= watched
            group[self._facts & group.watched] = found
        return found

    def _probe(self, memo: _Memo, probed: Function) -> bool | None:
        """Runs the rules on the stand-in. None says that they must be asked about the position itself."""
        outer, self._watched = self._watched, 0
        try:
            verdict = bool(probed(_Position(self, {}), memo.parts))
        except Exception:
            verdict = None
        memo.watched, self._watched = memo.watched | self._watched, outer
        memo[self._facts & memo.watched] = verdict
        return verdict

    def _new_bits(self, count: int) -> int:
        self._used += count
        return (1 << self._used) - (1 << (self._used - count))

    def _field(self, at: int, example: Any) -> Callable[[], Any]:
        """Numbers a field's facts, and gives what reads it for the stand-in."""

        def bag(index: int | None) -> Callable[[], _Bag]:
            bits = _Bits(lambda piece: self._new_bits(1) if piece in self._pieces else {}[piece])
            self._bags.append((at, index, bits))
            return lambda: _Bag(
                self, bits, self._position[at] if index is None else self._position[at][index], (at, index)
            )

        if type(example) is tuple and example and all(type(it) is tuple for it in example):
            row = [bag(index) for index in range(len(example))]
            return lambda: tuple(it() for it in row)
        if type(example) is tuple and all(it in self._pieces for it in example):
            return bag(None)
        mask = self._new_bits(_BITS_A_VALUE + 4)
        values: _Bits = _Bits(lambda value: len(values) * (mask & -mask))
        self._scalars.append((at, values))

        def read() -> Any:
            self._watched |= mask
            return self._position[at]

        return read

    def watch(self, bits: int) -> None:
        self._watched |= bits

    def measured(self, key: Hashable, work: Callable[[], int], size: int = 1) -> int:
        """A small number that is worked out of the whole position. `work` must serve for every later one."""
        if key not in self._measures:
            bits = self._new_bits(size)
            self._measures[key], self._by_bits[bits & -bits] = bits, work
            self._all_measures, self._pending = (
                self._all_measures | bits & -bits,
                self._pending | bits & -bits,
            )
        bits = self._measures[key]
        self._measure(bits)
        self.watch(bits)
        return (self._facts & bits) // (bits & -bits)

    def _measure(self, wanted: int) -> None:
        while due := wanted & self._pending:
            lowest = due & -due
            value = self._by_bits[lowest]()
            self._facts, self._pending = self._facts | lowest * value, self._pending & ~lowest

    def length(self, place: tuple[int, int | None]) -> int:
        at, index = place
        return self.measured(
            place, lambda: len(self._position[at] if index is None else self._position[at][index]), 6
        )

    def _exists(self, test: Function, candidates: Function, setting: Any, position: Any) -> bool:
        """Answers a search for a move from a table of its own."""
        if vars(position)["changes"]:
            _unknown()
        key = (test, getattr(setting, "test", None))
        if key not in self._measures:
            originals = {copy: function for function, copy in self._copies.items()}
            plain = setting._replace(test=originals[setting.test]) if key[1] else setting
            passing = self._table(partial(originals[test], plain), partial(test, setting))
            self.measured(key, lambda: bool(passing(self._moves, True)))
        return bool(self.measured(key, _unknown))

    def _relevant(self, items: Any, matter: Any, is_one_enough: bool | None) -> Any:
        """Gives the pieces of a collection that matter to a loop, and watches all that would."""
        if type(items) is not _Bag:
            return items
        given = (cell.cell_contents for cell in matter.__closure__ or ())
        key = (
            matter.__code__,
            items.place,
            *(None if it is self.setting else _as_key(it) for it in given),
        )
        if (known := self._relevance.get(key)) is None:
            outer, self._watched = self._watched, 0
            try:
                pieces = frozenset(
                    it
                    for it, matters in zip(self.layout.pieces, matter(self.layout.pieces), strict=True)
                    if matters
                )
                known = pieces, sum(map(items.bits.__getitem__, pieces))
                if not self._watched:
                    self._relevance[key] = known
            finally:
                self._watched |= outer
        pieces, bits = known
        if len(pieces) <= _MOST_WATCHED:
            self.watch(bits)
        elif is_one_enough and not items.is_changed:
            self.measured(bits, lambda: bool(self._facts & bits))
        else:
            _unknown()
        present = [it for it in items.pieces if it in pieces]
        # The facts say which pieces are there, but not how often.
        return present if is_one_enough is not False or not present else _unknown()


def _names_read(function: Function) -> set[str]:
    return {node.id for node in ast.walk(definition(function)) if isinstance(node, ast.Name)}


def _unknown(*_: object) -> NoReturn:
    raise TypeError("the stand-in cannot note this")


class _Position:
    """Stands in for the position, or for it with some `changes`."""

    __eq__ = __bool__ = _unknown

    def __init__(self, lists: MoveLists, changes: Mapping[str, Any]) -> None:
        self.lists, self.changes = lists, changes

    def __getattr__(self, name: str) -> Any:
        return self.changes[name] if name in self.changes else self.lists._fields[name]()

    def _replace(self, **changes: Any) -> "_Position":
        return _Position(self.lists, {**self.changes, **changes})


class _Bag:
    """Stands in for one collection of pieces."""

    __eq__ = __iter__ = _unknown

    def __init__(
        self, lists: MoveLists, bits: _Bits, pieces: Any, place: Any, is_changed: bool = False
    ) -> None:
        self.lists, self.bits, self.pieces, self.place, self.is_changed = (
            lists,
            bits,
            pieces,
            place,
            is_changed,
        )

    def __contains__(self, piece: Any) -> bool:
        self.lists.watch(self.bits[piece] if piece in self.lists._pieces else 0)
        return piece in self.pieces

    def __len__(self) -> int:
        return self.lists.length(self.place)


def _as_key(value: Any) -> Any:
    """What a loop's test can learn from a value without asking the stand-in."""
    if type(value) is _Position:
        return tuple((name, _as_key(it)) for name, it in value.changes.items())
    return value.place if type(value) is _Bag else value


def _replace_one(items: Any, old: Any, new: Any) -> Any:
    if type(items) is not _Bag:
        return subset.replace_one(items, old, new)
    if old not in items or new not in items.lists._pieces or items.pieces.count(old) > 1:
        _unknown()
    return _Bag(items.lists, items.bits, subset.replace_one(items.pieces, old, new), items.place, True)


def _isinstance(value: Any, kinds: Any) -> bool:
    return _unknown() if type(value) in (_Bag, _Position) else builtins.isinstance(value, kinds)


class _Loops(ast.NodeTransformer):
    """Makes each loop skip the items that cannot matter to it."""

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        match node.body:
            case [ast.If(test=test, body=[ast.Return()], orelse=[])]:
                _narrow(node, [test], None)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(func=ast.Name(id="any" | "all" as name), args=[ast.GeneratorExp() as items]):
                self.generic_visit(items)
                *outer, last = items.generators
                for clause in outer:
                    _narrow(clause, clause.ifs, None)
                _narrow(
                    last, [*last.ifs, items.elt if name == "any" else ast.UnaryOp(ast.Not(), items.elt)], True
                )
                return node
        return self.generic_visit(node)

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        self.generic_visit(node)
        for clause in node.generators:
            _narrow(clause, clause.ifs, False)
        return node


def _narrow(loop: ast.For | ast.comprehension, tests: list[ast.expr], is_one_enough: bool | None) -> None:
    """`is_one_enough` is true if any item that passes the tests decides the loop; None, if the first."""
    each = ast.comprehension(loop.target, ast.Name("_pieces", ast.Load()), [], 0)
    matter = ast.parse("lambda _pieces: None", mode="eval").body
    assert isinstance(matter, ast.Lambda)
    matter.body = ast.GeneratorExp(
        ast.BoolOp(ast.And(), [*tests, ast.Constant(True), ast.Constant(True)]), [each]
    )
    loop.iter = ast.Call(
        ast.Name("_relevant", ast.Load()), [loop.iter, matter, ast.Constant(is_one_enough)], []
    )
