"""Whole runs of the prover."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from regelwerk_proofs.prover.cache import Settings
from regelwerk_proofs.prover.claims import decide_claim
from regelwerk_proofs.prover.findings import Finding, Undecided
from regelwerk_proofs.prover.induction import Plan, usually_assumed
from regelwerk_proofs.prover.jobs import Illustrate, Job, Prove, Refute
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.needs import Needs, droppable, needs_of, redundancy
from regelwerk_proofs.prover.outcomes import Outcome
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.schedule import carry_out
from regelwerk_proofs.prover.verdicts import Verdict, decide_theorem, refuted_in_play

# How each exported query begins. The file's name, less its number, follows.
QUERY_HEAD = "(set-info :smt-lib-version 2.6)\n(set-info :source |regelwerk, "


class Run(NamedTuple):
    """Decides theorems and claims in `jobs` processes.

    `export` gets a file's name and text for each query, and `progress` the numbers of jobs done and known.
    `begins` hears of each job beforehand. What is not decided within `seconds` is unknown.
    """

    jobs: int = 1
    export: Callable[[str, str], None] | None = None
    progress: Callable[[int, int], None] | None = None
    cache: Settings | None = None
    seconds: float | None = None
    begins: Callable[[Job], None] = lambda job: None

    def carry_out(
        self, plans: Sequence[Plan[Any]], is_last: Callable[[Any], bool] | None = None
    ) -> list[Any]:
        keeps = self.export is not None
        return carry_out(
            plans, self.jobs, self._file, self.progress, keeps, self.cache, is_last, self.seconds, self.begins
        )

    def findings(
        self, tasks: Sequence[tuple[Problem, Name]], is_last: Callable[[Finding], bool] | None = None
    ) -> list[Finding]:
        """Decides theorems, and then claims, up to the first that `is_last`."""
        ordered = sorted(tasks, key=lambda task: task[1].file is not None)
        return self.carry_out([_finding(*task) for task in ordered], is_last)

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
        head = f"{QUERY_HEAD}{stem}: {meaning}|)\n"
        for number, (text, status) in enumerate(outcome.queries, 1):
            script = f"{head}(set-info :status {status})\n{text}(check-sat)\n(exit)\n"
            self.export(f"{stem}.{number}.smt2", script)


def _finding(problem: Problem, name: Name) -> Plan[Finding]:
    plan, done = _with_samples(problem, name), dict[Job, Outcome]()
    try:
        needed = next(plan)
        while True:
            outcomes = yield needed
            done |= {job: outcomes[job] for job in needed}
            needed = plan.send(outcomes)
    except StopIteration as end:
        form, verdict = end.value
    finding = Finding(problem, form, verdict, any(it.is_cached for it in done.values()))
    if finding.verdict.status != "unknown":
        return finding
    undecided = {
        (job.name.id, job.case): Undecided(job.name.id, job.case, outcome.costly)
        for job, outcome in sorted(done.items(), key=lambda it: bool(it[1].costly))
        if isinstance(job, Prove) and outcome.status == "unknown"
    }
    is_of_validity = name.resolve(problem).about == "validity"
    own = (
        it
        for job, it in done.items()
        if (job.name.kind == "condition" if is_of_validity else job.name == name)
    )
    tested = min((it.tested for it in own if it.tested and not it.played), default=None)
    return finding._replace(undecided=(*undecided.values(),), tested=tested)


def _with_samples(problem: Problem, name: Name) -> Plan[tuple[Name, Verdict]]:
    """Tries random games first on what an author has written; and last on whatever is left unknown."""
    theorem = name.resolve(problem)
    is_authors = theorem.source or name.file or theorem.about == "validity"
    if is_authors and not problem.plugin.has("search_guide"):
        found = yield from refuted_in_play(problem, name)
        if found:
            return found
    form, verdict = yield from (
        decide_claim(problem, name) if name.file else decide_theorem(problem, name.id)
    )
    if verdict.status == "unknown":
        return (yield from refuted_in_play(problem, name)) or (form, verdict)
    return form, verdict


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
        is_usual = not job.assumed or job.assumed == usually_assumed(problem, name.resolve(problem))
        other = "" if is_usual else f"-{crc32(repr(sorted(job.assumed)).encode()):08x}"
        assumed = ", ".join(sorted(job.assumed)) or "nothing"
        return f"{stem}.{job.case}{other}", f"is there a counterexample{changes}? Assumes {assumed}."
    if isinstance(job, Refute):
        beyond = "-under-" + "-".join(job.beyond) if job.beyond else ""
        beyond += f"-{crc32(repr(sorted(job.waived)).encode()):08x}" if job.waived else ""
        return f"{stem}.counterexample{beyond}", f"a counterexample on a real board{changes}."
    assert isinstance(job, Illustrate)
    return f"{stem}.example", f"an example that meets the premises{changes}."
