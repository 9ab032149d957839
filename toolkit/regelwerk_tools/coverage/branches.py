"""Runs copies of the rule functions that note how each condition turns out."""

import ast
import operator
from collections.abc import Hashable, Iterator
from types import FunctionType
from typing import Any, NamedTuple

from regelwerk.game.play import UNDECIDED, Ending
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.domains import Bags, Collections, Domain, Integers
from regelwerk.language.source import is_toolkit
from regelwerk_tools.coverage.rewriting import Rewriter

# The functions that say how a game stands.
ENDING = ("winner", "wins", "is_draw")
_RELATIONS = {"Eq": "eq", "NotEq": "ne", "Lt": "lt", "LtE": "le", "Gt": "gt", "GtE": "ge"}


class Trace(NamedTuple):
    """What an action came to, and what happened on the way.

    A branch is a path through one function, with the outermost one: how its conditions turned out, and how
    near each comparison was. Or it is what the action changed, with a field's value before or after.
    `rules` are the one that refused, or else those that acted. `calls` has each function with each path.
    """

    refusal: str | None
    after: Any
    branches: tuple[tuple[str, Hashable], ...]
    rules: tuple[str, ...]
    ending: Ending
    calls: tuple[tuple[str, Hashable], ...]


class Tracer(Rewriter):
    """Traces the rules in force; with `house_only`, only those of house rules count as branches."""

    def __init__(self, rules: RulesInForce, *, house_only: bool = False) -> None:
        super().__init__({"_noted": self._noted, "_compared": self._compared, "_near": self._near})
        self._found: dict[tuple[str, Hashable], None] = {}
        self._path: set[Hashable] = set()
        self._root, self._acted = "", dict[str, None]()
        self._functions = {rule.id: rule.function_name for rule in rules.spec.rules.values()}
        self._functions |= {rule.id: rule.allows.__name__ for rule in rules.added}
        self._effects = {it.function_name: it.id for it in rules.spec.rules.values() if not it.refuses}
        self._functions |= {rules.plugin.id(id): it.__name__ for id, it in rules.game.askers.items()}
        self._files = [it.name for it in rules.files] if house_only else None
        self._calls: dict[tuple[str, Hashable], None] = {}
        self._fields = rules.positions.parts
        self._watched = range(len(rules.plugin.position_type._fields) if house_only else 0, len(self._fields))
        self._code = self.rules_like(rules)

    def trace(self, setting: Setting, state: Position, action: Action) -> Trace:
        self._found, self._acted, self._calls = {}, {}, {}
        if refusal := self._code.refusal(setting, state, action):
            # Only the refusing rule counts. If `end` has no function, all that it asks does.
            root = self._functions[refusal]
            own = [it for it in self._found if it[0] == root] if self._files is None else []
            return Trace(refusal, None, tuple(own or self._found), (refusal,), UNDECIDED, (*self._calls,))
        self._found = {it: None for it in self._found if it[0] not in ENDING}
        after = self._code.successor(setting, state, action)
        ending = self._code.ending(setting, after)
        acted = tuple(self._effects[name] for name in self._acted if name in self._effects)
        changes = self._changes(state, action, after, ending)
        return Trace(None, after, (*self._found, *changes), acted, ending, (*self._calls,))

    def _changes(
        self, state: Position, action: Action, after: Position, ending: Ending
    ) -> Iterator[tuple[str, Hashable]]:
        """Ports go wrong where two things happen at once, such as the last placement and a capture."""
        what = type(action).__name__, tuple(map(operator.ne, state, after)), ending
        for at in self._watched:
            for when, position in enumerate((state, after)):
                for edge in _edges(self._fields[at], position[at]):
                    yield "", (what, at, when, edge)

    def instead(self, function: FunctionType) -> FunctionType | None:
        """A search asks the rules about other actions than the one that is traced."""
        is_a_word = is_toolkit(function.__code__.co_filename) and not function.__closure__
        return function if hasattr(function, "is_search") or is_a_word else None

    def transformer(self, function: FunctionType) -> ast.NodeTransformer | None:
        return _Noting(function)

    def wrapped(self, copy: FunctionType) -> Function:
        name, counts = copy.__name__, self._files is None or copy.__code__.co_filename in self._files

        def traced(*arguments: Any, **keywords: Any) -> object:
            outer, root = self._path, self._root
            self._path, self._root = set(), root or (name if counts else "")
            try:
                if (result := copy(*arguments, **keywords)) or type(result) is int:
                    self._acted[name] = None
                call = name, (frozenset(self._path), result is False)
                self._calls[call] = None
                if self._root:
                    self._found[self._root, call] = None
                return result
            finally:
                self._path, self._root = outer, root

        vars(traced)["written"] = copy
        return traced

    def _noted(self, place: Hashable, value: Any) -> Any:
        self._path.add((place, bool(value)))
        return value

    def _compared(self, place: Hashable, relation: str, left: Any, right: Any) -> Any:
        return getattr(operator, relation)(*self._near(place, left, right))

    def _near(self, place: Hashable, left: Any, right: Any) -> tuple[Any, Any]:
        if type(left) is int and type(right) is int:
            self._path.add((place, "by", max(-2, min(left - right, 2))))
        elif isinstance(left, set | frozenset) and isinstance(right, set | frozenset):
            self._path.add((place, "by", min(len(left - right), 2), left == right))
        return left, right


class _Noting(ast.NodeTransformer):
    """Wraps each condition of a function in a call that notes its value."""

    def __init__(self, function: FunctionType) -> None:
        self.name, self.count = function.__name__, 0

    def _call(self, name: str, *arguments: ast.expr) -> ast.expr:
        self.count += 1
        call = ast.Call(
            ast.Name(name, ast.Load()), [ast.Constant(f"{self.name} {self.count}"), *arguments], []
        )
        return ast.copy_location(call, arguments[-1])

    def _condition(self, node: ast.expr) -> ast.expr:
        node = self.visit(node)
        return node if isinstance(node, ast.BoolOp) or _is_noted(node) else self._call("_noted", node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        node.values = list(map(self._condition, node.values))
        return node

    def visit_If(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST:
        test, node.test = self._condition(node.test), ast.Constant(None)
        self.generic_visit(node)
        node.test = test
        return node

    visit_IfExp = visit_While = visit_If

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        if any(
            isinstance(it, ast.NamedExpr) or getattr(it, "attr", "") == "pop"
            for side in node.comparators[:-1]
            for it in ast.walk(side)
        ):
            return self._call("_noted", node)  # each part would be worked out twice
        sides, parts = [self.visit(side) for side in (node.left, *node.comparators)], []
        for op, left, right in zip(node.ops, sides, sides[1:], strict=False):
            relation = _RELATIONS.get(type(op).__name__)
            made: ast.expr = ast.copy_location(ast.Compare(left, [op], [right]), node)
            made = self._call("_compared", ast.Constant(relation), left, right) if relation else made
            parts.append(self._call("_noted", made))
        return ast.BoolOp(ast.And(), parts) if parts[1:] else parts[0]

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        is_plain = not any(isinstance(it, ast.Starred) for it in node.args)
        if getattr(node.func, "id", "") in ("min", "max") and len(node.args) == 2 and is_plain:
            node.args = [ast.Starred(self._call("_near", *node.args), ast.Load())]
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter, node.ifs = self.visit(node.iter), [*map(self._condition, node.ifs)]
        return node


def _edges(domain: Domain, value: Any) -> Iterator[Hashable]:
    """What is remarkable about a field's value: which of a few it is, or that it is at or next to a bound."""
    if isinstance(domain, Integers):
        if value <= domain.low + 1 or value == domain.high:
            yield value
    elif isinstance(domain, Bags):
        yield min(len(value), 4), len(set(value)) < len(value)
        if isinstance(item := domain.item, Integers):
            yield from (
                ("holds", end, min(value.count(end), 3)) for end in (item.low, item.high) if end in value
            )
    elif isinstance(value, frozenset) or isinstance(domain, Collections):
        if len(value) < 2:
            yield len(value)
    elif domain.size <= 8:
        yield repr(value)


def _is_noted(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_noted"


def observable_rules(rules: RulesInForce) -> list[str]:
    """The rules that a trace can name: those that refuse, and those that act through a function in play."""
    never_drawn = {rules.plugin.id("is-draw")} - rules.redefined
    ours = [
        it
        for it in rules.spec.rules.values()
        if it.id not in {*rules.without, *rules.game.sets_up, *never_drawn}
    ]
    return [it.id for it in ours if it.refuses or it.function_name in rules.written]
