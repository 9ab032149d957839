"""Games from the real start that reach a goal, found by search and without a solver.

The search is seeded, and bounded by work and not by time, so it gives the same answer on any machine. All
players and the die help it. That it finds no game proves nothing.
"""

from collections.abc import Callable, Sequence
from importlib import import_module
from random import Random
from typing import Any

from regelwerk import Game
from regelwerk_proofs.search.hunt import Goal, Guide, Hunt, Line, Score

__all__ = ["EFFORT", "Line", "find_line", "game_ending_with", "game_reaching"]

# Counted in actions tried. A search that finds nothing takes a few seconds.
EFFORT = 150_000


def game_reaching(
    game: Game[Any, Any], goal: Callable[[Any], object], *, near: Any = None, **options: Any
) -> Line | None:
    """A game whose last position meets `goal(position)`. The options are `find_line`'s."""
    if goal(game.start()):
        return Line(game.start(), (), game.start(), game.start())
    return find_line((game,), lambda before, action, after: goal(after[0]), near=near, **options)


def game_ending_with(
    game: Game[Any, Any], goal: Callable[[Any, Any, Any], object], *, near: Any = None, **options: Any
) -> Line | None:
    """A game whose last action meets `goal(position, action, after)`. The options are `find_line`'s."""
    return find_line(
        (game,), lambda before, action, after: goal(before[0], action, after[0]), near=near, **options
    )


def find_line(
    games: Sequence[Game[Any, Any]],
    goal: Goal,
    *,
    near: Any = None,
    score: Score | None = None,
    seed: int = 0,
    effort: int = EFFORT,
) -> Line | None:
    """A short game that all `games` accept up to its last action, which meets the goal.

    `goal(before, action, after)` gets a position for each game, and None in `after` where that game refuses
    the action. `near` is a position to steer toward, which may lack pieces. With `score(position)`, the
    search only steers, toward its low values.
    """
    guide: Guide = import_module(f"{__name__}.{games[0].name}").Guide(games[0])
    hunt = Hunt(games, goal, guide, Random(seed))
    share = effort // 10
    if score is None:
        _try_everything(hunt, () if near is None else guide.aims(near), share)
    else:
        for width in (1, 3, 9):
            if not hunt.best:
                hunt.steer(score, width, effort - hunt.spent)
    if hunt.best:
        hunt.improve(2 * share)
    return hunt.line()


def _try_everything(hunt: Hunt, aims: Sequence[Score], share: int) -> None:
    """`share` is a tenth of the effort."""
    for aim in aims:
        hunt.steer(aim, 3, 2 * share // len(aims))
    hunt.sweep(share if hunt.best else hunt.guide.SWEEP_TENTHS * share)
    for aim in aims:
        if not hunt.best:
            hunt.steer(aim, 12, 3 * share // len(aims))
    if not hunt.best:
        hunt.roam(max(10 * share - hunt.spent, 2 * share))
