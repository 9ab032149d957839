"""Which rules, readings, board and players the prover is asked about."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

import regelwerk
from regelwerk.game.boards import load_board, shipped_boards
from regelwerk.game.game import AnyGame
from regelwerk.game.plugin import Plugin
from regelwerk.game.rules_in_force import RulesInForce, rules_in_force
from regelwerk.game.user_code import UserFile
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.prover.world import world_of


class Problem(NamedTuple):
    """A game with the changes and limits under which its theorems are to be decided.

    What is left out is left open: all readings, every valid board, any seating.
    """

    plugin: Plugin
    without: tuple[str, ...] = ()
    house_rules: tuple[UserFile, ...] = ()
    readings: tuple[tuple[str, str], ...] = ()
    board: str | None = None
    players: int | None = None
    first: str | None = None
    timeout: float | None = None
    effort: int = EFFORT
    seed: int = 0  # of the search for games

    @classmethod
    def of(cls, game: AnyGame, **limits: Any) -> Self:
        """Fixes what was given to `load`, and leaves the rest open."""
        without, readings = tuple(sorted(game.rules.without)), tuple(game.fixed_readings.items())
        content = game.board_content() if game.fixed_board else None
        is_shipped = (
            content
            and content["name"] in shipped_boards(game.plugin)
            and game.board == load_board(game.plugin, content["name"]).board
        )
        board = content and (content["name"] if is_shipped else json.dumps(content))
        return cls(
            game.plugin,
            without,
            game.rules.house,
            readings,
            board or None,
            **game.fixed_seating,
            **limits,
        )

    @property
    def rules(self) -> RulesInForce:
        return rules_in_force(self.plugin, self.without, self.house_rules)

    @property
    def session(self) -> SolverSession:
        return _session(self._replace(without=()))

    def dropping(self, rules: Iterable[str]) -> Self:
        return self._replace(without=tuple(sorted({*self.without, *rules})))

    def on_real_boards(self) -> list[Self]:
        """Gives this problem on each real board, where a solution can be replayed."""
        world = self.session.world
        return [self] if world.is_real else [self._replace(board=name) for name in world.real_boards]

    def load(self, readings: Mapping[str, str] | None = None, **options: Any) -> AnyGame:
        """Loads the running model. What is left open takes its default."""
        chosen: dict[str, Any] = {"board": self.board, "players": self.players, "first": self.first} | options
        if str(chosen["board"]).startswith('{"'):  # `of` was given a board's content, and no file
            chosen["board"] = json.loads(chosen["board"])
        mix = {**dict(self.readings), **(readings or {})}
        return regelwerk.load(self.plugin, mix, without=self.without, house_rules=self.house_rules, **chosen)


@lru_cache(maxsize=8)
def _session(problem: Problem) -> SolverSession:
    board = problem.load().board if problem.board else None
    world = world_of(
        [regelwerk.load(problem.plugin, house_rules=problem.house_rules)],
        dict(problem.readings),
        board,
        problem.players,
        problem.first,
    )
    return SolverSession(world, problem.timeout, problem.effort)


def forget_rules() -> None:
    """Drops all that was worked out of any rules, for when a function of theirs is changed in place."""
    rules_in_force.cache_clear()
    _session.cache_clear()
