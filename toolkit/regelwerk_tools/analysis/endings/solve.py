"""Chooses the way in which a position is answered."""

from regelwerk.dyade.pieces import Position
from regelwerk_tools.analysis.endings.cache import Cache
from regelwerk_tools.analysis.endings.layout import MOST_DYADES
from regelwerk_tools.analysis.endings.search import Budget, exhaust, search
from regelwerk_tools.analysis.endings.tables import Progress, Tables, no_progress
from regelwerk_tools.analysis.endings.values import Answer, Dyades, answer_from, final_value, result_of

_GLANCE = 50  # the first look under changed rules gets this fraction of the limit


def solve(
    game: Dyades,
    position: Position,
    limit: int,
    cache: Cache | None = None,
    jobs: int = 1,
    progress: Progress = no_progress,
) -> Answer:
    """`limit` is the number of moves that each attempt without tables may look at."""
    final = final_value(game, position)
    if final is not None:
        return Answer(result_of(final), 0, (), "finished")
    dyades = len(position.own + position.enemy)
    if game.rules.is_standard and dyades <= MOST_DYADES:
        with Tables(game, cache, jobs, progress) as tables:
            return answer_from(game, position, tables.value, "tables")
    if dyades == 2:
        glance = search(Budget(game, limit // _GLANCE), position)
        if glance.result != "undecided":
            return glance
        with progress("Listing what play can reach", limit) as advance:
            if answer := exhaust(Budget(game, limit, advance), position):
                return answer
    with progress("Searching", limit) as advance:
        return search(Budget(game, limit, advance), position)
