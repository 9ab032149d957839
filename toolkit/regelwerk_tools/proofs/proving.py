"""Turns `prove`'s arguments into problems for the prover, and runs it."""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from regelwerk import BadInput, load
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import find_game, installed_games, names_a_game
from regelwerk.game.user_code import UserFile, read_files
from regelwerk.text import choose, plain
from regelwerk_proofs.prover.cache import Settings
from regelwerk_proofs.prover.findings import Finding
from regelwerk_proofs.prover.jobs import Job, Play, Strengthen
from regelwerk_proofs.prover.names import Name, claims_in
from regelwerk_proofs.prover.needs import Needs
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.run import QUERY_HEAD, Run
from regelwerk_proofs.prover.theorem import given_up, theorems_of
from regelwerk_tools.common.cache import Cache
from regelwerk_tools.common.files import make_folder, write_file
from regelwerk_tools.common.progress import SILENT, Reporter

# Each worker holds a solver, and a run has too few jobs at a time to keep more busy.
MOST_WORKERS = 32
_BAR_STEPS = 1000
_PATIENCE = 5  # seconds


Tasks = list[tuple[Problem, Name]]


class Results(NamedTuple):
    """What was found. `needs` goes by id; `rules` says which droppable rules follow from the others."""

    findings: list[Finding]
    needs: dict[str, Needs] | None = None
    rules: Sequence[Finding] = ()
    exported: tuple[Path, int] | None = None
    coverage: list[Any] | None = None


def tasks_named(names: Sequence[str], claim: Path | None, house_rules: Sequence[Path], **given: Any) -> Tasks:
    """`given` has `load`'s options, and the `timeout` and `seed` of a `Problem`."""
    limits = {name: given.pop(name) for name in ("timeout", "seed")}
    house, claims = read_files(house_rules), read_files(claim)
    if names and "." in names[0] and not names_a_game(names[0]) and os.sep not in names[0]:
        names = (names[0].partition(".")[0], *names)
    games = [find_game(names[0])] if names else _games_meant([*house, *claims], **given)
    tasks = []
    for plugin in games[-1:] if claims else games:
        problem = Problem.of(load(plugin, house_rules=house, **given), **limits)._replace(
            board=given["board"]
        )
        tasks += tasks_for(problem, names[1:], claims)
    return tasks


def tasks_for(problem: Problem, typed: Sequence[str], claims: Sequence[UserFile]) -> Tasks:
    """The claims in these files, or else the theorems and an edition's claims; or those that are named."""
    plugin, known = problem.plugin, dict[str, Name]()
    if not claims:
        given_up(plugin)
        known = {id: Name("theorem", id) for id in theorems_of(plugin, problem.rules)}
    for file in claims or plugin.terms.claims:
        for id in claims_in(problem.rules, file):
            name = Name("claim", id, file)
            if (other := known.setdefault(plain(id), name)) != name:
                raise file.error(None, f"the claim {id} has the name of another, {other.id}; rename one")
    wanted = [plain(it.replace("_", "-")) for it in typed]
    ids = [it if it in known or "." in it or claims else plugin.id(it) for it in wanted]
    return [
        (problem, known[choose("claim" if claims else "theorem", id, known)])
        for id in dict.fromkeys(ids or known)
    ]


def _games_meant(
    files: list[UserFile], without: Sequence[str], readings: Mapping[str, str], **seating: Any
) -> list[Plugin]:
    """Finds the games that the options speak of, when none is named."""

    def is_named(plugin: Plugin) -> bool:
        return (
            any(file.is_for(plugin) for file in files)
            or any(f"{plugin.name}.{plain(rule)}" in plugin.spec.rules for rule in without)
            or any(plain(rule).startswith(f"{plugin.name}.") for rule in without)
            or any(name in plugin.spec.readings for name in readings)
        )

    def fits(plugin: Plugin) -> bool:
        try:
            load(plugin, **seating)
        except BadInput:
            return False
        return True

    games = installed_games()
    named = list(filter(is_named, games))
    if any(files) and len(named) != 1:
        raise BadInput("name the game that the file is for, as in 'regelwerk prove GAME ...'")
    return named or list(filter(fits, games)) or games[-1:]


def prove(
    tasks: Tasks,
    *,
    needs: bool = False,
    coverage: bool = False,
    export: Path | None = None,
    jobs: int = 1,
    cache: str = "queries",
    fail_fast: bool = False,
    time_limit: float | None = None,
    reporter: Reporter = SILENT,
) -> Results:
    """Runs the prover. `cache` is "none", "queries", or "sources" where the code is what its files say."""
    written, told, began = set[str](), set[str](), time.monotonic()

    def keep(name: str, text: str) -> None:
        if export:
            write_file(export / name, text, is_update=name in written)
            written.add(name)

    def tell(job: Job) -> None:
        """Says what a long run is doing, since a search gives no other sign of life."""
        what = {Play: "a game that breaks", Strengthen: "lemmas for"}.get(type(job))
        note = f"searching for {what} {job.name.id}"
        if what and job.name.file and time.monotonic() > began + _PATIENCE and note not in told:
            told.add(note)
            reporter.note(note)

    if time_limit and (needs or coverage):
        raise BadInput("--time-limit would leave --needs or --coverage half done; use --timeout with them")
    if export:
        make_folder(export)
        _remove_queries(export)
    run = Run(
        min(jobs, MOST_WORKERS), keep if export else None, None, cache_settings(cache), time_limit, tell
    )
    with _bar(reporter, "Proving") as shown:
        run = run._replace(progress=shown)
        results = Results(run.findings(tasks, (lambda it: not it.is_as_wanted) if fail_fast else None))
    proved = [(it.problem, it.name) for it in results.findings if it.verdict.status == "proved"]
    problems = dict.fromkeys(problem for problem, _ in tasks)
    if needs:
        with _bar(reporter, "Dropping rules") as shown:
            results = Results(results.findings, *run._replace(progress=shown).needs(proved, problems))
    if coverage:
        from regelwerk_tools.mutation import against_proofs

        fates = []
        for problem in problems:
            fates += against_proofs.coverage(
                problem, [name for its, name in proved if its == problem], run, reporter
            )
        results = results._replace(coverage=fates)
    return results._replace(exported=(export, len(written)) if export else None)


def _remove_queries(folder: Path) -> None:
    """Removes what an earlier export wrote. A file of the user's, even a renamed query, stays."""
    for file in folder.glob("*.smt2"):
        head = f"{QUERY_HEAD}{file.stem.rpartition('.')[0]}: ".encode()
        if file.is_file():
            with file.open("rb") as opened:
                is_ours = opened.read(len(head)) == head
            if is_ours:
                file.unlink()


def cache_settings(cache: str) -> Settings | None:
    is_off = cache == "none" or os.environ.get("REGELWERK_NO_CACHE")
    return None if is_off else Settings(Cache, uuid4().hex, by_source=cache == "sources")


@contextmanager
def _bar(reporter: Reporter, label: str) -> Iterator[Callable[[int, int], None]]:
    """Shows progress. More jobs become known as others end, so each takes a share of what is left."""
    with reporter.progress(label, _BAR_STEPS) as advance:
        filled, seen = 0.0, 0

        def show(done: int, known: int) -> None:
            nonlocal filled, seen
            step = (_BAR_STEPS - filled) * (done - seen) / (1.3 * (known - seen) + 1)
            advance(step)
            filled, seen = filled + step, done

        yield show
