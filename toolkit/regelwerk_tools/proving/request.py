"""Turns `prove`'s arguments into questions for the prover, and runs it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk import GAMES, BadInput, load
from regelwerk.spec import game_spec
from regelwerk.text import choose, plain, quoted
from regelwerk.user_code import UserFile
from regelwerk_proofs.findings import Finding
from regelwerk_proofs.names import Name, claims_in
from regelwerk_proofs.needs import Needs, droppable, needs_of, redundancy
from regelwerk_proofs.question import Question
from regelwerk_proofs.run import Run
from regelwerk_proofs.theorem import theorems_of
from regelwerk_tools.cli.output import progress
from regelwerk_tools.files import write_file

# Each worker holds a solver, and a run has too few jobs at a time to keep more busy.
MOST_WORKERS = 32
_BAR_STEPS = 1000


class Request(NamedTuple):
    tasks: list[tuple[Question, Name]]
    claims: UserFile | None


class Results(NamedTuple):
    """`needs` goes by id. `rules` says of each droppable rule whether it follows from the others."""

    findings: list[Finding]
    needs: dict[str, Needs] | None = None
    rules: Sequence[Finding] = ()
    exported: tuple[Path, int] | None = None


def understand(names: Sequence[str], claim: Path | None, house_rules: Path | None, **given: Any) -> Request:
    house, claims = (UserFile.read(path) if path else None for path in (house_rules, claim))
    if names and "." in names[0]:
        names = (names[0].partition(".")[0], *names)
    games = [choose("game", names[0], GAMES)] if names else _games_meant([house, claims], **given)
    tasks = []
    for game in games[-1:] if claims else games:
        question = _question(game, house, **given)
        known = claims_in(question.rules, claims) if claims else theorems_of(game)
        ids = [_id(typed, game, list(known), bool(claims)) for typed in names[1:]] or known
        tasks += [(question, Name("claim" if claims else "theorem", id, claims)) for id in dict.fromkeys(ids)]
    return Request(tasks, claims)


def _games_meant(
    files: list[UserFile | None],
    without: Sequence[str],
    readings: Mapping[str, str],
    board: str | None,
    players: int | None,
    **_: Any,
) -> list[str]:
    """With no game named, those that the options speak of."""

    def is_named(game: str) -> bool:
        spec = game_spec(game)
        return (
            any(f"regelwerk.{game}.vocabulary" in file.text for file in files if file)
            or any(plain(rule) in spec.rules or f"{game}.{plain(rule)}" in spec.rules for rule in without)
            or any(plain(rule).startswith(f"{game}.") for rule in without)
            or any(name in spec.readings for name in readings)
        )

    def fits(game: str) -> bool:
        try:
            load(game, board=board, players=players)
        except BadInput:
            return False
        return True

    named = [game for game in GAMES if is_named(game)]
    if any(files) and len(named) != 1:
        raise BadInput("name the game that the file is for, as in 'regelwerk prove dyade ...'")
    return named or [game for game in GAMES if fits(game)] or [GAMES[-1]]


def _question(
    game: str,
    house: UserFile | None,
    readings: Mapping[str, str],
    board: str | None,
    players: int | None,
    without: Sequence[str],
    timeout: float | None,
    seed: int,
) -> Question:
    loaded = load(game, readings, board=board, players=players, without=without, house_rules=house)
    named = {choose("reading", name, loaded.readings) for name in readings}
    fixed = tuple((name, value) for name, value in loaded.readings.items() if name in named)
    return Question(
        game, tuple(sorted(loaded.rules.without)), house, fixed, board, players, timeout, seed=seed
    )


def _id(typed: str, game: str, known: list[str], is_claim: bool) -> str:
    if is_claim:
        by_plain = {plain(id): id for id in known}
        return by_plain[choose("claim", typed.replace("_", "-"), by_plain)]
    return choose("theorem", typed if "." in typed else f"{game}.{plain(typed)}", known)


def answer(request: Request, *, needs: bool, export: Path | None, jobs: int) -> Results:
    written: set[str] = set()

    def keep(name: str, text: str) -> None:
        if export:
            write_file(export / name, text)
            written.add(name)

    if export:
        _make_folder(export)
    run = Run(min(jobs, MOST_WORKERS), keep if export else None)
    with _bar("Proving") as shown:
        run = run._replace(progress=shown)
        if request.claims:
            ids = [name.id for _, name in request.tasks]
            results = Results(run.claims(request.tasks[0][0], request.claims, ids))
        else:
            results = Results(run.theorems([(question, name.id) for question, name in request.tasks]))
    if needs:
        with _bar("Dropping rules") as shown:
            results = _with_needs(results, request, run._replace(progress=shown))
    return results._replace(exported=(export, len(written)) if export else None)


def _with_needs(results: Results, request: Request, run: Run) -> Results:
    proved = [finding for finding in results.findings if finding.verdict.status == "proved"]
    questions = dict.fromkeys(question for question, _ in request.tasks)
    rules = [redundancy(question, rule) for question in questions for rule in droppable(question)]
    found = run.carry_out([*[needs_of(finding.question, finding.name) for finding in proved], *rules])
    needs = {finding.name.id: needed for finding, needed in zip(proved, found, strict=False)}
    return results._replace(needs=needs, rules=found[len(proved) :])


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as failure:
        raise BadInput(f"cannot make the folder {quoted(str(path), 200)}: {failure.strerror}") from None


@contextmanager
def _bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """More jobs become known as others end, so each job done takes its share of what is left of the bar."""
    with progress(label, _BAR_STEPS) as advance:
        filled, seen = 0.0, 0

        def show(done: int, known: int) -> None:
            nonlocal filled, seen
            step = (_BAR_STEPS - filled) * (done - seen) / (1.3 * (known - seen) + 1)
            advance(step)
            filled, seen = filled + step, done

        yield show
