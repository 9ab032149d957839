"""Finds the actions of one kind that the rules allow, without asking each rule about each action."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from regelwerk.game.judges import Judges, Question
from regelwerk.language.domains import Tuples
from regelwerk.language.reading import comparisons_of, fields_read

Rule = Callable[[Any, Any, Any], Any]

_MOST_REMEMBERED = 50_000


class _Prepared(NamedTuple):
    """What the rules that read no position allow, under one setting and one outcome of their comparisons."""

    setting: Any
    tree: Any
    verdicts: dict[Any, bool]
    unasked: list[Rule]


class Sieve:
    """Asks a rule once for each value of the one field that it reads, and only once if it reads no position.

    A rule that only compares the position with something counts as reading none, for each outcome.
    That takes the rules out of their order, so one may fail where an earlier one would have guarded it. The
    caller must then ask them in order.
    """

    def __init__(self, kind: Tuples, judges: Judges) -> None:
        self.kind, self._first = kind, kind.nth(0)
        questions, first_broken = judges.by_kind[kind.type], judges.first_broken
        self._of_the_kind, self._of_the_action, self._fixed = list[Rule](), list[Rule](), list[Rule]()
        self._of_a_field: dict[str, list[Rule]] = {name: [] for name in kind.names}
        self._of_any: list[Rule] = []
        self._comparisons: list[Callable[[Any, Any], object]] = []
        for question in sorted(questions, key=lambda it: bool(it.of_steps)):  # steps cost most
            rule, read = question.function, fields_read(question.function, 2, kind.type)
            if question.of_steps:
                rule, read = partial(_keeps, first_broken, question), {*kind.names, ""}
            if not read:
                self._of_the_kind.append(rule)
            elif not question.of_steps and not fields_read(rule, 1, None):
                self._fixed.append(rule)
            elif len(read) > 1 and not question.of_steps and (compared := comparisons_of(rule)):
                self._fixed.append(rule)
                self._comparisons.append(compared)
            else:
                (self._of_a_field[min(read)] if len(read) == 1 else self._of_the_action).append(rule)
                self._of_any.append(rule)
        self._samples: list[list[Any]] = []
        self._prepared: dict[object, _Prepared] = {}

    def among_all(self, setting: Any, position: Any) -> list[Any]:
        prepared = self._prepare(setting, position, whole=True)
        found = [prepared.tree]
        for at, (actions, rules) in enumerate(zip(self._samples, self._of_a_field.values(), strict=True)):
            if rules:
                values = {action[at] for action in _sifted(actions, rules, setting, position)}
                found = [it for branch in found for value, it in branch.items() if value in values]
            else:
                found = [it for branch in found for it in branch.values()]
        return _sifted(found, prepared.unasked + self._of_the_action, setting, position)

    def among(self, tried: list[Any], setting: Any, position: Any) -> list[Any]:
        if self._fixed and tried:
            _, _, verdicts, unasked = self._prepare(setting, position, whole=False)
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

    def allows_the_kind(self, setting: Any, position: Any) -> bool:
        """Asks the rules that read no field. `among` and `among_all` do not."""
        for rule in self._of_the_kind:
            if (answer := rule(setting, position, self._first)) is not True:
                return False if answer is False else _not_a_bool()
        return True

    def _prepare(self, setting: Any, position: Any, *, whole: bool) -> _Prepared:
        """A stand-in for the readings must see each of them read, so no rule is asked for one beforehand."""
        asked = self._fixed if isinstance(setting.readings, tuple) else []
        key = (id(setting), *[it(setting, position) for it in self._comparisons]) if asked else None
        if (known := self._prepared.get(key)) is not None:
            return known
        kind, tree = self.kind, None
        if whole:
            fields = zip(kind.names, kind.parts, strict=True)
            self._samples = [
                [self._first._replace(**{name: it}) for it in part.values()] for name, part in fields
            ]
            allowed = _sifted([*kind.values()], asked, setting, position)
            tree = _tree(allowed, len(kind.names))
        if len(self._prepared) > 256:
            self._prepared.clear()
        made = self._prepared[key] = _Prepared(setting, tree, {}, [] if asked else self._fixed)
        return made


def _keeps(first_broken: Callable[..., str | None], question: Question, *asked: Any) -> bool:
    return first_broken((question,), *asked) is None


def _tree(actions: Sequence[Any], levels: int, at: int = 0) -> Any:
    """The actions in nested dictionaries, with a level for each field."""
    if at == levels:
        return actions[0]
    branches: dict[Any, list[Any]] = {}
    for action in actions:
        branches.setdefault(action[at], []).append(action)
    return {value: _tree(some, levels, at + 1) for value, some in branches.items()}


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
