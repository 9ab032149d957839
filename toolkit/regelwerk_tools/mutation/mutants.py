"""Copies of the model with one small fault each, made from its source as it is now."""

import ast
import inspect
import linecache
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any, NamedTuple

from regelwerk.manifest import Reference
from regelwerk.plugin import Plugin
from regelwerk.rules_in_force import copied, functions_of, substitute
from regelwerk_tools.mutation.operators import Scope, changes

# A port has no house rules, so no vector reaches into this function.
_LEFT_OUT = ("house_refusal",)


class MutationHints(NamedTuple):
    """What a game tells the mutator."""

    # The modules whose functions are mutated.
    modules: Sequence[Reference]
    # Pairs of attributes that are easily taken for each other.
    twins: Sequence[tuple[str, str]]
    # Conditions of validity that most proofs of equivalence can make do with.
    usually_enough: Sequence[str]
    # Changes to the usual board that between them give every start.
    boards: Sequence[Mapping[str, Any]] = ()


class Mutant(NamedTuple):
    """One changed function. `change` says what was done, with no line number; `source` is the result."""

    plugin: Plugin
    function: str
    operator: str
    change: str
    source: str

    @property
    def id(self) -> str:
        return f"{self.plugin.name}.{self.function}: {self.change}"

    def code(self) -> SimpleNamespace:
        name = f"<{self.id}>"
        # The prover reads a function's source from there.
        linecache.cache[name] = (len(self.source), None, self.source.splitlines(keepends=True), name)
        compiled = next(it for it in compile(self.source, name, "exec").co_consts if isinstance(it, CodeType))
        return model_with(self.plugin, {self.function: compiled})


@cache
def model_functions(plugin: Plugin) -> dict[str, FunctionType]:
    modules = map(plugin.resolve, plugin.part("mutation_hints").modules)
    return {name: function for module in modules for name, function in functions_of(vars(module)).items()}


@cache
def reached_from(plugin: Plugin, name: str) -> frozenset[str]:
    """The function, and all that it uses, however indirectly."""
    functions = model_functions(plugin)
    named = (node.id for node in ast.walk(_syntax(functions[name])) if isinstance(node, ast.Name))
    used = (set(named) & functions.keys() & functions[name].__globals__.keys()) - {name}
    return frozenset({name}.union(*(reached_from(plugin, other) for other in used)))


def model_with(plugin: Plugin, replaced: Mapping[str, CodeType | Callable[..., Any]]) -> SimpleNamespace:
    """The model's functions, with some replaced. Those that use none of these stay the very same objects."""
    ours = model_functions(plugin)
    namespaces = {function.__module__: dict(function.__globals__) for function in ours.values()}
    copies: dict[object, Callable[..., Any]] = {}
    for name, function in ours.items():
        new = replaced.get(name, function.__code__)
        if not isinstance(new, CodeType):
            copies[function] = new
        elif not reached_from(plugin, name).isdisjoint(replaced):
            copies[function] = copied(function, namespaces, new)
    for namespace in namespaces.values():
        substitute(namespace, copies)
    return SimpleNamespace(**{name: copies.get(function, function) for name, function in ours.items()})


def mutants(plugin: Plugin) -> Iterator[Mutant]:
    """Makes the mutants of each function that has a part in setting up, refusing or playing."""
    in_play = frozenset().union(
        *(reached_from(plugin, it) for it in (plugin.part("game").start_function, "refusal", "successor"))
    )
    pairs = plugin.part("mutation_hints").twins
    twins = {**dict(pairs), **{other: one for one, other in pairs}}
    for name, function in model_functions(plugin).items():
        if name in in_play and name not in _LEFT_OUT:
            yield from _mutants_of(plugin, function, Scope(plugin.spec, function.__globals__, twins))


def _syntax(function: FunctionType) -> ast.FunctionDef:
    syntax = ast.parse(inspect.getsource(function)).body[0]
    assert isinstance(syntax, ast.FunctionDef)
    return syntax


def _mutants_of(plugin: Plugin, function: FunctionType, scope: Scope) -> Iterator[Mutant]:
    root = ast.Module([_syntax(function)], [])
    sources, repeats = {ast.unparse(root)}, Counter[str]()
    for node, put in list(_places(root)):
        for operator, new in changes(node, scope):
            put(new)
            source = ast.unparse(root)
            put(node)
            if source not in sources:
                sources.add(source)
                change = f"{_brief(node)} -> {_brief(new)}"
                repeats[change] += 1
                change += f" (#{repeats[change]})" * (repeats[change] > 1)
                yield Mutant(plugin, function.__name__, operator, change, source + "\n")


def _places(parent: ast.AST) -> Iterator[tuple[ast.AST, Callable[[ast.AST], None]]]:
    """Each node that runs, with the means to put another in its place."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns"):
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
