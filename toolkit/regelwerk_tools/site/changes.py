"""Works out what an edition changes: the cases that each house rule decides, and the rules that it touches.

All of it comes from the code, and from playing the edition beside its original. Nothing here is proved.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, islice

import regelwerk
from regelwerk.game.game import AnyGame
from regelwerk.game.linking import used_by
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import Rule
from regelwerk.language.reading import fields_read
from regelwerk.translations import Text
from regelwerk_tools.common.progress import Reporter
from regelwerk_tools.site.examples import Example, in_edition, scenarios, vector_examples
from regelwerk_tools.site.played import acting, calls_during, moments

_MOST_CASES = 40
# A narrowed rule acts in this share of the refused actions, and so many times as often as in other actions.
_LEAST_SHARE, _FACTOR = 0.3, 3


class Changes:
    """What one edition changes. For a game that is no edition, that is nothing."""

    def __init__(self, plugin: Plugin, reporter: Reporter) -> None:
        self.plugin, self.rules, self._reporter = plugin, regelwerk.load(plugin).rules, reporter
        self.spec = plugin.spec._replace(rules={id: self._titled(it) for id, it in plugin.spec.rules.items()})
        self.house_rules = [rule for rule in self.spec.rules.values() if rule.standing == ["house"]]

    def _titled(self, rule: Rule) -> Rule:
        """A redefined rule without a title of its own keeps one that may now be false, such as "No draw"."""
        if (
            rule.id not in self.rules.redefined
            or rule.title != self.plugin.original.spec.rules[rule.id].title
        ):
            return rule
        return rule._replace(title=Text(f"{rule.title['en']} (changed)", f"{rule.title['de']} (geändert)"))

    def touching(self, rule: str) -> list[Rule]:
        """The other house rules that change or narrow what a rule says."""
        return [it for it in self.house_rules if it.id != rule and rule in self._touched[it.id]]

    def case(self, house_rule: Rule) -> Example | None:
        """An action that the original treats otherwise, because of this house rule."""
        cases = self._cases[house_rule.id]
        return min(cases, key=lambda it: it.rule != house_rule.id, default=None)

    def holds(self, id: str) -> bool:
        """Whether a rule of the original, or one of its scenarios, is still right as it is worded."""
        if id in self.plugin.spec.rules:
            return id in self.plugin.original.spec.rules and id not in self.rules.changed
        printed, here = scenarios(self.plugin.original)[id], in_edition(self.plugin, id)
        settled = printed.game.with_readings(dict(self.plugin.terms.readings))
        if replace(printed, game=settled).outcome != printed.outcome:
            return False
        if here is None:
            return self.holds(printed.rule)
        return here not in self._overturned or not any(
            here.rule == it or here.rule in self._touched[it] for it in _deciding(here)
        )

    def breaking(self, example: Example) -> list[Rule]:
        """The house rules that decide an action; or else any action in its position; or else the start."""
        found = set() if example.action is None else _deciding(example)
        found = found or {id for it in disputed(example.before) for id in _deciding(it)}
        found = found or _deciding(example.before) or self.rules.game.sets_up & self.rules.redefined
        return [it for it in self.house_rules if it.id in found]

    @cached_property
    def _overturned(self) -> list[Example]:
        """The original's scenarios that come to something else here."""
        here = (in_edition(self.plugin, id) for id in scenarios(self.plugin.original))
        return [it for it in here if it and differs(it)]

    @cached_property
    def _cases(self) -> dict[str, list[Example]]:
        """The best come first: the edition's scenarios, then moments of real games, then any position."""
        cases: dict[str, list[Example]] = {it.id: [] for it in self.house_rules}

        def add(examples: Iterable[Example]) -> None:
            for example in examples:
                for id in _deciding(example):
                    # An added rule also makes a pass legal, but what shows it is an action that it refuses.
                    if id in self.rules.redefined or id == example.refusal:
                        cases[id].append(example)

        add(filter(differs, scenarios(self.plugin).values()))
        add(chain.from_iterable(islice(disputed(it), 2) for it in moments(self.plugin)))
        add(replace(it, id="", rule="", sentence=None) for it in self._overturned if it.is_playable)
        if any(not found and id not in self.rules.game.sets_up for id, found in cases.items()):
            add(filter(differs, vector_examples(self.plugin, self._reporter)))
        return cases

    @cached_property
    def _touched(self) -> dict[str, set[str]]:
        """For each house rule, the rules that it touches."""
        direct = {it.id: self._linked(it.id) | self._narrowed(it.id) for it in self.house_rules}
        touched = {id: {*found} for id, found in direct.items()}
        for example in self._overturned:
            for id in _deciding(example):
                if not _is_incidental(example, direct[id]):
                    touched[id].add(example.rule)
        return {id: found or self._alike(id) for id, found in touched.items()}

    def _linked(self, house_rule: str) -> set[str]:
        """The rules that call a redefined one, or those that an added one calls."""
        rules, printed = self.rules, self.plugin.original.spec.rules.values()
        functions = {it.id: rules.function(it.id) for it in printed if it.function_name in rules.written}
        # Code that reads `position.turn` seems to name the rule `turn`.
        fields = {*rules.position_type._fields, *rules.game.setting_type._fields}

        def calls(caller: Callable[..., object], called: Callable[..., object]) -> bool:
            return called.__name__ not in fields and called.__code__ in (
                it.__code__ for it in used_by(caller)
            )

        if house_rule not in rules.redefined:
            return {id for id, it in functions.items() if calls(rules.function(house_rule), it)}
        own = functions.pop(house_rule, None)
        return {id for id, it in functions.items() if own and calls(it, own)}

    def _narrowed(self, house_rule: str) -> set[str]:
        """The rules that would have acted in the actions that a house rule refuses, and seldom act else."""
        refused = [it for it in self._cases[house_rule] if it.refusal == house_rule]
        kinds = tuple({type(it.action) for it in refused})
        usual = _shares(it for it in moments(self.plugin) if isinstance(it.action, kinds))
        shares = _shares(filter(None, map(as_printed, refused)))
        return {id for id, share in shares.items() if share > max(_LEAST_SHARE, _FACTOR * usual.get(id, 0))}

    def _alike(self, house_rule: str) -> set[str]:
        """The rules that judge the same fields of the same kind of action as an added one."""

        def judged(id: str) -> set[object]:
            judges = (it for it in self.rules.code.judges if it.id == id)
            return {(kind, frozenset(fields_read(it.allows, 2, kind))) for it in judges for kind in it.kinds}

        if house_rule in self.rules.redefined:
            return set()
        return {id for id in self.plugin.original.spec.rules if judged(id) & judged(house_rule)}


def as_printed(example: Example) -> Example | None:
    """The same position and action in the original game, if that has the position."""
    game = _original(example.game)
    state = game.position_type(*example.state[: len(game.position_type._fields)])
    return None if game.broken_condition(state) else Example(game, state, example.action)


@cache
def _original(game: AnyGame) -> AnyGame:
    original = regelwerk.load(game.plugin.original, game.readings)
    return original.on_board(game.board) if game.board else original


def differs(example: Example) -> bool:
    """Whether an action comes to something else in the original game."""
    old = as_printed(example)
    return old is not None and old.outcome != example.outcome


def _is_incidental(scenario: Example, touched: set[str]) -> bool:
    """Whether a scenario is overturned for a reason that is not its rule's business.

    That is so if only its result differs, if the game is over already, or if a rule that is known to be
    touched can act in its position: a capture that has become compulsory overturns any other move.
    """
    old = as_printed(scenario)
    if old is None or bool(old.refusal) == bool(scenario.refusal) or scenario.game.is_over(scenario.state):
        return True
    legal = old.game.legal_actions(old.state)
    return any(not touched.isdisjoint(acting(replace(old, action=it))) for it in legal)


def disputed(moment: Example) -> Iterator[Example]:
    """The actions in a position that only one of the two games allows, and the played one if it differs."""
    if (old := as_printed(moment)) is None:
        return
    here, there = (dict.fromkeys(it.game.legal_actions(it.state)) for it in (moment, old))
    yield from (replace(moment, action=it) for it in here | there if (it in here) != (it in there))
    if moment.action is not None and differs(moment):
        yield moment


def _deciding(example: Example) -> set[str]:
    """The house rules that answer otherwise than the printed game while an example is judged and played."""
    game, rules = example.game, example.game.rules
    if rules.declared is None:
        return set()
    if refusing := {it.id for it in rules.added if it.id == example.refusal}:
        return refusing
    redefined = {it.__code__: name for name, it in rules.declared.redefined.items()}
    added = {it.allows.__code__: it.id for it in rules.added}

    def work() -> object:
        # A position that was asked about before would be answered from memory.
        stands = rules.code.status(game.setting, example.state)
        return stands if example.action is None else example.outcome

    found = set()
    for name, arguments, result in calls_during(work, redefined | added):
        if name in rules.declared.redefined:
            printed = getattr(rules.usual, name, lambda *_: False)
            if result != printed(*arguments):
                found.add(rules.declared.ids[name])
        elif not result:
            found.add(name)
    return found


def _shares(examples: Iterable[Example]) -> dict[str, float]:
    """For each rule, the share of some legal actions in which it acts."""
    legal = [it for it in examples if not it.refusal]
    sample = legal[:: len(legal) // _MOST_CASES + 1]
    return {id: count / len(sample) for id, count in Counter(chain(*map(acting, sample))).items()}
