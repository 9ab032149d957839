"""Examples from games that are really played, for what no scenario shows."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NamedTuple

import regelwerk
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import Rule
from regelwerk.language.chance import Chance
from regelwerk_tools.coverage.attempts import attempt, broken_rules
from regelwerk_tools.coverage.steering import whole_game
from regelwerk_tools.site.examples import Example, small_board

_MOST_GAMES, _MOST_PLIES, _MOST_TRIED = 30, 1200, 5


class Call(NamedTuple):
    """One call of a function that was watched."""

    name: str
    arguments: list[Any]
    result: Any


@cache
def moments(plugin: Plugin) -> list[Example]:
    """Each position of some seeded games, with the action that was played in it."""
    game, chance = regelwerk.load(plugin, board=small_board(plugin)), Chance(0)

    def plies() -> Iterator[Example]:
        for _ in range(_MOST_GAMES):
            state, history = game.start(), tuple[Any, ...]()
            for action, after in whole_game(game, chance):
                yield Example(game, state, action, history=history)
                state, history = after, (*history, action)

    return list(islice(plies(), _MOST_PLIES))


def from_play(plugin: Plugin, rule: Rule, *, legal: bool) -> Example | None:
    """A moment of a game that shows a rule at work; or an action there that breaks it, and few others."""
    if not legal:
        chance = Chance(0)
        refused = [*islice(filter(None, (_refused(it, rule, chance) for it in moments(plugin))), _MOST_TRIED)]
        return min(
            refused,
            key=lambda it: len([*broken_rules(it.game, it.game.setting, it.state, it.action)]),
            default=None,
        )
    if rule.id == plugin.id("end"):
        return next((it for it in moments(plugin) if it.ends_game), None)
    if rule.refuses:
        judges = regelwerk.load(plugin).rules.code.judges
        kinds = tuple(kind for it in judges if it.id == rule.id for kind in it.kinds)
        return next((it for it in moments(plugin) if isinstance(it.action, kinds)), None)
    return next((it for it in moments(plugin) if rule.id in acting(it)), None)


def _refused(moment: Example, rule: Rule, chance: Chance) -> Example | None:
    """Tries one action at this moment, and gives it if the rule refuses it."""
    game = moment.game
    if rule.id == game.plugin.id("end"):
        return replace(moment.after, action=moment.action) if moment.ends_game else None
    tried = replace(moment, action=attempt(game, moment.state, [moment.action], chance))
    with suppress(regelwerk.BadInput):  # a type may allow more than the notation can write
        if tried.refusal == rule.id and tried.action_text:
            return tried
    return None


def acting(example: Example) -> set[str]:
    """The rules that do something in a legal action: they give more than their input, or who is next."""
    rules = example.game.rules
    ids = [it.id for it in rules.spec.rules.values() if not it.refuses and it.function_name in rules.written]
    calls = calls_during(lambda: example.outcome, {rules.function(id).__code__: id for id in ids})
    turn = example.game.successor(example.state, example.action).turn
    return {it.name for it in calls if it.result and it.result not in (*it.arguments, turn)}


def calls_during(work: Callable[[], object], names: Mapping[CodeType, str]) -> list[Call]:
    """Does some work, and gives each call of the named functions."""
    calls, begun = list[Call](), dict[FrameType, list[Any]]()

    def watch(frame: FrameType, event: str, result: Any) -> None:
        code = frame.f_code
        if code in names and event == "call":
            begun[frame] = [frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]]
        elif code in names and event == "return":
            calls.append(Call(names[code], begun.pop(frame), result))

    usual = sys.getprofile()
    sys.setprofile(watch)
    try:
        work()
    finally:
        sys.setprofile(usual)
    return calls
