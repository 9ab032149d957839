"""Tests a theorem in random games. That can refute it at once, and says something where no proof is found."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from regelwerk import InvalidGame
from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Position
from regelwerk.language.chance import Chance
from regelwerk_proofs.prover.obligations import Example, Played, offered, run_plainly, wanted
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.theorem import Theorem
from regelwerk_proofs.search import shrunk
from regelwerk_proofs.symbolic.evaluator import Evaluator
from regelwerk_proofs.symbolic.slices import seconds_left
from regelwerk_proofs.symbolic.values import TooHard, TooMuch, equal

# Positions, and legal actions in each. A slow game stops after so many seconds of processor time.
POSITIONS, ACTIONS, SECONDS = 1200, 5, 2.0
_LONGEST, _MOST_GAMES = 500, 150
_SHRINKING = 20_000


class Tested(NamedTuple):
    """How often a theorem's premises were met, in how many games; and the game that broke it, if one did."""

    cases: int
    games: int
    played: Played | None = None


class _Step(NamedTuple):
    game: AnyGame
    number: int
    history: tuple[Action, ...]
    position: Position
    action: Action | None
    after: Position | None


def can_be_tested(theorem: Theorem) -> bool:
    return theorem.about not in ("start", "validity", "exhaustive") and not theorem.unknowns


def tested(problem: Problem, theorem: Theorem) -> Tested:
    cases = games = 0
    for game, number, history, position, action, after in _steps_for(problem, theorem):
        holds = tried(problem, theorem, game, position, action, after)[0]
        if holds is False:
            return Tested(cases, games, _shortened(problem, theorem, game, history, action))
        cases, games = cases + bool(holds), number
    return Tested(cases, games)


def _is_endless(problem: Problem, theorem: Theorem, steps: list[_Step]) -> bool:
    """Tries an author's code once in the evaluator, which can be stopped, as CPython cannot."""
    game, _, _, position, action, after = next((it for it in steps if it.action is not None), steps[0])
    given = offered(game, problem.session.world) | {"position": position, "action": action, "after": after}
    for function in filter(None, (theorem.when, theorem.holds)):
        try:
            if theorem.source or hasattr(function, "written"):
                Evaluator().call(function, *wanted(function, given | {"refusal": None}).values())
        except TooHard as failure:
            return isinstance(failure, TooMuch)
    return False


def met_in_play(problem: Problem, theorem: Theorem) -> Example | None:
    """A valid position of a random game, perhaps with an action, in which the theorem's premises are met."""
    for game, _, _, position, action, after in _steps_for(problem, theorem):
        if tried(problem, theorem, game, position, action, after)[0] and game.is_valid(
            game.setting, position
        ):
            return Example(dict(game.readings), problem.on_real_boards()[0].board, position, action)
    return None


def _steps_for(problem: Problem, theorem: Theorem) -> Iterator[_Step]:
    """The steps that are in a theorem's scope, for as long as there is time."""
    steps = problem.session.once(problem, _steps)
    if not steps or _is_endless(problem, theorem, steps):
        return
    end = time.process_time() + SECONDS
    for step in (it for it in steps if (it.action is None) == (theorem.about == "positions")):
        if all(step.game.readings[reading] in values for reading, values in theorem.only.items()):
            yield step
        if time.process_time() > end:
            break
        seconds_left()


def tried(
    problem: Problem,
    theorem: Theorem,
    game: AnyGame,
    position: Position,
    action: Action | None,
    after: Position | None,
    unknowns: Any = (),
) -> tuple[bool | None, str]:
    """Runs a theorem on a position, or on a legal action, as `run_plainly` does."""
    world = problem.session.world
    if (
        theorem.on
        and action is not None
        and all(equal(world.actions[it], action) is False for it in theorem.on)
    ):
        return None, ""
    given = offered(game, world) | {"position": position, "action": action, "after": after, "refusal": None}
    return run_plainly(theorem, given | dict(unknowns))


def _shortened(
    problem: Problem, theorem: Theorem, game: AnyGame, history: tuple[Action, ...], last: Action | None
) -> Played:
    def judged(before: Position, action: Action | None, after: Position) -> tuple[Any, Any, Any]:
        return (after, None, None) if last is None else (before, action, after)

    def fails(before: Position, action: Action, after: Position) -> bool:
        return after is not None and tried(problem, theorem, game, *judged(before, action, after))[0] is False

    actions = history if last is None else (*history, last)
    actions = shrunk(game, game.start(), actions, fails, effort=_SHRINKING) if actions else ()
    before = after = game.start()
    for action in actions:
        before, after = after, game.successor(after, action)
    position, action, after = judged(before, actions[-1] if actions else None, after)
    fault = tried(problem, theorem, game, position, action, after)[1]
    board = problem.on_real_boards()[0].board
    return Played(game.start(), actions, Example(dict(game.readings), board, position, action, fault=fault))


def _steps(problem: Problem) -> list[_Step]:
    """Each position of some seeded games once without an action, and once with each of some legal ones."""
    steps, positions, end = list[_Step](), 0, time.process_time() + SECONDS
    for step in _played(problem):
        steps.append(step)
        positions += step.action is None
        if positions > POSITIONS or time.process_time() > end:
            break
    return steps


def _played(problem: Problem) -> Iterator[_Step]:
    chance, mixes = Chance("sample", problem.seed), problem.plugin.mixes
    usual = problem.on_real_boards()[0].load()
    open_mixes, seen = [*mixes.members(mixes.matching(usual.fixed_readings))], set[object]()
    for number in range(1, _MOST_GAMES + 1):
        game = usual if number % 2 else usual.with_readings(chance.pick(open_mixes))
        game = game.seated(**chance.pick(game.open_seatings()))
        history, position = tuple[Any, ...](), game.start()
        try:
            while len(history) < _LONGEST:
                legal = chance.shuffled(game.legal_actions(position))[:ACTIONS]
                if (key := (position, *game.readings.values())) not in seen:
                    seen.add(key)
                    yield _Step(game, number, history, position, None, None)
                    yield from (
                        _Step(game, number, history, position, it, game.successor(position, it))
                        for it in legal
                    )
                if not legal:
                    break
                history, position = (*history, legal[0]), game.successor(position, legal[0])
        except Exception as failure:
            # An error that a change brings about is the finding of `never-faults`.
            if isinstance(failure, InvalidGame) and game.rules.is_standard:
                raise
            return
