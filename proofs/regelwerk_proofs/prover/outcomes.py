"""What a job has found, and how the cache keeps that between runs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from regelwerk.game.fingerprint import cache_key, constants_of, is_unedited
from regelwerk_proofs.prover.cache import IN_USE
from regelwerk_proofs.prover.names import claims_code
from regelwerk_proofs.prover.obligations import Example, Played
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.sampling import Tested


class Outcome(NamedTuple):
    """What a job has found. `queries` are SMT-LIB texts with their statuses, if they were asked for."""

    status: Literal["sat", "unsat", "unknown"]
    reason: str = ""
    example: Example | None = None
    asked: int = 0
    queries: tuple[tuple[str, str], ...] = ()
    played: Played | None = None
    lemmas: tuple[str, ...] = ()
    is_cached: bool = False
    # Where the solver gave up: the author's lines that made most of the query, and their percentages.
    costly: tuple[tuple[str, int, int], ...] = ()
    tested: Tested | None = None
    # The conditions that a solution's position breaks.
    broken: tuple[str, ...] = ()


def cached(job: tuple[Any, ...], run: Callable[[], Outcome]) -> Outcome:
    """What the cache has of a job, or else what `run` gives. A job begins with a problem and a name."""
    cache, problem = IN_USE.get(), job[0]
    if not (cache and cache.settings.by_source):
        return run()
    key = _key(job)
    match cache.get(*key):
        case [status, example, tested]:
            return Outcome(
                status, example=example and _read(problem, *example), tested=tested and Tested(*tested)
            )
    outcome = run()
    example, tested = outcome.example, outcome.tested
    written = example and _written(problem, example)
    is_kept = written or outcome.status == "unsat" or (tested and not tested.played)
    if is_kept and is_unedited():
        cache.put([outcome.status, written, tested], *key)
    return outcome


def _key(job: tuple[Any, ...]) -> tuple[object, ...]:
    problem, name, *more = job
    (plugin, *options), rules = problem, problem.rules
    board = (problem.board or plugin.terms.board) and problem.load().board_content()
    constants = constants_of(rules), name.file and claims_code(rules, name.file).constants
    more = [sorted(it) if isinstance(it, frozenset) else it for it in more]
    return type(job).__name__, cache_key(plugin), constants, options, board, name, more


def _written(problem: Problem, example: Example) -> list[Any] | None:
    """An example as JSON, if it reads back the same."""
    with suppress(Exception):
        game = problem.load(example.readings, board=example.board)
        action = None if example.action is None else game.format_action(example.action)
        texts = [
            example.readings,
            example.board,
            game.format_position(example.position),
            action,
            example.is_start,
        ]
        return texts if _read(problem, *texts) == example else None
    return None


def _read(problem: Problem, *texts: Any) -> Example:
    readings, board, position, action, is_start = texts
    game = problem.load(readings, board=board)
    return Example(
        readings, board, game.read_position(position), action and game.parse_action(action), is_start
    )
