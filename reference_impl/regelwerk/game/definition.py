"""A game's types and functions, as its files of rules define them."""

from collections.abc import Callable, Iterable
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple, get_args, get_type_hints

from regelwerk import vocabulary
from regelwerk.errors import InvalidHouseRules
from regelwerk.game.linking import all_functions, members_of, named_by, used_by
from regelwerk.game.notation import Notation
from regelwerk.game.plugin import Plugin
from regelwerk.game.rule_files import RuleFiles
from regelwerk.game.spec import Rule, python_name
from regelwerk.language import subset
from regelwerk.language.bounds import check_of
from regelwerk.language.domains import Domain, Integers, Literals, Paths, Tuples, Unbounded, Union, domain_of
from regelwerk.language.refusals import Refusals
from regelwerk.language.runtime import MEMBERS, OWN_MEMBERS
from regelwerk.text import dashed

# More actions than this are too slow to sift in every position.
MOST_LISTED = 20_000
# Changed rules cannot rely on `actions_to_try`, and so are given longer.
MOST_SIFTED = 200_000
# What a mistake in a quoted annotation raises when that is read.
_UNREADABLE = (NameError, AttributeError, SyntaxError, TypeError)


class Definition:
    """`kinds` has the domain of each kind of action, by its name.

    `refusals` are those of the files' syntax. They wait for those of the types, which need linked rules.
    """

    def __init__(self, plugin: Plugin) -> None:
        self.plugin, self.spec, self.refusals = plugin, plugin.spec, Refusals()
        self.file = file = RuleFiles(plugin, plugin.rule_modules)
        modules = [vars(it) for it in plugin.rule_modules.values()]
        members = {key: it for module in modules for key, it in members_of(module)}
        for module in modules:
            module[MEMBERS] = module[OWN_MEMBERS] = members
        self.positions, self.kinds = self._positions(), self._kinds()
        self.actions = Union(self.kinds.values())
        self.is_action = check_of(self.actions)
        self.is_listable = self.actions.size <= MOST_LISTED
        self.places: dict[Any, tuple[int, int]] = file.names.get("PLACES", {})
        self.lines: tuple[tuple[Any, ...], ...] = file.names.get("LINES", ())
        self.asks_can_move = any(
            it is vocabulary.can_move or it is vocabulary.refusal for it in file.names.values()
        )
        self.conditions = [it for it in file.functions.values() if hasattr(it, "is_condition")]
        self.askers = {vars(it)["asks"]: it for it in file.functions.values() if hasattr(it, "asks")}
        # What the notation and the board have in files that `rules.toml` lists; elsewhere it is a helper.
        has_files = bool(self.spec.files or plugin.manifest.files)
        self.hooks = file.functions if has_files or self.spec.board else {}

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.positions, self.kinds, self.spec.notation)

    @property
    def position_keys(self) -> tuple[str, ...]:
        """The keys of the game's own fields in a position's text."""
        return tuple(
            self.file.names["POSITION_KEYS"] if "read_position" in self.hooks else self.notation.keys
        )

    def write_position(self, setting: Any, position: Any) -> str:
        """The text of the game's own fields, in its own notation if it has one."""
        if "write_position" not in self.hooks:
            return self.notation.write_position(position)
        return " ".join(f"{key}={it}" for key, it in self.hooks["write_position"](setting, position).items())

    def write_action(self, action: Any) -> str:
        return str(self.hooks.get("write_action", self.notation.write_action)(action))

    @cached_property
    def readings_type(self) -> Any:
        literal: Any = Literal
        fields = [(python_name(it.id), literal[tuple(it.values)]) for it in self.spec.readings.values()]
        return NamedTuple("Readings", fields)

    @cached_property
    def setting_type(self) -> Any:
        """What is agreed before the game, as the rule functions take it: the readings, and any board."""
        board = [("board", self.file.names["Board"])] if self.spec.board else []
        return NamedTuple("Setting", [("readings", self.readings_type), *board])

    def asked_for(self, rule: Rule) -> Callable[..., Any]:
        """The function that is asked whether an action keeps a rule."""
        return self.askers.get(rule.id.partition(".")[2]) or self.file.functions[rule.function_name]

    def judged_by(self, function: Callable[..., Any], file: RuleFiles | None = None) -> tuple[type, ...]:
        """The kinds of action that the annotation of a function's third parameter names; without one, all."""
        if file is None and self.is_of_a_step(function):
            function = self.file.functions["each_step"]
        every, hint = tuple(kind.type for kind in self.kinds.values()), self._third_hint(function)
        named = every if hint is None else get_args(hint) or (hint,)
        if not set(named) <= set(every):
            known = ", ".join(it.__name__ for it in every)
            raise (file or self.file).error(function.__name__, f"annotate the action with some of {known}")
        return named

    def is_of_a_step(self, rule: Callable[..., Any]) -> bool:
        """Whether a rule judges each step of an action, as an annotation with a type for steps says."""
        hint = self._third_hint(rule)
        if hint is None or any(kind.type is hint for kind in self.kinds.values()):
            return False
        return hint == self.file.names.get("Step") or (
            hasattr(hint, "_fields") and "each_step" in self.file.functions
        )

    def _third_hint(self, function: Callable[..., Any]) -> Any:
        code = function.__code__
        try:
            return get_type_hints(function).get(code.co_varnames[2])
        except _UNREADABLE as failure:
            said = f"an annotation of {function.__name__} cannot be read: {failure}"
            raise self.plugin.error(code.co_filename, said, code.co_firstlineno) from None

    def callers_of(self, functions: Iterable[Any]) -> set[Any]:
        """These functions, and those of the game that may call one, however indirectly."""
        found = [*functions]
        for called in found:
            found += (it for it in self._callers.get(called, ()) if it not in found)
        return {*found}

    @cached_property
    def _callers(self) -> dict[Any, list[Any]]:
        callers: dict[Any, list[Any]] = {}
        for function in (it for module in self.file.modules.values() for it in all_functions(vars(module))):
            for called in named_by(function):
                callers.setdefault(called, []).append(function)
        return callers

    @cached_property
    def sets_up(self) -> set[str]:
        """The rules that act only before a game begins."""
        functions = self.file.functions
        before = [
            functions["start"],
            *([functions["board_in_play"]] if "board_in_play" in self.hooks else []),
        ]
        later = used_by(*(it for it in functions.values() if it not in used_by(*before)))
        early = {it.__name__ for it in used_by(*before) if it not in later}
        return {self.spec.start, *(it.id for it in self.spec.rules.values() if it.function_name in early)}

    @cached_property
    def follows_changes(self) -> bool:
        """Whether `actions_to_try` asks which rules are changed, and so holds under house rules too."""
        listing = self.file.functions.get("actions_to_try")
        return listing is not None and vocabulary.is_changed in used_by(listing)

    @cached_property
    def domains(self) -> list[Domain]:
        return [*self.positions.nested(), *self.actions.nested()]

    def place_fields(self, kind: Tuples) -> list[str]:
        """The fields of an action that can name a place. Numbers do only if they cover most of the board."""
        parts = (it.item if isinstance(it, Paths) else it for it in kind.parts)
        covered = ([it for it in self.places if part.contains(it)] for part in parts)
        return [
            name
            for name, some in zip(kind.names, covered, strict=True)
            if 2 * len(some) > len(self.places) or not all(isinstance(it, int) for it in some)
        ]

    @cached_property
    def all_actions(self) -> tuple[Any, ...]:
        if self.actions.size > MOST_SIFTED:
            raise InvalidHouseRules(
                f"{self.spec.title} has {self.actions.size:,} actions, too many to list under changed rules; "
                "make the change in a copy of its rules.py, and let actions_to_try follow it"
            )
        return self.actions.values()

    @cached_property
    def vocabulary(self) -> SimpleNamespace:
        """What house rules and claims may import, as a module has it. The author's names come first."""
        functions = self.file.functions
        rules = (rule.function_name for rule in self.spec.rules.values())
        standard: dict[str, Any] = {name: functions[name] for name in (*rules, "start") if name in functions}
        standard |= {name: functions.get(name, is_never_drawn) for name in ("winner", "is_draw")}
        words = {name: getattr(vocabulary, name) for name in vocabulary.__all__}
        words |= {name: getattr(subset, name) for name in ("any_move", "claim", "rule", "state")}
        words |= {name: it for name, it in self.file.names.items() if not name.startswith("_")}
        words["standard"] = SimpleNamespace(**standard)
        return SimpleNamespace(**words, __all__=[*words])

    def _type(self, name: str, example: str) -> Any:
        if name not in self.file.names:
            raise self.file.error(name, f"it needs a type {name}, as in: {example}")
        return self.file.names[name]

    def _domain(self, name: str, hint: Any) -> Domain:
        try:
            return domain_of(hint)
        except Unbounded as failure:
            owner, field = failure.owner.__name__ if failure.owner else name, failure.field
            place = f"{owner}.{field}" if field else owner
            raise self.file.error(owner, f"{place}: {failure}", field) from None
        except (*_UNREADABLE, RecursionError) as failure:
            cause = "it contains itself" if isinstance(failure, RecursionError) else failure
            raise self.file.error(name, f"the fields of {name} need finite types, but {cause}") from None

    def _positions(self) -> Tuples:
        domain = self._domain("Position", self._type("Position", "class Position(NamedTuple)"))
        if not isinstance(domain, Tuples) or "turn" not in domain.names:
            raise self.file.error("Position", "Position must be a NamedTuple with a field turn")
        turn, colours = domain.parts[domain.names.index("turn")], list(self.spec.colours)
        is_a_seat = isinstance(turn, Integers) and (turn.low, turn.size) == (0, len(colours))
        if not is_a_seat and not (isinstance(turn, Literals) and set(turn.options) == set(colours)):
            raise self.file.error("Position", f"turn must be Literal{colours}, as in rules.toml", "turn")
        return domain

    def _kinds(self) -> dict[str, Tuples]:
        action, kinds = self._type("Action", "Action = Move | Pass"), {}
        hints = get_args(action) or [action]
        for kind in (hasattr(hint, "_fields") and self._domain("Action", hint) for hint in hints):
            if not isinstance(kind, Tuples):
                raise self.file.error("Action", "Action must be a NamedTuple, or several joined by |")
            kinds[dashed(kind.type.__name__)] = kind
            if len(hints) > 1:
                # As mere tuples, Place("a1") and Remove("a1") would be equal.
                kind.type.__eq__, kind.type.__ne__ = _is_same_action, object.__ne__
        return kinds


def is_never_drawn(setting: Any, position: Any) -> bool:
    return False


def _is_same_action(one: tuple[Any, ...], other: Any) -> bool:
    return type(one) is type(other) and tuple.__eq__(one, other)
