"""Lists the actions of one kind that the rules allow, without asking each rule about each action."""

import ast
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from regelwerk.language.domains import Tuples
from regelwerk.language.source import definition

Rule = Callable[[Any, Any, Any], bool]


class Sieve:
    """Asks a rule that reads only one field once for each of its values, and not for each action.

    That takes the rules out of their order, so one may fail where an earlier one would have guarded it. The
    caller must then ask them in order.
    """

    def __init__(self, kind: Tuples, rules: Sequence[Rule]) -> None:
        read = [(rule, fields_read(rule, kind.names)) for rule in rules]
        self._first = first = kind.nth(0)
        self._of_the_kind = [rule for rule, fields in read if not fields]
        self._of_a_field = [
            ([first._replace(**{name: it}) for it in part.values()], [r for r, f in read if f == {name}])
            for name, part in zip(kind.names, kind.parts, strict=True)
        ]
        self._of_several = [rule for rule, fields in read if len(fields) > 1]
        self._by_fields = _tree(kind)

    def allowed(self, setting: Any, position: Any) -> list[Any]:
        for rule in self._of_the_kind:
            if (answer := rule(setting, position, self._first)) is not True:
                return [] if answer is False else _not_a_bool()
        found = [self._by_fields]
        for at, (actions, rules) in enumerate(self._of_a_field):
            values = [action[at] for action in _sifted(actions, rules, setting, position)]
            found = [branch[value] for branch in found for value in values]
        return _sifted(found, self._of_several, setting, position)


def _tree(kind: Tuples, chosen: tuple[Any, ...] = ()) -> Any:
    """All actions in nested dictionaries, with a level for each field."""
    if len(chosen) == len(kind.parts):
        return kind.make(chosen)
    return {value: _tree(kind, (*chosen, value)) for value in kind.parts[len(chosen)].values()}


def _sifted(actions: list[Any], rules: list[Rule], setting: Any, position: Any) -> list[Any]:
    for rule in rules:
        actions = [
            action
            for action in actions
            if (answer := rule(setting, position, action)) is not False and (answer is True or _not_a_bool())
        ]
    return actions


def _not_a_bool() -> NoReturn:
    raise TypeError


def fields_read(rule: Rule, fields: Sequence[str]) -> set[str]:
    """The fields that a rule reads. One that uses the action as a whole reads them all."""
    nodes, name = list(ast.walk(definition(rule))), rule.__code__.co_varnames[2]
    read, uses = set(), {node for node in nodes if isinstance(node, ast.Name) and node.id == name}
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name() as owner, attr=field) if owner in uses and field[0] != "_":
                read |= {field} if field in fields else set(fields) if hasattr(tuple, field) else set()
                uses.remove(owner)
            case ast.Call(func=ast.Name(id="isinstance"), args=[ast.Name() as asked, _]):
                uses.discard(asked)
    return set(fields) if uses else read
