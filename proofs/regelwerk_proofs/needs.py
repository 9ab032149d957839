"""Which rules a theorem needs, and which rules follow from the others."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from regelwerk_proofs.findings import Finding
from regelwerk_proofs.jobs import Job, Outcome
from regelwerk_proofs.names import Name
from regelwerk_proofs.question import Question
from regelwerk_proofs.verdicts import Plan, Verdict, is_proved, settle

T = TypeVar("T")


def droppable(question: Question) -> list[str]:
    rules = question.rules
    ours = [rule.id for rule in rules.spec.rules.values() if rule.droppable and rule.id not in rules.without]
    return ours + [rule.id for rule in rules.added]


def together(plans: Sequence[Plan[T]]) -> Plan[list[T]]:
    """Carries out several plans as one."""
    results: dict[int, T] = {}
    outcomes: Mapping[Job, Outcome] | None = None
    while True:
        jobs: list[Job] = []
        for n, plan in enumerate(plans):
            try:
                if n not in results:
                    jobs += next(plan) if outcomes is None else plan.send(outcomes)
            except StopIteration as end:
                results[n] = end.value
        if len(results) == len(plans):
            return [results[n] for n in range(len(plans))]
        outcomes = yield jobs


class Needs(NamedTuple):
    """With only these of the droppable rules the theorem is still proved. Each has the verdict once it goes
    too."""

    rules: dict[str, Verdict]

    def data(self) -> dict[str, Any]:
        unsettled = [rule for rule, verdict in self.rules.items() if verdict.status != "refuted"]
        return {"needs": list(self.rules), "needs_for_its_proof": unsettled}


def needs_of(question: Question, name: Name, guess: Sequence[str] | None = None) -> Plan[Needs]:
    """For a theorem that is proved. Of several minimal sets, it finds one within `guess` if that suffices."""
    question = question._replace(effort=question.effort // 6)
    rules = droppable(question)
    dropped: list[str] = []

    def drop(some: list[str], *, or_part: bool) -> Plan[bool]:
        if (yield from is_proved(question.dropping([*dropped, *some]), name)):
            dropped.extend(some)
            return True
        if or_part and len(some) > 1:
            yield from drop(some[: len(some) // 2], or_part=True)
            yield from drop(some[len(some) // 2 :], or_part=True)
        return False

    if not (yield from drop([rule for rule in rules if rule not in (guess or ())], or_part=False)):
        # All theorems share the work of dropping one rule alone.
        alone = yield from together([is_proved(question.dropping([rule]), name) for rule in rules])
        yield from drop([rule for rule, spare in zip(rules, alone, strict=True) if spare], or_part=True)
    # Dropping a rule can also help a theorem, so each that is left is tried against the final set.
    while True:
        left = [rule for rule in rules if rule not in dropped]
        verdicts = yield from together(
            [settle(question.dropping([*dropped, rule]), name, thorough=False) for rule in left]
        )
        spare = [rule for rule, verdict in zip(left, verdicts, strict=True) if verdict.status == "proved"]
        if not spare:
            return Needs(dict(zip(left, verdicts, strict=True)))
        dropped.append(spare[0])


def redundancy(question: Question, rule: str) -> Plan[Finding]:
    """Proved if the rule follows from the others; refuted with an action that it alone decides."""
    name = Name("redundancy", rule)
    return Finding(question, name, (yield from settle(question, name, thorough=False)))
