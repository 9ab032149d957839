"""Whether two interpretations differ: a proof that they never do, or a smallest position and a real game."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

import regelwerk
from regelwerk import Game
from regelwerk_proofs.compare.difference import Difference, Duel, Kind, Play, Witness
from regelwerk_proofs.compare.never import why_never
from regelwerk_proofs.compare.tidy import tidied
from regelwerk_proofs.search import EFFORT as SEARCH_EFFORT
from regelwerk_proofs.search import Line, find_line
from regelwerk_proofs.solver import EFFORT
from regelwerk_proofs.stage import Stage
from regelwerk_proofs.world import world_of

__all__ = [
    "Comparison",
    "Difference",
    "Parting",
    "Play",
    "Witness",
    "compare",
    "find_difference",
    "pieces_of",
    "smallest_difference",
]


class Parting(NamedTuple):
    """A game from the start that both sides accept up to its last action."""

    kind: Kind
    line: Line


class Comparison(NamedTuple):
    """`never` is a proved fact of every game that keeps the difference from arising."""

    difference: Difference
    parting: Parting | None = None
    never: str | None = None


def compare(
    left: Game[Any, Any],
    right: Game[Any, Any],
    *,
    seed: int = 0,
    timeout: float | None = None,
    advance: Callable[[], None] = lambda: None,
) -> Comparison:
    """Both games have the same board and players. `timeout` is in seconds, for each query.

    `advance` is called after each of three parts: the position, the proof that it never arises, and the game.
    """
    duel = _duel(left, right, timeout)
    difference = _smallest(left, right, duel)
    advance()
    if difference.witness is None:
        return Comparison(difference)
    never = why_never(left, duel, difference.witness.position)
    advance()
    parting = None if never else _parting(left, right, difference.witness, seed)
    advance()
    return Comparison(difference, parting, never)


def smallest_difference(
    left: Game[Any, Any], right: Game[Any, Any], *, timeout: float | None = None
) -> Difference:
    """The first part of `compare` alone."""
    return _smallest(left, right, _duel(left, right, timeout))


def find_difference(
    game: str,
    left: Play,
    right: Play,
    *,
    readings: Mapping[str, str] | None = None,
    board: str | None = None,
    players: int | None = None,
    by_rule: bool = False,
    timeout: float | None = None,
    effort: int = EFFORT,
) -> Difference:
    """A proof that any two ways of playing agree, or some difference, not the smallest.

    What is left out is left open: all readings, every valid board, any number of players. With `by_rule`, it
    is a difference too if both refuse an action, but under different rules.
    """

    def on(name: str | None) -> Difference:
        real = regelwerk.load(game, board=name).setting.board if name else None
        stage = Stage(world_of(game)(readings or {}, real, players), timeout)
        return Duel(stage, left, right, effort).decide(smallest=False, by_rule=by_rule)

    found = on(board)
    if found.differ is None and board is None:
        return next((real for real in map(on, world_of(game).real_boards) if real.differ), found)
    return found


def pieces_of(game: Game[Any, Any]) -> str:
    """What a witness's size counts, in words."""
    return str(import_module(f"{__name__}.{game.name}").PIECES)


def _duel(left: Game[Any, Any], right: Game[Any, Any], timeout: float | None) -> Duel:
    world = world_of(left.name)(left.readings, getattr(left.setting, "board", None), len(left.colours))
    return Duel(Stage(world, timeout), Play.of(left), Play.of(right))


def _smallest(left: Game[Any, Any], right: Game[Any, Any], duel: Duel) -> Difference:
    found = duel.decide(smallest=True)
    if found.witness is None:
        return _on_every_board(left, duel) or found
    for game in (left, right):  # a house rule that fails here is bad input, and says so with its line
        if game.refusal(found.witness.position, found.witness.action) is None:
            game.successor(found.witness.position, found.witness.action)
    return found._replace(witness=tidied(left, right, found.witness))


def _on_every_board(left: Game[Any, Any], duel: Duel) -> Difference | None:
    """A proof for any board and any number of players, if one comes easily."""
    if not duel.world.real_boards:
        return None
    anywhere = Stage(world_of(left.name)(left.readings), duel.stage.timeout)
    found = Duel(anywhere, *duel.plays, EFFORT // 30).decide(smallest=False)
    return found if found.differ is False else None


def _parting(left: Game[Any, Any], right: Game[Any, Any], witness: Witness, seed: int) -> Parting | None:
    games, near = (left, right), witness.position
    if line := find_line(games, lambda _, __, after: None in after, near=near, seed=seed):
        return Parting("legality", line)

    def play_out_differently(before: Any, action: Any, after: Any) -> bool:
        return None not in after and after[0] != after[1]

    line = find_line(games, play_out_differently, near=near, seed=seed, effort=SEARCH_EFFORT // 3)
    return Parting("outcome", line) if line else None
