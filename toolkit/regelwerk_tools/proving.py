"""Turns `prove`'s arguments into problems for the prover, and runs it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk import BadInput, load
from regelwerk.plugin import Plugin
from regelwerk.registry import find_game, installed_games, names_a_game
from regelwerk.text import choose, plain
from regelwerk.user_code import UserFile
from regelwerk_proofs.prover.findings import Finding
from regelwerk_proofs.prover.names import Name, claims_in
from regelwerk_proofs.prover.needs import Needs
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.run import Run
from regelwerk_proofs.prover.theorem import theorems_of
from regelwerk_tools.files import make_folder, write_file
from regelwerk_tools.progress import SILENT, Reporter

# Each worker holds a solver, and a run has too few jobs at a time to keep more busy.
MOST_WORKERS = 32
_BAR_STEPS = 1000


class Request(NamedTuple):
    tasks: list[tuple[Problem, Name]]
    claims: UserFile | None


class Results(NamedTuple):
    """What was found. `needs` goes by id; `rules` says which droppable rules follow from the others."""

    findings: list[Finding]
    needs: dict[str, Needs] | None = None
    rules: Sequence[Finding] = ()
    exported: tuple[Path, int] | None = None


def request_for(names: Sequence[str], claim: Path | None, house_rules: Path | None, **given: Any) -> Request:
    """`given` has `load`'s options, and the `timeout` and `seed` of a `Problem`."""
    limits = {name: given.pop(name) for name in ("timeout", "seed")}
    house, claims = (UserFile.read(path) if path else None for path in (house_rules, claim))
    if names and "." in names[0] and not names_a_game(names[0]):
        names = (names[0].partition(".")[0], *names)
    games = [find_game(names[0])] if names else _games_meant([house, claims], **given)
    tasks = []
    for plugin in games[-1:] if claims else games:
        game = load(plugin, house_rules=house, **given)
        named = {choose("reading", name, game.readings) for name in given["readings"]}
        fixed = tuple((name, value) for name, value in game.readings.items() if name in named)
        without = tuple(sorted(game.rules.without))
        problem = Problem(plugin, without, house, fixed, given["board"], given["players"], **limits)
        known = claims_in(problem.rules, claims) if claims else theorems_of(plugin)
        ids = [_id(typed, plugin.name, list(known), bool(claims)) for typed in names[1:]] or known
        tasks += [(problem, Name("claim" if claims else "theorem", id, claims)) for id in dict.fromkeys(ids)]
    return Request(tasks, claims)


def _games_meant(
    files: list[UserFile | None], without: Sequence[str], readings: Mapping[str, str], **seating: Any
) -> list[Plugin]:
    """Finds the games that the options speak of, when none is named."""

    def is_named(plugin: Plugin) -> bool:
        return (
            any(file.is_for(plugin) for file in files if file)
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


def _id(typed: str, game: str, known: list[str], is_claim: bool) -> str:
    if is_claim:
        by_plain = {plain(id): id for id in known}
        return by_plain[choose("claim", typed.replace("_", "-"), by_plain)]
    return choose("theorem", typed if "." in typed else f"{game}.{plain(typed)}", known)


def prove(
    request: Request,
    *,
    needs: bool = False,
    export: Path | None = None,
    jobs: int = 1,
    reporter: Reporter = SILENT,
) -> Results:
    written: set[str] = set()

    def keep(name: str, text: str) -> None:
        if export:
            write_file(export / name, text)
            written.add(name)

    if export:
        make_folder(export)
    run = Run(min(jobs, MOST_WORKERS), keep if export else None)
    with _bar(reporter, "Proving") as shown:
        run = run._replace(progress=shown)
        if request.claims:
            ids = [name.id for _, name in request.tasks]
            results = Results(run.claims(request.tasks[0][0], request.claims, ids))
        else:
            results = Results(run.theorems([(problem, name.id) for problem, name in request.tasks]))
    if needs:
        with _bar(reporter, "Dropping rules") as shown:
            proved = [(it.problem, it.name) for it in results.findings if it.verdict.status == "proved"]
            problems = dict.fromkeys(problem for problem, _ in request.tasks)
            results = Results(results.findings, *run._replace(progress=shown).needs(proved, problems))
    return results._replace(exported=(export, len(written)) if export else None)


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
