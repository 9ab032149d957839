"""Finds the actions of one kind that the rules allow, without asking each rule about each action."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from regelwerk.game.judges import Judges, Question
from regelwerk.game.values import Action, Position, Setting
from regelwerk.language.domains import Tuples
from regelwerk.language.reading import comparisons_of, fields_read

Rule = Callable[[Any, Any, Any], Any]
Offered = Callable[[Any, Any], list[Any]]

_MOST_REMEMBERED = 50_000


class _Prepared(NamedTuple):
    """What the rules that read no position allow, under one setting and one outcome of their comparisons."""

    setting: Setting
    # All those actions, by their first field; or else the verdicts so far on those that were offered.
    by_first: dict[Any, list[Any]]
    verdicts: dict[Any, bool]
    unasked: list[Rule]


class Sieve:
    """Asks a rule once for each value of the one field that it reads, and only once if it reads no position.

    A rule that only reads the turn, or compares the position with something, counts as reading none, for each
    outcome. That takes the rules out of their order, so one may fail where an earlier one would guard it. The
    caller must then ask them in order. Without `offered`, all actions of the kind are tried.
    """

    def __init__(self, kind: Tuples, judges: Judges, position_type: Any, offered: Offered | None) -> None:
        self.kind, self._first, self._offered = kind, kind.nth(0), offered
        self._of_the_kind, self._of_the_action, self._fixed = list[Rule](), list[Rule](), list[Rule]()
        of_a_field: dict[str, list[Rule]] = {name: [] for name in kind.names}
        self._of_any: list[Rule] = []
        self._comparisons: list[Callable[[Any, Any], object]] = []
        # Steps cost most, so they come last.
        for question in sorted(judges.by_kind[kind.type], key=lambda it: bool(it.of_steps)):
            rule, read = question.function, fields_read(question.function, 2, kind.type)
            if question.of_steps:
                rule = partial(_keeps, judges.first_broken, question)
                self._of_the_action.append(rule)
                self._of_any.append(rule)
            elif not read:
                self._of_the_kind.append(rule)
            elif (of_position := fields_read(rule, 1, position_type)) <= {"turn"}:
                self._fixed.append(rule)
                self._comparisons += [_turn] if of_position else []
            elif len(read) > 1 and (compared := comparisons_of(rule)):
                self._fixed.append(rule)
                self._comparisons.append(compared)
            else:
                (of_a_field[min(read)] if len(read) == 1 else self._of_the_action).append(rule)
                self._of_any.append(rule)
        # The rules about each field, and an action for each of its values.
        self._fields = [
            (of_a_field[name], [self._first._replace(**{name: it}) for it in part.values()])
            for name, part in zip(kind.names, kind.parts, strict=True)
            if not offered
        ]
        self._prepared: dict[object, _Prepared] = {}

    def allowed(self, setting: Setting, position: Position) -> list[Any]:
        for rule in self._of_the_kind:
            if (answer := rule(setting, position, self._first)) is not True:
                return [] if answer is False else _not_a_bool()
        if self._offered:
            return self._among(self._offered(setting, position), setting, position)
        if not self._fields:
            return _sifted([self._first], self._fixed + self._of_any, setting, position)
        _, by_first, _, unasked = self._prepare(setting, position)
        found, (rules, samples) = [], self._fields[0]
        for sample in _sifted(samples, rules, setting, position):
            found += by_first[sample[0]]
        for at, (rules, samples) in enumerate(self._fields[1:], 1):
            if rules and len(found) > len(samples):
                values = {it[at] for it in _sifted(samples, rules, setting, position)}
                found = [it for it in found if it[at] in values]
            else:
                found = _sifted(found, rules, setting, position)
        return _sifted(found, unasked + self._of_the_action, setting, position)

    def _among(self, tried: list[Action], setting: Setting, position: Position) -> list[Any]:
        if self._fixed and tried:
            _, _, verdicts, unasked = self._prepare(setting, position)
            if unasked:
                return _sifted(tried, unasked + self._of_any, setting, position)
            if len(verdicts) > _MOST_REMEMBERED:
                verdicts.clear()
            keys = [*map(tuple, tried)]
            new = [it for it, key in zip(tried, keys, strict=True) if key not in verdicts]
            kept = dict.fromkeys(map(tuple, _sifted(new, self._fixed, setting, position)), True)
            verdicts |= dict.fromkeys(map(tuple, new), False) | kept
            tried = [it for it, key in zip(tried, keys, strict=True) if verdicts[key]]
        return _sifted(tried, self._of_any, setting, position)

    def _prepare(self, setting: Setting, position: Position) -> _Prepared:
        """A stand-in for the readings must see each of them read, so no rule is asked for one beforehand."""
        asked: Sequence[Rule] = ()
        key: tuple[object, ...] = ()
        if isinstance(setting.readings, tuple):
            asked, key = self._fixed, (id(setting),)
            for compared in self._comparisons:
                key += (compared(setting, position),)
        if (known := self._prepared.get(key)) is not None:
            return known
        by_first = defaultdict(list)
        for action in () if self._offered else _sifted([*self.kind.values()], asked, setting, position):
            by_first[action[0]].append(action)
        if len(self._prepared) > 256:
            self._prepared.clear()
        made = self._prepared[key] = _Prepared(setting, by_first, {}, [] if asked else self._fixed)
        return made


def _turn(setting: Setting, position: Position) -> object:
    return position.turn


def _keeps(first_broken: Callable[..., str | None], question: Question, *asked: Any) -> bool:
    return first_broken((question,), *asked) is None


def _sifted(actions: list[Action], rules: Sequence[Rule], setting: Setting, position: Position) -> list[Any]:
    for rule in rules:
        actions = [
            action
            for action in actions
            if (answer := rule(setting, position, action)) is not False and (answer is True or _not_a_bool())
        ]
    return actions


def _not_a_bool() -> NoReturn:
    raise TypeError
