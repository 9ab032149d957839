"""Copies a function with all that it calls, and rewrites their syntax on the way."""

import ast
from collections.abc import Mapping
from copy import deepcopy
from types import CellType, CodeType, FunctionType, SimpleNamespace
from typing import Any

from regelwerk.game.linking import holds_functions, names_in
from regelwerk.game.play import Code
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.values import Function
from regelwerk.language.core import core_of
from regelwerk.language.runnable import runnable
from regelwerk.language.runtime import BUILT_IN, MEMBERS


class Rewriter:
    """Makes the copies. They find `names` among their globals. A subclass says what becomes of each."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self._names = names
        self._copies: dict[FunctionType, Any] = {}
        self._namespaces: dict[int, dict[str, Any]] = {}

    def instead(self, function: FunctionType) -> FunctionType | None:
        """What is used in place of a function that is not to be copied."""
        return None

    def transformer(self, function: FunctionType) -> ast.NodeTransformer | None:
        return None

    def code_of(self, function: FunctionType) -> CodeType:
        """The code of a copy whose syntax is not transformed."""
        return function.__code__

    def wrapped(self, copy: FunctionType) -> Function:
        """What stands for a copy whose syntax has been transformed."""
        return copy

    def within(self, value: Any) -> Any:
        """A value with each function in it replaced by its copy."""
        if isinstance(value, dict):
            return {name: self.within(it) for name, it in value.items()}
        if isinstance(value, SimpleNamespace):
            return SimpleNamespace(**self.within(vars(value)))
        if isinstance(value, tuple) and any(callable(it) or isinstance(it, tuple | dict) for it in value):
            return tuple.__new__(type(value), map(self.within, value))
        if not isinstance(value, FunctionType):
            return value
        if value not in self._copies:
            self._copies[value] = self.instead(value) or self._copy(value)
        return self._copies[value]

    def meaning(self, value: Any) -> Any:
        """What a copy finds under a global name that has this value."""
        is_code = isinstance(value, FunctionType | SimpleNamespace) or holds_functions(value)
        return self.within(value) if is_code else value

    def rules_like(
        self, rules: RulesInForce, written: Mapping[str, Any] = {}, is_checked: bool = True
    ) -> Code:
        """The functions that play, made from the copies. `written` replaces some of the rules."""
        own, added, states = self.within((rules.written, rules.added, tuple(rules.states)))
        return rules.completed(own | dict(written), added, states, is_checked)

    def _copy(self, function: FunctionType) -> Function:
        names, code = function.__globals__, function.__code__
        if id(names) not in self._namespaces:
            self._namespaces[id(names)] = names | dict(self._names) | {"__builtins__": BUILT_IN}
        namespace = self._namespaces[id(names)]
        # A closure is a check or a search of ours, around what is to be rewritten.
        transformer = None if function.__closure__ else self.transformer(function)
        cells = tuple(CellType() for _ in code.co_freevars)
        copy = FunctionType(
            _compiled(function, transformer) if transformer else self.code_of(function),
            namespace,
            closure=cells,
        )
        copy.__defaults__, copy.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
        made = self._copies[function] = self.wrapped(copy) if transformer else copy
        for cell, old in zip(cells, function.__closure__ or (), strict=True):
            cell.cell_contents = self.within(old.cell_contents)
        for name in {MEMBERS, *names_in(function)} & names.keys():
            namespace[name] = self.meaning(names[name])
        return made


def _compiled(function: FunctionType, transformer: ast.NodeTransformer) -> CodeType:
    syntax, names = deepcopy(core_of(function).syntax), function.__globals__
    syntax.body = [transformer.visit(statement) for statement in syntax.body]
    syntax.args.defaults, syntax.args.kw_defaults = [], [None] * len(syntax.args.kw_defaults)
    members = {name for _, name in names.get(MEMBERS, ())}
    module = runnable(
        ast.fix_missing_locations(ast.Module([syntax], [])), function.__code__.co_filename, members, names
    )
    return next(it for it in module.co_consts if isinstance(it, CodeType))
