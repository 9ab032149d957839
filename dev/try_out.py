"""Times each case of a proof, for authors of theorems: `python -m dev.try_out GAME THEOREM...`."""

import argparse

from regelwerk.game.registry import find_game
from regelwerk_proofs.prover.induction import Plan
from regelwerk_proofs.prover.jobs import Job
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.outcomes import Outcome
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.schedule import carry_out
from regelwerk_proofs.prover.verdicts import Verdict, decide


def _trusting_validity(plan: Plan[Verdict], trusted: bool) -> Plan[Verdict]:
    """Skips the shared proofs that play keeps the conditions of validity."""
    outcomes: dict[Job, Outcome] = {}
    try:
        needed = next(plan)
        while True:
            outcomes |= {job: Outcome("unsat") for job in needed if trusted and job.name.kind == "condition"}
            outcomes |= yield [job for job in needed if job not in outcomes]
            needed = plan.send(outcomes)
    except StopIteration as end:
        verdict: Verdict = end.value
        return verdict


def _show(job: Job, outcome: Outcome, seconds: float) -> None:
    if seconds > 0.2 or outcome.status != "unsat":
        what = f"{type(job).__name__} {job.name.id} {getattr(job, 'case', '')}"
        print(
            f"{seconds:6.2f} s  {what:60} {outcome.status}, {outcome.asked} queries {outcome.reason}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("theorems", nargs="+")
    parser.add_argument("--without", action="append", default=[])
    parser.add_argument("--timeout", type=float, default=20)
    parser.add_argument("--with-validity", action="store_true", help="also prove the assumed conditions")
    options = parser.parse_args()
    problem = Problem(find_game(options.game), tuple(options.without), timeout=options.timeout)
    names = [Name("theorem", f"{options.game}.{id}") for id in options.theorems]
    plans = [_trusting_validity(decide(problem, name), not options.with_validity) for name in names]
    for name, verdict in zip(names, carry_out(plans, listener=_show), strict=True):
        print(name.id, verdict.status, verdict.reason)
        examples = {"counterexample": verdict.counterexample, "example": verdict.example, **verdict.beyond}
        for label, example in examples.items():
            if example:
                game = problem.load(example.readings, board=example.board)
                action = "" if example.action is None else game.format_action(example.action)
                print(f"  {label}: {game.format_position(example.position)} / {action} {example.fault}")
                print("   ", *example.readings.values(), example.unknowns or "")


if __name__ == "__main__":
    main()
