"""Reads what files of house rules declare, and names each mistake with its line."""

import re
from collections.abc import Iterable
from types import FunctionType
from typing import Any, get_args

from regelwerk.errors import InvalidHouseRules
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import Rule
from regelwerk.game.state import State, text_of
from regelwerk.game.user_code import UserCode, UserFile, run
from regelwerk.game.values import Function
from regelwerk.language.domains import Bound
from regelwerk.language.refusals import Refusals
from regelwerk.language.subset import AddedRule
from regelwerk.text import dashed, in_words, plain, printable, unknown
from regelwerk.translations import Text

MOST_VALUES = 1000
_LABEL = re.compile(r"^\s*(de|title|title\.de)\s*:", re.MULTILINE | re.IGNORECASE)


class HouseRules:
    """What some files declare together.

    `redefined` has the new functions by the name that they take over, and `ids` the rule of each such name.
    `answering` are those whose answer is taken as true or false, whatever it is.
    """

    def __init__(self, plugin: Plugin, files: Iterable[UserFile]) -> None:
        self.plugin, self.vocabulary, self.game = plugin, plugin.vocabulary, plugin.definition
        self.ours, self.refusals = self.game.file.functions, Refusals()
        own = self.vocabulary if plugin.has("vocabulary") else None
        self.results: dict[str, tuple[Any, ...]] = getattr(own, "RESULTS", {})
        self._wider: dict[str, dict[str, Bound]] = getattr(own, "WIDER", {})
        self.instead = getattr(own, "INSTEAD", dict.fromkeys(("end", "wins", "has_won"), "winner or is_draw"))
        implied = {"winner": plugin.id("end"), "is_draw": plugin.id("end"), "start": plugin.spec.start}
        self.ids = {name: id for name, id in implied.items() if hasattr(self.vocabulary.standard, name)}
        self.ids |= {rule.function_name: rule.id for rule in plugin.spec.rules.values()}
        self.answering, self.conditions = list[Function](), list[Function]()
        self.codes, self.warnings = list[UserCode](), list[str]()
        self.redefined: dict[str, FunctionType] = {}
        self.added: list[AddedRule] = []
        self.states: list[State] = []
        for file in files:
            with self.refusals.before_other_errors(InvalidHouseRules):
                self._take(run(file, plugin, plugin.words, self.states, self.refusals))

    def texts(self) -> dict[str, Rule]:
        """What each added or redefined rule says."""
        found, usual = {}, Text("House rule", "Hausregel")
        changed: list[tuple[str, Function]] = [(self.ids[name], it) for name, it in self.redefined.items()]
        for id, function in (*changed, *((rule.id, rule.allows) for rule in self.added)):
            blank = Rule(id, usual, usual, [], [], None, [], refuses=True, droppable=True)
            rule, (title, statement) = self.plugin.spec.rules.get(id, blank), told_by(function)
            found[id] = rule._replace(
                title=title or rule.title, statement=statement, standing=["house"], sections=[], reason=None
            )
        return found

    def bounds(self) -> dict[str, Bound]:
        """The fields of a position to which a redefined rule gives wider bounds."""
        return {field: it for name in self.redefined for field, it in self._wider.get(name, {}).items()}

    def checked(self, name: str) -> Function:
        """A redefining function, with any check that the game has for its result."""
        function: Function = self.redefined[name]
        return _checked(function, *self.results[name]) if name in self.results else function

    def _take(self, code: UserCode) -> None:
        self.codes.append(code)
        before = (dict(self.redefined), len(self.added), len(self.states), len(self.conditions))
        for name in code.assigned.keys() & vars(self.vocabulary.standard).keys():
            if callable(code.namespace[name]) or name not in code.helpers:
                said = f"{name} is a rule; redefine it with def, or give this constant another name"
                raise code.file.error(code.assigned[name].lineno, said)
        for name, function in code.functions.items():
            if hasattr(function, "added_as"):
                self._add(code, function)
            elif hasattr(function, "state_values"):
                self._remember(code, function)
            elif hasattr(function, "is_claim"):
                continue
            elif hasattr(function, "is_condition"):
                self._demand(code, function)
            elif self._may_be_a_helper(code, name):
                self._settle_helper(code, function)
            elif name in self.ids:
                self._redefine(code, function)
            elif name not in code.helpers:
                hint = self._instead(name)
                hint = (
                    f"{name} is no rule; {hint}."
                    if hint
                    else unknown("rule", name, vars(self.vocabulary.standard))
                )
                raise code.error(function, f'{hint} To add a rule, mark it with @rule("house.{name}").')
        if before == (self.redefined, len(self.added), len(self.states), len(self.conditions)):
            raise code.file.error(None, "the file neither redefines a rule nor adds one")

    def _instead(self, name: str) -> str:
        meant = self.instead.get(name)
        return f"for what {name} suggests, redefine {meant}" if meant else ""

    def _may_be_a_helper(self, code: UserCode, name: str) -> bool:
        """In format 1 the rules that act had no names, so a function that a file calls may have one."""
        acting = code.functions.keys() & self.results.keys()
        if code.namespace.get("FORMAT") == 2 or name not in acting or name not in code.helpers:
            return False
        has_state = any(hasattr(it, "state_values") for it in code.functions.values())
        return (acting <= code.helpers and not has_state) or not self._fits(code.functions[name])

    def _fits(self, function: FunctionType) -> bool:
        ours: FunctionType = self.ours[function.__name__]
        return function.__code__.co_argcount == ours.__code__.co_argcount

    def _settle_helper(self, code: UserCode, function: FunctionType) -> None:
        """Refuses a function that could be either. One with other parameters can only be a helper."""
        name = function.__name__
        if self._fits(function):
            raise code.error(
                function,
                f"{name} may be a helper, or may redefine {self.ids[name]}. "
                "If it is a helper, rename it; to redefine the rule, add the line FORMAT = 2",
            )
        self._warn(function, f"{name} is a helper, since {self.ids[name]} has other parameters; rename it")

    def _redefine(self, code: UserCode, function: FunctionType) -> None:
        name = function.__name__
        id = self.ids[name]
        if not hasattr(self.vocabulary.standard, name):
            why = (
                "defines the pieces or the action space"
                if name in self.ours
                else "has no function of its own"
            )
            said = f"{id} {why} and cannot be redefined; "
            raise code.error(
                function, said + (self._instead(name) or "to forbid more, add a rule with @rule")
            )
        model = getattr(self.vocabulary.standard, name).__code__
        _check_parameters(code, function, model.co_varnames[: model.co_argcount])
        if self.plugin.spec.rules[id].refuses and model.co_argcount == 3:
            judged = self.game.judged_by(self.ours[name])
            self._check_kinds(code, function, judged, "To judge others, add a rule with @rule")
        if earlier := self.redefined.get(name):
            self._warn(function, f"{id} is redefined in {_place(earlier)} too; the later one holds")
        if name == "end":
            remedy = "neither says who has won, nor lets play go on. For that, redefine wins or is_draw"
            self._warn(function, f"end only refuses actions: it {remedy}")
        if name not in self.results:
            self._expect_yes_or_no(function)
        self.redefined[name] = function

    def _add(self, code: UserCode, function: FunctionType) -> None:
        id, kinds = vars(function)["added_as"]
        if not re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,99}", id):
            raise code.error(
                function, "a rule's id has lower-case letters, digits, dots and dashes: house.my-rule"
            )
        if id in self.plugin.spec.rules or id in (rule.id for rule in self.added):
            where = "".join(f", in {_place(rule.allows)}" for rule in self.added if rule.id == id)
            raise code.error(function, f"the id {id} is taken already{where}")
        for kind in kinds:
            if kind not in self.game.kinds:
                said = unknown("kind of action", str(kind), self.game.kinds)
                hint = f'; name one in @rule, as in on="{min(self.game.kinds)}"' if kind == "move" else ""
                raise code.error(function, said + hint)
        _check_parameters(code, function, ("setting", "position", "action"))
        self._expect_yes_or_no(function)
        self._check_kinds(
            code, function, tuple(self.game.kinds[it].type for it in kinds), "Name the kinds in on="
        )
        self.added.append(AddedRule(id, kinds, function))

    def _check_kinds(
        self, code: UserCode, function: FunctionType, judged: tuple[type, ...], remedy: str
    ) -> None:
        """Refuses an annotation that names other kinds of action than the rule is asked about."""
        hint = function.__annotations__.get(function.__code__.co_varnames[2])
        if isinstance(hint, str):
            named = {code.namespace.get(name.strip()) for name in hint.split("|")}
        else:
            named = set(get_args(hint) or [hint])
        every = {kind.type for kind in self.game.kinds.values()}
        if named < every and named != set(judged):
            kinds = in_words([it.__name__ for it in judged])
            said = f"{function.__name__} is asked about {kinds}, and its annotation says otherwise"
            raise code.error(function, f"{said}. {remedy}")

    def _remember(self, code: UserCode, function: FunctionType) -> None:
        name, given = function.__name__, vars(function)["state_values"]
        values = tuple(given[: MOST_VALUES + 1])
        texts = {plain(text_of(it)) for it in values}
        are_alike = {type(it) for it in values} in (
            {bool},
            {int},
            {str},
            {int, type(None)},
            {str, type(None)},
        )
        if not (are_alike and 2 <= len(texts) == len(values) <= MOST_VALUES) or any(
            not re.fullmatch(r"[a-z0-9-]+", text_of(it)) for it in values
        ):
            kinds = "(False, True), whole numbers or lower-case words"
            raise code.error(function, f"@state takes 2 to {MOST_VALUES} values that differ: {kinds}")
        if name in (it.name for it in self.states):
            raise code.error(function, f"an earlier file has state called {name} too; rename one")
        fields = (*self.game.positions.names, *self.game.file.names.get("POSITION_KEYS", ()))
        fields += tuple(it for it in vars(self.game.positions.type) if not it.startswith("_"))
        taken = (*fields, *self.ids, *(it.name for it in self.states), "count", "index")
        if plain(dashed(name)) in (plain(dashed(it)) for it in taken) or not re.fullmatch(
            r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name
        ):
            raise code.error(function, f"state cannot be called {name}; choose a new name in lower case")
        _check_parameters(code, function, ("setting", "position", "action", "after"))
        is_yes_or_no = isinstance(values[0], bool)

        def is_value(value: Any, *arguments: Any) -> bool:
            return value in values and isinstance(value, bool) == is_yes_or_no

        listed = f"{values[0]} to {values[-1]}" if len(values) > 8 else ", ".join(map(repr, values))
        self.states.append(State(name, values, _checked(function, is_value, f"one of its values, {listed}")))

    def _demand(self, code: UserCode, function: FunctionType) -> None:
        _check_parameters(code, function, ("setting", "position"))
        conditions: list[Function] = [*self.game.conditions, *self.conditions]
        name, taken = function.__name__, [it.__name__ for it in conditions]
        if not (function.__doc__ or "").strip():
            raise code.error(function, f"{name} needs a docstring that says it in words")
        if name in (*taken, "representable", "colours_at_the_table", "same_players", "state"):
            raise code.error(function, f"there is a condition {dashed(name)} already; rename this one")
        self.conditions.append(function)

    def _expect_yes_or_no(self, function: FunctionType) -> None:
        """A vocabulary with `RESULTS` lists what must be of a certain type, and takes any other answer."""
        if self.results:
            self.answering.append(function)

    def warn_of_answer(self, function: Function, line: int) -> None:
        name = function.__name__
        hint = f". To change what happens, redefine {self.instead[name]}" if name in self.instead else ""
        self._warn(function, f"{name} must answer yes or no, and this is neither True nor False{hint}", line)

    def _warn(self, function: Function, message: str, line: int | None = None) -> None:
        self.warnings.append(printable(f"{_place(function, line)}: {message}"))


def told_by(function: Function) -> tuple[Text | None, Text]:
    """The title, if there is one, and the text that a docstring gives."""
    english, *rest = (" ".join(part.split()) for part in _LABEL.split(function.__doc__ or ""))
    said = dict(zip(map(str.lower, rest[::2]), rest[1::2], strict=True))
    title = said.get("title") or said.get("title.de")
    text = Text(english or said.get("de") or function.__name__, said.get("de") or None)
    return Text(title, said.get("title.de") or None) if title else None, text


def _place(function: Function, line: int | None = None) -> str:
    return f"{function.__code__.co_filename}, line {line or function.__code__.co_firstlineno}"


def _checked(function: Function, fits: Function, wanted: str, tidied: Function | None = None) -> Function:
    """Wraps a function in a check of its result. The check is in the language, so the prover reads it too."""

    def checked(*arguments: Any) -> object:
        result = function(*arguments)
        if not fits(result, *arguments):
            raise _wrong_result(function, result, wanted)
        return result if tidied is None else tidied(result)

    vars(checked)["unchecked"] = function
    return checked


def _wrong_result(function: Function, result: object, wanted: str) -> Exception:
    said = f"{function.__name__} must give {wanted}, and gave {repr(result)[:200]}"
    return UserFile(function.__code__.co_filename, "").error(function.__code__.co_firstlineno, said)


def _check_parameters(code: UserCode, function: FunctionType, names: tuple[str, ...]) -> None:
    if function.__code__.co_argcount != len(names):
        raise code.error(
            function, f"{function.__name__} must take {len(names)} parameters: ({', '.join(names)})"
        )
