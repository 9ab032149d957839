"""Tests a port that cannot load a position, by the legal actions along games from the start."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from regelwerk import load
from regelwerk.game.game import AnyGame
from regelwerk.game.plugin import Plugin
from regelwerk.game.values import Action, Position
from regelwerk.language.chance import Chance
from regelwerk_proofs.search import EFFORT, find_line, game_ending_with, game_reaching, shrunk
from regelwerk_tools.conformance.judge import WRONG_ANSWER, Outcome
from regelwerk_tools.conformance.plan import Check, Selection
from regelwerk_tools.conformance.run import Result, Run
from regelwerk_tools.coverage.steering import Steering, variants_of
from regelwerk_tools.suites.oracle import Oracle
from regelwerk_tools.suites.scenarios import scenarios_of
from regelwerk_tools.suites.vector import Suite

USUAL_GAMES = 400
# Differences in one game, after which more play would mostly find the same faults again.
MOST_DIFFERENCES = 3
# How often the port is asked while one difference is shrunk.
_MOST_TRIES = 3000


def play_histories(
    run: Run, suite: Suite, selection: Selection, seed: int, games: int | None, advance: Callable[[], None]
) -> None:
    """Records a result for each game, and the rules that none of them reached.

    Unless the number of `games` is given, one more is searched for each of those rules.
    """
    chance, plugin = Chance("histories", suite.game, seed), suite.plugin
    boards: Sequence[str | None] = [name for name in suite.boards if selection.has_board(name)] or [None]
    variants = {
        game: board
        for board in boards
        for game in variants_of(_loaded(plugin, suite, selection, board), chance)
    }
    steering, found = Steering(chance.shuffled(variants), chance), 0
    oracles = {game: Oracle(game, board) for game, board in variants.items()}
    unreached = list(steering.unreached)
    for number in range(1, (games or USUAL_GAMES) + 1):
        for ply in steering.next_game():
            asker = _Asker(run, suite, oracles[ply.game])
            check, outcome = asker.put(ply.history, ply.state)
            if outcome.status != "passed":
                break
            unreached = list(steering.unreached)
        if outcome.status == "failed" and not outcome.breakdown:
            check, outcome = asker.shrunk(ply.history, check, outcome)
        run.record(Result(check, outcome, number))
        advance()
        if (found := found + (outcome.status == "failed")) == MOST_DIFFERENCES:
            break
    if suite.game not in run.port.games:
        return
    for rule in [*unreached] if games is None and not found else ():
        if decided := _game_decided_by(rule, steering):
            game, history = decided
            check, outcome = _Asker(run, suite, oracles[game]).put(history)
            run.record(Result(check, outcome, number := number + 1))
            if outcome.status != "skipped":
                unreached.remove(rule)
    run.unreached[suite.game] = unreached


def _game_decided_by(rule: str, steering: Steering) -> tuple[AnyGame, Sequence[Any]] | None:
    """Searches for a game after which the legal actions show a rule, led by a scenario or the solver."""
    from regelwerk_proofs.compare import compare  # most runs need no solver
    from regelwerk_proofs.prover.idle import never_applies
    from regelwerk_proofs.prover.problem import Problem

    game = steering.games[0]
    if never_applies(Problem(game.plugin, readings=tuple(game.readings.items())), rule):
        return None

    written = [it for it in scenarios_of(game.plugin) if it.game.board == game.board]
    near = next((it.state for it in written if (it.illegal or it.rule) == rule), None)
    refused = [it.action for it in written if it.illegal == rule]

    def refuses(state: Position) -> bool:
        return any(game.refusal(state, it) == rule for it in refused)

    def acts(state: Position, action: Action, after: Position) -> bool:
        return rule in steering.tracer.trace(game.setting, state, action).rules

    if not game.spec.rules[rule].refuses:
        line = game_ending_with(game, acts, near=near, effort=EFFORT // 10)
        return (game, line.actions) if line else None
    if not game.spec.rules[rule].droppable:
        # What breaks it may lie beyond the types, where play tries nothing.
        line = game_reaching(game, refuses, near=near) if refused else None
        return (game, line.actions) if line else None
    board, players = game.board_content(), len(game.colours)
    strict, lax = (
        load(game.plugin, game.readings, board=board, players=players, first=game.first, without=it)
        for it in ((), (rule,))
    )
    if near and (line := find_line((strict, lax), lambda before, action, after: after[0] is None, near=near)):
        return game, line.actions[:-1]
    parting = compare(strict, lax).divergence
    return (game, parting.line.actions[:-1]) if parting else None


def _loaded(plugin: Plugin, suite: Suite, selection: Selection, board: str | None) -> AnyGame:
    return load(plugin, selection.fixed(plugin), board=None if board is None else suite.boards[board])


class _Asker:
    def __init__(self, run: Run, suite: Suite, oracle: Oracle) -> None:
        self.run, self.suite, self.oracle, self.game = run, suite, oracle, oracle.game

    def put(self, history: Sequence[Action], state: Position | None = None) -> tuple[Check, Outcome]:
        game = self.game
        state = reduce(game.successor, history, game.start()) if state is None else state
        vector = self.oracle.legal_vector(
            state, game.legal_actions(state), self.suite.mixes.matching(game.readings)
        )
        if game.start_arguments:
            vector = vector._replace(players=len(game.colours), first=game.first)
        check = Check(self.suite, vector, game.readings, list(map(game.format_action, history)))
        return check, self.run.outcome(check)

    def shrunk(self, history: Sequence[Action], check: Check, outcome: Outcome) -> tuple[Check, Outcome]:
        """Finds a shorter game after which the port goes wrong in the same way."""
        game, best, tries = self.game, (check, outcome), 0
        disputed = game.parse_action(outcome.action) if outcome.action else None

        def seen_in(state: Position) -> object:
            return game.ending(game.setting, state) if disputed is None else game.refusal(state, disputed)

        def differs(actions: Sequence[Action]) -> bool:
            nonlocal best, tries
            if (tries := tries + 1) > _MOST_TRIES:
                return False
            tried = self.put(actions)
            if is_alike := (tried[1].status, tried[1].cause) == ("failed", outcome.cause):
                best = tried
            return is_alike

        wanted = seen_in(game.parse_position(check.vector.position))
        if history and outcome.cause in (WRONG_ANSWER, "error"):
            shrunk(game, game.start(), history, lambda _, __, after: seen_in(after) == wanted, differs)
        # The difference may first show earlier in the shorter game.
        actions = list(map(game.parse_action, best[0].history or ()))
        tries = 0
        any(differs(actions[:length]) for length in range(len(actions)))
        return best
