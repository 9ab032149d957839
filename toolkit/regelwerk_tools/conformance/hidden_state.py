"""Finds out whether a failure depends on what the port was asked before."""

import time
from collections.abc import Sequence

from regelwerk_proofs.minimal import needed
from regelwerk_tools.conformance.judge import judge
from regelwerk_tools.conformance.plan import Check
from regelwerk_tools.conformance.run import Result, Run

# For all failures of a run together. Each try starts the port anew.
MOST_TRIES, MOST_SECONDS = 80, 30


def earlier_checks(run: Run, failures: Sequence[Result]) -> dict[str, list[Check]]:
    """For each vector that passes in a fresh process, as few earlier checks as were found to make it fail.

    The list is empty if not even all of them make it fail again.
    """
    asked, found = [it for it in run.results if it.outcome.cause != "not-run"], {}
    tries, deadline = iter(range(MOST_TRIES)), time.monotonic() + MOST_SECONDS

    def fails_after(last: Check, checks: Sequence[Check]) -> bool:
        run.port.restart()
        for check in (*checks, last):
            outcome = judge(
                check, run.port.ask, strict_rules=run.strict_rules, send_readings=run.send_readings
            )
        return outcome.status == "failed"

    for failure in failures:
        last = failure.check
        is_worth_it = (
            failure.explored is None and failure.outcome.cause != "hang" and run.answers(last.suite.game)
        )
        if not is_worth_it or fails_after(last, ()):
            continue
        before = asked[: next(n for n, it in enumerate(asked) if it is failure)]
        checks = [it.check for it in before if it.outcome.cause != "hang"]

        def suffice(places: list[int], last: Check = last, checks: list[Check] = checks) -> bool:
            has_time = next(tries, None) is not None and time.monotonic() < deadline
            return has_time and fails_after(last, [checks[at] for at in sorted(places)])

        few = [checks[at] for at in needed([], [*range(len(checks))], suffice)]
        found[last.vector.id] = next((it for it in (few, checks) if fails_after(last, it)), [])
    return found
