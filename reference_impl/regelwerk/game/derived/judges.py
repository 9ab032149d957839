"""Lists the rules that judge an action, in the order in which they are asked."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from regelwerk.game.derived.definition import Definition
from regelwerk.language.subset import AddedRule

Function = Callable[..., Any]


class Judge(NamedTuple):
    """A rule's id, the types of action that it is asked about, and whether it allows one."""

    id: str
    kinds: tuple[type, ...]
    allows: Function


def judges_of(
    game: Definition, written: Mapping[str, Function], added: Iterable[AddedRule]
) -> tuple[Judge, ...]:
    """The game's rules, `end` aside, and then those that house rules add."""
    own, judges = game.file.functions, list[Judge]()
    refusing = (it for it in game.spec.rules.values() if it.refuses and it.function_name != "end")
    for are_of_steps, run in groupby(refusing, lambda it: game.is_of_a_step(own[it.function_name])):
        rules = [*run]
        functions = tuple(written[it.function_name] for it in rules)
        for at, rule in enumerate(rules):
            allows = _stepwise(game, written["each_step"], functions, at) if are_of_steps else functions[at]
            judges.append(Judge(rule.id, game.judged_by(own[rule.function_name]), allows))
    judges += (Judge(it.id, tuple(game.kinds[kind].type for kind in it.kinds), it.allows) for it in added)
    return tuple(judges)


def _stepwise(game: Definition, each_step: Function, rules: tuple[Function, ...], own: int) -> Function:
    """Makes a rule about an action of `rules[own]`, which is about a step.

    All these rules judge one step before the next, so it refuses only if it is the first to be broken.
    """
    plugin = game.plugin

    def allows(setting: Any, position: Any, action: Any) -> bool:
        steps = each_step(setting, position, action)
        if not isinstance(steps, tuple) or not all(isinstance(it, tuple) and len(it) == 2 for it in steps):
            raise plugin.wrong_result(
                each_step, steps, "a tuple of pairs: a position, and the step made in it"
            )
        for before, step in steps:
            for at, rule in enumerate(rules):
                answer = rule(setting, before, step)
                if not isinstance(answer, bool):
                    raise plugin.wrong_result(rule, answer, "True or False")
                if not answer:
                    return at != own
        return True

    return allows
