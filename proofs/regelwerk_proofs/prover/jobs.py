"""The pieces of work into which a run is cut. Each can be done in any process, and always gives the same."""

from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from regelwerk import BadInput, InvalidHouseRules
from regelwerk.game.values import Action, Position
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.obligations import (
    START,
    Example,
    Obligation,
    Played,
    asks_for,
    cases_of,
    offered,
    wanted,
)
from regelwerk_proofs.prover.outcomes import Outcome, cached
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.sampling import can_be_tested, met_in_play, tested, tried
from regelwerk_proofs.prover.session import MOST_REFINEMENTS
from regelwerk_proofs.prover.solver import EFFORT, Answer
from regelwerk_proofs.prover.strengthening import NoLemmas, Strengthening
from regelwerk_proofs.prover.theorem import Theorem
from regelwerk_proofs.search import game_ending_with, game_reaching
from regelwerk_proofs.symbolic.arithmetic import at_most
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.slices import SliceOver
from regelwerk_proofs.symbolic.terms import Bool, all_of, not_, walk
from regelwerk_proofs.symbolic.values import equal


class Prove(NamedTuple):
    """Tries to prove one case of a theorem from the `assumed` conditions. "unsat" means proved."""

    problem: Problem
    name: Name
    case: str
    assumed: frozenset[str]

    def run(self, keep_queries: bool) -> Outcome:
        theorem, outcome = self.name.resolve(self.problem), Outcome("unknown")
        if self._may_hold_on_every_board(theorem):
            general = self._replace(
                problem=self.problem._replace(board=None, effort=self.problem.effort // 6)
            )
            with suppress(BadInput):  # changed rules may suit only some boards
                if general._is_part_of_a_whole_proof():
                    outcome = outcome_of(general, keep_queries)
        if outcome.status != "unsat":
            obligation = Obligation(self.problem, theorem, self.case, sorted(self.assumed))
            outcome = self._solve(obligation, keep_queries)
        return outcome

    def _may_hold_on_every_board(self, theorem: Theorem) -> bool:
        """Whether a proof for all boards would cover this one. Only the bounds of a position differ."""
        world, functions = self.problem.session.world, (theorem.holds, theorem.when, theorem.at_start)
        if self.case == START:
            return False
        if self.name.id == world.representable.id or any(it and asks_for(it, "world") for it in functions):
            return False
        return bool(self.problem.board and world.real_boards and not self.problem.plugin.terms.board)

    def _is_part_of_a_whole_proof(self) -> bool:
        """Code may fail on the unknown board alone, and a case in which it fails would hold for nothing."""
        problem, session = self.problem, self.problem.session
        no_faults = (
            Name("theorem", problem.plugin.id("never-faults")),
            self.assumed & session.world.for_bounds,
        )
        return all(
            session.once(job, lambda it: outcome_of(it, False).status) == "unsat"
            for name, assumed in (no_faults, (self.name, self.assumed))
            for case in cases_of(problem, name.resolve(problem))
            for job in [Prove(problem, name, case, frozenset() if case == START else assumed)]
        )

    def _solve(self, obligation: Obligation, keep_queries: bool) -> Outcome:
        outcome = Outcome("unsat")
        for query in obligation.queries():
            # Few proofs need more rounds, and a counterexample is looked for afterwards.
            try:
                with obligation.session.refining(MOST_REFINEMENTS // 5):
                    answer = obligation.session.solve(query)
            except SliceOver:
                raise SliceOver(*_costly(query)) from None
            texts = _texts(answer) if keep_queries else ()
            count = outcome.asked + len(answer.asked)
            outcome = Outcome(answer.status, answer.reason, None, count, outcome.queries + texts)
            if answer.status == "unknown":
                return outcome._replace(costly=_costly(query))
            if answer.values:
                return outcome._replace(broken=_broken(obligation, answer.values))
        return outcome


def _broken(obligation: Obligation, values: Assignment) -> tuple[str, ...]:
    world = obligation.world
    with suppress(Exception):  # the board may be unknown, or the position one that the code cannot judge
        real = values((world.setting, world.position))
        return tuple(
            it.id for it in world.conditions if it.id not in obligation.assumed and not it.holds(*real)
        )
    return ()


def _costly(query: list[Bool]) -> tuple[tuple[str, int, int], ...]:
    made = Counter(term.line for term in walk(query))
    shares = ((line, round(100 * count / made.total())) for line, count in made.most_common(4) if line)
    return tuple((*line, share) for line, share in shares if share >= 5)[:3]


class Sample(NamedTuple):
    """Tests a theorem in random games. "sat" means that one has refuted it."""

    problem: Problem
    name: Name

    def run(self, keep_queries: bool) -> Outcome:
        found = tested(self.problem, self.name.resolve(self.problem))
        return Outcome("sat" if found.played else "unknown", played=found.played, tested=found)


class Refute(NamedTuple):
    """Finds a small counterexample on a real board, in the theorem's scope or under a reading `beyond` it.

    Its position meets all assumptions that are not `waived`.
    """

    problem: Problem
    name: Name
    cases: tuple[str, ...]
    beyond: tuple[str, str] | None = None
    small: bool = True
    waived: frozenset[str] = frozenset()

    def run(self, keep_queries: bool) -> Outcome:
        outcome = Outcome("unsat")
        narrowings = (True, False) if self.name.resolve(self.problem).suspects else (False,)
        for narrowed, problem, case in product(narrowings, self.problem.on_real_boards(), self.cases):
            found = self._in(_obligation(problem, self.name, case, self.waived), narrowed, keep_queries)
            if found.example:
                return found
            outcome = found if found.status == "unknown" and not narrowed else outcome
        return outcome

    def _in(self, obligation: Obligation, narrowed: bool, keep_queries: bool) -> Outcome:
        session, scope = obligation.session, [obligation.in_scope()]
        if self.beyond:
            name, value = self.beyond
            scope = [obligation.in_scope(but_for=name), equal(session.world.reading(name), value)]
        query = [*obligation.context, *obligation.conditions, *scope, obligation.runs, not_(obligation.claim)]

        def replay(values: Assignment) -> bool:
            return obligation.replayed(values, holds=False) is not None

        if narrowed and obligation.theorem.suspects:
            query.append(obligation.ask(obligation.theorem.suspects).holds)
            answer = session.solve(query, replay=replay, effort=EFFORT // 20)
            if not (answer.values and self.beyond):  # suspects are small, and a smallest one is slow to find
                return _found(obligation, answer, False, keep_queries)
        if self.small:
            prefer = [*session.default_readings(), not_(session.is_over())]
            answer, _ = session.smallest(query, replay, prefer=prefer, effort=EFFORT // 4)
        else:
            answer = session.solve(query, replay=replay, effort=EFFORT // 4)
        return _found(obligation, answer, False, keep_queries)


class Illustrate(NamedTuple):
    """Finds a real position and action that meet the theorem's premises. "unsat" says that there is none."""

    problem: Problem
    name: Name
    waived: frozenset[str] = frozenset()

    def run(self, keep_queries: bool) -> Outcome:
        theorem = self.name.resolve(self.problem)
        cases = [it for it in cases_of(self.problem, theorem) if it != START or theorem.about == "start"]
        for problem in self.problem.on_real_boards():
            for legal in (True, False) if theorem.about == "actions" else (False,):
                # A legal pass is slow to find, and shows little.
                for case in [it for it in cases if it != "pass"] if legal and cases[1:] else cases:
                    obligation = _obligation(problem, self.name, case, self.waived)
                    if (found := _illustrate(obligation, legal, keep_queries)).example:
                        return found
        example = met_in_play(self.problem, theorem) if can_be_tested(theorem) else None
        if example and any(self._fits_the_formula(example, case) for case in cases):
            return Outcome("sat", example=example)
        for case in cases:
            obligation = _obligation(self.problem, self.name, case, self.waived)
            answer = obligation.session.solve(obligation.premises)
            if answer.status != "unsat":
                return Outcome("unknown", answer.reason or "no real example of it was found")
        return Outcome("unsat")

    def _fits_the_formula(self, example: Example, case: str) -> bool:
        """Were the premises false as a formula, an example from play would hide that."""
        obligation = _obligation(self.problem.on_real_boards()[0], self.name, case, self.waived)
        world = obligation.world
        pinned = [
            equal(world.position, example.position),
            equal(obligation.values.get("action"), example.action),
        ]
        pinned += (equal(world.reading(name), value) for name, value in example.readings.items())
        return obligation.session.solve([*obligation.premises, *pinned], effort=EFFORT // 20).status == "sat"


def _obligation(problem: Problem, name: Name, case: str, waived: frozenset[str]) -> Obligation:
    assumed = [id for id in problem.session.conditions if id not in waived]
    return Obligation(problem, name.resolve(problem), case, assumed)


def _illustrate(obligation: Obligation, legal: bool, keep_queries: bool) -> Outcome:
    session = obligation.session
    shared = [*obligation.context, obligation.runs, not legal or equal(obligation.values["refusal"], None)]
    plain = [*session.default_readings(), at_most(session.world.size, 5)]

    def replay(values: Assignment) -> bool:
        return values(all_of(obligation.premises)) and obligation.replayed(values, holds=True) is not None

    # Many theorems can share the first example, which the session remembers.
    answer = session.solve([*shared, *plain], effort=EFFORT // 20)
    for preferences in (plain, []):
        if answer.values and replay(answer.values):
            break
        query = [*shared, *obligation.premises, *preferences]
        answer = session.solve(query, replay=replay, effort=EFFORT // 20)
    return _found(obligation, answer, True, keep_queries)


def _found(obligation: Obligation, answer: Answer, holds: bool, keep_queries: bool) -> Outcome:
    if answer.values is None:
        return Outcome(answer.status, answer.reason)
    texts = _texts(answer) if keep_queries else ()
    return Outcome("sat", "", obligation.replayed(answer.values, holds=holds), 1, texts)


def _texts(answer: Answer) -> tuple[tuple[str, str], ...]:
    return tuple((text, answer.status) for text in answer.texts)


class Exhaust(NamedTuple):
    """Runs a theorem that goes through all its cases itself."""

    problem: Problem
    name: Name

    def run(self, keep_queries: bool) -> Outcome:
        game, function = self.problem.load(), self.name.resolve(self.problem).holds
        given = offered(game, self.problem.session.world) | {"position": game.start()}
        example = Example(dict(game.readings), self.problem.board, game.start(), is_start=True)
        return Outcome("unsat" if function(**wanted(function, given)) else "sat", example=example)


class Play(NamedTuple):
    """Searches near a position for a game that ends in a counterexample. The problem leaves nothing open."""

    problem: Problem
    name: Name
    near: Position | None
    effort: int
    unknowns: tuple[tuple[str, Any], ...] = ()

    def run(self, keep_queries: bool) -> Outcome:
        game, theorem = self.problem.load(), self.name.resolve(self.problem)
        judged = partial(tried, self.problem, theorem, game, unknowns=self.unknowns)

        def fails(position: Position, action: Action | None = None, after: Position | None = None) -> bool:
            return judged(position, action, after)[0] is False

        of_positions = theorem.about == "positions"
        search = game_reaching if of_positions else game_ending_with
        try:
            line = search(game, fails, near=self.near, effort=self.effort, seed=self.problem.seed)
        except Exception as failure:
            # That a rule fails is another theorem's finding, and must not end the run.
            if not isinstance(failure, InvalidHouseRules) and (self.name.file or game.rules.is_standard):
                raise
            line = None
        if line is None:
            return Outcome("unknown")
        position, action = (line.after, None) if of_positions else (line.before, line.actions[-1])
        fault = judged(position, action, line.after)[1]
        end = Example(game.readings, self.problem.board, position, action, False, dict(self.unknowns), fault)
        return Outcome("sat", played=Played(line.start, tuple(line.actions), end))


class Strengthen(NamedTuple):
    """Looks for lemmas with which a claim is inductive."""

    problem: Problem
    name: Name

    def run(self, keep_queries: bool) -> Outcome:
        try:
            return Outcome("sat", lemmas=Strengthening(self.problem, self.name).lemmas())
        except NoLemmas:
            return Outcome("unknown")


Job = Prove | Sample | Refute | Illustrate | Exhaust | Play | Strengthen


def outcome_of(job: Job, keep_queries: bool) -> Outcome:
    """Runs a job, unless the cache has what it gave for the very same files and constants."""
    if keep_queries or isinstance(job, Play | Strengthen | Exhaust):
        return job.run(keep_queries)
    return cached(job, partial(job.run, False))
