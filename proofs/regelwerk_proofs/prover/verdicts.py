"""Decides a theorem, with every guard against a proof that says nothing."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from regelwerk import InvalidGame
from regelwerk.spec import format_readings
from regelwerk_proofs.prover.induction import Attempt, Plan, attempts, induction, preservation
from regelwerk_proofs.prover.jobs import Exhaust, Illustrate, Play, Refute
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.obligations import Example, Played, cases_of
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.search import EFFORT

Status = Literal["proved", "refuted", "unknown", "vacuous"]
# For our own theorems a game is an extra, so the search for one is short.
GAME_EFFORT = 30_000


class Verdict(NamedTuple):
    """Whether a theorem holds, and the evidence.

    `assumed` are the conditions that the proof rests on, each shown to be kept by play under these rules.
    `beyond` has, for each `reading=value` outside the theorem's scope, a counterexample if one was found.
    """

    status: Status
    reason: str = ""
    counterexample: Example | None = None
    example: Example | None = None
    assumed: frozenset[str] = frozenset()
    beyond: Mapping[str, Example | None] = {}
    played: Played | None = None


def decide_theorem(problem: Problem, id: str) -> Plan[tuple[Name, Verdict]]:
    """Decides a theorem. An author's that some valid position breaks may still hold by induction."""
    name = Name("theorem", id)
    theorem = name.resolve(problem)
    if problem.plugin.is_derived and theorem.about == "positions" and theorem.when is None:
        for form in (name, name._replace(kind="inductive theorem")):
            if (yield from decide(problem, form, thorough=False)).status != "refuted":
                return form, (yield from decide(problem, form))
    return name, (yield from decide(problem, name, with_game=id not in problem.plugin.terms.gives_up))


def decide(problem: Problem, name: Name, *, thorough: bool = True, with_game: bool = True) -> Plan[Verdict]:
    """Proves or refutes a theorem.

    Unless `thorough`, no example is sought, so "proved" may be vacuous; and a counterexample may be large.
    """
    about, is_derived = name.resolve(problem).about, problem.plugin.is_derived
    if is_derived:
        yield from require_no_faults(problem)
    if about == "exhaustive":
        outcome = (yield [run := Exhaust(problem, name)])[run]
        if outcome.status == "unsat":
            return Verdict("proved", example=outcome.example)
        return Verdict("refuted", counterexample=outcome.example)
    if about == "validity":
        name, verdict = yield from _validity(problem, thorough)
    else:
        verdict = yield from _prove(problem, name, thorough)
    if (problem.rules.files or is_derived) and verdict.status in ("proved", "unknown"):
        verdict = yield from _resting_on("never-faults", problem, verdict)
    if verdict.status == "proved" and problem.session.world.searches_candidates:
        verdict = yield from _resting_on("candidates-complete", problem, verdict)
    if thorough and verdict.status == "proved":
        return (yield from _illustrated(problem, name, verdict))
    if is_derived and verdict.counterexample and verdict.counterexample.fault:
        raise InvalidGame(verdict.counterexample.fault)
    if thorough and with_game and verdict.counterexample and not verdict.played:
        effort = EFFORT if is_derived else GAME_EFFORT // (3 if problem.rules.files else 1)
        played = yield from game_toward(problem, name, verdict.counterexample, effort)
        if is_derived and played:
            if played.end.fault:
                raise InvalidGame(played.end.fault)
            return verdict._replace(counterexample=played.end, played=played)
        return verdict._replace(played=played)
    return verdict


def require_no_faults(problem: Problem) -> Plan[None]:
    """Raises InvalidGame if an author's code fails at any start, or is found to fail in a valid position."""
    for game in map(problem.load, problem.plugin.mixes.all):
        for seated in problem.session.world.seatings:
            game.rules.code.start(game.setting, *seated.start_arguments)
    name = Name("theorem", problem.plugin.id("never-faults"))
    attempt = (yield from attempts(problem, [name]))[name]
    if attempt.failed and (example := (yield from _refuted(problem, attempt, small=True)).counterexample):
        readings = format_readings(problem.plugin.spec.departures(example.readings))
        raise InvalidGame(example.fault + f"\nReadings: {readings}" * bool(readings))


def game_toward(problem: Problem, name: Name, example: Example, effort: int) -> Plan[Played | None]:
    """Searches for a game that ends in a counterexample, with the example's readings, board and players."""
    if example.is_start:
        return Played(example.position, (), example)
    players = len(problem.load(board=example.board).colours_in(example.position))
    fixed = problem._replace(readings=tuple(example.readings.items()), board=example.board, players=players)
    job = Play(fixed, name, example.position, effort, tuple(example.unknowns.items()))
    return (yield [job])[job].played


def _refuted(problem: Problem, attempt: Attempt, small: bool) -> Plan[Verdict]:
    job = Refute(problem, attempt.failed[0].name, tuple(job.case for job in attempt.failed), small=small)
    found = (yield [job])[job]
    if found.example:
        return Verdict("refuted", counterexample=found.example)
    theorem = job.name.resolve(problem)
    if small and not (job.name.file or theorem.unknowns or theorem.only or theorem.about == "start"):
        # The solver cannot show pieces out of order, for one, and a game does at once.
        real = problem.on_real_boards()[0]
        if played := (yield [play := Play(real, job.name, None, GAME_EFFORT // 10)])[play].played:
            return Verdict("refuted", counterexample=played.end, played=played)
    reason = (
        attempt.why_undecided or found.reason or "no proof was found, and no counterexample on a real board"
    )
    hint = "" if problem.session.world.is_real else "; if the rules are meant for one board, name it"
    return Verdict("unknown", reason + hint)


def _prove(problem: Problem, name: Name, small: bool) -> Plan[Verdict]:
    attempt, kept, lost = yield from induction(problem, name)
    if kept is not None:
        return Verdict("proved", assumed=kept)
    if not lost:
        return (yield from _refuted(problem, attempt, small))
    conditions, own = (
        problem.session.conditions,
        lost.keys() - {problem.session.world.representable.id} or lost,
    )
    named = "; ".join(f'{id} ("{condition.statement}")' for id, condition in conditions.items() if id in own)
    if why := next(filter(None, (proof.why_undecided for proof in lost.values())), ""):
        return Verdict("unknown", f"{why} before play was shown to keep what the proof assumes: {named}")
    return Verdict("unknown", f"its proof assumes what play does not keep under these rules: {named}")


def _resting_on(theorem: str, problem: Problem, verdict: Verdict) -> Plan[Verdict]:
    """Keeps a proof only if a theorem that it takes for granted is proved.

    A proof says nothing of an action at which a rule raises an error, and takes a search to overlook no move.
    """
    id = problem.plugin.id(theorem)
    sound = yield from _prove(problem, Name("theorem", id), small=True)
    fault = sound.counterexample and sound.counterexample.fault
    if sound.status == "proved" or (verdict.status == "unknown" and not fault):
        return verdict
    return Verdict(
        "unknown",
        f"it rests on {id}, which is not proved of these rules: {fault or sound.reason or 'it is refuted'}",
    )


def _validity(problem: Problem, small: bool) -> Plan[tuple[Name, Verdict]]:
    """Decides whether play keeps all conditions. Gives the name of one that fails, if any does."""
    conditions, world = problem.session.conditions, problem.session.world
    tried = yield from preservation(problem, conditions, ())
    failed = [id for id in conditions if tried[id].failed]
    name, verdict = Name("condition", world.conditions[0].id), Verdict("proved", assumed=frozenset(tried))
    for id in sorted(failed, key=lambda id: id == world.representable.id):
        name, verdict = Name("condition", id), (yield from _refuted(problem, tried[id], small))
        if verdict.status == "refuted":
            return name, verdict._replace(reason=f'this no longer holds: "{conditions[id].statement}"')
    return name, verdict


def _illustrated(problem: Problem, name: Name, verdict: Verdict) -> Plan[Verdict]:
    theorem, world = name.resolve(problem), problem.session.world
    beyond = {
        f"{reading}={value}": Refute(problem, name, tuple(cases_of(problem, theorem)), (reading, value))
        for reading, values in theorem.only.items()
        for value in world.reading_values()[reading]
        if value not in values and reading not in world.fixed
    }
    illustrate = Illustrate(problem, name)
    outcomes = yield [illustrate, *beyond.values()]
    found = outcomes[illustrate]
    if found.status == "unsat":
        return Verdict("vacuous", "no valid position and action meet what it assumes")
    if found.example is None:
        return Verdict("unknown", f"it may be vacuous: {found.reason}")
    return verdict._replace(
        example=found.example, beyond={key: outcomes[j].example for key, j in beyond.items()}
    )
