"""One run against one port: its results, and when to give up."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from regelwerk_tools.conformance.judge import Outcome, judge
from regelwerk_tools.conformance.known import KnownFailures
from regelwerk_tools.conformance.plan import Check
from regelwerk_tools.conformance.port import Breakdown, Port

# In one game. Each breakdown costs a restart, and each hang the whole timeout.
MOST_UNANSWERED, MOST_HANGS, MOST_BREAKDOWNS = 3, 10, 100

Verdict = Literal["passed", "failed", "incomplete"]


class Result(NamedTuple):
    check: Check
    outcome: Outcome
    # The seeded game in which it was found, if it is none of the suite's vectors.
    explored: int | None = None

    @property
    def rule(self) -> str:
        return self.outcome.rule or self.check.vector.rules[0]


class Run:
    def __init__(
        self,
        port: Port,
        known: KnownFailures | None = None,
        *,
        strict_rules: bool = False,
        fail_fast: bool = False,
    ) -> None:
        self.port, self.known = port, known or KnownFailures()
        self.strict_rules, self.fail_fast = strict_rules, fail_fast
        self.send_readings = True
        self.results: list[Result] = []
        self.no_hello: Breakdown | None = None
        self.stale: dict[str, str] = {}
        # For a port that is sent histories: the rules that no game reached, by game.
        self.unreached: dict[str, list[str]] = {}
        # For a vector that passes in a fresh process: earlier checks after which it fails.
        self.earlier: dict[str, list[Check]] = {}
        # What makes the run fail, apart from its failed checks.
        self.problems: list[str] = []
        # What keeps a run without a failure from being a pass.
        self.gaps: list[str] = []
        self._stopped: str | None = None
        self._given_up: dict[str, str] = {}
        self._tally: Counter[tuple[str, str]] = Counter()

    def greet(self) -> None:
        try:
            self.port.start()
        except Breakdown as breakdown:
            self.no_hello, self._stopped = breakdown, "not run: the port did not answer hello"

    def why_not(self, game: str) -> str | None:
        """Why no more is asked about this game."""
        unplayed = (
            None if game in self.port.games else "the port does not list the game in its answer to hello"
        )
        return self._stopped or self._given_up.get(game) or unplayed

    def outcome(self, check: Check) -> Outcome:
        """Asks the port, but records no result."""
        if reason := self.why_not(check.suite.game):
            return Outcome("skipped", "not-run", reason)
        outcome = judge(
            check, self.port.ask, strict_rules=self.strict_rules, send_readings=self.send_readings
        )
        if outcome.status == "failed" and self.known.naming(check.vector.id):
            return outcome._replace(status="known")
        self.count(check.suite.game, outcome.breakdown)
        confused = outcome.cause in ("error", "garbage") and not outcome.breakdown
        return outcome._replace(stderr=self.port.stderr) if confused else outcome

    def count(self, game: str, breakdown: Breakdown | None) -> None:
        """Takes note of an answer or a breakdown, and gives up on a port that has too many of those."""
        tally = self._tally
        tally[game, "breakdowns" if breakdown else "answers"] += 1
        if breakdown is None:
            return
        tally[game, "hangs"] += breakdown.cause == "hang"
        if breakdown.at_start:
            why = "the port could not be started again"
        elif tally[game, "breakdowns"] >= MOST_UNANSWERED and not tally[game, "answers"]:
            why = f"the port answered none of the first {MOST_UNANSWERED} requests"
        elif tally[game, "hangs"] >= MOST_HANGS:
            why = f"the port hung {MOST_HANGS} times"
        elif tally[game, "breakdowns"] >= MOST_BREAKDOWNS:
            why = f"the port broke down {MOST_BREAKDOWNS} times"
        else:
            return
        self._given_up[game] = f"not run: {why}"
        self.problems.append(f"Gave up on {game}: {why}.")

    def answers(self, game: str) -> int:
        return self._tally[game, "answers"]

    def record(self, result: Result) -> None:
        self.results.append(result)
        if self.fail_fast and result.outcome.status == "failed":
            self._stopped = "not run: --fail-fast"

    def perform(self, checks: Iterable[Check], advance: Callable[[], None] = lambda: None) -> None:
        for check in checks:
            self.record(Result(check, self.outcome(check)))
            advance()

    def failing(self) -> dict[str, bool]:
        """For each vector that was tested, whether it failed under any mix."""
        failing: dict[str, bool] = {}
        for check, outcome, _ in self.results:
            if outcome.status != "skipped":
                failing[check.vector.id] = failing.get(check.vector.id, False) or outcome.status != "passed"
        return {} if self._stopped else failing

    def counts(self) -> dict[str, int]:
        counted = Counter(result.outcome.status for result in self.results)
        return {
            "passed": counted["passed"],
            "failed": counted["failed"] + bool(self.no_hello) + len(self.stale),
            "skipped": counted["skipped"],
            "known": counted["known"],
        }

    def conclude(self, gaps: Iterable[str]) -> Verdict:
        """Gives the verdict. `gaps` are looked at only if nothing has failed."""
        counts = self.counts()
        if not counts["failed"] and not self.problems:
            self.gaps = list(gaps)
        if not (counts["passed"] or counts["failed"] or counts["known"] or self.gaps):
            self.problems.append("Nothing was tested.")
        if counts["failed"] or self.problems:
            return "failed"
        return "incomplete" if self.gaps else "passed"
