"""Dyade behind the interface that all games share."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, combinations
from typing import Any

from regelwerk.dyade import notation, tables
from regelwerk.dyade.pieces import PASS, SQUARES, Dyade, Move, Position, Readings, Setting
from regelwerk.dyade.terms import are_diagonal_neighbours
from regelwerk.game import Game


class DyadeGame(Game[Position, Move]):
    readings_type, setting_type = Readings, Setting
    tables_for = tables.tables_for
    action_type = Move
    start_function = "setup"

    def worth_trying(self, state: Position) -> Iterable[Move]:
        if "dyade.chain" not in self.rules.changed:
            return super().worth_trying(state)
        return chain(*map(self._long_moves, state.own), [PASS])

    @cached_property
    def _long_moves(self) -> Callable[[Dyade], list[Move]]:
        return tables.long_moves(self.rules.code.chain, self.setting, self.rules.changed)

    def layout(self) -> Any:
        from regelwerk.move_lists import Layout

        if (
            "dyade.chain" in self.rules.changed
        ):  # a gold dyade has 62,000 moves to try, and their lists fill gigabytes
            return None
        pairs = (pair for pair in combinations(SQUARES, 2) if are_diagonal_neighbours(*pair))
        dyades, start = [Dyade(*pair, gold) for pair in pairs for gold in (False, True)], self.start()

        def actions(dyade: Dyade | None) -> Any:
            if dyade is None:
                return [PASS]
            moves = self.rules.code.moves_to_try(self.setting, start._replace(own=(dyade,)))
            return (move for move in moves if tables.is_worth_asking(dyade, move, self.rules.changed))

        return Layout(dyades, lambda position: (position.own, (None,)), actions)

    def _write_position(self, state: Position) -> str:
        return notation.format_position(state)

    def parse_action(self, text: str) -> Move:
        return notation.parse_move(text)

    def format_action(self, action: Move) -> str:
        return notation.format_move(action)

    def turn(self, state: Position) -> str:
        return state.turn

    def _read_position(self, text: str) -> Position:
        return notation.read_position(self.setting, text)
