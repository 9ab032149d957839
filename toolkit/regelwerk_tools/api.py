"""Proving, comparing and testing from Python. The results are values, and nothing is printed."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from html import escape
from os import PathLike
from types import MappingProxyType
from typing import Any, TypeVar

from regelwerk import BadInput, load
from regelwerk.game.edition import edition_of
from regelwerk.game.game import AnyGame
from regelwerk.game.user_code import read_files
from regelwerk_proofs import compare as comparing
from regelwerk_proofs.prover.findings import Finding
from regelwerk_proofs.prover.problem import Problem
from regelwerk_tools import diagrams
from regelwerk_tools.conformance import runner
from regelwerk_tools.proofs import proving
from regelwerk_tools.proofs.comparing import Side, data, picture
from regelwerk_tools.suites.generate import generate
from regelwerk_tools.suites.store import suite_text, usual_suite

Json = Mapping[str, Any]
Path = str | PathLike[str]
Result = TypeVar("Result", bound="_Shown")


@dataclass(frozen=True)
class _Shown:
    """A result that a notebook shows. `data` is what the command's `--json` has."""

    data: Json = field(repr=False, compare=False)
    _html: Callable[[], str] = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        return self._html()


@dataclass(frozen=True)
class Proof(_Shown):
    """The verdict on a theorem or a claim. `status` is proved, refuted, unknown or vacuous."""

    id: str
    statement: str
    status: str
    scope: str
    reason: str | None
    counterexample: Json | None = field(repr=False)
    given_up: bool
    lemmas: tuple[str, ...] = field(repr=False)
    cached: bool = field(repr=False, compare=False)


@dataclass(frozen=True)
class Comparison(_Shown):
    """Whether two games differ; None if that is undecided. `game` leads from the start to a difference."""

    differ: bool | None
    scope: str | None
    reason: str | None
    witness: Json | None = field(repr=False)
    game: Json | None = field(repr=False)


@dataclass(frozen=True)
class Conformance(_Shown):
    """How a port did. `verdict` is passed, failed or incomplete. The numbers count checks."""

    conforms: bool
    verdict: str
    passed: int
    failed: int
    skipped: int
    failures: tuple[Json, ...] = field(repr=False)


def prove(
    game: AnyGame,
    theorems: Iterable[str] = (),
    *,
    claims: Path | Iterable[Path] | None = None,
    timeout: float | None = None,
    seed: int = 0,
    jobs: int = 1,
    cache: bool = True,
) -> tuple[Proof, ...]:
    """Decides the named theorems or claims, or all. What was not given to `load` stays open."""
    named = [theorems] if isinstance(theorems, str) else [*theorems]
    tasks = proving.tasks_for(
        Problem.of(_checked(game), timeout=timeout, seed=seed), named, read_files(claims)
    )
    return tuple(
        map(
            _proof,
            proving.prove(tasks, jobs=jobs, cache="queries" if cache else "none").findings,
        )
    )


def _proof(finding: Finding) -> Proof:
    def html() -> str:
        example = finding.verdict.counterexample
        drawn = example and diagrams.picture(finding.game_of(example), example.position, example.action, "en")
        return _paragraph(
            f"{said['status']}: {said['id']}", f"{said['statement']} Scope: {said['scope']}."
        ) + (drawn or "")

    said = _frozen(finding.data())
    return _result(Proof, said, html)


def compare(left: AnyGame, right: AnyGame, *, timeout: float | None = None, seed: int = 0) -> Comparison:
    """Compares two interpretations of one game, on the same board and for the same players."""
    if _checked(left).plugin.original is not _checked(right).plugin.original:
        raise BadInput(f"{left.name} and {right.name} are different games, so they cannot be compared")
    if (left.board_content(), left.colours, left.first) != (
        right.board_content(),
        right.colours,
        right.first,
    ):
        raise BadInput("load both sides with the same board, players and first")
    left = copy(left)  # a seating that either side was given holds for both
    left.fixed_seating = {key: it or right.fixed_seating[key] for key, it in left.fixed_seating.items()}
    one, other = (
        Side(name, it.beside(left, right), left.plugin is not right.plugin)
        for name, it in (("Left", left), ("Right", right))
    )
    found = comparing.compare(one.game, other.game, seed=seed, timeout=timeout)
    differ, witness, *_ = found.difference

    def html() -> str:
        verdict = {True: "They differ.", False: "They never differ.", None: "Undecided."}[differ]
        return _paragraph(verdict, found.difference.reason) + (
            picture((one, other), witness) if witness else ""
        )

    return _result(Comparison, _frozen(data((one, other), found, [])), html)


def conform(
    game: AnyGame,
    port: Sequence[Path] | Callable[[dict[str, Any]], dict[str, Any]],
    *,
    all_readings: bool = False,
    strict_rules: bool = False,
    explore: int = 0,
    seed: int = 0,
    timeout: float = runner.USUAL_TIMEOUT,
) -> Conformance:
    """Tests a port: a command as a list of words, or a function from a request to its answer."""
    if not callable(port) and (isinstance(port, str) or not isinstance(port, Sequence) or not port):
        raise BadInput(
            'a port is a list such as ["node", "engine.mjs"], or a function that answers a request'
        )
    rules, board = _checked(game).rules, Problem.of(game).board
    # A shipped game's vectors cover each reading and board, so those only choose among them.
    is_own_board = bool(board and board.startswith("{"))
    plugin = edition_of(
        load(
            game.plugin,
            board=game.board_content() if is_own_board else None,
            without=rules.without,
            house_rules=rules.house,
        )
    )
    options = runner.Options(
        port,
        [plugin],
        readings=game.fixed_readings,
        boards=[board] if board and not is_own_board else (),
        all_readings=all_readings,
        strict_rules=strict_rules,
        explore=explore,
        seed=seed,
        timeout=timeout,
    )
    summary = runner.conform(options)
    said = _frozen(summary.as_json())

    def html() -> str:
        shown = _paragraph(
            {"passed": "It conforms.", "failed": "It does not conform."}.get(summary.verdict, "Incomplete."),
            f"{said['passed']} checks passed, and {said['failed']} failed.",
        )
        for rule, ((check, outcome, _), *_) in summary.failures().items():
            state, action = (
                check.model.parse_position(outcome.position or check.vector.position),
                outcome.action,
            )
            shown += _paragraph(rule, f"Expected {outcome.expected}, and got {outcome.got}.")
            shown += diagrams.picture(
                check.model, state, check.model.parse_action(action) if action else None, "en"
            )
        return shown

    return _result(Conformance, said, html)


def vectors(game: AnyGame, *, seed: int = 0, count: int = 0) -> dict[str, Any]:
    """What the game's file of vectors holds. Readings and a board that were given to `load` are settled."""
    plugin = edition_of(_checked(game))
    return dict(
        json.loads(suite_text(generate(plugin, seed, count) if seed or count else usual_suite(plugin)))
    )


def _checked(game: AnyGame) -> AnyGame:
    if not hasattr(game, "rules"):
        raise BadInput("this takes a game as regelwerk.load gives it, and not its name")
    return game


def _result(kind: type[Result], said: Json, html: Callable[[], str]) -> Result:
    return kind(said, html, *(said[it.name] for it in fields(kind)[2:]))


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return MappingProxyType({key: _frozen(item) for key, item in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _paragraph(head: str, text: str) -> str:
    return f"<p><b>{escape(head)}</b> {escape(text)}</p>"
