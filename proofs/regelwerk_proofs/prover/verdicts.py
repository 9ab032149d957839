"""Decides a theorem, with every guard against a proof that says nothing."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from regelwerk import InvalidGame
from regelwerk.game.spec import format_readings
from regelwerk.language.subset import Condition
from regelwerk_proofs.prover.induction import Attempt, Plan, attempts, induction, lost_seats, preservation
from regelwerk_proofs.prover.jobs import Exhaust, Illustrate, Play, Refute, Sample
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.obligations import Example, Played, cases_of
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.sampling import can_be_tested
from regelwerk_proofs.prover.world import SAME_PLAYERS
from regelwerk_proofs.search import EFFORT, seatings_toward

Status = Literal["proved", "refuted", "unknown", "vacuous"]
# A game's own guide heads straight for a counterexample, so its search is short.
GAME_EFFORT = 30_000


class Verdict(NamedTuple):
    """Whether a theorem holds, and the evidence.

    `assumed` are the conditions that the proof rests on, each shown to be kept by play under these rules.
    `beyond` has, for each `reading=value` outside the theorem's scope, a counterexample if one was found.
    A `lead` breaks the theorem outside an assumption that play does not keep. Only a game would refute it.
    """

    status: Status
    reason: str = ""
    counterexample: Example | None = None
    example: Example | None = None
    assumed: frozenset[str] = frozenset()
    beyond: Mapping[str, Example | None] = {}
    played: Played | None = None
    lead: Example | None = None


def decide_theorem(problem: Problem, id: str) -> Plan[tuple[Name, Verdict]]:
    """Decides a theorem. An author's that some valid position breaks may still hold by induction."""
    name = Name("theorem", id)
    theorem = name.resolve(problem)
    if theorem.tries_induction:
        for form in (name, name._replace(kind="inductive theorem")):
            verdict = yield from decide(problem, form, thorough=False)
            if verdict.status != "refuted" and verdict.lead is None:
                return form, (yield from decide(problem, form))
    return name, (yield from decide(problem, name, with_game=id not in problem.plugin.terms.gives_up))


def decide(problem: Problem, name: Name, *, thorough: bool = True, with_game: bool = True) -> Plan[Verdict]:
    """Proves or refutes a theorem.

    Unless `thorough`, no example is sought, so "proved" may be vacuous; and a counterexample may be large.
    """
    about, is_guided = name.resolve(problem).about, problem.plugin.has("search_guide")
    # An error in a game's own rules is bad input. One that a change brings about is a finding.
    is_as_printed = problem.rules.is_standard
    if is_as_printed:
        problem.session.once(problem, _start_every_game)
    if about == "exhaustive":
        outcome = (yield [run := Exhaust(problem, name)])[run]
        if outcome.status == "unsat":
            return Verdict("proved", example=outcome.example)
        return Verdict("refuted", counterexample=outcome.example)
    if about == "validity":
        name, verdict = yield from _validity(problem, thorough)
    else:
        verdict = yield from _prove(problem, name, thorough)
    if is_as_printed and about != "start":
        yield from require_no_faults(problem)
    elif is_as_printed and not is_guided:
        # A proof about the start does not rest on play, but an error that a game shows is still named.
        yield [Sample(problem, Name("theorem", problem.plugin.id("never-faults")))]
    if verdict.status in ("proved", "unknown") and not (is_as_printed and about == "start"):
        verdict = yield from _resting_on("never-faults", problem, verdict)
    if verdict.status == "proved" and (doubt := (yield from searches_miss(problem))):
        verdict = Verdict("unknown", doubt)
    if thorough and verdict.status == "proved":
        return (yield from _illustrated(problem, name, verdict))
    is_bad_input = is_as_printed or name.resolve(problem).source
    if is_bad_input and not name.file and verdict.counterexample and verdict.counterexample.fault:
        raise InvalidGame(verdict.counterexample.fault)
    near = verdict.counterexample or verdict.lead
    if thorough and near and (with_game or (verdict.lead and not name.file)) and not verdict.played:
        effort = GAME_EFFORT // (3 if problem.rules.files else 1) if is_guided else EFFORT
        if (played := (yield from game_toward(problem, name, near, effort))) is None:
            return verdict
        if is_bad_input and not name.file and played.end.fault:
            raise InvalidGame(played.end.fault)
        if verdict.lead:
            return Verdict("refuted", counterexample=played.end, played=played)
        return verdict._replace(counterexample=near if is_guided else played.end, played=played)
    return verdict


def searches_miss(problem: Problem) -> Plan[str]:
    """Says why a search for a move is not proved to overlook none. It says nothing if that is proved."""
    if not problem.session.world.searches_candidates:
        return ""
    return (yield from _resting_on("candidates-complete", problem, Verdict("proved"))).reason


def refuted_in_play(problem: Problem, name: Name) -> Plan[tuple[Name, Verdict] | None]:
    """Tests a theorem in random games. One whose code fails there is left for the solver to show."""
    names = {name: ""}
    if name.resolve(problem).about == "validity":
        names = {Name("condition", it.id): _broken(it) for it in problem.session.world.conditions}
    samples = [Sample(problem, it) for it in names if can_be_tested(it.resolve(problem))]
    outcomes = yield [*samples]
    for job in samples:
        if (played := outcomes[job].played) and not played.end.fault:
            return name, Verdict("refuted", names[job.name], played.end, played=played)
    return None


def _broken(condition: Condition) -> str:
    return f'this no longer holds: "{condition.statement}"'


def _start_every_game(problem: Problem) -> None:
    """Raises InvalidGame if the game's code fails at any start."""
    for game in map(problem.load, problem.plugin.mixes.all):
        for seated in problem.session.world.seatings:
            game.rules.code.start(game.setting, *seated.start_arguments)


def require_no_faults(problem: Problem) -> Plan[None]:
    """Raises InvalidGame if the game's code is found to fail at a start, or in a valid position."""
    problem.session.once(problem, _start_every_game)
    name = Name("theorem", problem.plugin.id("never-faults"))
    attempt = (yield from attempts(problem, [name]))[name]
    if attempt.failed and (example := (yield from _refuted(problem, attempt, small=True)).counterexample):
        readings = format_readings(problem.plugin.spec.departures(example.readings))
        raise InvalidGame(example.fault + (f"\nReadings: {readings}" if readings else ""))


def game_toward(problem: Problem, name: Name, example: Example, effort: int) -> Plan[Played | None]:
    """Searches for a game that ends in a counterexample, with the example's readings and board."""
    if example.is_start:
        return Played(example.position, (), example)
    fixed = problem._replace(readings=tuple(example.readings.items()), board=example.board)
    game = fixed.load()
    for seating, share in seatings_toward(game, example.position, effort):
        job = Play(fixed._replace(**seating), name, example.position, share, tuple(example.unknowns.items()))
        if played := (yield [job])[job].played:
            return played
    return None


def _refuted(
    problem: Problem, attempt: Attempt, small: bool, waived: frozenset[str] = frozenset()
) -> Plan[Verdict]:
    job = _refutation(problem, attempt, small, waived)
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


def _refutation(problem: Problem, attempt: Attempt, small: bool, waived: frozenset[str]) -> Refute:
    cases = tuple(job.case for job in attempt.failed)
    return Refute(problem, attempt.failed[0].name, cases, small=small, waived=waived)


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
    reason = f"its proof assumes what play does not keep under these rules: {named}"
    if not attempt.failed:
        return Verdict("unknown", reason)
    job = _refutation(problem, attempt, False, frozenset(lost))
    return Verdict("unknown", reason, lead=(yield [job])[job].example)


def _resting_on(theorem: str, problem: Problem, verdict: Verdict) -> Plan[Verdict]:
    """Keeps a proof only if a theorem that it takes for granted is proved.

    A proof says nothing of an action at which a rule raises an error, and takes a search to overlook no move.
    """
    id = problem.plugin.id(theorem)
    sound = yield from _prove(problem, Name("theorem", id), small=True)
    fault = sound.counterexample and sound.counterexample.cause
    if sound.status == "proved" or (verdict.status == "unknown" and not fault):
        return verdict
    return Verdict(
        "unknown",
        f"it rests on {id}, which is not proved of these rules: {fault or sound.reason or 'it is refuted'}",
    )


def _validity(problem: Problem, small: bool) -> Plan[tuple[Name, Verdict]]:
    """Decides whether play keeps all conditions. Gives the name of one that fails, if any does."""
    world, waived = problem.session.world, (yield from lost_seats(problem))
    conditions = {id: it for id, it in problem.session.conditions.items() if id not in waived}
    tried = yield from preservation(problem, conditions, waived)
    failed = [id for id in conditions if tried[id].failed]
    name, verdict = Name("condition", world.conditions[0].id), Verdict("proved", assumed=frozenset(tried))
    for id in sorted(failed, key=lambda id: id == world.representable.id):
        name, verdict = Name("condition", id), (yield from _refuted(problem, tried[id], small, waived))
        if verdict.status == "refuted":
            return name, verdict._replace(reason=_broken(conditions[id]))
    return name, verdict


def _illustrated(problem: Problem, name: Name, verdict: Verdict) -> Plan[Verdict]:
    theorem, world = name.resolve(problem), problem.session.world
    beyond = {
        f"{reading}={value}": Refute(problem, name, tuple(cases_of(problem, theorem)), (reading, value))
        for reading, values in theorem.only.items()
        for value in world.reading_values()[reading]
        if value not in values and reading not in world.fixed
    }
    illustrate = Illustrate(problem, name, frozenset({SAME_PLAYERS}) - verdict.assumed)
    outcomes = yield [illustrate, *beyond.values()]
    found = outcomes[illustrate]
    if found.status == "unsat":
        return Verdict("vacuous", "no valid position and action meet what it assumes")
    if found.example is None:
        return Verdict("unknown", f"it may be vacuous: {found.reason}")
    return verdict._replace(
        example=found.example, beyond={key: outcomes[j].example for key, j in beyond.items()}
    )
