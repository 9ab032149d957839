"""Copies of the model with one small fault each, made from its source as it is now."""

import ast
import linecache
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from functools import cache, partial
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from regelwerk.game.linking import all_functions, used_by
from regelwerk.game.play import Code
from regelwerk.game.plugin import Plugin
from regelwerk.game.rules_in_force import RulesInForce, rules_in_force
from regelwerk.game.values import Function
from regelwerk.language.runnable import runnable
from regelwerk.language.source import definition
from regelwerk_tools.faults.material import material_of
from regelwerk_tools.faults.operators import Scope, changes


class Mutant(NamedTuple):
    """One changed function. `change` says what was done, with no line number; `source` is the result."""

    plugin: Plugin
    function: str
    operator: str
    change: str
    source: str
    file: str = ""
    line: int = 0

    @property
    def id(self) -> str:
        return f"{self.plugin.name}.{self.function}: {self.change}"

    def code(self, is_checked: bool = False) -> Code:
        return model_with(self.plugin, {self.function: self.compiled()}, is_checked)

    def compiled(self) -> CodeType:
        name = f"<{self.id}>"
        # The prover reads a function's source from there.
        linecache.cache[name] = (len(self.source), None, self.source.splitlines(keepends=True), name)
        plugin = self.plugin
        module = runnable(ast.parse(self.source), name, plugin.member_names, plugin.definition.file.names)
        return next(
            it
            for it in module.co_consts
            if isinstance(it, CodeType) and it.co_name == self.function.rpartition(".")[2]
        )


@cache
def model_functions(plugin: Plugin) -> dict[str, FunctionType]:
    """The functions of the rules by name. A method's name begins with its class's."""
    functions = (it for module in plugin.rule_modules.values() for it in all_functions(vars(module)))
    return {it.__qualname__: it for it in functions if "<" not in it.__qualname__}


def model_with(plugin: Plugin, replaced: Mapping[str, CodeType | Function], is_checked: bool = False) -> Code:
    """The functions that play, with some of the rules' replaced. A port has none of our checks."""
    mutated: dict[Any, Any] = {model_functions(plugin)[name]: it for name, it in replaced.items()}
    rules = RulesInForce(plugin, mutated=mutated)
    code = rules.code if is_checked else rules.completed(rules.written, rules.added, rules.states, False)
    code.starts_alike = mutated.keys().isdisjoint(_reached(plugin, "start"))
    code.only_sets_up = mutated.keys().isdisjoint(_reached(plugin, *names_in_play(plugin)))
    return code


def names_in_play(plugin: Plugin) -> list[str]:
    """The functions that refuse an action, play it, or end the game."""
    game = plugin.definition
    rules = (it.function_name for it in game.spec.rules.values() if it.refuses)
    return [
        *rules,
        *(it.__name__ for it in game.askers.values()),
        "each_step",
        "successor",
        "winner",
        "is_draw",
    ]


@cache
def _reached(plugin: Plugin, *names: str) -> list[Any]:
    functions = model_functions(plugin)
    return used_by(*(functions[it] for it in names if it in functions))


def mutants(plugin: Plugin) -> Iterator[Mutant]:
    """Makes the mutants of each function that has a part in setting up, refusing, playing or ending."""
    in_play = _reached(plugin, "start", *names_in_play(plugin))
    for function in model_functions(plugin).values():
        if function in in_play:
            yield from mutants_of(plugin, function)


def _syntax(function: FunctionType) -> ast.FunctionDef:
    syntax = deepcopy(definition(function))
    assert isinstance(syntax, ast.FunctionDef)
    syntax.decorator_list = []
    return syntax


def mutants_of(plugin: Plugin, function: FunctionType) -> Iterator[Mutant]:
    pairs, code = material_of(plugin).twins, function.__code__
    states = {it.name: it.values[0] for it in rules_in_force(plugin, (), ()).states}
    twins = {**dict(pairs), **{other: one for one, other in pairs}}
    scope = Scope(plugin.spec, function.__globals__, twins, states)
    root = ast.Module([_syntax(function)], [])
    sources, repeats = {ast.unparse(root)}, Counter[str]()
    for node, put in list(_places(root)):
        for operator, new in changes(node, scope):
            put(new)
            source = ast.unparse(root)
            put(node)
            if source not in sources:
                sources.add(source)
                change = getattr(new, "change", None) or f"{_brief(node)} -> {_brief(new)}"
                repeats[change] += 1
                if repeats[change] > 1:
                    change += f" (#{repeats[change]})"
                line = getattr(getattr(node, "iter", node), "lineno", code.co_firstlineno)
                yield Mutant(
                    plugin, function.__qualname__, operator, change, source + "\n", code.co_filename, line
                )


def _places(parent: ast.AST) -> Iterator[tuple[ast.AST, Callable[[ast.AST], None]]]:
    """Each node that runs, with the means to put another in its place."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list", "pattern") or isinstance(
            parent, ast.arguments
        ):
            continue
        holder: Any = value if isinstance(value, list) else vars(parent)
        for key, node in enumerate(value) if isinstance(value, list) else [(field, value)]:
            if isinstance(node, ast.AST):
                yield node, partial(holder.__setitem__, key)
                yield from _places(node)


def _brief(node: ast.AST) -> str:
    if isinstance(node, ast.FunctionDef):
        only = node.body[0]
        return ast.unparse(only) if len(node.body) == 1 and isinstance(only, ast.Return) else "its body"
    return (
        f"if {ast.unparse(node.test)}" if isinstance(node, ast.If | ast.IfExp) else ast.unparse(node).strip()
    )
