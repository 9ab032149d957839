"""Finds positions and actions that are worth asking about: by play, and by small changes to what it meets."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from regelwerk import InvalidGame, InvalidHouseRules
from regelwerk.language.chance import Chance
from regelwerk_tools.coverage.branches import ENDING
from regelwerk_tools.coverage.steering import Ply, Steering, outline, variants_of
from regelwerk_tools.suites.budget import Budget
from regelwerk_tools.suites.oracle import Oracle, tracer_of

# The most positions whose legal actions are listed for their own sake.
MOST_LISTS = 300
# How many more changes are tried for each that shows something new.
PER_SEED = 50


class Explorer:
    """`oracles` has the usual board first. The `seeds` are more positions to change, each with its oracle."""

    def __init__(
        self, oracles: Sequence[Oracle], seeds: Sequence[tuple[Oracle, Any]], chance: Chance
    ) -> None:
        usual, *others = oracles
        self.chance, self.seeds, self.usual = chance, [*seeds], usual
        # Many ports know only the usual board.
        games = [(usual, it) for it in variants_of(usual.game, chance)]
        games[2:2] = ((it, it.game) for it in others)
        self.oracles = {game: oracle for oracle, game in games}
        self.steering = Steering([game for _, game in games], chance, tracer_of(usual.game.rules))
        self._listed, self._ends, self._lists = set[Hashable](), set[Hashable](), 0

    def played(self, budget: Budget, has_time: Callable[[], bool]) -> Iterator[tuple[Oracle, Ply]]:
        for ply in islice(self.steering.plies(), budget.plies):
            yield self._met(self.oracles[ply.game], ply)
            if not has_time():
                return

    def changed(self, budget: Budget, has_time: Callable[[], bool]) -> Iterator[tuple[Oracle, Ply]]:
        """Changes remarkable positions, for what play seldom reaches. They keep a real game's pieces."""
        chance, positions = self.chance, self.usual.game.rules.positions
        known = len(self.seeds)
        tries = 0
        # It goes on for longer while it finds news.
        while (tries := tries + 1) <= min(
            budget.changes + PER_SEED * (len(self.seeds) - known), 5 * budget.changes
        ):
            oracle, state = chance.pick(self.seeds)
            game = chance.pick([game for game, it in self.oracles.items() if it is oracle])
            for _ in range(chance.pick((1, 2, 4))):
                state = positions.changed(state, chance)
            # That rules fail in a position which no game may reach is for `prove` to report.
            with suppress(InvalidGame, InvalidHouseRules):
                is_real = game.is_valid(game.setting, state) and oracle.material.is_real(game.setting, state)
                if is_real and oracle.can_write(state):
                    legal = game.legal_actions(state)
                    yield self._met(oracle, self.steering.ply(game, (), state, legal, legal))
            if not has_time():
                return

    def to_list(self, ply: Ply) -> Iterator[Any]:
        """The positions whose legal actions show something new: a way to end, a phase, or an action."""
        for _, trace in ply.news:
            # A port is asked who has won only together with the legal actions.
            ending = {it for it in trace.branches if it[0] in ENDING}
            if trace.refusal is None and not ending <= self._ends:
                self._ends |= ending
                yield trace.after
        # Long lists and short ones often come from different code.
        entries: set[Hashable] = {(action, len(ply.legal).bit_length() // 2) for action in ply.legal}
        kinds = frozenset(map(type, ply.legal))
        phases = {(kinds, at, outline(it)) for at, it in enumerate(ply.state) if not isinstance(it, tuple)}
        is_wanted = self._lists < MOST_LISTS and not entries <= self._listed
        if is_wanted or not phases <= self._listed:
            self._listed, self._lists = self._listed | entries | phases, self._lists + 1
            yield ply.state

    def _met(self, oracle: Oracle, ply: Ply) -> tuple[Oracle, Ply]:
        if ply.news or not self.seeds:
            self.seeds.append((oracle, ply.state))
        return oracle, ply
