"""Which rules a theorem needs, and which rules follow from the others."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from regelwerk import InvalidGame, InvalidHouseRules
from regelwerk_proofs.prover.findings import Finding
from regelwerk_proofs.prover.induction import Plan, attempts, induction, lost_seats
from regelwerk_proofs.prover.jobs import Refute
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.obligations import Example, offered, run_plainly
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.verdicts import Verdict, decide


def droppable(problem: Problem) -> list[str]:
    rules = problem.rules
    return [rule.id for rule in rules.spec.rules.values() if rule.droppable and rule.id not in rules.without]


class Needs(NamedTuple):
    """A minimal set of droppable rules with which a theorem is still proved.

    `for_its_proof` are those without which it is unknown, and not refuted.
    """

    rules: list[str]
    for_its_proof: list[str]

    def data(self) -> dict[str, Any]:
        return {"needs": self.rules, "needs_for_its_proof": self.for_its_proof}


class Failure(NamedTuple):
    """Why a theorem is not proved. `example` refutes it, or else a condition that it assumes."""

    name: Name
    example: Example | None
    refutes: bool


def _failure(problem: Problem, name: Name) -> Plan[Failure | None]:
    about, refutes = name.resolve(problem).about, True
    never_faults = Name("theorem", problem.plugin.id("never-faults"))
    if name != never_faults and (fault := (yield from _failure(problem, never_faults))):
        return fault._replace(refutes=False)
    for given in name.given:
        if failure := (yield from _failure(problem, given)):
            return failure._replace(refutes=False)
    if about == "exhaustive":
        is_proved = (yield from decide(problem, name)).status == "proved"
        return None if is_proved else Failure(name, None, True)
    if about == "validity":
        # One at a time, since the first that fails is enough.
        waived = yield from lost_seats(problem)
        for condition in (*problem.session.world.conditions, problem.session.world.representable):
            attempt = (yield from attempts(problem, [Name("condition", condition.id)], waived)).popitem()[1]
            if attempt.failed:
                break
        else:
            return None
    else:
        attempt, kept, lost = yield from induction(problem, name)
        if kept is not None:
            return None
        if lost:
            attempt, refutes = next(iter(lost.values())), False
    job = Refute(problem, attempt.failed[0].name, tuple(job.case for job in attempt.failed), small=False)
    example = (yield [job])[job].example
    return Failure(job.name, example, refutes and example is not None)


def _stands(problem: Problem, failure: Failure) -> bool:
    example = failure.example
    if example is None or example.action is None:
        return False
    game, theorem = problem.load(example.readings, board=example.board), failure.name.resolve(problem)
    position, action = example.position, example.action
    real = offered(game, problem.session.world) | {"position": position, "action": action}
    try:
        real |= {"refusal": game.refusal(position, action), **example.unknowns}
        if theorem.about != "actions":
            if real["refusal"] is not None:
                return False
            real["after"] = game.successor(position, action)
    except (InvalidGame, InvalidHouseRules):  # an author's rule may rely on one that is dropped
        return True
    return run_plainly(theorem, real)[0] is False


def _to_restore(problem: Problem, dropped: list[str], failure: Failure) -> str:
    """A dropped rule that would have kept the counterexample from being one."""
    mending = (rule for rule in dropped if not _stands(problem.dropping(set(dropped) - {rule}), failure))
    return next(mending, dropped[0])


def needs_of(problem: Problem, name: Name, guess: Sequence[str] | None = None) -> Plan[Needs]:
    """Finds one minimal set of rules with which the theorem is proved.

    It drops all but the guessed ones, takes one back for each counterexample, and drops the needless again.
    """
    problem = problem._replace(effort=problem.effort // 6)
    rules = droppable(problem)
    dropped = [rule for rule in rules if rule not in (guess or ())]
    reasons: dict[str, Failure] = {}
    while dropped and (failure := (yield from _failure(problem.dropping(dropped), name))):
        rule = _to_restore(problem, dropped, failure)
        dropped.remove(rule)
        reasons[rule] = failure
    while True:
        left = [rule for rule in rules if rule not in dropped]
        for rule in left:
            without = problem.dropping([*dropped, rule])
            if rule not in reasons or not (reasons[rule].refutes and _stands(without, reasons[rule])):
                if (failure := (yield from _failure(without, name))) is None:
                    dropped.append(rule)
                    break
                reasons[rule] = failure
        else:
            return Needs(left, [rule for rule in left if not reasons[rule].refutes])


def redundancy(problem: Problem, rule: str) -> Plan[Finding]:
    """Proves that a rule follows from the others, or finds an action that it alone decides."""
    name = Name("redundancy", rule)
    # Most rules decide some move, which is far quicker to find than a pass that they decide.
    kinds = tuple(kind for kind in problem.session.world.actions if kind != "pass")
    job = Refute(problem, name, kinds, small=False)
    if example := (yield [job])[job].example:
        return Finding(problem, name, Verdict("refuted", counterexample=example))
    try:
        return Finding(problem, name, (yield from decide(problem, name, thorough=False)))
    except InvalidGame:
        return Finding(problem, name, Verdict("refuted", "without it, other code of the game fails"))
