"""Finds lemmas that make a claim inductive. No proof depends on this: the usual induction then checks them.

As in Houdini, guesses that hold in sampled games are assumed, and one that a step can break is given up. Only
guesses that exclude a counterexample to induction are made, and only those that a goal needs become goals.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from regelwerk import BadInput
from regelwerk.game.game import AnyGame
from regelwerk.game.players import Seat, players_for
from regelwerk.game.values import Function, Position, Setting
from regelwerk.language.chance import Chance
from regelwerk_proofs.minimal import needed
from regelwerk_proofs.prover import measures
from regelwerk_proofs.prover.guesses import Row, Samples
from regelwerk_proofs.prover.lemmas import compiled
from regelwerk_proofs.prover.names import Name, claims_in
from regelwerk_proofs.prover.obligations import START, Obligation
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.evaluator import Result
from regelwerk_proofs.symbolic.terms import Term, not_
from regelwerk_proofs.symbolic.values import TooHard, Value

GAMES, PLIES = 48, 250
MOST_QUERIES, MOST_GUESSES, AT_A_TIME = 200, 90, 6
CLAIM = ""


class NoLemmas(Exception):
    """The search has ended without a result."""


class Strengthening:
    """The search for one claim."""

    def __init__(self, problem: Problem, name: Name) -> None:
        assert name.file
        self.problem, self.session, self.theorem = problem, problem.session, name.resolve(problem)
        claims = claims_in(problem.rules, name.file)
        self.claim = claims[name.id]
        others = (it for it in claims.values() if it is not self.claim and it.__code__.co_argcount == 2)
        stated = [f"{it.__name__}(setting, position)" for it in others]
        self.samples = self._sampled(
            [*stated, *self.session.world.measures(), *measures.of_claim(self.claim)]
        )
        self.guesses, self.conditions, self.queries = dict[str, float](), list[str](), 0

    def lemmas(self) -> tuple[str, ...]:
        """Raises NoLemmas if it finds none."""
        steps = [
            Obligation(self.problem, self.theorem, case, ()) for case in (START, *self.session.world.actions)
        ]
        while True:
            goals = [CLAIM]
            if all(
                self._is_kept(goal, step, goals)
                for goal in goals
                for step in steps
                if goal or step.case != START
            ):
                return tuple(goals[1:])

    def _is_kept(self, goal: str, step: Obligation, goals: list[str]) -> bool:
        """Adds to `goals` what this one needs. False says that it is no invariant, and has been given up."""
        if not self._counterexample(goal, step, goals[1:]):
            return True
        while values := self._counterexample(goal, step, [*self.guesses]):
            before, after = (self._row(values, it) for it in _positions_of(step))
            mix = {name: values(step.world.reading(name)) for name in self.samples.readings}
            new = {} if step.case == START else self.samples.excluding(before, mix, AT_A_TIME)
            if new.keys() - self.guesses.keys():
                self.guesses |= new
            elif goal == CLAIM:
                raise NoLemmas
            else:
                # Nothing tells the position from those of real games, so the next counts as reachable too.
                self.samples.add(after, mix)
                for it in [
                    it for it in self.guesses if not values(self._of(it, _positions_of(step)[1]).holds)
                ]:
                    del self.guesses[it]
                return False
        others = sorted((it for it in self.guesses if it not in goals), key=lambda it: -self.guesses[it])
        goals += needed(goals[1:], others, lambda some: not self._counterexample(goal, step, some))
        return True

    def _counterexample(self, goal: str, step: Obligation, assumed: Sequence[str]) -> Assignment | None:
        """Finds a step that breaks the goal. A pass is taken to be allowed whether or not a move exists."""
        session, (before, after) = self.session, _positions_of(step)
        query = [
            *step.premises,
            step.runs,
            not_(step.claim if goal == CLAIM else self._of(goal, after).holds),
        ]
        conditions = {} if step.case == START else {id: session.valid([id]) for id in session.conditions}
        query += (self._of(it, before).holds for it in assumed if step.case != START)
        read = [
            self._of(it, at).value for it in (*self.samples.measures, *self.guesses) for at in (before, after)
        ]
        while True:
            self.queries += 1
            known = (conditions[id] for id in self.conditions if id in conditions)
            answer = session.solve_loosely([*query, *known], [*read, *conditions.values()])
            if answer.status == "unknown" or self.queries > MOST_QUERIES or len(self.guesses) > MOST_GUESSES:
                raise NoLemmas
            if (values := answer.values) is None:
                return None
            # Most conditions only slow the solver down, so each waits until a counterexample breaks it.
            if not (broken := [id for id, holds in conditions.items() if not values(holds)]):
                return values
            self.conditions += broken

    def _of(self, text: str, position: Value) -> Result:
        return self.session.call(
            compiled(self.problem.plugin, self.claim, text), self.session.world.setting, position
        )

    def _row(self, values: Assignment, position: Value) -> Row:
        return tuple(int(values(self._of(it, position).value) or 0) for it in self.samples.measures)

    def _sampled(self, texts: Sequence[str]) -> Samples:
        """Measures some games by those of the texts that give a number or a truth, each once."""
        world, usable = self.session.world, dict[Value, str]()
        for text in texts:
            with suppress(TooHard):
                if isinstance(value := self._of(text, world.position).value, Term):
                    usable.setdefault(value, text)
        functions = [compiled(self.problem.plugin, self.claim, text) for text in usable.values()]
        readings = {
            name: values for name, values in world.reading_values().items() if name not in world.fixed
        }
        samples = Samples([*usable.values()], [it.is_bool for it in usable], readings)
        boards, chance = self.problem.on_real_boards()[:2], Chance(self.problem.seed)
        for number in range(GAMES):
            game = boards[number % len(boards)].load(
                {name: chance.pick(values) for name, values in readings.items()}
            )
            game = game.seated(**chance.pick(game.open_seatings()))
            rows = (
                tuple(_measured(it, game.setting, at) for it in functions) for at in _positions(game, chance)
            )
            for row in dict.fromkeys(islice(rows, PLIES)):
                samples.add(row, game.readings)
        return samples


def _measured(function: Function, setting: Setting, position: Position) -> int:
    """A part of a claim may fail where the claim would not ask it. A guess about that is given up soon."""
    with suppress(Exception):
        return int(function(setting, position))
    return 0


def _positions_of(step: Obligation) -> tuple[Value, Value]:
    return step.values["position"], step.values.get("after", step.values["position"])


def _positions(game: AnyGame, chance: Chance) -> Iterator[Any]:
    """Plays one game. Chance alone seldom gets far, so the players mostly choose what looks good."""
    players = players_for(game, dict.fromkeys(game.colours, Seat("greedy")), chance)
    position, luck = game.start(), chance.pick((1, 2, 8))
    yield position
    with suppress(BadInput):  # that a rule fails is a theorem's finding
        while actions := game.legal_actions(position):
            is_by_chance = game.is_chance(position) or chance.one_in(luck)
            action = (
                chance.pick(actions)
                if is_by_chance
                else players[game.turn(position)].promising(position, actions)
            )
            yield (position := game.successor(position, action))
