"""Decides a user's claims. Unlike one of our theorems, a claim is refuted only by a game from the start."""

from collections.abc import Iterator
from itertools import takewhile

from regelwerk import InvalidHouseRules
from regelwerk.text import printable
from regelwerk_proofs.prover.induction import Plan, attempts
from regelwerk_proofs.prover.jobs import Prove, Strengthen
from regelwerk_proofs.prover.names import Name, claims_in
from regelwerk_proofs.prover.obligations import POSITION, Example
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.session import UNSETTLED
from regelwerk_proofs.prover.theorem import theorems_of
from regelwerk_proofs.prover.verdicts import Verdict, decide, decide_theorem, game_toward
from regelwerk_proofs.search import EFFORT

ADVICE = (
    "If the claim is true, say why no game gets there, in a claim about positions above this one. "
    "If it may be false, try another --seed, or narrow the search with --reading, --board or --players"
)


def decide_claim(problem: Problem, name: Name) -> Plan[tuple[Name, Verdict]]:
    """Gives a claim's verdict, with the name of the form in which it was proved. Cheap tries come first."""
    if (yield from attempts(problem, [name]))[name].why_undecided == UNSETTLED:
        # Whether a move exists is what the solver cannot work out by itself.
        helped = name._replace(kind="inductive claim", given=(yield from _theorems(problem, of_moves=True)))
        if not (yield from attempts(problem, [helped]))[helped].failed:
            return helped, (yield from decide(problem, helped, with_game=False))
    everywhere = yield from decide(problem, name, with_game=False)
    _check_that_it_runs(problem, everywhere.counterexample)
    if everywhere.status in ("proved", "vacuous"):
        return name, everywhere
    failures = [everywhere.counterexample or everywhere.lead]
    inductive = name._replace(kind="inductive claim", given=(yield from _given(problem, name)))
    if inductive.given or name.resolve(problem).about == "positions":
        in_games = yield from decide(problem, inductive, with_game=False)
        if in_games.status == "proved":
            return inductive, in_games
        failures.append(in_games.counterexample or in_games.lead)
    examples = sorted(filter(None, failures), key=lambda example: not example.is_start)
    for number, (example, effort) in enumerate(_searches(problem, examples)):
        if played := (yield from game_toward(problem, name, example, effort)):
            _check_that_it_runs(problem, played.end)
            return name, Verdict("refuted", counterexample=played.end, played=played)
        if number == 0 and (lemmas := (yield [job := Strengthen(problem, inductive)])[job].lemmas):
            strong = inductive._replace(lemmas=lemmas)
            if (verdict := (yield from decide(problem, strong, with_game=False))).status == "proved":
                return strong, verdict
    if everywhere.counterexample is None:
        return name, everywhere
    reason = "it fails in a valid position, but no game that gets there was found, and no lemma against it"
    return name, Verdict("unknown", f"{reason}. {ADVICE}", everywhere.counterexample)


def _given(problem: Problem, name: Name) -> Plan[tuple[Name, ...]]:
    """What is proved of games, and is not true of every valid position: theorems, and the claims above."""
    assert name.file
    found = list((yield from _theorems(problem)))
    for id, claim in takewhile(lambda it: it[0] != name.id, claims_in(problem.rules, name.file).items()):
        if claim.__code__.co_argcount == 2:
            form, verdict = yield from decide_claim(problem, name._replace(id=id))
            if verdict.status == "proved" and form.kind == "inductive claim":
                found.append(form)
    return tuple(found)


def _theorems(problem: Problem, *, of_moves: bool = False) -> Plan[tuple[Name, ...]]:
    """The proved theorems about positions that need an induction; or those which say that a move exists."""
    found = []
    for id, theorem in theorems_of(problem.plugin, problem.rules).items():
        if theorem.about != "positions" or not (theorem.suspects if of_moves else theorem.source):
            continue
        glance = Prove(
            problem._replace(effort=problem.effort // 100),
            Name("theorem", id),
            POSITION,
            frozenset(problem.session.conditions),
        )
        if of_moves or (yield [glance])[glance].status == "sat":
            form, verdict = yield from decide_theorem(problem, id)
            if verdict.status == "proved":
                found.append(form)
    return tuple(found)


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
