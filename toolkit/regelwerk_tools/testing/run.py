"""All that `regelwerk test` does, and the state machine for a user's own tests."""

import time
from collections.abc import Callable
from functools import partial
from math import inf
from os import PathLike
from typing import Any, NamedTuple

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from regelwerk.game.game import AnyGame
from regelwerk.game.registry import load
from regelwerk.game.user_code import read_files
from regelwerk_proofs.prover.idle import never_applies
from regelwerk_proofs.prover.problem import Problem
from regelwerk_tools.common.cache import cache_folder
from regelwerk_tools.suites.scenarios import scenarios_of
from regelwerk_tools.testing.failures import Failure, step_of
from regelwerk_tools.testing.machine import SETTINGS, Tester, machine_for

# How many positions of steered play come with each example, and how long a run may take.
PLIES, SECONDS = 75, 40
# While a rule is not exercised, play goes on for so many times as long.
RARE_RULES = 4

Claims = str | PathLike[str] | None


class Report(NamedTuple):
    """What a run has found. Changed rules contradict the `overruled` scenarios, which is no failure."""

    failures: list[Failure]
    scenarios: int
    overruled: list[str]
    games: int
    positions: int
    unexercised_rules: list[str]
    unexercised_theorems: list[str]

    @property
    def verdict(self) -> str:
        return "failed" if self.failures else "incomplete" if self.unexercised_rules else "passed"


def state_machine(game: AnyGame, claims: Claims = None) -> type[RuleBasedStateMachine]:
    def fail(failure: Failure) -> None:
        raise AssertionError(str(failure))

    return machine_for(Tester(game, read_files(claims), fail))


def run_tests(
    game: AnyGame,
    claims: Claims = None,
    examples: int | None = None,
    seed: int = 0,
    advance: Callable[[], None] = lambda: None,
) -> Report:
    """Unless the number of `examples` is given, a slow game is tested only for so long."""
    began = time.process_time()
    failures, overruled = _contradicted(game)
    tester = Tester(game, read_files(claims), failures.append, advance, seed)
    for it in scenarios_of(game.plugin):
        readings = it.game.readings | game.fixed_readings
        varied = load(
            game.plugin, readings, board=it.board, without=game.rules.without, house_rules=game.rules.house
        )
        if not varied.broken_condition(state := varied.position_type(*it.state)):
            tester.check(step := step_of(varied, state, it.action), state, ())
            if step.after is not None:
                tester.check(step_of(varied, step.after), state, (it.action,))
    tester.deadline = inf if examples else began + SECONDS * 2 / 3
    plies = PLIES * (examples or SETTINGS["max_examples"])
    tester.explore(plies)
    tester.deadline += SECONDS / 3
    set_hypothesis_home_dir(cache_folder() / "hypothesis")  # or it would leave a folder wherever it is run
    chosen = {"max_examples": examples} if examples else {}
    quiet = {"database": None, "derandomize": False, "verbosity": hypothesis.Verbosity.quiet}
    options: dict[str, Any] = {**SETTINGS, **chosen, **quiet, "report_multiple_bugs": False}
    machine = hypothesis.seed(seed)(machine_for(tester))
    run_state_machine_as_test(machine, settings=hypothesis.settings(**options))
    if tester.unexercised and not failures:
        _exercise_the_rest(tester, RARE_RULES * plies)
    idle = [id for id in tester.properties.theorems if id not in tester.properties.exercised]
    count = len(scenarios_of(game.plugin))
    return Report(failures, count, overruled, tester.games, tester.positions, [*tester.unexercised], idle)


def _exercise_the_rest(tester: Tester, plies: int) -> None:
    """Leaves out the rules that are proved never to apply, and plays on for the others."""
    game = tester.game
    problem = Problem(game.plugin, tuple(sorted(game.rules.without)), game.rules.house)
    problem = problem._replace(readings=tuple(game.fixed_readings.items()), board=Problem.of(game).board)
    tester.unexercised = {it: None for it in tester.unexercised if not never_applies(problem, it)}
    tester.steering.unreached = dict(tester.unexercised)
    tester.deadline += SECONDS / 4
    if tester.unexercised:
        tester.explore(plies, until_exercised=True)


def _contradicted(game: AnyGame) -> tuple[list[Failure], list[str]]:
    """The scenarios that the usual rules contradict, and those that only the changed ones do."""
    failures, overruled = [], []
    changed = partial(load, game.plugin, without=game.rules.without, house_rules=game.rules.house)
    for it in scenarios_of(game.plugin):
        if reason := it.contradiction():
            failures.append(Failure(it.id, it.sentence["en"], reason, it.game, it.state, (it.action,), True))
        elif it.contradiction(changed(it.game.readings, board=it.board)):
            overruled.append(it.id)
    if game.plugin.original is not game.plugin:
        kept = {it.id for it in scenarios_of(game.plugin)}
        overruled += (it.id for it in scenarios_of(game.plugin.original) if it.id not in kept)
    return failures, overruled
