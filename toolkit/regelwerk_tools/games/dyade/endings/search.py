"""Bounded ways to answer where there is no table. They use no symmetry, and hold under changed rules too.

The bound counts moves, never time, so that the answer is the same on every machine.
"""

from collections.abc import Callable, Iterator
from math import inf

import numpy as np

from regelwerk.games.dyade.pieces import Move, Position
from regelwerk_tools.games.dyade.endings.retrograde import retrograde
from regelwerk_tools.games.dyade.endings.values import LOST, WON, Answer, Dyades, answer_from, final_value

DEEPEST = 100
_REPORT_EVERY = 5000
# Changed rules find their legal actions by trying all. So many tries count as one move.
_TRIES_A_MOVE = 10


class _Spent(Exception):
    pass


class Budget:
    """Hands out the model's moves until `limit` of them have been looked at."""

    def __init__(
        self, game: Dyades, limit: float, advance: Callable[[int], None] = lambda steps: None
    ) -> None:
        self.game, self.limit, self._advance = game, limit, advance
        self._spent = self._reported = 0

    def moves(self, position: Position) -> Iterator[tuple[Move, Position]]:
        game = self.game
        if not game.rules.is_standard:
            self._spend(
                sum(1 for _ in game.rules.code.actions_to_try(game.setting, position)) // _TRIES_A_MOVE
            )
        for action in game.legal_actions(position):
            self._spend(1)
            yield action, game.successor(position, action)

    def _spend(self, moves: int) -> None:
        self._spent += moves
        if self._spent > self.limit:
            raise _Spent
        if self._spent - self._reported >= _REPORT_EVERY:
            self._advance(self._spent - self._reported)
            self._reported = self._spent


def search(budget: Budget, start: Position) -> Answer:
    """Looks one ply deeper each time, so the first forced result that it finds has its exact distance."""
    searcher, searched = _Searcher(budget), 0
    try:
        for plies in range(1, DEEPEST + 1):
            # Only the side that has just moved can have won, so wins are odd and losses even.
            if searcher.is_forced(start, plies):
                budget.limit = inf
                line = tuple(searcher.line(start, plies))
                return Answer("win" if plies % 2 else "loss", plies, line, "search", searched=plies)
            searched = plies
    except _Spent:
        pass
    return Answer("undecided", None, (), "search", searched=searched)


class _Searcher:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # For each position, by the parity of the question: the most plies that fail, and the fewest that do.
        self._fails: tuple[dict[Position, int], ...] = ({}, {})
        self._holds: tuple[dict[Position, int], ...] = ({}, {})

    def is_forced(self, position: Position, plies: int) -> bool:
        """Whether the side on turn wins within an odd number of plies, or loses within an even number."""
        attacks = plies % 2
        final = final_value(self._budget.game, position)
        if final is not None:
            return final == (WON if attacks else LOST)
        if plies <= 0 or plies <= self._fails[attacks].get(position, 0):
            return False
        if plies >= self._holds[attacks].get(position, inf):
            return True
        forced = False  # a side that house rules leave without any action has neither won nor lost
        for _, after in self._budget.moves(position):
            forced = self.is_forced(after, plies - 1)
            if forced == attacks:
                break
        (self._holds if forced else self._fails)[attacks][position] = plies
        return forced

    def line(self, position: Position, distance: int) -> Iterator[Move]:
        for left in reversed(range(distance)):
            if self._budget.game.is_over(position):  # under house rules, a side can lose by its own move
                return
            action, position = next(
                (action, after)
                for action, after in self._budget.moves(position)
                if self.is_forced(after, left) and not (left >= 2 and self.is_forced(after, left - 2))
            )
            yield action


def exhaust(budget: Budget, start: Position) -> Answer | None:
    """Solves all the positions that play can reach, if the budget lets it list them."""
    game = budget.game
    positions, numbers = [start], {start: 0}
    counts: list[int] = []
    targets: list[int] = []
    try:
        for position in positions:
            before = len(targets)
            for _, after in budget.moves(position):
                final = final_value(game, after)
                if final is None and numbers.setdefault(after, len(positions)) == len(positions):
                    positions.append(after)
                targets.append(numbers[after] if final is None else -1 if final == LOST else -2)
            counts.append(len(targets) - before)
    except _Spent:
        return None
    known = np.array([WON, LOST], np.int16)
    leads = np.array(targets, np.int32) % (len(positions) + len(known))  # -2 and -1 become the known ones
    values = retrograde(np.array(counts, np.int32), leads, known)
    return answer_from(game, start, lambda p: final_value(game, p) or int(values[numbers[p]]), "exhaustion")
