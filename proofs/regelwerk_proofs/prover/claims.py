"""Decides a user's claims. Unlike one of our theorems, a claim is refuted only by a game from the start."""

from collections.abc import Iterator

from regelwerk import InvalidHouseRules
from regelwerk.text import printable
from regelwerk.user_code import UserFile
from regelwerk_proofs.prover.induction import Plan
from regelwerk_proofs.prover.names import Name, claims_in
from regelwerk_proofs.prover.obligations import Example
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.verdicts import Verdict, decide, game_toward
from regelwerk_proofs.search import EFFORT


def decide_claims(problem: Problem, file: UserFile, wanted: list[str]) -> Plan[list[tuple[Name, Verdict]]]:
    """Gives each wanted claim's verdict, with the name of the form in which it was proved.

    A claim about positions that is proved may be assumed by those below it.
    """
    settled: dict[str, tuple[Name, Verdict]] = {}
    lemmas: tuple[str, ...] = ()
    for id in claims_in(problem.rules, file):
        if all(id in settled for id in wanted):
            break
        name, verdict = settled[id] = yield from _decide_claim(problem, Name("claim", id, file), lemmas)
        if verdict.status == "proved" and name.resolve(problem).about == "invariant":
            lemmas += (id,)
    return [settled[id] for id in wanted]


def _decide_claim(problem: Problem, name: Name, lemmas: tuple[str, ...]) -> Plan[tuple[Name, Verdict]]:
    everywhere = yield from decide(problem, name, with_game=False)
    _check_that_it_runs(problem, everywhere.counterexample)
    if everywhere.status in ("proved", "vacuous"):
        return name, everywhere
    failures = [everywhere.counterexample]
    inductive = name._replace(kind="inductive claim", given=lemmas)
    if lemmas or name.resolve(problem).about == "positions":
        in_games = yield from decide(problem, inductive, with_game=False)
        if in_games.status == "proved":
            return inductive, in_games
        failures.append(in_games.counterexample)
    examples = sorted(filter(None, failures), key=lambda example: not example.is_start)
    for example, effort in _searches(problem, examples):
        if played := (yield from game_toward(problem, name, example, effort)):
            _check_that_it_runs(problem, played.end)
            return name, Verdict("refuted", counterexample=played.end, played=played)
    if everywhere.counterexample is None:
        return name, everywhere
    reason = "it fails in a valid position, but no game that gets there was found"
    return name, Verdict("unknown", reason, everywhere.counterexample)


def _searches(problem: Problem, examples: list[Example]) -> Iterator[tuple[Example, int]]:
    """Where to search: toward each example, then briefly under each reading that the problem leaves open."""
    for example in examples:
        yield example, EFFORT // len(examples)
    world = problem.session.world
    for example in examples[:1]:
        for reading, values in world.reading_values().items():
            for value in values:
                if reading not in world.fixed and value != example.readings[reading]:
                    yield example._replace(readings=example.readings | {reading: value}), EFFORT // 10


def _check_that_it_runs(problem: Problem, example: Example | None) -> None:
    if example and example.fault:
        game = problem.load(example.readings, board=example.board)
        action = "" if example.action is None else f", with the action {game.format_action(example.action)}"
        raise InvalidHouseRules(
            printable(f"{example.fault}, in the position {game.format_position(example.position)}{action}")
        )
