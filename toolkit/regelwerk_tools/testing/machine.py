"""The Hypothesis state machine that plays any game, and checks its properties at each step."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from itertools import islice
from math import inf
from typing import Any

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from regelwerk.errors import BadInput
from regelwerk.game.edition import edition_of
from regelwerk.game.game import AnyGame
from regelwerk.game.players import Seat, players_for
from regelwerk.game.user_code import UserFile
from regelwerk.game.values import Action, Position
from regelwerk.language.chance import Chance
from regelwerk_tools.coverage.attempts import attempt
from regelwerk_tools.coverage.branches import Tracer, observable_rules
from regelwerk_tools.coverage.steering import Ply, Steering, variants_of
from regelwerk_tools.suites.scenarios import scenarios_of
from regelwerk_tools.testing.failures import Failure, shrink, step_of
from regelwerk_tools.testing.properties import Properties, Step

_NEVER_TOO_SLOW: dict[str, Any] = {"deadline": None, "suppress_health_check": list(HealthCheck)}
# Failures are shrunk by the rules of the game, which gives shorter ones than Hypothesis's own shrinking.
SETTINGS: dict[str, Any] = {
    "max_examples": 40,
    "stateful_step_count": 12,
    "phases": (Phase.reuse, Phase.generate),
    **_NEVER_TOO_SLOW,
}
_KEPT_EVERY, _LEAST_PLIES = 25, 600
_SEEDS = st.integers(0, 2**32)


class Tester:
    """What all games of one run share. `report` gets each failure, shrunk."""

    def __init__(
        self,
        game: AnyGame,
        claims: Sequence[UserFile],
        report: Callable[[Failure], None],
        advance: Callable[[], None] = lambda: None,
        seed: int = 0,
    ) -> None:
        edition = edition_of(game) if game.rules.house else game.plugin
        self.game, self.report, self.deep = game, report, list[Ply]()
        self.properties, self.tracer = Properties(game, claims), Tracer(game.rules)
        self.unexercised = dict.fromkeys(observable_rules(game.rules))
        chance = Chance("test", seed)
        self.steering = Steering(variants_of(game, chance), chance, self.tracer)
        self.failed, self.games, self.positions = set[str](), 0, 0
        self._followed = set[str]()
        self.deadline, self.advance = inf, advance
        board = game.board_content()
        self.written = [it.state for it in scenarios_of(edition) if it.game.board_content() == board]
        self._variants: dict[object, AnyGame] = {}

    def variant(self, readings: tuple[tuple[str, str], ...], seating: tuple[tuple[str, Any], ...]) -> AnyGame:
        if (readings, seating) not in self._variants:
            self._variants[readings, seating] = self.game.with_readings(dict(readings)).seated(
                **dict(seating)
            )
        return self._variants[readings, seating]

    def games_to_play(self) -> st.SearchStrategy[AnyGame]:
        """The game under any readings and seating that were left open."""
        game = self.game
        values = {
            id: [game.readings[id]] if id in game.fixed_readings else [*it.values]
            for id, it in game.spec.readings.items()
        }
        readings = st.tuples(*(st.tuples(st.just(id), st.sampled_from(some)) for id, some in values.items()))
        return st.builds(
            self.variant, readings, st.sampled_from([(*it.items(),) for it in game.open_seatings()])
        )

    def goes_on(self) -> bool:
        return time.process_time() < self.deadline

    def explore(self, plies: int, until_exercised: bool = False) -> None:
        """Plays whole games, and shorter ones toward rare branches. `deep` gets some of their positions."""
        for count, ply in enumerate(islice(self.steering.plies(), plies)):
            game, history, state, *_ = ply
            start, is_valid = game.start(), True
            self.games += not history
            for action, trace in {**dict(ply.news), **dict(ply.tried[-1:])}.items():
                self.check(Step(game, state, action, trace.after), start, history)
            if ply.legal:
                action, trace = ply.tried[-1]
                is_valid = self.check(Step(game, trace.after), start, (*history, action))
            if ply.news or count % _KEPT_EVERY == 0:
                self.deep.append(ply)
            if self.failed or not is_valid or not self.goes_on():
                return
            if until_exercised and not self.unexercised:
                return

    def start_of(self, game: AnyGame, where: str, chance: Chance) -> Position:
        """The real start; or the position of a scenario, which play may seldom reach."""
        state = chance.pick(self.written) if where == "scenario" and self.written else game.start()
        is_fit = game.colours_in(state) == game.colours or not any(game.fixed_seating.values())
        return state if is_fit and not game.broken_condition(state) else game.start()

    def check(self, step: Step, start: Position, played: tuple[Any, ...]) -> bool:
        """Checks a step of a game. False means that the position is invalid, so that play cannot go on."""
        game, state, action, _ = step
        if action is not None and self.unexercised:
            for id in self.tracer.trace(game.setting, state, action).rules:
                self.unexercised.pop(id, None)
        if action is None:
            self.positions += 1
            self.advance()
        validity, is_from_start = self.properties.validity, start == game.start()
        is_valid = not validity.broken(step)
        actions = played if action is None else (*played, action)
        checked = self.properties.all
        if not is_valid:
            checked = [] if validity.id in game.plugin.terms.gives_up else [validity]
        for it in checked:
            # Where no game may get, a breach is only a lead: one search for a real game follows it.
            is_a_lead = it.needs_a_game and not is_from_start
            if it.id in self.failed or (is_a_lead and it.id in self._followed):
                continue
            with suppress(BadInput) if is_a_lead else nullcontext():
                if reason := it.broken(step):
                    self._followed.add(it.id)
                    found = Failure(it.id, it.statement, reason, game, start, actions, action is not None)
                    found = shrink(found, it)
                    if not is_a_lead or found.start == found.game.start():
                        self.report(found)
                        self.failed.add(it.id)
        return is_valid


def machine_for(tester: Tester) -> type[RuleBasedStateMachine]:
    class PlayByTheRules(RuleBasedStateMachine):
        @initialize(
            game=tester.games_to_play(),
            where=st.sampled_from(["start", "scenario", "deep"]),
            seed=_SEEDS,
        )
        def begin(self, game: AnyGame, where: str, seed: int) -> None:
            tester.games += 1
            if where == "deep":
                if not tester.deep:
                    tester.explore(_LEAST_PLIES)
                self.game, history, state, *_ = Chance(seed).pick(tester.deep)
                self.start = self.game.start()
                return self.enter(state, history)
            self.start = tester.start_of(game, where, Chance(seed))
            self.game = game.seated(len(game.colours_in(self.start))) if self.start != game.start() else game
            return self.enter(self.start, ())

        def enter(self, state: Position, played: tuple[Any, ...]) -> None:
            self.state, self.played = state, played
            self.is_valid = tester.check(Step(self.game, state), self.start, played)
            self.legal = self.game.legal_actions(state) if self.is_valid else ()

        def attempt(self, action: Action) -> None:
            step = step_of(self.game, self.state, action)
            tester.check(step, self.start, self.played)
            if step.after is not None:
                self.enter(step.after, (*self.played, action))

        @rule(plies=st.sampled_from([1, 4, 12]), helps=st.booleans(), seed=_SEEDS)
        def play_on(self, plies: int, helps: bool, seed: int) -> None:
            """Tries nearly legal and legal actions in turn. Chance seldom wins, so all may help one."""
            chance, colours = Chance(seed), self.game.colours_in(self.state)
            helped = players_for(self.game, dict.fromkeys(colours, Seat("greedy")), chance)[
                chance.pick(colours)
            ]
            for _ in range(plies if tester.goes_on() else 0):
                if self.is_valid:
                    self.attempt(attempt(self.game, self.state, self.legal, chance))
                if self.legal:
                    self.attempt(
                        helped.promising(self.state, self.legal) if helps else chance.pick(self.legal)
                    )

    def run_test(case: Any) -> None:
        """Takes a user's settings, but for those that would fail a sound game for being slow."""
        run_state_machine_as_test(PlayByTheRules, settings=settings(case.settings, **_NEVER_TOO_SLOW))

    case: Any = PlayByTheRules.TestCase
    case.settings, case.runTest = settings(**SETTINGS), run_test
    return PlayByTheRules
