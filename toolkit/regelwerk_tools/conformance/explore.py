"""Plays seeded games against a port, and shrinks a difference to a small vector."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from regelwerk.game.mixes import Mix
from regelwerk.game.values import Action, Position
from regelwerk.language.chance import Chance
from regelwerk_tools.conformance.judge import PASSED, Outcome
from regelwerk_tools.conformance.plan import Check, Selection
from regelwerk_tools.conformance.run import Result, Run
from regelwerk_tools.coverage.attempts import attempt
from regelwerk_tools.coverage.steering import whole_game
from regelwerk_tools.suites.games import start_vectors
from regelwerk_tools.suites.oracle import Oracle
from regelwerk_tools.suites.vector import Suite

# A port that breaks down on a position is restarted at each try to shrink it.
_MOST_TRIES, _MOST_TRIES_AT_A_BREAKDOWN = 500, 4


def board_of(suite: Suite, selection: Selection, number: int) -> str | None:
    """The games go round the boards."""
    boards: Sequence[str | None] = [name for name in suite.boards if selection.has_board(name)] or [None]
    return boards[(number - 1) % len(boards)]


def explore(run: Run, suite: Suite, selection: Selection, seed: int, number: int) -> Result:
    """Plays one game up to its first difference. It depends on the seed, its number and the selection."""
    chance = Chance("explore", suite.game, seed, number)
    board = board_of(suite, selection, number)
    mix = chance.pick(list(suite.mixes.members(suite.mixes.matching(selection.fixed(suite.plugin)))))
    seating = chance.pick(suite.plugin.spec.all_seatings())
    explorer = _Explorer(run, suite, Oracle(suite.model(board, mix).seated(**seating), board), mix)
    starts = start_vectors(explorer.oracle, seating)
    opening = Check(suite, next(it for it in starts if suite.mixes.product(it.readings) & explorer.own), mix)
    if (outcome := run.outcome(opening)).status != "passed":
        return Result(opening, outcome, number)
    for state, action in explorer.questions(chance):
        check, outcome = explorer.put(state, action)
        if outcome.status == "failed":
            check, outcome = explorer.shrunk(state, action, check, outcome, study=selection.study)
        if outcome.status != "passed":
            return Result(check, outcome, number)
    return Result(opening, PASSED, number)


class _Explorer:
    """Puts questions to the port: a position and an action, or for the legal set a position and None."""

    def __init__(self, run: Run, suite: Suite, oracle: Oracle, mix: Mix) -> None:
        self.run, self.suite, self.oracle, self.mix = run, suite, oracle, mix
        self.game, self.material, self.own = oracle.game, oracle.material, oracle.mixes.matching(mix)

    def questions(self, chance: Chance) -> Iterator[tuple[Any, Any]]:
        """At each turn of a whole game: the legal set, a nearly legal action, and the one that is played."""
        state = self.game.start()
        for action, after in whole_game(self.game, chance):
            yield state, None
            yield state, attempt(self.game, state, self.game.legal_actions(state), chance)
            yield state, action
            state = after
        yield state, None

    def put(self, state: Position, action: Action) -> tuple[Check, Outcome]:
        oracle = self.oracle
        if action is None:
            vector = oracle.legal_vector(state, self.game.legal_actions(state), self.own)
        else:
            finding = oracle.examine(self.game.setting, state, action)
            vector = oracle.action_vector(state, action, finding, self.own)
        check = Check(self.suite, vector, self.mix)
        return check, self.run.outcome(check)

    def shrunk(
        self, state: Position, action: Action, check: Check, outcome: Outcome, *, study: bool
    ) -> tuple[Check, Outcome]:
        """Simplifies the position for as long as the port goes wrong in the same way."""
        if action is None and outcome.action:
            single = self.game.parse_action(outcome.action)
            if (tried := self.put(state, single))[1].status == "failed":
                action, (check, outcome) = single, tried
        simpler = self._simpler(state, study)
        for _ in range(_MOST_TRIES_AT_A_BREAKDOWN if outcome.breakdown else _MOST_TRIES):
            if (smaller := next(simpler, None)) is None:
                break
            other, again = self.put(smaller, action)
            if (again.status, again.cause, again.rule) == ("failed", outcome.cause, outcome.rule):
                state, check, outcome, simpler = smaller, other, again, self._simpler(smaller, study)
        return check._replace(vector=self.oracle.widest_vector(state, action, self.mix)), outcome

    def _simpler(self, state: Position, study: bool) -> Iterator[Any]:
        setting = self.game.setting
        for smaller in chain(self.material.simpler(setting, state), self.game.rules.positions.simpler(state)):
            if self.game.is_valid(setting, smaller) and (study or self.material.is_real(setting, smaller)):
                yield smaller
