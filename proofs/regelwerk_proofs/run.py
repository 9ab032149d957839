"""Whole runs of the prover."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from regelwerk import GAMES
from regelwerk.user_code import UserFile
from regelwerk_proofs.claims import settle_claims
from regelwerk_proofs.findings import Finding
from regelwerk_proofs.jobs import Illustrate, Job, Outcome, Prove, Refute
from regelwerk_proofs.names import Name
from regelwerk_proofs.question import Question
from regelwerk_proofs.schedule import carry_out, cores
from regelwerk_proofs.theorem import theorems_of
from regelwerk_proofs.verdicts import Plan, settle

Task = tuple[Question, str]


class Run(NamedTuple):
    """How to work. `export` gets a file's name and text for each query; `progress` the jobs done and
    known."""

    jobs: int = 1
    export: Callable[[str, str], None] | None = None
    progress: Callable[[int, int], None] | None = None

    def carry_out(self, plans: Sequence[Plan[Any]]) -> list[Any]:
        keep = self.export is not None
        return carry_out(
            plans, jobs=self.jobs, keep_queries=keep, listener=self._file, progress=self.progress
        )

    def theorems(self, tasks: Sequence[Task]) -> list[Finding]:
        named = [(question, Name("theorem", id)) for question, id in tasks]
        verdicts = self.carry_out([settle(question, name) for question, name in named])
        return [Finding(*pair, verdict) for pair, verdict in zip(named, verdicts, strict=True)]

    def claims(self, question: Question, file: UserFile, ids: list[str]) -> list[Finding]:
        return [
            Finding(question, *settled) for settled in self.carry_out([settle_claims(question, file, ids)])[0]
        ]

    def _file(self, job: Job, outcome: Outcome, seconds: float) -> None:
        if not (self.export and outcome.queries):
            return
        stem, meaning = _label(job)
        head = f"(set-info :smt-lib-version 2.6)\n(set-info :source |regelwerk, {stem}: {meaning}|)\n"
        for number, (text, status) in enumerate(outcome.queries, 1):
            self.export(
                f"{stem}.{number}.smt2", f"{head}(set-info :status {status})\n{text}(check-sat)\n(exit)\n"
            )


def _label(job: Job) -> tuple[str, str]:
    """A name for the job's queries that no other job has, and what they ask."""
    question, name = job.question, job.name
    stem = {
        "theorem": name.id,
        "condition": f"{question.game}.keeps-{name.id}",
        "redundancy": f"{name.id}.changes-nothing",
    }.get(name.kind, f"{name.kind.replace(' ', '-')}.{name.id}")
    if question.without:
        stem += f".without-{crc32(repr(question.without).encode()):08x}"
    changes = "".join(f", without {rule}" for rule in question.without)
    if isinstance(job, Prove):
        usual = name.resolve(question).assumes
        expected = {
            question.stage.world.representable.id,
            *(question.stage.conditions if usual is None else usual),
        }
        other = (
            f"-{crc32(repr(sorted(job.assumed)).encode()):08x}"
            if job.assumed and job.assumed != expected
            else ""
        )
        assumed = ", ".join(sorted(job.assumed)) or "nothing"
        return f"{stem}.{job.case}{other}", f"is there a counterexample{changes}? Assumes {assumed}."
    if isinstance(job, Refute):
        beyond = "-under-" + "-".join(job.beyond) if job.beyond else ""
        return f"{stem}.counterexample{beyond}", f"a counterexample on a real board{changes}."
    assert isinstance(job, Illustrate)
    return f"{stem}.example", f"an example that meets the premises{changes}."


def every_theorem(games: Iterable[str] = GAMES) -> list[Task]:
    return [(Question(game), id) for game in games for id in theorems_of(game)]


def results(games: Iterable[str] = GAMES, *, jobs: int | None = None) -> list[dict[str, Any]]:
    """Proves every theorem, and gives what `prove --json` has under `theorems`.

    With more than one job it starts processes, so a script must call it under `if __name__ == "__main__"`.
    """
    return [finding.data() for finding in Run(jobs or cores()).theorems(every_theorem(games))]
