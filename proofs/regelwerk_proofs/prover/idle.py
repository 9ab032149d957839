"""Shows that a rule never applies, so that no test could exercise it."""

import time

from regelwerk.errors import OutsideLanguage
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.symbolic.terms import Bool, and_, any_of
from regelwerk_proofs.symbolic.values import Value, equal, is_bool, is_number, options, truth

_SECONDS = 10


def never_applies(problem: Problem, rule: str) -> bool:
    """Whether the rule is proved to refuse nothing, or never to act, in any position that can be typed."""
    session = problem.session
    session.evaluator.deadline = time.process_time() + _SECONDS
    try:
        valid = session.valid(it.id for it in problem.load().input_conditions())
        return all(
            session.solve([valid, _applies(problem, rule, action)], effort=EFFORT // 10).status == "unsat"
            for action in session.world.actions.values()
        )
    except OutsideLanguage:
        return False
    finally:
        session.evaluator.deadline = 0


def _applies(problem: Problem, rule: str, action: Value) -> Bool:
    session, rules = problem.session, problem.rules
    refusal = session.refusal(rules, action).value
    if rules.spec.rules[rule].refuses:
        return equal(refusal, rule)
    session.successor(rules, action)
    results = session.evaluator.results_of(rules.function(rule))
    acts = (
        and_(guard, (is_number(value) and not is_bool(value)) or truth(value))
        for result in results
        for guard, value in options(result.value)
    )
    return and_(equal(refusal, None), any_of(acts))
