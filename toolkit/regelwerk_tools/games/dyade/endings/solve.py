"""Chooses the way in which a position is answered."""

from regelwerk.games.dyade.pieces import Position
from regelwerk_proofs.pool import Pool
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.games.dyade.endings.layout import MOST_DYADES
from regelwerk_tools.games.dyade.endings.search import Budget, exhaust, search
from regelwerk_tools.games.dyade.endings.tables import MOST_WORKERS, Tables
from regelwerk_tools.games.dyade.endings.values import Answer, Dyades, answer_from, final_value, result_of

_GLANCE = 50  # the first look under changed rules gets this fraction of the limit


def solve(game: Dyades, position: Position, limit: int, jobs: int = 1, reporter: Reporter = SILENT) -> Answer:
    """Says who wins a position. Each attempt without tables may look at `limit` moves."""
    final = final_value(game, position)
    if final is not None:
        return Answer(result_of(final), 0, (), "finished")
    dyades = len(position.own + position.enemy)
    if game.rules.is_standard and dyades <= MOST_DYADES:
        with Pool(min(jobs, MOST_WORKERS)) as pool:
            return answer_from(game, position, Tables(game, pool, reporter).value, "tables")
    if dyades == 2:
        glance = search(Budget(game, limit // _GLANCE), position)
        if glance.result != "undecided":
            return glance
        with reporter.progress("Listing what play can reach", limit) as advance:
            if answer := exhaust(Budget(game, limit, advance), position):
                return answer
    with reporter.progress("Searching", limit) as advance:
        return search(Budget(game, limit, advance), position)
