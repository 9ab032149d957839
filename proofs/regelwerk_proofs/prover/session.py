"""Builds formulas about one world's unknowns, solves them, and finds small real examples."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any, TypeVar, cast

from regelwerk.errors import OutsideLanguage
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.values import Function
from regelwerk_proofs.prover.solver import EFFORT, UNLIMITED, Answer, solve
from regelwerk_proofs.prover.splitting import solve_in_cases
from regelwerk_proofs.prover.world import World
from regelwerk_proofs.symbolic.arithmetic import at_most
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.evaluator import Evaluator, Result
from regelwerk_proofs.symbolic.terms import Bool, Term, all_of, and_, bounds, implies, node, not_, or_, walk
from regelwerk_proofs.symbolic.values import Value, equal, truth

MOST_REFINEMENTS, MOST_SEARCHES = 40, 40
# How many overlooked moves the solver is shown at a time. It gets many if a few take only so many terms.
_FEW_MOVES, _MANY_MOVES, _SMALL = 4, 32, 400
UNSETTLED = "it could not be settled whether a move exists"
Replay = Callable[[Assignment], bool]
Task = TypeVar("Task", bound=Hashable)
Made = TypeVar("Made")


class SolverSession:
    """Builds and solves queries about one world, and remembers their answers.

    `timeout`, in seconds, and `effort` limit each query.
    """

    def __init__(self, world: World, timeout: float | None = None, effort: int = EFFORT) -> None:
        self.world, self.timeout, self.effort = world, timeout, effort
        self.evaluator = Evaluator(self._is_impossible)
        self.conditions = {condition.id: condition for condition in world.assumptions}
        self._answers: dict[Bool, Answer] = {}
        self._rounds = MOST_REFINEMENTS
        self._done: dict[Hashable, Any] = {}

    def once(self, task: Task, work: Callable[[Task], Made]) -> Made:
        """Gives `work(task)`, which is remembered for as long as the rules stay as they are."""
        if (key := (task, work.__code__)) not in self._done:
            self._done[key] = work(task)
        return cast(Made, self._done[key])

    @contextmanager
    def refining(self, rounds: int) -> Iterator[None]:
        """Limits how often a query is asked again, after a solution that overlooked a move."""
        before, self._rounds = self._rounds, rounds
        try:
            yield
        finally:
            self._rounds = before

    def call(self, function: Function, /, *args: Value, **keywords: Value) -> Result:
        return self.evaluator.call(function, *args, **keywords)

    def assumed(self, result: Result) -> Bool:
        """What may be assumed of a premise. Code that fails must not make a case disappear."""
        return or_(result.holds, result.fault)

    def valid(self, conditions: Iterable[str] | None = None) -> Bool:
        """That the world's unknowns are well formed, and its position meets these conditions, or all."""
        chosen = self.conditions if conditions is None else (self.world.representable.id, *conditions)
        world = self.world
        met = [
            self.assumed(self.call(self.conditions[id].holds, world.setting, world.position)) for id in chosen
        ]
        return all_of((world.given, *met))

    def refusal(self, rules: RulesInForce, action: Value) -> Result:
        return self.call(rules.code.refusal, self.world.setting, self.world.position, action)

    def successor(self, rules: RulesInForce, action: Value) -> Result:
        return self.call(rules.code.successor, self.world.setting, self.world.position, action)

    def solve(
        self,
        formulas: Iterable[Bool],
        *,
        replay: Replay | None = None,
        effort: int = EFFORT,
        refinements: list[Bool] | None = None,
    ) -> Answer:
        """Asks whether the formulas can hold together.

        Where the rules ask whether any move exists, "no" rules out the other searches' witnesses and, on a
        real board, each move that a solution overlooked; those go into `refinements`. A solution that
        `replay` rejects is never returned.
        """
        *premises, goal = formulas
        query = all_of((*premises, goal))
        searches = [term for term in walk([query]) if term in self.evaluator.searches]
        query = all_of((query, *self._about_searches(searches)))  # this adds the searches within these
        refinements = [] if refinements is None else refinements
        spent = 0
        for round in range(self._rounds):
            answer = self._solve(all_of((query, *refinements)), effort, goal)
            if answer.values is None or not self.world.is_real or (replay and replay(answer.values)):
                return answer
            learnt = [lesson for search in searches for lesson in self._overlooked(search, answer.values)]
            if not learnt:
                return _undecided(answer, "a solution did not replay") if replay else answer
            if round == 0:
                # A solution in which moves do exist needs no refinement.
                wanted = (it for it in searches if not self.evaluator.searches[it].is_for_faults)
                easy = self._solve(all_of((query, *wanted)), effort // 10)
                if easy.values and (replay is None or replay(easy.values)):
                    return easy
            if round == 3 and self.world.hemmed_in:
                # Nor does one in which the pieces are known to block each other.
                hint = self.call(self.world.hemmed_in, self.world.setting, self.world.position).holds
                easy = self._solve(all_of((query, hint)), effort // 10)
                if easy.values and (
                    replay(easy.values)
                    if replay
                    else not any(self._overlooked(it, easy.values) for it in searches)
                ):
                    return easy._replace(narrowed_to=hint)
            refinements += learnt
            if (spent := spent + answer.spent) > min(effort, self.effort) and not self.timeout:
                break
        return _undecided(answer, UNSETTLED)

    def solve_loosely(self, formulas: Iterable[Bool], read: Iterable[Value]) -> Answer:
        """Asks briefly, and lets each search for a move give either answer.

        The solution gives values to the terms in `read`, even on an unknown board.
        """
        query = all_of(formulas)
        applied = [term for term in walk([query, *read]) if term.op == "apply"]
        named = {
            it: node("var", (), f"applied.{n}", None if it.is_bool else bounds(it))
            for n, it in enumerate(applied)
        }
        answer = self._solve(all_of((query, *map(equal, named, named.values()))), EFFORT // 10)
        if (values := answer.values) is None:
            return answer
        return answer._replace(
            values=Assignment(values.values, {it: values(name) for it, name in named.items()})
        )

    def smallest(
        self, formulas: Iterable[Bool], replay: Replay, *, prefer: Sequence[Bool] = (), effort: int = EFFORT
    ) -> tuple[Answer, bool]:
        """Finds a solution that `replay` accepts, and says whether it is proved to have the fewest pieces.

        It meets as much of `prefer` as it can, then has the fewest pieces, and then is as `World.plain` asks.
        """
        query, size = [*formulas], self.world.size
        refinements: list[Bool] = []

        def attempt(*more: Bool, effort: int = effort) -> Answer:
            return self.solve([*query, *more], replay=replay, effort=effort, refinements=refinements)

        def preferring(best: Answer, preferences: Sequence[Bool]) -> Answer:
            assert best.values
            whole = all_of(preferences)
            tried = best if best.values(whole) else attempt(whole, effort=effort // 20)
            if tried.values:
                query.append(whole)
                return tried
            if len(preferences) == 1:
                return best
            half = len(preferences) // 2
            return preferring(preferring(best, preferences[:half]), preferences[half:])

        best = attempt()
        if best.values is None:
            return best, False
        query.append(narrowing := best.narrowed_to)
        best, fewest, is_least = preferring(best, prefer), 0, True
        while best.values and fewest < (count := best.values(size)):
            limit = min(fewest + 3, (fewest + count) // 2)
            tried = attempt(at_most(size, limit))
            if tried.values:
                best = tried
            else:
                fewest, is_least = limit + 1, tried.status == "unsat"
        query.append(at_most(size, count))
        return preferring(best, self.world.plain()), is_least and narrowing is True

    def is_over(self) -> Bool:
        world = self.world
        return not_(self.call(world.game.rules.code.end, world.setting, world.position, None).holds)

    def default_readings(self) -> list[Bool]:
        world, readings = self.world, self.world.reading_values().items()
        return [equal(world.reading(name), values[0]) for name, values in readings if name not in world.fixed]

    def _solve(self, query: Bool, effort: int, goal: Bool = True) -> Answer:
        """Solves a query once: changed rules leave many as they were, and theorems share examples."""
        answer = self._answers.get(query)
        if answer is None:
            effort = min(effort, self.effort)
            # A time limit takes the place of the limit on work, but not in a quick try.
            effort = UNLIMITED if self.timeout and effort >= EFFORT // 4 else effort
            if self.world.encoding is None:
                answer = solve_in_cases(query, goal, self.timeout, effort)
            else:
                answer = solve([query], self.world.encoding, timeout=self.timeout, effort=effort)
            if answer.status != "unknown" and not answer.is_cached:
                self._answers[query] = answer
        return answer._replace(values=answer.values and Assignment(answer.values.values))

    def _is_impossible(self, condition: Bool) -> bool:
        return self._solve(condition, EFFORT // 100).status == "unsat"

    def passes(self, search: Term, move: Value) -> Result:
        test, _, setting, position, is_for_faults = self.evaluator.searches[search]
        tested = self.call(test, setting, position, move)
        return Result(tested.fault, False) if is_for_faults else tested

    def ruled_out(self, search: Term, move: Value) -> Bool:
        """A search that overlooks no move succeeds if this one passes. That is proved of valid positions."""
        world, position = self.world, self.evaluator.searches[search].position
        is_covered: Bool = (
            position is world.position or world.searches_anywhere or not world.searches_candidates
        )
        is_covered = is_covered or all_of(
            self.call(it.holds, world.setting, position).holds for it in world.assumptions
        )
        return implies(all_of((is_covered, world.is_move(move), self.passes(search, move).holds)), search)

    def _about_searches(self, searches: list[Term]) -> list[Bool]:
        """Gives each search a witness, and shows it the others'. The list grows by those that tests make."""
        known, witnesses, facts = self.evaluator.searches, dict[Term, Value](), list[Bool]()
        for search in searches:
            witness, well_formed = self.world.any_move(
                f"witness-{search.data}", getattr(known[search].setting, "kind", None)
            )
            tested = self.passes(search, witness)
            if tested.fault is True:
                raise OutsideLanguage(
                    "can_move or any_move fails whatever the move; give it (setting, position) first"
                )
            passes = truth(tested.value)
            inner = [term for term in walk([passes, tested.fault]) if term in known]
            if search in inner or len(searches) > MOST_SEARCHES:
                raise OutsideLanguage(
                    "a rule that judges a move asks can_move or any_move, which would ask that rule again; "
                    "only a rule that is added with @rule may ask any_move"
                )
            searches += (it for it in inner if it not in searches)
            if not known[search].is_for_faults:
                witnesses[search] = witness
            elif self._solve(and_(well_formed, passes), EFFORT // 30).status == "unsat":
                well_formed, passes = True, False  # settled once, and not again in each query
            facts.append(and_(well_formed, implies(search, passes)))
        for search in witnesses:
            facts += (self.ruled_out(search, move) for it, move in witnesses.items() if it is not search)
        return facts

    def _overlooked(self, search: Term, values: Assignment) -> list[Bool]:
        """Facts that rule out a solution in which the solver supposed, wrongly, that no move exists."""
        test, candidates, setting, position, is_for_faults = self.evaluator.searches[search]
        if values(search) or is_for_faults:
            return []
        moves = _passing(test, candidates, values(setting), values(position))
        if not (found := [*islice(moves, _FEW_MOVES)]):
            return []
        likely = all_of(self.ruled_out(search, move) for move in self.world.likely_moves(position))
        if not values(likely):
            return [likely]
        lessons = (
            self.ruled_out(search, self.world.move_like(it, position, values)) for it in chain(found, moves)
        )
        first = [*islice(lessons, _FEW_MOVES)]
        return (
            [*first, *islice(lessons, _MANY_MOVES - _FEW_MOVES)] if len([*walk(first)]) <= _SMALL else first
        )


def _passing(test: Function, candidates: Function, setting: Value, position: Value) -> Iterator[Value]:
    # A search in a branch that Python would not take may be about a position that makes no sense.
    with suppress(Exception):
        yield from (move for move in candidates(setting, position) if test(setting, position, move))


def _undecided(answer: Answer, reason: str) -> Answer:
    return answer._replace(status="unknown", values=None, reason=reason)
