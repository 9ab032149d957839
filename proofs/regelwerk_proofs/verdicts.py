"""Decides a theorem. Each plan is a generator that yields jobs, and is sent their outcomes."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping
from typing import Literal, NamedTuple, TypeVar

from regelwerk_proofs.jobs import Exhaust, Illustrate, Job, Name, Outcome, Prove, Refute
from regelwerk_proofs.obligations import START, Example, cases_of
from regelwerk_proofs.question import Question

T = TypeVar("T")
Plan = Generator[list[Job], Mapping[Job, Outcome], T]
Status = Literal["proved", "refuted", "unknown", "vacuous"]


class Verdict(NamedTuple):
    """`assumed` are the conditions that the proof rests on, each shown to be kept by play under these rules.

    `beyond` has, for each `reading=value` outside the theorem's scope, a counterexample if one was found.
    """

    status: Status
    reason: str = ""
    counterexample: Example | None = None
    example: Example | None = None
    assumed: frozenset[str] = frozenset()
    beyond: Mapping[str, Example | None] = {}


def _proof(question: Question, name: Name, assumed: Iterable[str]) -> list[Prove]:
    cases = cases_of(question, name.resolve(question))
    return [Prove(question, name, case, frozenset(() if case == START else assumed)) for case in cases]


def _usual(question: Question, name: Name) -> frozenset[str]:
    """The conditions that a theorem's author expects to suffice."""
    theorem, stage = name.resolve(question), question.stage
    if theorem.about == "start":
        return frozenset()
    return frozenset(
        stage.conditions if theorem.assumes is None else (stage.world.representable.id, *theorem.assumes)
    )


def _upkeep(question: Question, conditions: Iterable[str]) -> dict[str, list[Prove]]:
    """The usual proofs that play keeps these conditions, and the ones that those proofs assume."""
    proofs: dict[str, list[Prove]] = {}
    waiting = sorted(conditions)
    for id in waiting:
        if id not in proofs:
            name = Name("condition", id)
            proofs[id] = _proof(question, name, _usual(question, name))
            waiting += sorted(_usual(question, name))
    return proofs


def _shown(proof: Iterable[Prove], outcomes: Mapping[Job, Outcome]) -> bool:
    return all(outcomes[job].status == "unsat" for job in proof)


def _again(proof: list[Prove], held: frozenset[str], outcomes: Mapping[Job, Outcome]) -> list[Prove]:
    """The same proof resting on `held`. A case that is settled, or was too hard, is not tried again."""

    def stands(job: Prove) -> bool:
        status = outcomes[job].status
        return job.case == START or status == "unknown" or (status == "unsat" and job.assumed <= held)

    return [job if stands(job) else job._replace(assumed=held) for job in proof]


def kept_conditions(question: Question) -> Plan[tuple[frozenset[str], dict[str, list[Prove]]]]:
    """The most conditions that hold at the start and that play keeps, given only each other; and all the
    proofs."""
    proofs = _upkeep(question, question.stage.conditions)
    outcomes = yield [job for proof in proofs.values() for job in proof]
    held = frozenset(proofs)
    while True:
        proofs |= {id: _again(proofs[id], held, outcomes) for id in held}
        outcomes = yield [job for id in sorted(held) for job in proofs[id]]
        kept = frozenset(id for id in held if _shown(proofs[id], outcomes))
        if question.stage.world.representable.id not in kept:
            return frozenset(), proofs
        if kept == held:
            return held, proofs
        held = kept


def _gave_up(proofs: Iterable[Iterable[Prove]], outcomes: Mapping[Job, Outcome]) -> str:
    return next(
        (outcomes[job].reason for proof in proofs for job in proof if outcomes[job].status == "unknown"), ""
    )


def _not_kept(question: Question, lost: Iterable[str]) -> str:
    conditions = question.stage.conditions
    named = "; ".join(f'{id} ("{conditions[id].statement}")' for id in conditions if id in lost)
    return f"it assumes what play is not shown to keep under these rules: {named}"


def _counterexample(question: Question, name: Name, failed: list[Prove], small: bool) -> Plan[Outcome]:
    job = Refute(question, name, tuple(job.case for job in failed), small=small)
    return (yield [job])[job]


def _no_real_counterexample(outcome: Outcome) -> str:
    return outcome.reason or "no proof was found, and no counterexample on a real board"


def settle(question: Question, name: Name, *, thorough: bool = True) -> Plan[Verdict]:
    """Unless `thorough`, there is no example, so "proved" may be vacuous, and a counterexample may be
    large."""
    theorem = name.resolve(question)
    if theorem.about == "exhaustive":
        outcome = (yield [run := Exhaust(question, name)])[run]
        if outcome.status == "unsat":
            return Verdict("proved", example=outcome.example)
        return Verdict("refuted", counterexample=outcome.example)
    if theorem.about == "validity":
        return (yield from _validity(question, thorough))
    verdict = yield from _decide(question, name, thorough)
    return (yield from _illustrated(question, name, verdict)) if thorough else verdict


def _decide(question: Question, name: Name, small: bool) -> Plan[Verdict]:
    usual = _usual(question, name)
    proof, upkeep = _proof(question, name, usual), _upkeep(question, usual)
    outcomes = yield [*proof]
    if failed := [job for job in proof if outcomes[job].status != "unsat"]:
        found = yield from _counterexample(question, name, failed, small)
        if found.example:
            return Verdict("refuted", counterexample=found.example)
        if reason := _gave_up([proof], outcomes):
            return Verdict("unknown", reason)
        proof = _again(proof, frozenset(question.stage.conditions), outcomes)
        outcomes = yield [*proof]
        if not _shown(proof, outcomes):
            return Verdict("unknown", _gave_up([proof], outcomes) or _no_real_counterexample(found))
    else:
        outcomes = yield [job for jobs in upkeep.values() for job in jobs]
        if all(_shown(jobs, outcomes) for jobs in upkeep.values()):
            return Verdict("proved", assumed=frozenset(upkeep))
    held, upkeep = yield from kept_conditions(question)
    rested_on = frozenset().union(*[job.assumed for job in proof])
    if held:
        proof = _again(proof, held, outcomes)
        outcomes = yield [*proof]
        if _shown(proof, outcomes):
            return Verdict("proved", assumed=held)
    lost = rested_on - held if held else {question.stage.world.representable.id}
    why = _gave_up([upkeep[id] for id in sorted(lost)], outcomes)
    return Verdict("unknown", _not_kept(question, lost) + (f" ({why})" if why else ""))


def _validity(question: Question, thorough: bool) -> Plan[Verdict]:
    held, proofs = yield from kept_conditions(question)
    outcomes = yield []
    if len(held) == len(proofs):
        verdict = Verdict("proved", assumed=held)
        name = Name("condition", question.stage.world.conditions[0].id)
        return (yield from _illustrated(question, name, verdict)) if thorough else verdict
    found = Outcome("unsat")
    for condition in question.stage.world.conditions:
        if failed := [job for job in proofs[condition.id] if outcomes[job].status == "sat"]:
            found = yield from _counterexample(question, failed[0].name, failed, thorough)
            if found.example:
                return Verdict("refuted", f'it breaks "{condition.statement}"', found.example)
    return Verdict("unknown", _gave_up(proofs.values(), outcomes) or _no_real_counterexample(found))


def _illustrated(question: Question, name: Name, verdict: Verdict) -> Plan[Verdict]:
    if verdict.status != "proved":
        return verdict
    theorem, world = name.resolve(question), question.stage.world
    beyond = {
        f"{reading}={value}": Refute(question, name, tuple(cases_of(question, theorem)), (reading, value))
        for reading, values in theorem.only.items()
        for value in world.reading_values()[reading]
        if value not in values and reading not in world.fixed
    }
    illustrate = Illustrate(question, name)
    outcomes = yield [illustrate, *beyond.values()]
    found = outcomes[illustrate]
    if found.status == "unsat":
        return Verdict("vacuous", "no valid position and action meet what it assumes")
    if found.example is None:
        return Verdict("unknown", f"it may be vacuous: {found.reason}")
    return verdict._replace(
        example=found.example, beyond={key: outcomes[j].example for key, j in beyond.items()}
    )
