"""What becomes of each planted fault."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from regelwerk_tools.conformance.plan import Selection
from regelwerk_tools.faults.equivalence import Prover
from regelwerk_tools.faults.mutants import Mutant, model_with
from regelwerk_tools.mutation.runner import Runner
from regelwerk_tools.suites.vector import Suite

Status = Literal["caught", "rule-only", "study-only", "equivalent", "missed"]
STATUSES: Mapping[Status, str] = {
    "caught": "caught",
    "rule-only": "caught with --strict-rules, and shown to change only the rule that is named",
    "study-only": "shown to change nothing in a real game's positions, and caught with --study",
    "equivalent": "shown to change nothing",
    "missed": "missed",
}


class FaultResult(NamedTuple):
    """What became of one fault. `evidence` is the vector that caught it, the kind of proof, or a doubt."""

    id: str
    operator: str
    verdict: Status
    evidence: str


class Scorer:
    """Measures the run that `--all-readings` makes, or else the one that a port with this `mix` gets."""

    def __init__(self, suite: Suite, mix: Mapping[str, str] | None = None) -> None:
        self.suite = suite
        selection = Selection(breadth="pairs") if mix is None else Selection({suite.game: dict(mix)})
        self.runner = Runner(suite, selection)
        self.prover = Prover(suite.plugin, {} if mix is None else selection.base(suite.plugin))
        studies = [vector for vector in suite.vectors if vector.is_study]
        self.studies = Runner(Suite(suite.plugin, suite.boards, studies), selection._replace(study=True))
        # If the model itself failed, every mutant would count as caught.
        for runner in (self.runner, self.studies):
            if wrong := runner.first_wrong(model_with(suite.plugin, {}), runner.quick + runner.slow):
                raise AssertionError(f"the model itself fails {', '.join(wrong.values())}")

    def result(self, mutant: Mutant) -> FaultResult:
        return FaultResult(mutant.id, mutant.operator, *self._decide(mutant))

    def _decide(self, mutant: Mutant) -> tuple[Status, str]:
        code, runner = mutant.code(), self.runner
        found = runner.first_wrong(code, runner.quick)
        if "wrong" in found:
            return "caught", found["wrong"]
        # A proof costs less than the legal sets do, and makes them needless.
        shown = self.prover.equivalent(code, by_rule=not found)
        if shown.how:
            return ("rule-only", found["wrong-rule"]) if found else ("equivalent", f"by {shown.how}")
        if catcher := runner.first_wrong(code, runner.slow).get("wrong"):
            return "caught", catcher
        shown = self.prover.equivalent(code, by_rule=not found, real_only=True)
        if shown.how and (studied := self.studies.first_wrong(code, self.studies.quick)):
            return "study-only", studied.get("wrong") or studied["wrong-rule"]
        return "missed", shown.note or "it differs in study positions only, and no study vector shows that"
