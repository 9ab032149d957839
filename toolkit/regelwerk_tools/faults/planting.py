"""Plants one fault at a time in the rules in force: in a function, a table, or a field of the result."""

from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from regelwerk.game.linking import holds_functions, named_by, names_in, used_by
from regelwerk.game.play import Code
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.runtime import in_order
from regelwerk.language.source import is_toolkit
from regelwerk_tools.coverage.rewriting import Rewriter
from regelwerk_tools.faults.mutants import Mutant, mutants_of, names_in_play

# A longer table gets so many faults, evenly spread.
MOST_ENTRIES = 300


class Fault(NamedTuple):
    """One fault. It has a `mutant`, or a `table` and its faulty copy, or other functions by name.

    It can show only where one of its `functions` is called.
    """

    functions: tuple[Any, ...]
    line: int
    change: str
    mutant: Mutant | None = None
    table: tuple[Any, Any] = (None, None)
    written: Mapping[str, Any] = {}

    @property
    def file(self) -> str:
        return str(self.functions[0].__code__.co_filename)


class Planter:
    """A search for a move, such as `can_move`, goes on asking the right rules.

    In an edition of a game with stored vectors, only the house rules are spoilt, what they call, and what
    calls them. Those vectors are measured against the rest.
    """

    def __init__(self, rules: RulesInForce) -> None:
        self.rules, written = rules, rules.written
        roots = [written[it] for it in names_in_play(rules.plugin) if it in written]
        roots += (*(it.allows for it in rules.added), *(it.update for it in rules.states))
        self._in_play, self._at_start = set(used_by(*roots)), set(used_by(written["start"]))
        every = used_by(*roots, written["start"])
        self._callers: dict[Any, list[Any]] = {}
        for caller in every:
            for called in named_by(caller):
                self._callers.setdefault(called, []).append(caller)
        own = (it for it in every if not is_toolkit(it.__code__.co_filename))
        self.functions = [it for it in own if "<" not in it.__qualname__]  # a lambda cannot be replaced
        if rules.files and rules.plugin.original.stored("vectors"):
            house = [it for it in self.functions if it.__code__.co_filename in [f.name for f in rules.files]]
            redefined = [written[rules.spec.rules[it].function_name] for it in rules.redefined]
            near = {*used_by(*house), *(it for one in redefined for it in self._callers.get(one, ()))}
            self.functions = [it for it in self.functions if it in near]

    def faults(self) -> list[Fault]:
        """Those in house rules come first."""
        found = [*self._of_functions(), *self._of_tables(), *self._of_fields(), *self._of_the_order()]
        return sorted(found, key=lambda it: it.file not in [file.name for file in self.rules.files])

    def code(self, fault: Fault) -> Code:
        """The functions that play, with the fault. Our checks would stop what a port gets away with."""
        stale = [] if fault.written else [*fault.functions]
        for called in stale:
            stale += (it for it in self._callers.get(called, ()) if it not in stale)
        code = _Copier(fault, {*stale}).rules_like(self.rules, fault.written, is_checked=False)
        code.starts_alike = self._at_start.isdisjoint(stale)
        code.only_sets_up = self._in_play.isdisjoint(fault.functions)
        return code

    def _of_functions(self) -> Iterator[Fault]:
        for function in self.functions:
            for it in mutants_of(self.rules.plugin, function):
                yield Fault((function,), it.line, f"{it.function}: {it.change}", it)

    def _of_tables(self) -> Iterator[Fault]:
        readers: dict[int, tuple[str, Any, list[FunctionType]]] = {}
        for function in self.functions:
            for name in sorted(names_in(function) & function.__globals__.keys()):
                table = function.__globals__[name]
                if type(table) in (tuple, list, frozenset, set, dict) and not holds_functions(table):
                    readers.setdefault(id(table), (name, table, []))[2].append(function)
        for name, table, functions in readers.values():
            keys = [*table] if isinstance(table, dict) else [*range(len(table))]
            for key in keys[:: len(keys) // MOST_ENTRIES + 1]:
                for change, faulty in _spoilt(table, key):
                    line = functions[0].__code__.co_firstlineno
                    yield Fault((*functions,), line, f"{name}{change}", table=(table, faulty))

    def _of_fields(self) -> Iterator[Fault]:
        """House rules' fields are set by functions of their own, which have mutants."""
        successor, kind = self.rules.written["successor"], self.rules.plugin.position_type
        for at, name in enumerate(kind._fields):
            written = {"successor": _keeping(successor, kind, at)}
            yield Fault(
                (successor,), successor.__code__.co_firstlineno, f"{name} never changes", written=written
            )

    def _of_the_order(self) -> Iterator[Fault]:
        winner, is_draw = self.rules.written["winner"], self.rules.written.get("is_draw")

        def drawn_first(setting: Setting, position: Position) -> object:
            return None if is_draw is not None and is_draw(setting, position) else winner(setting, position)

        if is_draw:
            own = getattr(winner, "unchecked", winner)
            said = "is_draw is asked before winner"
            yield Fault((own,), own.__code__.co_firstlineno, said, written={"winner": drawn_first})


class _Copier(Rewriter):
    def __init__(self, fault: Fault, stale: set[Any]) -> None:
        super().__init__({})
        self.fault, self.stale = fault, stale

    def instead(self, function: FunctionType) -> FunctionType | None:
        return None if function in self.stale else function

    def code_of(self, function: FunctionType) -> CodeType:
        mutant = self.fault.mutant
        return mutant.compiled() if mutant and function is self.fault.functions[0] else function.__code__

    def meaning(self, value: Any) -> Any:
        right, faulty = self.fault.table
        return faulty if value is right else super().meaning(value)


def _keeping(successor: Function, kind: Any, at: int) -> Function:
    count = len(kind._fields)

    def keeps_a_field(setting: Setting, position: Position, action: Action) -> object:
        after = successor(setting, position, action)
        return kind(*after[:at], position[at], *after[at + 1 : count])

    return keeps_a_field


def _spoilt(table: Any, key: Any) -> Iterator[tuple[str, Any]]:
    """A set lacks an item. Another table has its neighbour's entry, or an entry that lacks an item."""
    if isinstance(table, set | frozenset):
        item = in_order(table)[key]
        yield f" lacks {item!r}", table - {item}
        return
    entry, entries = table[key], [*table.values()] if isinstance(table, dict) else table
    at = [*table].index(key) if isinstance(table, dict) else key
    others = [it for it in (*entries[at + 1 :], *entries[:at]) if it != entry][:1]
    if isinstance(table, dict) and type(entry) in (tuple, list, frozenset, set):
        items = in_order(entry)
        others += (type(entry)((*items[:n], *items[n + 1 :])) for n in range(min(len(items), 8)))
    for other in others:
        said = f"[{key!r}] is {in_order(other)!r}"
        if isinstance(table, dict):
            yield said, table | {key: other}
        else:
            yield said, type(table)((*table[:key], other, *table[key + 1 :]))
