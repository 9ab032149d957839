"""Which rules, readings, board and players the prover is asked about."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

import regelwerk
from regelwerk.game import AnyGame
from regelwerk.plugin import Plugin
from regelwerk.rules_in_force import RulesInForce, rules_in_force
from regelwerk.user_code import UserFile
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.prover.world import world_of


class Problem(NamedTuple):
    """A game with the changes and limits under which its theorems are to be decided.

    What is left out is left open: all readings, every valid board, any number of players.
    """

    plugin: Plugin
    without: tuple[str, ...] = ()
    house_rules: UserFile | None = None
    readings: tuple[tuple[str, str], ...] = ()
    board: str | None = None
    players: int | None = None
    timeout: float | None = None
    effort: int = EFFORT
    seed: int = 0  # of the search for games

    @property
    def rules(self) -> RulesInForce:
        return rules_in_force(self.plugin, self.without, self.house_rules)

    @property
    def session(self) -> SolverSession:
        return _session(self._replace(without=(), house_rules=None))

    def dropping(self, rules: Iterable[str]) -> Self:
        return self._replace(without=tuple(sorted({*self.without, *rules})))

    def on_real_boards(self) -> list[Self]:
        """Gives this problem on each real board, where a solution can be replayed."""
        world = self.session.world
        return [self] if world.is_real else [self._replace(board=name) for name in world.real_boards]

    def load(self, readings: Mapping[str, str] | None = None, **options: Any) -> AnyGame:
        """Loads the running model. What is left open takes its default."""
        chosen: dict[str, Any] = {"board": self.board, "players": self.players} | options
        mix = {**dict(self.readings), **(readings or {})}
        return regelwerk.load(self.plugin, mix, without=self.without, house_rules=self.house_rules, **chosen)


@lru_cache(maxsize=8)
def _session(problem: Problem) -> SolverSession:
    board = problem.load().board if problem.board else None
    world = world_of(problem.plugin, dict(problem.readings), board, problem.players)
    return SolverSession(world, problem.timeout, problem.effort)
