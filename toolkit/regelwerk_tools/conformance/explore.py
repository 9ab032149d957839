"""Plays seeded games against a port, and shrinks a difference to a small vector."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from regelwerk_tools.conformance.judge import PASSED, Verdict
from regelwerk_tools.conformance.plan import Check, Selection
from regelwerk_tools.conformance.run import Result, Run
from regelwerk_tools.vectors.asking import Oracle
from regelwerk_tools.vectors.chance import Chance
from regelwerk_tools.vectors.games import start_of, start_vector
from regelwerk_tools.vectors.mixes import Mix, mixes_of
from regelwerk_tools.vectors.vector import STUDY, Suite, Vector

LONGEST = 150
# A port that breaks down on a position is restarted at each try to shrink it.
_MOST_TRIES, _MOST_TRIES_AT_A_BREAKDOWN = 500, 4


def explore(run: Run, suite: Suite, selection: Selection, seed: int, number: int) -> Result:
    """One game, up to its first difference. It depends on the seed, its number and the selection alone."""
    chance = Chance("explore", suite.game, seed, number)
    boards: Sequence[str | None] = [name for name in suite.boards if selection.has_board(name)] or [None]
    board = boards[(number - 1) % len(boards)]
    mix = chance.pick(list(mixes_of(suite.game).members(selection.mixes(suite.game))))
    table = _Table(run, suite, Oracle(suite.model(board, mix), board), mix)
    seating = chance.pick(table.oracle.part.seatings())
    opening = Check(suite, start_vector(table.oracle, seating), mix)
    if (verdict := run.verdict(opening)).status != "passed":
        return Result(opening, verdict, number)
    for state, action in table.questions(start_of(table.oracle, seating), chance):
        check, verdict = table.put(state, action)
        if verdict.status == "failed":
            check, verdict = table.shrunk(state, action, check, verdict, study=selection.study)
        if verdict.status != "passed":
            return Result(check, verdict, number)
    return Result(opening, PASSED, number)


class _Table:
    """A question is a position and an action. Where that is None, it asks for the legal set."""

    def __init__(self, run: Run, suite: Suite, oracle: Oracle, mix: Mix) -> None:
        self.run, self.suite, self.oracle, self.mix = run, suite, oracle, mix
        self.game, self.part, self.own = oracle.game, oracle.part, oracle.mixes.matching(mix)

    def questions(self, state: Any, chance: Chance) -> Iterator[tuple[Any, Any]]:
        """At each turn: the legal set, a nearly legal action, and a legal one with which play goes on."""
        hero, aimless = chance.pick(self.game.colours_in(state)), chance.pick((1.5, 3, 10))
        for _ in range(LONGEST):
            yield state, None
            yield state, self.part.attempt(self.game.setting, state, chance)
            if self.game.winner(state):
                return
            if chance.one_in(aimless):
                action = chance.pick(self.game.legal_actions(state))
            else:
                action = self.part.preferences(self.game, state, chance, hero)[0]
            yield state, action
            state = self.game.successor(state, action)

    def put(self, state: Any, action: Any) -> tuple[Check, Verdict]:
        oracle = self.oracle
        if action is None:
            vector = oracle.legal_vector(state, self.game.legal_actions(state), self.own)
        else:
            vector = oracle.action_vector(
                state, action, oracle.examine(self.game.setting, state, action), self.own
            )
        check = Check(self.suite, vector, self.mix)
        return check, self.run.verdict(check)

    def shrunk(
        self, state: Any, action: Any, check: Check, verdict: Verdict, *, study: bool
    ) -> tuple[Check, Verdict]:
        """Simplifies the position for as long as the port goes wrong in the same way."""
        if action is None and verdict.action:
            single = self.game.parse_action(verdict.action)
            if (tried := self.put(state, single))[1].status == "failed":
                action, (check, verdict) = single, tried
        simpler = self._simpler(state, study)
        for _ in range(_MOST_TRIES_AT_A_BREAKDOWN if verdict.breakdown else _MOST_TRIES):
            if (smaller := next(simpler, None)) is None:
                break
            other, outcome = self.put(smaller, action)
            if (outcome.status, outcome.cause, outcome.rule) == ("failed", verdict.cause, verdict.rule):
                state, check, verdict, simpler = smaller, other, outcome, self._simpler(smaller, study)
        return check._replace(vector=self._widened(state, action)), verdict

    def _simpler(self, state: Any, study: bool) -> Iterator[Any]:
        setting = self.game.setting
        for smaller in self.part.simpler(setting, state):
            valid = all(condition.holds(setting, smaller) for condition in self.game.conditions)
            if valid and (study or self.part.is_real(setting, smaller)):
                yield smaller

    def _widened(self, state: Any, action: Any) -> Vector:
        """The vector, with all the values under which it holds."""
        oracle, (real, study) = self.oracle, self.oracle.footing(state)
        among = real if real & self.own else study
        if action is None:
            found = chain(
                oracle.legal_vector(state, *it) for it in oracle.legal_sets(state, among) if it[1] & self.own
            )
        else:
            findings = oracle.findings(state, action, among)
            found = chain(oracle.action_vector(state, action, *it) for it in findings if it[1] & self.own)
        vector = next(found)
        return vector if among == real else vector._replace(tags=[STUDY, *vector.tags])
