"""Which rules a theorem needs, and which rules follow from the others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from regelwerk_proofs.findings import Finding
from regelwerk_proofs.induction import attempts, induction
from regelwerk_proofs.jobs import Refute
from regelwerk_proofs.names import Name
from regelwerk_proofs.obligations import Example, run_plainly
from regelwerk_proofs.question import Question
from regelwerk_proofs.verdicts import Plan, Verdict, settle


def droppable(question: Question) -> list[str]:
    rules = question.rules
    ours = [rule.id for rule in rules.spec.rules.values() if rule.droppable and rule.id not in rules.without]
    return ours + [rule.id for rule in rules.added]


class Needs(NamedTuple):
    """With only these of the droppable rules the theorem is still proved, and with one fewer it is not.

    `for_its_proof` are those without which it is unknown, and not refuted.
    """

    rules: list[str]
    for_its_proof: list[str]

    def data(self) -> dict[str, Any]:
        return {"needs": self.rules, "needs_for_its_proof": self.for_its_proof}


class Failure(NamedTuple):
    """Why a theorem is not proved: a counterexample to it, or to a condition that it assumes, if one was
    found."""

    name: Name
    example: Example | None
    refutes: bool


def _failure(question: Question, name: Name) -> Plan[Failure | None]:
    about, refutes = name.resolve(question).about, True
    for n, lemma in enumerate(name.given):
        if failure := (yield from _failure(question, name._replace(id=lemma, given=name.given[:n]))):
            return failure._replace(refutes=False)
    if about == "exhaustive":
        is_proved = (yield from settle(question, name)).status == "proved"
        return None if is_proved else Failure(name, None, True)
    if about == "validity":
        # One at a time, since the first that fails is enough.
        for condition in (*question.stage.world.conditions, question.stage.world.representable):
            attempt = (yield from attempts(question, [Name("condition", condition.id)])).popitem()[1]
            if attempt.failed:
                break
        else:
            return None
    else:
        attempt, kept, lost = yield from induction(question, name)
        if kept is not None:
            return None
        if lost:
            attempt, refutes = next(iter(lost.values())), False
    job = Refute(question, attempt.failed[0].name, tuple(job.case for job in attempt.failed), small=False)
    example = (yield [job])[job].example
    return Failure(job.name, example, refutes and example is not None)


def _stands(question: Question, failure: Failure) -> bool:
    example = failure.example
    if example is None or example.action is None:
        return False
    game, theorem = question.load(example.readings, board=example.board), failure.name.resolve(question)
    real = {
        "setting": game.setting,
        "rules": game.rules,
        "position": example.position,
        "action": example.action,
    }
    real |= {"refusal": game.refusal(example.position, example.action), **example.unknowns}
    if theorem.about != "actions":
        if real["refusal"] is not None:
            return False
        real["after"] = game.successor(example.position, example.action)
    return run_plainly(theorem, real)[0] is False


def _to_restore(question: Question, dropped: list[str], failure: Failure) -> str:
    """A dropped rule that would have kept the counterexample from being one."""
    mending = (rule for rule in dropped if not _stands(question.dropping(set(dropped) - {rule}), failure))
    return next(mending, dropped[0])


def needs_of(question: Question, name: Name, guess: Sequence[str] | None = None) -> Plan[Needs]:
    """Drops all rules but the guessed ones, and takes one back for each counterexample, until the theorem is
    proved.

    Then it drops again each that later ones have made needless. Of several minimal sets it finds one.
    """
    question = question._replace(effort=question.effort // 6)
    rules = droppable(question)
    dropped = [rule for rule in rules if rule not in (guess or ())]
    reasons: dict[str, Failure] = {}
    while dropped and (failure := (yield from _failure(question.dropping(dropped), name))):
        rule = _to_restore(question, dropped, failure)
        dropped.remove(rule)
        reasons[rule] = failure
    while True:
        left = [rule for rule in rules if rule not in dropped]
        for rule in left:
            without = question.dropping([*dropped, rule])
            if rule not in reasons or not (reasons[rule].refutes and _stands(without, reasons[rule])):
                if (failure := (yield from _failure(without, name))) is None:
                    dropped.append(rule)
                    break
                reasons[rule] = failure
        else:
            return Needs(left, [rule for rule in left if not reasons[rule].refutes])


def redundancy(question: Question, rule: str) -> Plan[Finding]:
    """Proved if the rule follows from the others; refuted with an action that it alone decides."""
    name = Name("redundancy", rule)
    # Most rules decide some move, which is far quicker to find than a pass that they decide.
    job = Refute(
        question, name, tuple(kind for kind in question.stage.world.actions if kind != "pass"), small=False
    )
    if example := (yield [job])[job].example:
        return Finding(question, name, Verdict("refuted", counterexample=example))
    return Finding(question, name, (yield from settle(question, name, thorough=False)))
