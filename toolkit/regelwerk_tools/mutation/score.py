"""What becomes of each planted fault."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from regelwerk_tools.conformance.plan import Selection
from regelwerk_tools.mutation.equivalence import Prover
from regelwerk_tools.mutation.mutants import Mutant, model_with
from regelwerk_tools.mutation.porters import porter_faults
from regelwerk_tools.mutation.trial import Trial
from regelwerk_tools.vectors.vector import Suite

Verdict = Literal["caught", "rule-only", "study-only", "equivalent", "missed"]
VERDICTS: Mapping[Verdict, str] = {
    "caught": "caught",
    "rule-only": "caught with --strict-rules, and shown to change only the rule that is named",
    "study-only": "shown to change nothing in a real game's positions, and caught with --study",
    "equivalent": "shown to change nothing",
    "missed": "missed",
}
PORTERS = "porters' faults"


class Fate(NamedTuple):
    """`evidence` is the vector that caught it, how it was shown, or what is known of a missed one."""

    id: str
    operator: str
    verdict: Verdict
    evidence: str


class Examiner:
    """Measures the run that `--all-readings` makes, or else the one that a port with this `mix` gets."""

    def __init__(self, suite: Suite, mix: Mapping[str, str] | None = None) -> None:
        self.suite = suite
        selection = Selection(breadth="pairs") if mix is None else Selection({suite.game: dict(mix)})
        self.trial = Trial(suite, selection)
        self.prover = Prover(suite.game, {} if mix is None else selection.base(suite.game))
        studies = [vector for vector in suite.vectors if vector.is_study]
        self.studies = Trial(Suite(suite.game, suite.boards, studies), selection._replace(study=True))
        # If the model itself failed, every mutant would count as caught.
        for trial in (self.trial, self.studies):
            if wrong := trial.first_wrong(model_with(suite.game, {}), trial.quick + trial.slow):
                raise AssertionError(f"the model itself fails {', '.join(wrong.values())}")

    def fate(self, mutant: Mutant) -> Fate:
        return Fate(mutant.id, mutant.operator, *self._decide(mutant))

    def _decide(self, mutant: Mutant) -> tuple[Verdict, str]:
        code, trial = mutant.code(), self.trial
        found = trial.first_wrong(code, trial.quick)
        if "wrong" in found:
            return "caught", found["wrong"]
        # A proof costs less than the legal sets do, and makes them needless.
        shown = self.prover.equivalent(code, by_rule=not found)
        if shown.how:
            return ("rule-only", found["wrong-rule"]) if found else ("equivalent", f"by {shown.how}")
        if catcher := trial.first_wrong(code, trial.slow).get("wrong"):
            return "caught", catcher
        shown = self.prover.equivalent(code, by_rule=not found, real_only=True)
        if shown.how and (studied := self.studies.first_wrong(code, self.studies.quick)):
            return "study-only", studied.get("wrong") or studied["wrong-rule"]
        return "missed", shown.note or "it differs in study positions only, and no study vector shows that"


def porters_fates(suite: Suite, boards: list[str] | None = None) -> Iterator[Fate]:
    """Each faces the plain run for its readings: one mix, no study positions, and rule ids not looked at."""
    trials: dict[str, Trial] = {}
    for fault in porter_faults(suite.game):
        if (key := str(fault.readings)) not in trials:
            trials[key] = Trial(suite, Selection({suite.game: dict(fault.readings)}, boards=boards))
        trial = trials[key]
        catcher = trial.first_wrong(fault.code(suite.game), trial.quick + trial.slow, crashes=False).get(
            "wrong"
        )
        yield Fate(fault.id, PORTERS, "caught" if catcher else "missed", catcher or fault.sentence)
