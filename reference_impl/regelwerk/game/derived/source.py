"""An author's Python files: run, checked against the subset, and able to point at their own lines."""

import ast
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

from regelwerk.errors import InvalidGame, OutsideSubset
from regelwerk.game.plugin import Plugin
from regelwerk.language.constants import within
from regelwerk.language.subset_check import Checker, names_used
from regelwerk.text import in_words


class Source:
    """The rules, or the theorems. `names` are those of all its files, and `functions` what they define."""

    def __init__(self, plugin: Plugin, modules: Mapping[str, ModuleType]) -> None:
        self.plugin, self._modules = plugin, modules
        self._syntax = {file: ast.parse(plugin.required_file(file).text) for file in modules}
        self._statements = [node for syntax in self._syntax.values() for node in syntax.body]
        self._defined = [node for node in self._statements if isinstance(node, ast.FunctionDef)]
        self.names: dict[str, Any] = {}
        for module in modules.values():
            for name, value in vars(module).items():
                if not name.startswith("__") and self.names.setdefault(name, value) is not value:
                    raise self.error(
                        name, f"{name} has another meaning in an earlier file; import it, or rename it"
                    )
        self.functions: dict[str, FunctionType] = {node.name: self.names[node.name] for node in self._defined}

    def error(self, name: str, message: str, field: str = "") -> InvalidGame:
        """Makes an error with the line that defines a name, or a field of that class."""
        for file, syntax in reversed(self._syntax.items()):
            if node := _defining(syntax.body, name):
                node = (isinstance(node, ast.ClassDef) and _defining(node.body, field)) or node
                return self.plugin.error(file, message, node.lineno)
        return self.plugin.error([*self._syntax][-1], message)

    def is_used(self, name: str) -> bool:
        nodes = (node for statement in self._statements for node in ast.walk(statement))
        return any(
            (isinstance(it, ast.Name) and it.id == name)
            or (isinstance(it, ast.alias) and it.asname and it.name == name)
            for it in nodes
        )

    def attributes_read(self, name: str) -> set[str]:
        """The attributes that a function reads, and those that it calls."""
        node = next(it for it in self._defined if it.name == name)
        own = {it.attr for it in ast.walk(node) if isinstance(it, ast.Attribute)}
        return own.union(*map(self.attributes_read, names_used(node) & self.functions.keys()))

    def require(self, function: Callable[..., Any], *signatures: str) -> None:
        """Raises InvalidGame unless the function has as many parameters as one of the signatures."""
        if function.__code__.co_argcount not in (len(it.split(",")) for it in signatures):
            wanted = " or ".join(f"({it})" for it in signatures)
            raise self.error(function.__name__, f"{function.__name__} must take {wanted}")

    def require_words(self, function: Callable[..., Any]) -> None:
        if not (function.__doc__ or "").strip():
            raise self.error(
                function.__name__, f"{function.__name__} needs a docstring that says it in words"
            )

    @cached_property
    def words(self) -> set[str]:
        """The strings in the file's types and constants."""
        outside = (node for node in self._statements if not isinstance(node, ast.FunctionDef | ast.Expr))
        written = [it.value for node in outside for it in ast.walk(node) if isinstance(it, ast.Constant)]
        values = [it for value in self.names.values() for it in within(value)]
        return {word for word in (*written, *values) if isinstance(word, str)}

    def check(self, checker: Checker, kinds: tuple[type, ...]) -> None:
        """Checks the functions, and the constants that they use. `kinds` are the types of action."""
        for file, module in self._modules.items():
            try:
                checker.check_game_file(
                    self._syntax[file], [name for name in vars(module) if name in self.names]
                )
            except OutsideSubset as failure:
                raise self.plugin.error(file, failure.reason, failure.line) from None
        for name in {name for node in self._defined for name in names_used(node)} & self.names.keys():
            for value in within(self.names[name]):
                if isinstance(value, float | complex | bytes):
                    raise self.error(
                        name, f"{name} has {value!r}, but the subset has only whole numbers; use //"
                    )
                # While the file ran, actions of two kinds with equal fields were still taken for one.
                keys = within(tuple(value)) if isinstance(value, frozenset | Mapping) and kinds[1:] else ()
                if any(isinstance(key, kinds) for key in keys):
                    raise self.error(name, f"{name} has actions in a set or as keys; use a tuple of them")
                if isinstance(value, list | set | Iterator):
                    remedy = "frozenset(…)" if isinstance(value, set) else "a tuple"
                    raise self.error(
                        name, f"{name} has a {type(value).__name__}, which can change; use {remedy}"
                    )

    def check_readings(self, values: Mapping[str, list[str]]) -> None:
        """Refuses the comparison of a reading with a word that is none of its values."""
        nodes = ((file, it) for file, syntax in self._syntax.items() for it in ast.walk(syntax))
        for file, node in ((file, it) for file, it in nodes if isinstance(it, ast.Compare)):
            sides = [node.left, *node.comparators]
            words = [
                it.value
                for side in sides
                for it in getattr(side, "elts", [side])
                if isinstance(it, ast.Constant)
            ]
            for side in sides:
                match side:
                    case ast.Attribute(value=ast.Attribute(attr="readings"), attr=name) if name in values:
                        for word in (it for it in words if it not in values[name]):
                            known = in_words([*map(repr, values[name])], "or")
                            message = f"the reading {name} is never {word!r}; it is {known}"
                            raise self.plugin.error(file, message, node.lineno)


def _defining(statements: list[ast.stmt], name: str) -> ast.stmt | None:
    for node in statements:
        targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", node)]
        if name in (getattr(it, "id", None) or getattr(it, "name", None) for it in targets):
            return node
    return None
