"""The counterexample search: finds games from the real start that reach a goal, without a solver.

The search is seeded, and bounded by work and not by time, so it gives the same answer on any machine. All
players and the die help it. That it finds no game proves nothing.

It may import the model.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from regelwerk.game.game import Action, Game, State
from regelwerk_proofs.search.guide import Score
from regelwerk_proofs.search.strategies import Confirm, Goal, Line, Search

__all__ = ["EFFORT", "Line", "find_line", "game_ending_with", "game_reaching", "seatings_toward", "shrunk"]

# Counted in actions tried. A search that finds nothing takes a few seconds.
EFFORT = 150_000
_SHORT = 25


def seatings_toward(game: Game[State, Action], near: State, effort: int) -> list[tuple[dict[str, Any], int]]:
    """The open seatings, each with the effort to spend on it. One that suits the position comes first."""
    count = len(game.colours_in(near))
    likeliest, *others = sorted(game.open_seatings(), key=lambda it: it.get("players", count) != count)
    return [(likeliest, effort), *((it, effort // 20) for it in others)]


def game_reaching(game: Game[State, Action], goal: Callable[[State], object], **options: Any) -> Line | None:
    """Finds a game whose last position meets `goal(position)`. Options are `find_line`'s."""
    if goal(game.start()):
        return Line(game.start(), (), game.start(), game.start())
    return find_line((game,), lambda before, action, after: goal(after[0]), **options)


def game_ending_with(
    game: Game[State, Action], goal: Callable[[State, Action, State], object], **options: Any
) -> Line | None:
    """Finds a game whose last action meets `goal(position, action, after)`. Options are `find_line`'s."""
    return find_line((game,), lambda before, action, after: goal(before[0], action, after[0]), **options)


def find_line(
    games: Sequence[Game[State, Action]],
    goal: Goal,
    *,
    near: State | None = None,
    score: Score | None = None,
    seed: int = 0,
    effort: int = EFFORT,
) -> Line | None:
    """Finds a short game that all `games` accept up to its last action, which meets the goal.

    `goal(before, action, after)` gets a position for each game, and None in `after` where that game refuses
    the action. `near` is a position to steer toward, which may lack pieces. With `score(position)`, the
    search only steers, toward its low values.
    """
    search = Search(games, goal, Random(seed))
    share = effort // 10
    if score is None:
        _try_everything(search, () if near is None else search.guide.distances(near), share)
    else:
        for width in (1, 3, 9):
            if not search.best:
                search.beam_search(score, width, effort - search.spent)
    if search.best:
        _shorten(search, 2 * share)
    return search.line()


def shrunk(
    game: Game[State, Action],
    start: State,
    actions: Sequence[Action],
    goal: Callable[[State, Action, State], object],
    confirm: Confirm | None = None,
    effort: int = EFFORT,
) -> tuple[Action, ...]:
    """Shortens a game whose last action meets `goal(position, action, after)`, to another that does."""
    search = Search((game,), lambda at, action, to: goal(at[0], action, to[0]), Random(0), start, confirm)
    search.replay(search.root, actions)
    if search.best is None:
        return tuple(actions)
    search.novelty_search(effort // 20)
    _shorten(search, effort // 5)
    return search.best.actions()


def _shorten(search: Search, effort: int) -> None:
    game = search.games[0]
    if (
        not game.plugin.has("search_guide")
        and search.best
        and search.best.depth > _SHORT
        and search.root.states[0] == game.start()
    ):
        search.playouts(2 * effort, for_shorter=True)  # its guide knows too little to head for the goal
    search.shorten(effort)


def _try_everything(search: Search, distances: Sequence[Score], share: int) -> None:
    """Tries the strategies in turn. `share` is a tenth of the effort."""
    for distance in distances:
        search.beam_search(distance, 3, 2 * share // len(distances))
    search.novelty_search(share if search.best else search.guide.NOVELTY_TENTHS * share)
    for distance in distances:
        if not search.best:
            search.beam_search(distance, 12, 3 * share // len(distances))
    if not search.best:
        search.playouts(max(10 * share - search.spent, 2 * share))
