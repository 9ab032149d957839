"""Asks the rules about an action, in their order."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from regelwerk.game.definition import Definition
from regelwerk.game.plugin import Plugin
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.subset import AddedRule


class Judge(NamedTuple):
    """A rule's id, the types of action that it is asked about, and whether it allows one."""

    id: str
    kinds: tuple[type, ...]
    allows: Function


class Question(NamedTuple):
    """One rule about an action. If it has `of_steps`, it gives the steps which these judge."""

    id: str
    function: Function
    of_steps: tuple[tuple[str, Function], ...] = ()


class Judges:
    """The game's rules, `end` aside, and then those that house rules add.

    `first_broken` puts some questions about an action, and `by_kind` has all of them for each type of action.
    Unless `is_strict`, any answer is taken as true or false.
    """

    def __init__(
        self, game: Definition, written: Mapping[str, Function], added: Iterable[AddedRule], is_strict: bool
    ) -> None:
        asked: list[tuple[tuple[type, ...], Question]] = []
        refusing = (it for it in game.spec.rules.values() if it.refuses and it.function_name != "end")
        own = ((it.id, game.asked_for(it)) for it in refusing)
        for are_of_steps, run in groupby(own, lambda it: game.is_of_a_step(it[1])):
            rules = [(game.judged_by(it), Question(id, written[it.__name__])) for id, it in run]
            of_steps = tuple(it[:2] for _, it in rules)
            asked += [(rules[0][0], Question("", written["each_step"], of_steps))] if are_of_steps else rules
        asked += (
            (tuple(game.kinds[kind].type for kind in it.kinds), Question(it.id, it.allows)) for it in added
        )
        self.by_kind = {
            it.type: tuple(one for kinds, one in asked if it.type in kinds) for it in game.kinds.values()
        }
        self.first_broken = _asking(game.plugin, is_strict)
        self.each = tuple(judge for kinds, one in asked for judge in self._one_by_one(kinds, one))

    def _one_by_one(self, kinds: tuple[type, ...], question: Question) -> list[Judge]:
        """Of the rules about a step, one refuses an action only if it is the first to be broken."""
        first_broken, questions = self.first_broken, (question,)

        def judge(id: str) -> Judge:
            def allows(setting: Setting, position: Position, action: Action) -> bool:
                return bool(first_broken(questions, setting, position, action) != id)

            return Judge(id, kinds, allows)

        return [judge(id) for id, _ in question.of_steps] or [Judge(question.id, kinds, question.function)]


def _asking(plugin: Plugin, is_strict: bool) -> Function:
    def keeps(rule: Function, setting: Setting, position: Position, judged: Any) -> bool:
        answer = rule(setting, position, judged)
        if not isinstance(answer, bool):
            raise plugin.wrong_result(rule, answer, "True or False")
        return answer

    def first_broken(
        questions: tuple[Question, ...], setting: Setting, position: Position, action: Action
    ) -> str | None:
        for id, function, of_steps in questions:
            if of_steps:
                for pair in function(setting, position, action):
                    if not isinstance(pair, tuple) or len(pair) != 2:
                        raise plugin.wrong_result(
                            function, pair, "pairs: a position, and the step made in it"
                        )
                    for broken, rule in of_steps:
                        if not (keeps(rule, setting, *pair) if is_strict else rule(setting, *pair)):
                            return broken
            elif not (
                keeps(function, setting, position, action)
                if is_strict
                else function(setting, position, action)
            ):
                return id
        return None

    return first_broken
