"""The rules in force: ours, less the dropped ones, and with a user's house rules.

A change never touches our modules. It makes a copy of their functions in which one name means something else,
so that what plays and what is proved are the same function objects, with or without changes.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from types import CodeType, FunctionType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from regelwerk.errors import InvalidHouseRules, MalformedText
from regelwerk.game import state
from regelwerk.game.plugin import Plugin
from regelwerk.game.searches import asks_any_move, searching, uses
from regelwerk.language.constants import within
from regelwerk.language.subset import AddedRule, Condition, any_move
from regelwerk.text import blamed
from regelwerk.vocabulary import can_move

if TYPE_CHECKING:
    from regelwerk.game.house_rules import HouseRules
    from regelwerk.game.user_code import UserCode, UserFile

Function = Callable[..., Any]
Files = tuple["UserFile", ...]


def refuses_nothing(setting: object, position: object, action: object) -> bool:
    return True


class RulesInForce:
    """A game's rules after all changes: an edition's own, and then `without` and the files in `house`.

    `written` has every function of its rule modules, as it is in force. `code` adds the derived ones.
    `states` are kept in place of the house rules' own, so that two sets of rules can share their positions.
    """

    def __init__(
        self,
        plugin: Plugin,
        without: Iterable[str] = (),
        house: Files = (),
        states: Sequence[state.State] | None = None,
    ) -> None:
        self.plugin, self.house, self.spec = plugin, house, plugin.settled_spec
        self.files = tuple(dict.fromkeys((*plugin.terms.house_rules, *house)))
        if plugin.is_derived:
            _ = plugin.definition  # names any mistake in the file, before anything relies on it
        modules = [vars(it) for it in plugin.rule_modules.values()]
        self._ours = {name: value for module in modules for name, value in functions_of(module).items()}
        self._copies: dict[Function, Function] = {}
        self._in_force: dict[Function, Function] = {}
        self.added: tuple[AddedRule, ...] = ()
        self.redefined: frozenset[str] = frozenset()
        self.states: Sequence[state.State] = ()
        self.declared = self._take_house_rules() if self.files else None
        self.states = self.states if states is None else states
        self.without = frozenset(map(self._drop, dict.fromkeys((*plugin.terms.without, *without))))
        self.changed = self.without | self.redefined
        # A derived game always plays on copies, since each set of rules has its own `can_move`.
        self._namespaces = self._rebind(modules) if not self.is_standard or plugin.is_derived else []
        self.written = self._functions()
        self.code = SimpleNamespace(**self.completed(self.written, self._namespaces, self.added, self.states))
        if plugin.is_derived:
            self._copies[can_move] = self._in_force[can_move] = self.code.can_move
            self._copies[any_move] = self._in_force[any_move] = self.code.any_move

    @property
    def is_standard(self) -> bool:
        return not (self.changed or self.added or self.states)

    @property
    def position_type(self) -> Any:
        return state.extended(self.plugin.position_type, self.states)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """The conditions of validity. They speak of the house rules, but of no dropped rule."""
        if self.without - set(self.plugin.terms.without):
            return rules_in_force(self.plugin, (), self.house).conditions
        found: tuple[Condition, ...] = self.plugin.part("game").conditions_under(self)
        return tuple(it for it in found if self.redefined.isdisjoint(it.restates))

    @property
    def usual(self) -> SimpleNamespace:
        """Our own text of each function, calling the rules in force."""
        return SimpleNamespace(**{name: self._copies.get(it, it) for name, it in self._ours.items()})

    def function(self, rule: str) -> Function:
        """The function in force for a rule, as it was written."""
        added = {it.id: it.allows for it in (*self.declared.added, *self.added)} if self.declared else {}
        function: Function = added.get(rule) or self.written[self.spec.rules[rule].function_name]
        return getattr(function, "unchecked", function)

    def completed(
        self,
        functions: dict[str, Function],
        namespaces: Iterable[dict[str, Any]],
        added: Iterable[AddedRule],
        states: Sequence[state.State],
    ) -> dict[str, Function]:
        """Adds the state to the written functions, and for a derived game all that follows from them."""
        functions = functions | self._with_state(functions, states)
        if not self.plugin.is_derived:
            return functions
        return completed(self.plugin, functions, namespaces, added, self.position_type)

    def _with_state(
        self, functions: dict[str, Function], states: Sequence[state.State]
    ) -> dict[str, Function]:
        if not self.states:
            return {}
        start, count = self.plugin.part("game").start_function, len(self.plugin.position_type._fields)
        return {
            start: state.starting(functions[start], self.position_type, count),
            "successor": state.remembering(functions["successor"], self.position_type, count, states),
        }

    @cached_property
    def names(self) -> dict[str, Any]:
        """The names in a derived game's files of rules, as theorems and claims mean them: in force."""
        namespaces = self._namespaces[: len(self.plugin.rule_modules)]
        return {name: it for names in namespaces for name, it in names.items()} | self._with_state(
            self.written, self.states
        )

    def load(self, file: "UserFile") -> "UserCode":
        """Runs a file of claims, in which each rule's name means the rule in force."""
        from regelwerk.game.user_code import run

        code = next((it for it in self.codes if it.file.text == file.text), None)  # it may be house rules too
        if code is None:
            words = dict(self.plugin.words)
            substitute(words, self._copies or {any_move: self._any_move(())})
            if self.plugin.is_derived:
                words |= {name: it for name, it in self.names.items() if name in words and name != "standard"}
            code = run(file, self.plugin, words, self.states)
            self._refuse_redefinitions(code)
        self._refuse_printed_words(code)
        return code

    @property
    def codes(self) -> Sequence["UserCode"]:
        """The files of house rules, run."""
        return self.declared.codes if self.declared else ()

    def _refuse_redefinitions(self, code: "UserCode") -> None:
        """Refuses a function in a file of claims that could be taken for a rule, since it is not in force."""
        for name, rule in vars(self.plugin.vocabulary.standard).items():
            function = code.functions.get(name)
            if function and not vars(function) and function.__code__.co_argcount == rule.__code__.co_argcount:
                remedy = "If it is a helper, rename it; to redefine the rule, give the file as house rules"
                raise code.error(function, f"{name} is named like a rule. {remedy}")

    def _refuse_printed_words(self, code: "UserCode") -> None:
        """Refuses a word such as `is_over` in a claim, once house rules have changed what it asks."""
        claims = [it for it in code.functions.values() if hasattr(it, "is_claim")]
        for name, word in code.imports.items():
            rules, instead = self.plugin.vocabulary.AS_PRINTED.get(word, ((), ""))
            changed = [it for it in rules if self.declared and it in self.declared.redefined]
            for claim in claims if changed else ():
                if uses(claim, code.namespace[name]):
                    said = f"{word} speaks of the printed rules, and a house rule redefines {changed[0]}"
                    raise code.error(claim, f"{said}; write {instead}")

    def bind(self, namespace: dict[str, Any]) -> None:
        """Makes a module that has imported from the vocabulary speak of the rules in force."""
        substitute(namespace, self._in_force)

    def bound(self, module: dict[str, Any]) -> dict[str, Any]:
        """Copies a module that imports from the game's rules, so that it speaks of those in force."""
        return _copy_of(module, self._in_force)

    def blamed(self) -> Any:
        """Turns a failure inside a house rule into a message with its line."""
        return blamed([file.name for file in self.files], InvalidHouseRules)

    def __reduce__(self) -> tuple[object, ...]:
        return rules_in_force, (self.plugin, tuple(sorted(self.without)), self.house)

    def _take_house_rules(self) -> "HouseRules":
        from regelwerk.game.house_rules import HouseRules  # most games have none, and need not import `ast`

        declared = HouseRules(self.plugin.original, self._ours, self.files)
        self.spec = self.spec._replace(rules=self.spec.rules | declared.texts())
        self.added, self.states = tuple(declared.added), tuple(declared.states)
        self.redefined = frozenset(declared.ids[name] for name in declared.redefined)
        for name in declared.redefined.keys() & self._ours.keys():
            self._in_force[self._ours[name]] = declared.checked(name)
        return declared

    def _drop(self, typed: str) -> str:
        rule = self.spec.rule(typed)
        if not rule.droppable:
            why = "it defines the game's action space" if rule.refuses else "it refuses nothing"
            raise MalformedText(f"{rule.id} cannot be dropped: {why}")
        if rule.id in self.plugin.original.spec.rules:
            self._in_force[self._ours[rule.function_name]] = refuses_nothing
        self.added = tuple(it for it in self.added if it.id != rule.id)
        return rule.id

    def _rebind(self, modules: list[dict[str, Any]]) -> list[dict[str, Any]]:
        namespaces = {module["__name__"]: dict(module) for module in modules}
        self._copies = {it: copied(it, namespaces) for one in modules for it in _functions_within(one)}
        if (
            not self.plugin.is_derived
            and self.declared
            and {"wins", "is_draw"} & self.declared.redefined.keys()
        ):
            self._copies[self._ours["end"]] = self._copies[self._ours["is_undecided"]]
        self._in_force = self._copies | self._in_force
        theirs = [code.namespace for code in self.codes]
        for namespace in namespaces.values():
            substitute(namespace, self._in_force)
        for namespace in theirs:  # there a function of ours keeps our text, but calls the rules in force
            substitute(namespace, self._copies)
        for code in self.codes:
            self._bind_rules_of(code)
        if self.plugin.is_derived:
            self.added = in_order(
                self.added, lambda earlier: completed(self.plugin, self._functions(), (), earlier)["any_move"]
            )
        else:
            self.added = in_order(self.added, self._any_move)
            self._copies[any_move] = self._any_move(self.added)
            for namespace in theirs:
                substitute(namespace, {any_move: self._copies[any_move]})
            for namespace in namespaces.values():
                namespace |= {"ADDED_RULES": self.added, "CHANGED_RULES": self.changed}
        return [*namespaces.values(), *theirs, *(rule.allows.__globals__ for rule in self.added)]

    def _bind_rules_of(self, code: "UserCode") -> None:
        """Makes a rule's name mean the rule in force in a file of house rules, whichever file has changed it.

        A rule that the file imports under another name, in order to redefine it, stays as it is printed.
        """
        assert self.declared
        named = {name: word for name, word in code.imports.items() if word not in code.functions}
        for name, function in code.functions.items():
            if name in self.declared.redefined and not vars(function):  # no mark makes it something else
                named[name] = name
        written, changes = self._functions(), {}
        with_state = self._with_state(written, self.states) if self.plugin.is_derived else {}
        for name, rule in named.items():
            old, new = code.namespace[name], written.get(rule)
            if rule in with_state and rule not in code.functions and self._can_have_state(code, old):
                new = with_state[rule]
            if new is not None and getattr(new, "unchecked", new) is not old:
                changes[name] = new
        if changes:
            code.rebind(changes)

    def _can_have_state(self, code: "UserCode", function: Function) -> bool:
        """Whether `start` or `successor` can give the state in a file. What makes the state cannot ask it."""
        users = [it for it in code.functions.values() if uses(it, function)]
        makers = [it for it in users if hasattr(it, "state_values") or it.__name__ == "start"]
        others = [it for it in users if it not in makers and it.__name__ not in code.helpers]
        if makers and others:
            said = f"{makers[0].__name__} needs {function.__name__} without the state, and this with it"
            raise code.error(others[0], f"{said}; give each a file of its own")
        return not makers

    def _functions(self) -> dict[str, Function]:
        found = {name: self._in_force.get(it, it) for name, it in self._ours.items()}
        # `actions_to_try` was written for the printed rules. Through `can_move`, a refusal may allow a pass.
        if self.plugin.is_derived and (self.changed or (self.added and self.plugin.definition.asks_can_move)):
            found.pop("actions_to_try", None)
        # A derived game may lack `is_draw`.
        return {**self.declared.redefined, **found} if self.declared else found

    def _any_move(self, added: tuple[AddedRule, ...]) -> Function:
        """Makes `any_move` for a game that brings its own `refusal`, under these added rules."""
        code = self._functions()
        return searching(code["move_refusal"], code["moves_to_try"], added)


def in_order(added: Iterable[AddedRule], any_move_under: Callable[[Any], Function]) -> tuple[AddedRule, ...]:
    """Puts the rules that ask `any_move` last. Each then asks about the moves that those before it allow."""
    rules: tuple[AddedRule, ...] = ()
    for rule in sorted(added, key=lambda it: asks_any_move(it.allows)):
        if asks_any_move(rule.allows):
            own = _copy_of(rule.allows.__globals__, {any_move: any_move_under(rules)})
            rule = rule._replace(allows=own[rule.allows.__name__])
        rules += (rule,)
    return rules


def _copy_of(module: dict[str, Any], functions: dict[Function, Function]) -> dict[str, Any]:
    namespace = dict(module)
    copies = {it: copied(it, {module["__name__"]: namespace}) for it in functions_of(module).values()}
    substitute(namespace, functions | copies)
    return namespace


def completed(plugin: Plugin, *arguments: Any) -> dict[str, Callable[..., Any]]:
    """Adds the functions that follow from those of a derived game; see `derived.play.completed`."""
    return dict(plugin.resolve("regelwerk.game.derived.play:completed")(plugin.definition, *arguments))


def copied(function: FunctionType, namespaces: dict[str, Any], code: CodeType | None = None) -> FunctionType:
    """Copies a function into the namespace that stands in for its module, perhaps with other code."""
    copy = FunctionType(
        code or function.__code__, namespaces[function.__module__], closure=function.__closure__
    )
    copy.__defaults__, copy.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
    return copy


def substitute(namespace: dict[str, Any], functions: dict[Any, Any]) -> None:
    """Replaces functions in a namespace by their stand-ins, also in constants such as `standard`."""
    for name, value in namespace.items():
        if not name.startswith("__"):
            namespace[name] = _substituted(value, functions)


def _substituted(value: Any, functions: dict[Any, Any]) -> Any:
    if isinstance(value, FunctionType):
        return functions.get(value, value)
    if isinstance(value, SimpleNamespace):
        return SimpleNamespace(**_substituted(vars(value), functions))
    if not any(isinstance(it, FunctionType) and it in functions for it in within(value)):
        return value
    if isinstance(value, dict):
        return dict(_substituted(pair, functions) for pair in value.items())
    items = (_substituted(it, functions) for it in value)
    return tuple.__new__(type(value), items) if isinstance(value, tuple) else type(value)(items)


def _functions_within(module: dict[str, Any]) -> list[FunctionType]:
    """The functions that a module defines itself, those in its constants too."""
    values = (it for name, value in module.items() if not name.startswith("__") for it in within(value))
    return [it for it in values if isinstance(it, FunctionType) and it.__globals__ is module]


@cache
def rules_in_force(plugin: Plugin, without: tuple[str, ...] = (), house: Files = ()) -> RulesInForce:
    return RulesInForce(plugin, without, house)


def functions_of(module: dict[str, Any]) -> dict[str, FunctionType]:
    """The functions that a module defines itself."""
    return {
        name: value
        for name, value in module.items()
        if isinstance(value, FunctionType) and value.__globals__ is module
    }
