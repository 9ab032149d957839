"""A game's Python files, once they have run: their names, and the lines that define them."""

import ast
from collections.abc import Mapping
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

from regelwerk.errors import InvalidGame
from regelwerk.game.linking import functions_of
from regelwerk.game.plugin import Plugin
from regelwerk.game.values import Function


class RuleFiles:
    """The rules, or the theorems. `names` are those of all its files, and `functions` what they define."""

    def __init__(self, plugin: Plugin, modules: Mapping[str, ModuleType]) -> None:
        self.plugin, self.modules = plugin, modules
        self.names: dict[str, Any] = {}
        self.functions: dict[str, FunctionType] = {}
        for module in modules.values():
            for name, value in vars(module).items():
                if not name.startswith("__") and self.names.setdefault(name, value) is not value:
                    raise self.error(
                        name, f"{name} has another meaning in an earlier file; import it, or rename it"
                    )
            self.functions |= {
                name: it for name, it in functions_of(vars(module)).items() if name == it.__name__
            }

    @cached_property
    def syntax(self) -> dict[str, ast.Module]:
        return {file: ast.parse(self.plugin.required_file(file).text) for file in self.modules}

    def error(self, name: str, message: str, field: str = "") -> InvalidGame:
        """Makes an error with the line that defines a name, or a field of that class."""
        for file, syntax in reversed(self.syntax.items()):
            if node := _defining(syntax.body, name):
                node = (isinstance(node, ast.ClassDef) and _defining(node.body, field)) or node
                return self.plugin.error(file, message, node.lineno)
        return self.plugin.error("rules.py" if "rules.py" in self.syntax else [*self.syntax][-1], message)

    @cached_property
    def used(self) -> set[str]:
        """The names that the files use anywhere."""
        nodes = [node for syntax in self.syntax.values() for node in ast.walk(syntax)]
        renamed = {it.name for it in nodes if isinstance(it, ast.alias) and it.asname}
        return renamed | {it.id for it in nodes if isinstance(it, ast.Name)}

    def require(self, function: Function, *signatures: str) -> None:
        """Raises InvalidGame unless the function has as many parameters as one of the signatures."""
        if function.__code__.co_argcount not in (len(it.split(",")) for it in signatures):
            wanted = " or ".join(f"({it})" for it in signatures)
            raise self.error(function.__name__, f"{function.__name__} must take {wanted}")

    def require_words(self, function: Function) -> None:
        if not (function.__doc__ or "").strip():
            raise self.error(
                function.__name__, f"{function.__name__} needs a docstring that says it in words"
            )


def _defining(statements: list[ast.stmt], name: str) -> ast.stmt | None:
    for node in statements:
        targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", node)]
        if name in (getattr(it, "id", None) or getattr(it, "name", None) for it in targets):
            return node
    return None
