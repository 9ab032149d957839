"""The rules in force: a game's own, less the dropped ones, and with a user's house rules.

They are a table from name to function. Whatever names a function means its entry, so what plays, what is
proved and what is compiled are the same function objects.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property, partial
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from regelwerk import vocabulary
from regelwerk.errors import InvalidGame, InvalidHouseRules, MalformedText
from regelwerk.game import state
from regelwerk.game.blame import blaming
from regelwerk.game.conditions import conditions_of
from regelwerk.game.definition import Definition
from regelwerk.game.judges import Judges
from regelwerk.game.linking import Link, all_functions, bind, names_in, used_by
from regelwerk.game.move_lists import MoveLists
from regelwerk.game.play import Code, completed
from regelwerk.game.plugin import Plugin
from regelwerk.game.values import Function
from regelwerk.language.domains import Tuples, domain_of
from regelwerk.language.subset import AddedRule, Condition, any_move
from regelwerk.text import blamed

if TYPE_CHECKING:
    from regelwerk.game.house_rules import HouseRules
    from regelwerk.game.typecheck import Types
    from regelwerk.game.user_code import UserCode, UserFile

Files = tuple["UserFile", ...]

# What the tools call. A failure in one of these becomes a message with its line and its position.
_CALLED = (
    "start",
    "successor",
    "ending",
    "is_chance",
    "status",
    "shown",
    "placed",
    "refusal",
    "legal_actions",
)

# Each set of rules has its own of these.
_WORDS = (vocabulary.can_move, vocabulary.refusal, vocabulary.is_changed)


def refuses_nothing(setting: object, position: object, action: object) -> bool:
    return True


class RulesInForce:
    """A game's rules after all changes: an edition's own, and then `without` and the files in `house`.

    `written` is the table, and `code` adds what follows from it. `states` are kept in place of the house
    rules' own, so that two sets of rules can share their positions. `mutated` has other code for functions.
    Of the added rules that ask `any_move`, only the first `most_searching` are in force.
    """

    code: Code

    def __init__(
        self,
        plugin: Plugin,
        without: Iterable[str] = (),
        house: Files = (),
        states: Sequence[state.State] | None = None,
        mutated: Mapping[Function, CodeType | Function] = {},
        most_searching: int | None = None,
    ) -> None:
        self.plugin, self.house, self.spec = plugin, house, plugin.settled_spec
        self.game: Definition = plugin.definition
        self.files = tuple(dict.fromkeys((*plugin.terms.house_rules, *house)))
        printed = self.game.file.functions
        self.written: dict[str, Function] = {
            **printed,
            **{old.__name__: it for old, it in mutated.items() if callable(it)},
        }
        self.added: tuple[AddedRule, ...] = ()
        self.redefined: frozenset[str] = frozenset()
        self.states: Sequence[state.State] = ()
        self.declared = self._take_house_rules() if self.files else None
        self.states = self.states if states is None else states
        self.without = frozenset(map(self._drop, dict.fromkeys((*plugin.terms.without, *without))))
        self.changed = self.without | self.redefined
        ahead = [printed[it] for it in ("start", "successor") if self._needs_state(printed[it])]
        stale = self.game.callers_of(
            (*_WORDS, *mutated, *ahead, *(it for name, it in printed.items() if it is not self.written[name]))
        )
        code = {function: it for function, it in mutated.items() if isinstance(it, CodeType)}
        self._link = link = Link(map(vars, plugin.rule_modules.values()), stale, code)
        self.written, self.members = (
            {name: link.own.get(it, it) for name, it in self.written.items()},
            link.members,
        )
        # The game's own text of each function, calling the rules in force.
        self.usual = SimpleNamespace(**{name: link.own[it] for name, it in printed.items()})
        self._meanings: dict[Any, Any] = {it: self.written[name] for name, it in printed.items()}
        self._meanings |= {it: self.with_state(self.written, self.states)[it.__name__] for it in ahead}
        if not self._can_keep_actions_to_try():
            self.written.pop("actions_to_try", None)
        searching = self._set_aside_searching()[:most_searching]
        # For each of those rules, the rules without it and the later ones.
        self._earlier: list[RulesInForce] = []
        if searching:
            last = RulesInForce(plugin, self.without, house, self.states, mutated, len(searching) - 1)
            self._earlier = [*last._earlier, last]
        self._bind(searching, has_tables=plugin.has("tables") and not mutated)
        if not mutated and most_searching is None and (self.files or not plugin.is_accepted):
            self._check(is_as_printed=plugin is plugin.original and self.is_standard and not self.files)

    @property
    def is_standard(self) -> bool:
        return not (self.changed or self.added or self.states)

    @property
    def position_type(self) -> Any:
        return state.extended(self.plugin.position_type, self.states)

    @cached_property
    def positions(self) -> Tuples:
        """The bounds of a position."""
        wider = self.declared.bounds() if self.declared else {}
        return (
            cast(Tuples, domain_of(self.position_type, **wider))
            if self.states or wider
            else self.game.positions
        )

    @cached_property
    def types(self) -> "Types":
        from regelwerk.game.typecheck import Types  # the front end takes a while to import

        return Types(self.game, self.written, self.code.lists, self.position_type, self.states, self.declared)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """The conditions of validity. They speak of the house rules, but of no dropped rule."""
        if self.without - set(self.plugin.terms.without):
            return rules_in_force(self.plugin, (), self.house).conditions
        more = self.declared.conditions if self.declared else ()
        found = conditions_of(self.game, self.written, more, self.blaming)
        return tuple(it for it in found if self.redefined.isdisjoint(it.restates))

    def function(self, rule: str) -> Function:
        """The function in force for a rule, as it was written."""
        added = {it.id: it.allows for it in (*self.declared.added, *self.added)} if self.declared else {}
        function: Function = added.get(rule) or self.written[self.spec.rules[rule].function_name]
        return getattr(function, "unchecked", function)

    def completed(
        self,
        functions: dict[str, Function],
        added: Iterable[AddedRule],
        states: Sequence[state.State],
        is_checked: bool = True,
    ) -> Code:
        """Adds the state to these functions, and all that follows from them.

        Unless it `is_checked`, a rule may give any answer and any position, as a port's may.
        """
        written = functions | self.with_state(functions, states)
        is_strict = is_checked and not (self.declared and self.declared.answering)
        made = completed(self.game, written, Judges(self.game, written, added, is_strict), self.positions)
        if not is_checked:
            made |= {name: written[name] for name in ("start", "successor")}
        return Code(**made | {name: self.blaming(made[name]) for name in _CALLED})

    def with_state(
        self, functions: Mapping[str, Function], states: Sequence[state.State]
    ) -> dict[str, Function]:
        if not states:
            return {}
        count = len(self.plugin.position_type._fields)
        return {
            "start": state.starting(functions["start"], self.position_type, count),
            "successor": state.remembering(functions["successor"], self.position_type, count, states),
        }

    @cached_property
    def names(self) -> dict[str, Any]:
        """The names in the game's files of rules, as theorems and claims mean them: in force."""
        names = {name: it for namespace in self._link.namespaces for name, it in namespace.items()}
        return names | self.with_state(self.written, self.states)

    @property
    def codes(self) -> Sequence["UserCode"]:
        """The files of house rules, run."""
        return self.declared.codes if self.declared else ()

    def bind(self, namespace: dict[str, Any]) -> None:
        """Makes a file that has imported the game's functions speak of the rules in force."""
        standard = {name: it for name, it in namespace.items() if it is self.plugin.words.get("standard")}
        bind(standard, self._link.own, {})
        bind(namespace, self._link.own | self._meanings, self._link.members)
        namespace |= {name: it for name, it in standard.items() if not name.startswith("__")}

    def blaming(self, function: Function) -> Function:
        return blaming(self.game, [it.name for it in self.files], function)

    def blamed(self) -> AbstractContextManager[None]:
        """Turns a failure inside a house rule into a message with its line."""
        return blamed([file.name for file in self.files], InvalidHouseRules)

    def __reduce__(self) -> tuple[object, ...]:
        return rules_in_force, (self.plugin, tuple(sorted(self.without)), self.house)

    def _check(self, is_as_printed: bool) -> None:
        """Raises one error with all that is refused, in `theorems.py` too."""
        from regelwerk.game.theorems import written_theorems  # the front end takes a while to import

        if not is_as_printed:
            self.types.check()
            rules_in_force(self.plugin.original, (), ())
            return
        said = []
        # A near miss of its name stops only the commands that need theorems.
        has_theorems = any(Path(it.name).name == "theorems.py" for it in self.plugin.contents.files)
        for check in (self.types.check, lambda: has_theorems and [*written_theorems(self)]):
            try:
                check()
            except InvalidGame as failure:
                said.append(str(failure))
        if said:
            raise InvalidGame("\n".join(said))

    def _take_house_rules(self) -> "HouseRules":
        from regelwerk.game.house_rules import HouseRules  # the front end takes a while to import

        declared = HouseRules(self.plugin.original, self.files)
        self.spec = self.spec._replace(rules=self.spec.rules | declared.texts())
        self.added, self.states = tuple(declared.added), tuple(declared.states)
        self.redefined = frozenset(declared.ids[name] for name in declared.redefined)
        self.written |= {name: declared.checked(name) for name in declared.redefined}
        return declared

    def _drop(self, typed: str) -> str:
        rule = self.spec.rule(typed)
        if not rule.droppable or (rule.function_name == "end" and "end" not in self.game.hooks):
            why = "it defines the game's action space" if rule.refuses else "it refuses nothing"
            raise MalformedText(f"{rule.id} cannot be dropped: {why}")
        if rule.id in self.plugin.original.spec.rules:
            self.written[rule.function_name] = refuses_nothing
        self.added = tuple(it for it in self.added if it.id != rule.id)
        return rule.id

    def _needs_state(self, gives_a_position: Function) -> bool:
        """Whether the game's rules may hand what a function gives to a house rule that reads the state."""
        if not (self.states and self.declared):
            return False
        fields, printed = {it.name for it in self.states}, self.game.file.functions
        readers = [
            printed[name]
            for name, function in self.declared.redefined.items()
            if name in printed and any(fields & names_in(it) for it in used_by(function))
        ]
        callers = self.game.callers_of([gives_a_position]) - {gives_a_position}
        return not callers.isdisjoint(self.game.callers_of(readers))

    def _can_keep_actions_to_try(self) -> bool:
        """It is written for the printed rules. Through `can_move`, a rule that is added may allow a pass."""
        if not self.game.follows_changes:
            return not (self.changed or (self.added and self.game.asks_can_move))
        own = (self.game.spec.rules.get(it) for it in self.changed - {self.plugin.id("end")})
        return all(it is None or it.droppable or not it.refuses for it in own)

    def _set_aside_searching(self) -> list[AddedRule]:
        searching = [it for it in self.added if any_move in used_by(it.allows)]
        self.added = tuple(it for it in self.added if it not in searching)
        return searching

    def _bind(self, searching: list[AddedRule], has_tables: bool) -> None:
        """Gives every name its meaning. In a file of house rules, `standard` has the game's own texts."""
        link, namespaces = self._link, [code.namespace for code in self.codes]
        for code in self.codes:
            bind(code.namespace, link.own, link.members)
            self._bind_rules_of(code)
        # A rule that asks `any_move` comes last, and asks about the moves that those before it allow.
        for rule, earlier in zip(searching, self._earlier, strict=True):
            own = Link([rule.allows.__globals__], all_functions(rule.allows.__globals__))
            own.bind({any_move: earlier.code.any_move})
            self.added += (rule._replace(allows=own.own[rule.allows]),)
            namespaces += own.namespaces
        self.code = code_ = self.completed(self.written, self.added, self.states)
        words: dict[object, object] = {any_move: code_.any_move, vocabulary.can_move: code_.can_move}
        words |= {vocabulary.refusal: code_.refusal, vocabulary.is_changed: self._is_changed()}
        self._meanings |= words
        link.bind(self._meanings)
        for namespace in namespaces:
            bind(namespace, words, link.members)
        for it in (code_, *(it.code for it in self._earlier)):
            for name in ("can_move", "any_move", "refusal"):
                vars(getattr(it, name)).update(
                    is_search=True, signature=partial(self._signature, name, it.lists)
                )
        if has_tables:
            followed = self._followed_by_tables()
            code_.lists.as_printed = self._kinds_as_printed(code_.lists, followed)
            code_.lists.followed = self if followed else None

    def _signature(self, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        """Tells the type check what a search for a move gives, and which rules it asks."""
        return getattr(self.types, name)(*arguments, **keywords)

    def _is_changed(self) -> Function:
        ids, changed = (
            frozenset(it.partition(".")[2] for it in some) for some in (self.game.spec.rules, self.changed)
        )

        def is_changed(rule: str) -> bool:
            if rule not in ids:
                raise ValueError("is_changed takes the id of a rule, without the game's name")
            return rule in changed

        return is_changed

    def _followed_by_tables(self) -> set[str]:
        """The changed rules that the tables ask, since they read no more of a position than these expect."""
        if not self.changed:
            return set()
        from regelwerk.language.reading import fields_read  # the front end takes a while to import

        return {
            id
            for id, fields in self.plugin.part("tables").FOLLOWS.items()
            if id in self.changed
            and (fields is None or fields_read(self.function(id), 1, self.position_type) <= fields)
        }

    def _kinds_as_printed(self, lists: MoveLists, followed: set[str]) -> list[type]:
        """The kinds of action for which the game's own rules ask nothing else that is changed."""
        if self.is_standard:
            return [*lists.kinds]
        changed = {self.written.get(self.spec.rules[it].function_name) for it in self.changed - followed}
        changed |= {self.code.can_move, self.code.any_move, self.code.refusal}
        found = []
        for kind, questions in lists.judges.by_kind.items():
            own = [it for it in questions if not it.id or it.id in self.game.spec.rules]
            if changed.isdisjoint(
                used_by(*(it.function for it in own), *(f for it in own for _, f in it.of_steps))
            ):
                found.append(kind)
        return found

    def _bind_rules_of(self, code: "UserCode") -> None:
        """Makes a rule's name mean the rule in force in a file of house rules, whichever file has changed it.

        A rule that the file imports under another name, in order to redefine it, stays as it is printed.
        """
        assert self.declared
        named = {name: word for name, word in code.imports.items() if word not in code.functions}
        for name, function in code.functions.items():
            if name in self.declared.redefined and not vars(function):  # no mark makes it something else
                named[name] = name
        with_state, changes = self.with_state(self.written, self.states), {}
        for name, rule in named.items():
            old, new = code.namespace[name], self.written.get(rule)
            if rule in with_state and rule not in code.functions and _can_have_state(code, old):
                new = with_state[rule]
            if new is not None and getattr(new, "unchecked", new) is not old:
                changes[name] = new
        if changes:
            code.rebind(changes)


def _can_have_state(code: "UserCode", function: Function) -> bool:
    """Whether `start` or `successor` can give the state in a file. What makes the state cannot ask it."""
    users = [it for it in code.functions.values() if function in used_by(it)[1:]]
    makers = [it for it in users if hasattr(it, "state_values") or it.__name__ == "start"]
    others = [it for it in users if it not in makers and it.__name__ not in code.helpers]
    if makers and others:
        said = f"{makers[0].__name__} needs {function.__name__} without the state, and this with it"
        raise code.error(others[0], f"{said}; give each a file of its own")
    return not makers


@cache
def rules_in_force(plugin: Plugin, without: tuple[str, ...] = (), house: Files = ()) -> RulesInForce:
    return RulesInForce(plugin, without, house)
