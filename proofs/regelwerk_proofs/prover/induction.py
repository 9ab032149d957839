"""Proofs by induction, which assume only what play keeps.

A `Plan` is a generator that yields the jobs that it needs, and is sent their outcomes.
"""

from collections.abc import Generator, Iterable, Mapping
from typing import NamedTuple, TypeVar

from regelwerk_proofs.prover.jobs import Job, Prove
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.obligations import START, cases_of
from regelwerk_proofs.prover.outcomes import Outcome
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.theorem import Theorem
from regelwerk_proofs.prover.world import SAME_PLAYERS

T = TypeVar("T")
Plan = Generator[list[Job], Mapping[Job, Outcome], T]


class Attempt(NamedTuple):
    """The last try at each case of one proof."""

    cases: dict[Prove, Outcome]

    @property
    def failed(self) -> list[Prove]:
        return [job for job, outcome in self.cases.items() if outcome.status != "unsat"]

    @property
    def assumed(self) -> frozenset[str]:
        return frozenset().union(*[job.assumed for job in self.cases])

    @property
    def why_undecided(self) -> str:
        return next((outcome.reason for outcome in self.cases.values() if outcome.status == "unknown"), "")


def usually_assumed(problem: Problem, theorem: Theorem) -> frozenset[str]:
    """The assumptions with which a theorem is tried first."""
    known, world = frozenset(problem.session.conditions), problem.session.world
    if theorem.assumes is None and world.supports is not None:
        return known
    return known.intersection((*(theorem.assumes or ()), *world.for_bounds, SAME_PLAYERS))


def attempts(problem: Problem, names: Iterable[Name], lost: Iterable[str] = ()) -> Plan[dict[Name, Attempt]]:
    """Tries each case with the conditions that should suffice, and then with more that are not `lost`."""
    held = frozenset(problem.session.conditions).difference(lost)
    proofs = {}
    for name in names:
        theorem = name.resolve(problem)
        usual = usually_assumed(problem, theorem) & held
        proofs[name] = [
            Prove(problem, name, case, frozenset() if case == START else usual)
            for case in cases_of(problem, theorem)
        ]
    tried: dict[Name, dict[Prove, Outcome]] = {name: {} for name in proofs}
    # A pass that fails is slow to find, since no move may exist. Where a move fails, it is not looked for.
    for is_pass in (False, True):
        standing = [name for name in proofs if all(it.status != "sat" for it in tried[name].values())]
        jobs = [job for name in standing for job in proofs[name] if (job.case == "pass") == is_pass]
        outcomes = yield [*jobs]
        while (more := [_assuming_more(it, outcomes[it], held) for it in jobs]) != jobs:
            outcomes = yield [*(jobs := more)]
        for job in jobs:
            tried[job.name][job] = outcomes[job]
    return {name: Attempt(cases) for name, cases in tried.items()}


def _assuming_more(job: Prove, outcome: Outcome, held: frozenset[str]) -> Prove:
    """The next try at a case. A game that does not say which conditions help gets those that are missed."""
    if job.case == START or outcome.status == "unsat":
        return job
    if job.problem.session.world.supports is not None:
        return job._replace(assumed=held) if outcome.status == "sat" else job
    missed = [it for it in outcome.broken if it in held]
    return job._replace(assumed=job.assumed.union(missed[:1]) if missed else held)


def preservation(problem: Problem, wanted: Iterable[str], lost: Iterable[str]) -> Plan[dict[str, Attempt]]:
    """Tries to show that play keeps the wanted conditions, and those that this assumes, until one fails."""
    tried: dict[str, Attempt] = {}
    waiting = set(wanted)
    while waiting and not any(attempt.failed for attempt in tried.values()):
        found = yield from attempts(problem, [Name("condition", id) for id in sorted(waiting)], lost)
        tried |= {name.id: attempt for name, attempt in found.items()}
        waiting = {id for attempt in found.values() for id in attempt.assumed} - set(tried)
    return tried


def invariants(problem: Problem, wanted: Iterable[str]) -> Plan[frozenset[str]]:
    """Those of the wanted assumptions that play is proved to keep, with all that their proofs need."""
    representable = problem.session.world.representable.id
    wanted, lost = {representable, *wanted}, set[str]()
    while representable not in lost:
        tried = yield from preservation(problem, wanted - lost, lost)
        if not (failed := {id for id, attempt in tried.items() if attempt.failed}):
            return frozenset(tried)
        lost |= failed
    return frozenset()


def lost_seats(problem: Problem) -> Plan[frozenset[str]]:
    """Gives `SAME_PLAYERS` if it may not be assumed. Unlike the conditions, play need not keep it."""
    asked = problem.session.conditions.keys() & {SAME_PLAYERS}
    return frozenset(asked - (yield from invariants(problem, asked))) if asked else frozenset()


class Induction(NamedTuple):
    """The result of an induction.

    `kept` is None unless the proof stands. `lost` are the conditions that play was not shown to keep.
    """

    attempt: Attempt
    kept: frozenset[str] | None
    lost: dict[str, Attempt]


def induction(problem: Problem, name: Name) -> Plan[Induction]:
    """Proves a theorem from conditions that are all inductive together, giving up those that are not."""
    lost: dict[str, Attempt] = {}
    while True:
        attempt = (yield from attempts(problem, [name], lost))[name]
        if attempt.failed:
            return Induction(attempt, None, lost)
        tried = yield from preservation(problem, attempt.assumed, lost)
        failures = {id: proof for id, proof in tried.items() if proof.failed}
        if not failures:
            return Induction(attempt, frozenset(tried), lost)
        lost |= failures
        if problem.session.world.representable.id in lost:
            return Induction(attempt, None, lost)
