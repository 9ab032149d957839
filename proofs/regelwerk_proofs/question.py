"""Which rules, readings, board and players the prover is asked about."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import regelwerk
from regelwerk.game import Game
from regelwerk.rules_in_force import RulesInForce, rules_in_force
from regelwerk.user_code import UserFile
from regelwerk_proofs.solver import EFFORT
from regelwerk_proofs.stage import Stage
from regelwerk_proofs.world import world_of


class Question(NamedTuple):
    """What is left out is left open: all readings, every valid board, any number of players."""

    game: str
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
        return rules_in_force(self.game, self.without, self.house_rules)

    @property
    def stage(self) -> Stage:
        return _stage(self._replace(without=(), house_rules=None))

    def dropping(self, rules: Iterable[str]) -> Question:
        return self._replace(without=tuple(sorted({*self.without, *rules})))

    def on_real_boards(self) -> list[Question]:
        """The same question wherever a solution can be replayed."""
        world = self.stage.world
        return [self] if world.is_real else [self._replace(board=name) for name in world.real_boards]

    def load(self, readings: Mapping[str, str] | None = None, **options: Any) -> Game[Any, Any]:
        """The running model. What is left open takes its default."""
        chosen: dict[str, Any] = {"board": self.board, "players": self.players} | options
        mix = {**dict(self.readings), **(readings or {})}
        return regelwerk.load(self.game, mix, without=self.without, house_rules=self.house_rules, **chosen)


@lru_cache(maxsize=8)
def _stage(question: Question) -> Stage:
    board = question.load().setting.board if question.board else None
    world = world_of(question.game)(dict(question.readings), board, question.players)
    return Stage(world, question.timeout, question.effort)
