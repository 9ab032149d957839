"""Copies of the model with one small fault each, made from its source as it is now."""

import ast
import inspect
import linecache
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any, NamedTuple, get_type_hints

from regelwerk.game.manifest import Reference
from regelwerk.game.plugin import Plugin
from regelwerk.game.rules_in_force import completed, copied, functions_of, substitute
from regelwerk.language.domains import Tuples
from regelwerk.language.subset_check import names_used
from regelwerk_tools.mutation.operators import Scope, changes

# A port has no house rules, so no vector reaches into this function.
_LEFT_OUT = ("house_refusal",)


class MutationHints(NamedTuple):
    """What a game tells the mutator."""

    # The modules whose functions are mutated, if not those that hold the rules.
    modules: Sequence[Reference]
    # Pairs of attributes that are easily taken for each other.
    twins: Sequence[tuple[str, str]]
    # Conditions of validity that most proofs of equivalence can make do with.
    usually_enough: Sequence[str]
    # Changes to the usual board that between them give every start.
    boards: Sequence[Mapping[str, Any]] = ()


def mutation_hints(plugin: Plugin) -> MutationHints:
    """The game's own hints. Without any, two fields of one type that follow each other are twins."""
    if plugin.has("mutation_hints"):
        hints: MutationHints = plugin.part("mutation_hints")
        return hints
    types = dict.fromkeys(it.type for it in plugin.definition.domains if isinstance(it, Tuples))
    fields = (pairwise(get_type_hints(it, include_extras=True).items()) for it in types)
    twins = [(one, other) for pairs in fields for (one, hint), (other, same) in pairs if hint == same]
    return MutationHints((), twins, ())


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

    def code(self) -> SimpleNamespace:
        return model_with(self.plugin, {self.function: self.compiled()})

    def compiled(self) -> CodeType:
        name = f"<{self.id}>"
        # The prover reads a function's source from there.
        linecache.cache[name] = (len(self.source), None, self.source.splitlines(keepends=True), name)
        return next(it for it in compile(self.source, name, "exec").co_consts if isinstance(it, CodeType))


@cache
def model_functions(plugin: Plugin) -> dict[str, FunctionType]:
    modules = [*map(plugin.resolve, mutation_hints(plugin).modules)] or plugin.rule_modules.values()
    return {name: function for module in modules for name, function in functions_of(vars(module)).items()}


@cache
def reached_from(plugin: Plugin, name: str) -> frozenset[str]:
    """The function, and all that it uses, however indirectly."""
    functions = model_functions(plugin)
    named = names_used(_syntax(functions[name]))
    used = named & functions.keys() & functions[name].__globals__.keys()
    return frozenset(
        {name}.union(named & {"can_move"}, *(reached_from(plugin, other) for other in used - {name}))
    )


def model_with(plugin: Plugin, replaced: Mapping[str, CodeType | Callable[..., Any]]) -> SimpleNamespace:
    """The model's functions, with some replaced. Those that use none of these stay the very same objects."""
    ours = model_functions(plugin)
    namespaces = {function.__module__: dict(function.__globals__) for function in ours.values()}
    copies: dict[object, Callable[..., Any]] = {}
    for name, function in ours.items():
        new = replaced.get(name, function.__code__)
        if not isinstance(new, CodeType):
            copies[function] = new
        elif not reached_from(plugin, name).isdisjoint(
            {*replaced, "can_move"} if plugin.is_derived else replaced
        ):
            copies[function] = copied(function, namespaces, new)
    for namespace in namespaces.values():
        substitute(namespace, copies)
    functions = {name: copies.get(function, function) for name, function in ours.items()}
    return SimpleNamespace(
        **completed(plugin, functions, namespaces.values()) if plugin.is_derived else functions
    )


def mutants(plugin: Plugin, *more: str) -> Iterator[Mutant]:
    """Makes the mutants of each function that has a part in setting up, refusing or playing, or in `more`."""
    roots = {plugin.part("game").start_function, "refusal", "successor", "wins", "is_draw", *more}
    if plugin.is_derived:
        roots |= {
            "winner",
            "each_step",
            *(rule.function_name for rule in plugin.spec.rules.values() if rule.refuses),
        }
    in_play = frozenset().union(*(reached_from(plugin, it) for it in roots & model_functions(plugin).keys()))
    for name, function in model_functions(plugin).items():
        if name in in_play and name not in _LEFT_OUT:
            yield from mutants_of(plugin, function)


def _syntax(function: FunctionType) -> ast.FunctionDef:
    syntax = ast.parse(inspect.getsource(function.__code__)).body[0]
    assert isinstance(syntax, ast.FunctionDef)
    return syntax


def mutants_of(plugin: Plugin, function: FunctionType) -> Iterator[Mutant]:
    pairs, code = mutation_hints(plugin).twins, function.__code__
    scope = Scope(plugin.spec, function.__globals__, {**dict(pairs), **{other: one for one, other in pairs}})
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
                if repeats[change] > 1:
                    change += f" (#{repeats[change]})"
                line = code.co_firstlineno - 1 + getattr(getattr(node, "iter", node), "lineno", 1)
                yield Mutant(
                    plugin, function.__name__, operator, change, source + "\n", code.co_filename, line
                )


def _places(parent: ast.AST) -> Iterator[tuple[ast.AST, Callable[[ast.AST], None]]]:
    """Each node that runs, with the means to put another in its place."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list"):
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
