"""Dyade behind the interface that all games share."""

from regelwerk.dyade import notation, tables
from regelwerk.dyade.pieces import Move, Position, Readings, Setting
from regelwerk.game import Game


class DyadeGame(Game[Position, Move]):
    readings_type, setting_type = Readings, Setting
    tables_for = tables.tables_for
    action_type = Move
    start_function = "setup"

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
