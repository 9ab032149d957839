"""Reads a game's `rules.py`, and names the first mistake in it."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from types import FunctionType, SimpleNamespace
from typing import Any, get_args, get_type_hints

from regelwerk import vocabulary
from regelwerk.errors import InvalidGame, InvalidHouseRules, MalformedText
from regelwerk.game.derived import notation
from regelwerk.game.derived.source import Source
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import python_name
from regelwerk.language import subset
from regelwerk.language.domains import (
    MOST_ITEMS,
    Collections,
    Domain,
    Literals,
    Paths,
    Tuples,
    Unbounded,
    Union,
    domain_of,
)
from regelwerk.language.subset_check import Checker
from regelwerk.text import dashed, nearest, plain, quoted

# More actions than this are too slow to sift in every position.
MOST_LISTED = 20_000
# Changed rules cannot rely on `actions_to_try`, and so are given longer.
MOST_SIFTED = 200_000

_OF_A_POSITION, _OF_AN_ACTION = "setting, position", "setting, position, action"
_REQUIRED = {"start": "setting", "successor": _OF_AN_ACTION, "winner": _OF_A_POSITION}
_OPTIONAL = dict.fromkeys(("is_draw", "is_chance", "playing", "actions_to_try"), _OF_A_POSITION)
_OPTIONAL |= {"pieces": "position"}
_DERIVED = ("end", "ending", "status", "shown", "placed", "refusal", "legal_actions", "can_move", "any_move")


class Definition:
    """A game's types and functions. `kinds` has the domain of each kind of action, by its name."""

    def __init__(self, plugin: Plugin) -> None:
        self.plugin, self.spec = plugin, plugin.spec
        self.file = file = Source(plugin, plugin.rule_modules)
        self.positions, self.kinds = self._positions(), self._kinds()
        self.actions = Union(self.kinds.values())
        self.domains = [*_nested(self.positions), *_nested(self.actions)]
        self.is_listable = self.actions.size <= MOST_LISTED
        self.places: dict[Any, tuple[float, float]] = file.names.get("PLACES", {})
        self.lines: tuple[tuple[Any, ...], ...] = file.names.get("LINES", ())
        self.asks_can_move = any(it is vocabulary.can_move for it in file.names.values())
        self._check_functions()
        self.check(file)
        self._check_literals()
        self._check_board()
        self.conditions = [it for it in file.functions.values() if hasattr(it, "is_condition")]
        ids = {"representable", "colours-at-the-table", "same-players"}
        for condition in self.conditions:
            file.require(condition, _OF_A_POSITION)
            file.require_words(condition)
            if (id := dashed(condition.__name__)) in ids:
                raise file.error(condition.__name__, f"there is a condition {id} already; rename this one")
            ids.add(id)
        try:
            self.templates = notation.templates_for(self.kinds, self.spec.notation)
        except MalformedText as failure:
            raise plugin.error(
                "rules.toml", f"notation: {failure}", self.spec.lines.get("notation")
            ) from None

    def check(self, file: Source) -> None:
        """Checks that a file keeps to the subset."""
        file.check(
            self.checker(*dict.fromkeys((self.file, file))), tuple(kind.type for kind in self.kinds.values())
        )
        file.check_readings({python_name(it.id): [*it.values] for it in self.spec.readings.values()})

    def checker(self, *files: Source) -> Checker:
        """A check of the subset that knows this game's fields and words."""
        readings, names = self.spec.readings, ["readings", *map(python_name, self.spec.readings)]
        types = (it for file in files for it in file.names.values() if isinstance(it, type))
        names += (name for it in types for name in getattr(it, "_fields", ()))
        words = [
            *self.spec.colours,
            *self.spec.rules,
            *(it for one in readings.values() for it in one.values),
        ]
        words += sorted({word for file in files for word in file.words})
        words += (word for it in self.domains if isinstance(it, Literals) for word in it.options)
        return Checker(
            "regelwerk.vocabulary", vocabulary.__all__, names, [w for w in words if type(w) is str]
        )

    def judged_by(self, function: Callable[..., Any], file: Source | None = None) -> tuple[type, ...]:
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
        """Whether a rule judges each step of an action, as its annotation `Step` says."""
        step = self.file.names.get("Step")
        is_a_kind = any(kind.type is step for kind in self.kinds.values())
        return step is not None and not is_a_kind and self._third_hint(rule) == step

    def _third_hint(self, function: Callable[..., Any]) -> Any:
        with self.plugin.blamed():
            return get_type_hints(function).get(function.__code__.co_varnames[2])

    def place_fields(self, kind: Tuples) -> list[str]:
        """The fields of an action that can name a place. Numbers do only if they cover most of the board."""
        parts = (it.item if isinstance(it, Paths) else it for it in kind.parts)
        covered = ([it for it in self.places if part.contains(it)] for part in parts)
        return [
            name
            for name, some in zip(kind.names, covered, strict=True)
            if 2 * len(some) > len(self.places) or not all(isinstance(it, int) for it in some)
        ]

    def own_fields(self, position: Any) -> Any:
        """A position without the state that house rules have added."""
        return self.positions.make(position[: len(self.positions.names)])

    @cached_property
    def all_actions(self) -> tuple[Any, ...]:
        if self.actions.size > MOST_SIFTED:
            raise InvalidHouseRules(
                f"{self.spec.title} has {self.actions.size:,} actions, too many to list under changed rules; "
                "make the change in a copy of its rules.py, and let actions_to_try follow it"
            )
        return self.actions.values()

    @cached_property
    def sample_texts(self) -> tuple[str, ...]:
        return tuple(
            plain(template.format(action))
            for template in self.templates
            for action in _samples(template.kind)
        )

    @cached_property
    def words(self) -> dict[str, Any]:
        """What house rules and claims for this game may import. The author's names come before ours."""
        ours = {name: getattr(vocabulary, name) for name in vocabulary.__all__}
        ours |= {name: getattr(subset, name) for name in ("any_move", "claim", "rule", "state")}
        theirs = {name: it for name, it in self.file.names.items() if not name.startswith("_")}
        return ours | theirs | {"standard": self.vocabulary.standard}

    @cached_property
    def vocabulary(self) -> SimpleNamespace:
        """What a file of house rules or claims is checked against."""
        functions, checker = self.file.functions, self.checker(self.file)
        rules = (rule.function_name for rule in self.spec.rules.values())
        standard: dict[str, Any] = {name: functions[name] for name in rules if name in functions}
        standard |= {name: functions.get(name, is_never_drawn) for name in ("winner", "is_draw")}
        return SimpleNamespace(
            standard=SimpleNamespace(**standard),
            KINDS=(*self.kinds,),
            FIELDS=self.positions.names,
            RESULTS={},
            INSTEAD=dict.fromkeys(("end", "wins", "has_won"), "winner or is_draw"),
            AS_PRINTED={},
            STRINGS=checker.strings,
            ATTRIBUTES=(*checker.attributes, *standard),
        )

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
        except (NameError, RecursionError) as failure:
            cause = "it contains itself" if isinstance(failure, RecursionError) else failure
            raise self.file.error(name, f"the fields of {name} need finite types, but {cause}") from None

    def _positions(self) -> Tuples:
        domain = self._domain("Position", self._type("Position", "class Position(NamedTuple)"))
        if not isinstance(domain, Tuples) or "turn" not in domain.names:
            raise self.file.error("Position", "Position must be a NamedTuple with a field turn")
        turn, colours = domain.parts[domain.names.index("turn")], list(self.spec.colours)
        if not isinstance(turn, Literals) or set(turn.options) != set(colours):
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

    def _check_functions(self) -> None:
        file, spec, functions = self.file, self.spec, self.file.functions
        for name in functions.keys() & _DERIVED:
            raise file.error(
                name, f"{name} follows from winner and the rules, so no function may be called so"
            )
        wanted = _REQUIRED | {name: it for name, it in _OPTIONAL.items() if name in functions}
        wanted |= {"start": "setting, colours, first"} if spec.all_seatings()[0] else {}
        wanted |= {"playing": _OF_A_POSITION} if len(spec.seatings) > 1 else {}
        for name, signature in wanted.items():
            if name not in functions:
                typed = nearest(name, functions, 0.85)
                raise file.error(
                    typed or name,
                    f"it needs a function {name}({signature})" + (f"; is {typed} meant?" if typed else ""),
                )
            file.require(functions[name], signature)
        for rule in spec.rules.values():
            name = rule.function_name
            if not rule.refuses or name == "end":
                continue
            if name in (*_REQUIRED, *_OPTIONAL, *_DERIVED) or not name.isidentifier():
                raise self._rule_error(
                    rule.id, f"no rule that refuses can be called {name}; choose another id"
                )
            if name not in functions:
                remedy = f"write {name}({_OF_AN_ACTION}) in rules.py, or add refuses = false"
                raise self._rule_error(rule.id, f"the rule {rule.id} has no function; {remedy}")
            file.require(functions[name], _OF_AN_ACTION)
            if self.is_of_a_step(functions[name]):
                if "each_step" not in functions:
                    raise file.error(name, f"{name} judges a Step, so write each_step({_OF_AN_ACTION})")
                file.require(functions["each_step"], _OF_AN_ACTION)
                wanted["each_step"] = _OF_AN_ACTION
            self.judged_by(functions[name])
        known = {*wanted, *(rule.function_name for rule in spec.rules.values())}
        for name, function in functions.items():
            if name not in known and not file.is_used(name) and not hasattr(function, "is_condition"):
                self._check_unused(function)
        if not self.is_listable and "actions_to_try" not in functions:
            raise file.error(
                "Action",
                f"there are {self.actions.size:,} actions, and at most {MOST_LISTED:,} are listed. "
                f"Split a turn into smaller actions, or write actions_to_try({_OF_A_POSITION})",
            )

    def _check_unused(self, function: FunctionType) -> None:
        """Refuses a function that nothing calls, if it was evidently meant to count."""
        name, code = function.__name__, function.__code__
        if meant := nearest(name, _OPTIONAL.keys() - self.file.functions.keys(), 0.85):
            raise self.file.error(name, f"is {name} meant to be {meant}? If not, rename it")
        if hasattr(function, "theorem_when"):
            raise self.file.error(name, f"{name} is a theorem, so it belongs in theorems.py")
        if code.co_varnames[:1] == ("setting",) and code.co_argcount in (2, 3):
            remedy = f'give it a [[rules]] entry in rules.toml, with id = "{dashed(name)}" and its text'
            remedy = remedy if code.co_argcount == 3 else "mark it with @condition if valid positions meet it"
            raise self.file.error(name, f"nothing uses {name}; {remedy}, or remove it")

    def _rule_error(self, id: str, message: str) -> InvalidGame:
        return self.plugin.error("rules.toml", message, self.spec.lines.get(id.partition(".")[2]))

    def _check_literals(self) -> None:
        """Checks that the notation can tell all values apart."""
        for record in (self.positions, *self.kinds.values()):
            joints = notation.IN_POSITIONS if record is self.positions else notation.IN_ACTIONS
            for name, part in zip(record.names, record.parts, strict=True):
                if notation.depth(part) > len(joints):
                    raise self.file.error(record.type.__name__, f"{name} nests too many lists", name)
                for domain in _nested(part):
                    texts = [str(it) for it in getattr(domain, "options", ()) if it is not None]
                    for text in texts:
                        if (
                            not re.fullmatch(r"[\w'*+.-]*\w[\w'*+]*", text)
                            or [*map(plain, texts)].count(plain(text)) > 1
                        ):
                            remedy = (
                                "use letters, digits and dashes, and let no two values differ only in case"
                            )
                            message = f"{quoted(text)} cannot be written in a position; {remedy}"
                            raise self.file.error(record.type.__name__, message, name)

    def _check_board(self) -> None:
        def is_point(at: object) -> bool:
            return (
                isinstance(at, tuple) and len(at) == 2 and all(type(n) is int and abs(n) <= 100 for n in at)
            )

        if not isinstance(self.places, dict) or not all(map(is_point, self.places.values())):
            raise self.file.error(
                "PLACES", 'PLACES gives each place a whole x and y up to 100: {"a1": (1, 1)}'
            )
        if len(set(self.places.values())) < len(self.places):
            raise self.file.error("PLACES", "two of the PLACES have the same x and y; move one")
        if bool(self.places) != ("pieces" in self.file.functions):
            raise self.file.error(
                "PLACES" if self.places else "pieces", "a board needs PLACES and pieces(position)"
            )
        is_line = lambda line: isinstance(line, tuple) and all(place in [*self.places] for place in line)  # noqa: E731
        if self.places and not (isinstance(self.lines, tuple) and all(map(is_line, self.lines))):
            raise self.file.error(
                "LINES", 'LINES is a tuple of lines, each a tuple of PLACES: (("a1", "a4"),)'
            )


def is_never_drawn(setting: Any, position: Any) -> bool:
    return False


def _is_same_action(one: tuple[Any, ...], other: Any) -> bool:
    return type(one) is type(other) and tuple.__eq__(one, other)


def _samples(kind: Tuples) -> Iterator[Any]:
    """The first action of a kind, and the same with each field changed to each of its first values."""
    yield (first := kind.nth(0))
    for name, part in zip(kind.names, kind.parts, strict=True):
        yield from (first._replace(**{name: part.nth(n)}) for n in range(1, min(part.size, MOST_ITEMS)))


def _nested(domain: Domain) -> Iterator[Domain]:
    yield domain
    for part in [domain.item] if isinstance(domain, Collections) else getattr(domain, "parts", ()):
        yield from _nested(part)
