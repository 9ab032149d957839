"""Whole runs of the prover."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from regelwerk.user_code import UserFile
from regelwerk_proofs.prover.claims import decide_claims
from regelwerk_proofs.prover.findings import Finding
from regelwerk_proofs.prover.induction import Plan
from regelwerk_proofs.prover.jobs import Illustrate, Job, Outcome, Prove, Refute
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.needs import Needs, droppable, needs_of, redundancy
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.schedule import carry_out
from regelwerk_proofs.prover.verdicts import decide_theorem


class Run(NamedTuple):
    """Decides theorems and claims in `jobs` processes.

    `export` gets a file's name and text for each query, and `progress` the numbers of jobs done and known.
    """

    jobs: int = 1
    export: Callable[[str, str], None] | None = None
    progress: Callable[[int, int], None] | None = None

    def carry_out(self, plans: Sequence[Plan[Any]]) -> list[Any]:
        return carry_out(plans, self.jobs, self._file, self.progress, keep_queries=self.export is not None)

    def findings(self, tasks: Sequence[tuple[Problem, Name]]) -> list[Finding]:
        """Decides theorems, and then claims. A file's go together, since each may assume those above it."""
        theorems = [(problem, name.id) for problem, name in tasks if name.file is None]
        claims: dict[tuple[Problem, UserFile], list[str]] = {}
        for problem, name in tasks:
            if name.file:
                claims.setdefault((problem, name.file), []).append(name.id)
        plans: list[Plan[Any]] = [decide_theorem(*it) for it in theorems]
        decided = self.carry_out(plans + [decide_claims(*of, ids) for of, ids in claims.items()])
        found = [Finding(problem, *it) for (problem, _), it in zip(theorems, decided, strict=False)]
        return found + [
            Finding(of[0], *it) for of, some in zip(claims, decided[len(found) :], strict=True) for it in some
        ]

    def needs(
        self,
        proved: Sequence[tuple[Problem, Name]],
        problems: Iterable[Problem],
        guesses: Mapping[str, Sequence[str]] | None = None,
    ) -> tuple[dict[str, Needs], list[Finding]]:
        """Finds the rules that each theorem needs, and whether each rule follows from the others."""
        plans: list[Plan[Any]] = [needs_of(it, name, (guesses or {}).get(name.id)) for it, name in proved]
        found = self.carry_out(plans + [redundancy(it, rule) for it in problems for rule in droppable(it)])
        return {name.id: needs for (_, name), needs in zip(proved, found, strict=False)}, found[len(proved) :]

    def _file(self, job: Job, outcome: Outcome, seconds: float) -> None:
        if not (self.export and outcome.queries):
            return
        stem, meaning = _label(job)
        head = f"(set-info :smt-lib-version 2.6)\n(set-info :source |regelwerk, {stem}: {meaning}|)\n"
        for number, (text, status) in enumerate(outcome.queries, 1):
            script = f"{head}(set-info :status {status})\n{text}(check-sat)\n(exit)\n"
            self.export(f"{stem}.{number}.smt2", script)


def _label(job: Job) -> tuple[str, str]:
    """A name for the job's queries that no other job has, and what they ask."""
    problem, name = job.problem, job.name
    stem = {
        "theorem": name.id,
        "condition": f"{problem.plugin.name}.keeps-{name.id}",
        "redundancy": f"{name.id}.changes-nothing",
    }.get(name.kind, f"{name.kind.replace(' ', '-')}.{name.id}")
    if problem.without:
        stem += f".without-{crc32(repr(problem.without).encode()):08x}"
    changes = "".join(f", without {rule}" for rule in problem.without)
    if isinstance(job, Prove):
        usual, session = name.resolve(problem).assumes, problem.session
        expected = {session.world.representable.id, *(session.conditions if usual is None else usual)}
        is_usual = not job.assumed or job.assumed == expected
        other = "" if is_usual else f"-{crc32(repr(sorted(job.assumed)).encode()):08x}"
        assumed = ", ".join(sorted(job.assumed)) or "nothing"
        return f"{stem}.{job.case}{other}", f"is there a counterexample{changes}? Assumes {assumed}."
    if isinstance(job, Refute):
        beyond = "-under-" + "-".join(job.beyond) if job.beyond else ""
        return f"{stem}.counterexample{beyond}", f"a counterexample on a real board{changes}."
    assert isinstance(job, Illustrate)
    return f"{stem}.example", f"an example that meets the premises{changes}."
