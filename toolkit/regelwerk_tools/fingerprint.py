"""The fingerprint of a stored or cached result: a digest of the code and data that make it.

The code is found by following names from the function that makes the result, through imports and the parts of
the game's manifest. Comments, docstrings, layout, error messages and Python's version do not count.
"""

import ast
import hashlib
import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk.boards import shipped_boards
from regelwerk.plugin import Plugin
from regelwerk_tools.cache import Cache

_OURS = ("regelwerk", "regelwerk_proofs", "regelwerk_tools")
_OWN_SOURCE = Path(__file__).read_text(encoding="utf-8")


class Definition(NamedTuple):
    """The code that binds one name, and the names, attributes and parts of the manifest that it mentions."""

    digest: str
    references: list[str]
    attributes: list[str]
    parts: list[str]


def fingerprint(plugin: Plugin, *makers: str, data: object = None, constants: bool = True) -> str:
    """Digests what the functions `makers`, each as "module:name", do with a game, and any further data.

    Leave out the game's `constants` to compare two processes: one that is made from a set has no fixed order.
    """
    spec = plugin.spec
    facts: dict[str, object] = {
        "rules": [(rule.id, rule.refuses, rule.droppable) for rule in spec.rules.values()],
        "readings": [(reading.id, *reading.values) for reading in spec.readings.values()],
        "seatings": [spec.seatings, spec.anyone_begins],
        "boards": [*shipped_boards(plugin).items()],
    }
    if plugin.is_derived:
        facts["files"] = [file.text for file in plugin.original.contents.files]
        facts["constants"] = constants and plugin.constants
        makers += ("regelwerk.derived.definition", "regelwerk.derived.play")
    if plugin.original is not plugin:
        name, _, readings, _, house_rules, without, claims, scenarios, gives_up, _ = plugin.terms
        facts["edition"] = [
            name,
            readings,
            without,
            gives_up,
            [[it.text for it in some] for some in (house_rules, claims)],
        ]
        facts["scenarios"] = scenarios and scenarios.text
    return _digest([sorted(code_used(plugin, *makers).items()), facts, data])


def code_used(plugin: Plugin, *makers: str) -> dict[str, str]:
    """Gives the digest of each definition that the makers can reach, by "module:name"."""
    package, cache = "" if plugin.is_derived else plugin.package.__name__, Cache("fingerprint")
    modules: dict[str, dict[str, Definition]] = {}
    found: dict[str, Definition] = {}
    file_of = lru_cache(maxsize=None)(partial(_file_of, package=package))
    waiting = [*makers, "regelwerk.registry:load", *(plugin.manifest.rules if package else ())]
    while waiting:
        module, _, name = waiting.pop().partition(":")
        module = package + module if module.startswith(".") else module
        if name and file_of(f"{module}.{name}"):
            module, name = f"{module}.{name}", ""
        if module not in modules:
            file = file_of(module)
            modules[module] = _definitions(module, file, cache) if file else {}
            if module == plugin.manifest.theorems:  # each of its modules is imported, and enters its theorems
                waiting += (f"{module}.{inner.stem}" for inner in _folder_of(module).glob("[!_]*.py"))
        for key in ("", name) if name else modules[module]:
            if key in modules[module] and f"{module}:{key}" not in found:
                definition = found[f"{module}:{key}"] = modules[module][key]
                waiting += definition.references
                waiting += filter(None, (getattr(plugin.manifest, part) for part in definition.parts))
        if not waiting:
            waiting += _methods_called(modules, found)
    # A folder's package is named after its path, which must not count.
    return {name.removeprefix(package): definition.digest for name, definition in found.items()}


def _methods_called(modules: dict[str, dict[str, Definition]], found: dict[str, Definition]) -> list[str]:
    """The methods not yet found whose class is found, and whose name is used as an attribute."""
    attributes = {name for definition in found.values() for name in definition.attributes}
    return [
        f"{module}:{name}"
        for module, definitions in modules.items()
        for name in definitions
        if name.partition("/")[2] in attributes
        and f"{module}:{name.partition('/')[0]}" in found
        and f"{module}:{name}" not in found
    ]


def _folder_of(module: str) -> Path:
    top, *below = module.split(".")
    return Path((sys.modules.get(top) or import_module(top)).__path__[0], *below)


def _file_of(module: str, package: str) -> Path | None:
    """The source of one of our modules or the game's. Libraries have none here, and this makes no result."""
    if module == __name__ or module.partition(".")[0] not in (*_OURS, package.partition(".")[0]):
        return None
    folder = _folder_of(module)
    return next(map(Path, filter(os.path.isfile, (f"{folder}/__init__.py", f"{folder}.py"))), None)


def _definitions(module: str, file: Path, cache: Cache) -> dict[str, Definition]:
    """Parsing takes longer than a cached answer may, so its result is cached by the exact text."""
    source = file.read_text(encoding="utf-8")
    key = _digest([module, source, _OWN_SOURCE])
    for entry in cache.read(key):
        return {name: Definition(*values) for name, values in json.loads(entry).items()}
    definitions = definitions_in(module, source, file.name == "__init__.py")
    cache.add(key, json.dumps(definitions).encode())
    return definitions


def definitions_in(module: str, source: str, is_package: bool = False) -> dict[str, Definition]:
    """Splits a module by the names that it binds. What binds none runs on import, and has the name ""."""
    tree, definitions = _Meaning(module).visit(ast.parse(source)), {}
    code: dict[str, list[ast.AST]] = defaultdict(list)
    for statement in tree.body:
        name = _bound_by(statement)
        if isinstance(statement, ast.ClassDef) and (
            module.startswith("regelwerk.") or "NamedTuple" in map(ast.unparse, statement.bases)
        ):
            # No library calls the methods of these, so one is used only where its name is.
            for method in [it for it in statement.body if isinstance(it, ast.FunctionDef)]:
                if not method.name.startswith("__"):
                    code[f"{name}/{method.name}"].append(method)
                    statement.body.remove(method)
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            code[name].append(statement)
    imported = defaultdict(set)
    for name, reference in _imports(tree, module if is_package else module.rpartition(".")[0]):
        imported[name].add(reference)
    for name in (bound := {*code, *imported}):
        nodes = [node for statement in code[name] for node in ast.walk(statement)]
        names = {node.id for node in nodes if isinstance(node, ast.Name)} & bound
        calls = [it for it in nodes if isinstance(it, ast.Call) and getattr(it.func, "attr", "") == "part"]
        definitions[name] = Definition(
            _digest([_plain(code[name]), sorted(imported[name])]),
            [*imported[name], *(f"{module}:{other}" for other in names)],
            [*{node.attr for node in nodes if isinstance(node, ast.Attribute)}],
            [str(call.args[0].value) for call in calls if isinstance(call.args[0], ast.Constant)],
        )
    return definitions


def _bound_by(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def _imports(tree: ast.AST, package: str) -> Iterator[tuple[str, str]]:
    """Each name that any import binds, with what it refers to."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.asname or alias.name.partition(".")[0], alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                if alias.name == "*":
                    yield "", module
                else:
                    yield alias.asname or alias.name, f"{module}:{alias.name}"


class _Meaning(ast.NodeTransformer):
    """Removes what changes no result: docstrings, functions' annotations, and the words of messages."""

    def __init__(self, module: str) -> None:
        self._words_are_messages = module == "regelwerk.text"

    def visit(self, node: ast.AST) -> Any:
        if self._words_are_messages and isinstance(node, ast.Constant | ast.JoinedStr):
            texts = [str(it.value) for it in ast.walk(node) if isinstance(it, ast.Constant)]
            if re.search(r"[a-zA-Z]{2} | [a-zA-Z]{2}", "".join(texts)):
                return ast.Constant("")
        return super().visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise(node.exc.func if isinstance(node.exc, ast.Call) else node.exc)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return node.func if getattr(node.func, "id", "") == "Text" else self.generic_visit(node)


def _plain(node: object) -> object:
    """A syntax tree as plain data. `ast.dump` will not do: it changes with each Python."""
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):
        return ["f", *(part for part in map(_plain, node.values) if part != "''")]
    if isinstance(node, ast.AST):
        fields = {name: _plain(value) for name, value in ast.iter_fields(node) if value not in (None, [])}
        return [type(node).__name__, fields]
    return list(map(_plain, node)) if isinstance(node, list) else node


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]
