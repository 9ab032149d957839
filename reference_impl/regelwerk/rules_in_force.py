"""The rules in force: ours, less the dropped ones, and with a user's house rules.

A change never touches our modules. It makes a copy of their functions in which one name means something else,
so that what plays and what is proved are the same function objects, with or without changes.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from types import CodeType, FunctionType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from regelwerk.errors import MalformedText
from regelwerk.language import Text
from regelwerk.plugin import Plugin
from regelwerk.spec import Rule
from regelwerk.subset import AddedRule
from regelwerk.text import unknown
from regelwerk.vocabulary import can_move

if TYPE_CHECKING:
    from regelwerk.user_code import UserCode, UserFile


def refuses_nothing(setting: object, position: object, action: object) -> bool:
    return True


class RulesInForce:
    """A game's rules after all changes.

    `written` has every function of its rule modules, as it is in force. `code` adds the derived ones.
    """

    def __init__(self, plugin: Plugin, without: Iterable[str] = (), house: "UserFile | None" = None) -> None:
        self.plugin, self.house, self.spec = plugin, house, plugin.spec
        if plugin.is_derived:
            _ = plugin.definition  # names any mistake in the file, before anything relies on it
        modules = [vars(plugin.resolve(reference)) for reference in plugin.manifest.rules]
        self._ours: dict[str, Callable[..., Any]] = {
            name: value for module in modules for name, value in functions_of(module).items()
        }
        self._copies: dict[Callable[..., Any], Callable[..., Any]] = {}
        self._in_force: dict[Callable[..., Any], Callable[..., Any]] = {}
        self.added: tuple[AddedRule, ...] = ()
        self.redefined: frozenset[str] = frozenset()
        code = self._run(house) if house else None
        if code:
            self._take_house_rules(code)
        self.without = frozenset(self._drop(rule) for rule in without)
        self.changed = self.without | self.redefined
        # A derived game always plays on copies, since each set of rules has its own `can_move`.
        namespaces = self._rebind(modules, code) if self.changed or self.added or plugin.is_derived else []
        self.written = functions = {name: self._in_force.get(it, it) for name, it in self._ours.items()}
        if plugin.is_derived:
            functions = completed(plugin, functions, namespaces, self.added)
            self._copies[can_move] = self._in_force[can_move] = functions["can_move"]
        self.code = SimpleNamespace(**functions)

    @property
    def is_standard(self) -> bool:
        return not self.changed and not self.added

    def function(self, rule: str) -> Callable[..., Any]:
        """The function in force for one of our rules."""
        function: Callable[..., Any] = getattr(self.code, self.spec.rules[rule].function_name)
        return function

    def rule(self, id: str) -> Rule:
        """What a rule in force says. A house rule says what its docstring does."""
        added = {rule.id: rule.allows for rule in self.added}
        if id not in added and id not in self.redefined:
            return self.spec.rules[id]
        said = " ".join(((added.get(id) or self.function(id)).__doc__ or "").split()) or id
        title = self.spec.rules[id].title if id in self.redefined else Text("House rule", "Hausregel")
        return Rule(id, title, Text(said), ["house"], [], None, [], refuses=True, droppable=True)

    def load(self, file: "UserFile") -> "UserCode":
        """Runs a file of claims, in which the vocabulary then speaks of these rules."""
        code = self._run(file)
        substitute(code.namespace, self._copies)
        return code

    def bound(self, module: dict[str, Any]) -> dict[str, Any]:
        """Copies a module that imports from the game's rules, so that it speaks of those in force."""
        namespace = dict(module)
        copies = {it: copied(it, {module["__name__"]: namespace}) for it in functions_of(module).values()}
        substitute(namespace, self._in_force | copies)
        return namespace

    def __reduce__(self) -> tuple[object, ...]:
        return rules_in_force, (self.plugin, tuple(sorted(self.without)), self.house)

    def _run(self, file: "UserFile") -> "UserCode":
        from regelwerk.user_code import run  # most games have no house rules, and need not import `ast`

        return run(file, self.plugin)

    def _take_house_rules(self, code: "UserCode") -> None:
        rules = {rule.function_name: rule for rule in self.spec.rules.values()}
        vocabulary = self.plugin.vocabulary
        for name, function in code.functions.items():
            if hasattr(function, "added_as"):
                self._add(code, function, vocabulary.KINDS)
            elif name in rules:
                if not hasattr(vocabulary.standard, name):
                    raise code.error(
                        function,
                        f"{rules[name].id} defines the pieces or the action space and cannot be redefined; "
                        "to forbid more, add a rule with @rule",
                    )
                _check_parameters(code, function, self._ours[name])
                self._in_force[self._ours[name]] = function
                self.redefined |= {rules[name].id}
            elif name not in code.helpers and not hasattr(function, "is_claim"):
                hint = unknown("rule", name, rules)
                raise code.error(function, f'{hint} To add a rule, mark it with @rule("house.{name}").')
        if not self.added and not self.redefined:
            raise code.file.error(None, "the file neither redefines a rule nor adds one")

    def _add(self, code: "UserCode", function: FunctionType, known_kinds: tuple[str, ...]) -> None:
        id, kinds = vars(function)["added_as"]
        if not re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,99}", id):
            raise code.error(
                function, "a rule's id has lower-case letters, digits, dots and dashes: house.my-rule"
            )
        if id in self.spec.rules or id in (rule.id for rule in self.added):
            raise code.error(function, f"the id {id} is taken already")
        for kind in kinds:
            if kind not in known_kinds:
                raise code.error(function, unknown("kind of action", str(kind), known_kinds))
        _check_parameters(code, function, refuses_nothing)
        self.added += (AddedRule(id, kinds, function),)

    def _drop(self, typed: str) -> str:
        if typed in (rule.id for rule in self.added):
            self.added = tuple(rule for rule in self.added if rule.id != typed)
            return typed
        rule = self.spec.rule(typed)
        if not rule.droppable:
            why = "it defines the game's action space" if rule.refuses else "it refuses nothing"
            raise MalformedText(f"{rule.id} cannot be dropped: {why}")
        self._in_force[self._ours[rule.function_name]] = refuses_nothing
        return rule.id

    def _rebind(self, modules: list[dict[str, Any]], code: "UserCode | None") -> list[dict[str, Any]]:
        changes = {"ADDED_RULES": self.added, "CHANGED_RULES": self.changed}
        namespaces = {module["__name__"]: module | changes for module in modules}
        self._copies = {it: copied(it, namespaces) for one in modules for it in functions_of(one).values()}
        self._in_force = self._copies | self._in_force
        for namespace in namespaces.values():
            substitute(namespace, self._in_force)
        if code:  # in a user's file a function of ours keeps our text, but calls the rules in force
            substitute(code.namespace, self._copies)
        return [*namespaces.values(), *([code.namespace] if code else [])]


def completed(plugin: Plugin, *arguments: Any) -> dict[str, Callable[..., Any]]:
    """Adds the functions that follow from those of a derived game; see `derived.play.completed`."""
    return dict(plugin.resolve("regelwerk.derived.play:completed")(plugin.definition, *arguments))


def copied(function: FunctionType, namespaces: dict[str, Any], code: CodeType | None = None) -> FunctionType:
    """Copies a function into the namespace that stands in for its module, perhaps with other code."""
    copy = FunctionType(code or function.__code__, namespaces[function.__module__])
    copy.__defaults__, copy.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
    return copy


def substitute(namespace: dict[str, Any], functions: dict[Any, Any]) -> None:
    """Replaces functions in a namespace by their stand-ins, also inside one such as `standard`."""
    for name, value in namespace.items():
        if isinstance(value, FunctionType):
            namespace[name] = functions.get(value, value)
        elif isinstance(value, SimpleNamespace):
            namespace[name] = SimpleNamespace(**vars(value))
            substitute(vars(namespace[name]), functions)


@cache
def rules_in_force(
    plugin: Plugin, without: tuple[str, ...] = (), house: "UserFile | None" = None
) -> RulesInForce:
    return RulesInForce(plugin, without, house)


def functions_of(module: dict[str, Any]) -> dict[str, FunctionType]:
    """The functions that a module defines itself."""
    return {
        name: value
        for name, value in module.items()
        if isinstance(value, FunctionType) and value.__module__ == module["__name__"]
    }


def _check_parameters(code: "UserCode", function: FunctionType, model: Callable[..., Any]) -> None:
    count = model.__code__.co_argcount
    if function.__code__.co_argcount != count:
        wanted = ", ".join(model.__code__.co_varnames[:count])
        raise code.error(function, f"{function.__name__} must take {count} parameters: ({wanted})")
