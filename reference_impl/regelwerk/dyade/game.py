"""Dyade behind the interface that all games share."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from regelwerk.dyade import notation, tables, validity
from regelwerk.dyade.pieces import SIDES, SILVER, Move, Position, Readings, Setting
from regelwerk.dyade.rules import setup
from regelwerk.dyade.terms import has_won
from regelwerk.errors import MalformedText
from regelwerk.game import Explanation, Game
from regelwerk.rules_in_force import RulesInForce
from regelwerk.text import choose
from regelwerk.validity import Condition


class DyadeGame(Game[Position, Move]):
    name = "dyade"
    conditions = validity.CONDITIONS
    readings_type = Readings
    action_type = Move
    setting: Setting

    def __init__(
        self, rules: RulesInForce, readings: Mapping[str, str], board: object, players: object, first: object
    ) -> None:
        super().__init__(rules, readings)
        if board is not None:
            raise MalformedText("Dyade has one board, so none can be chosen")
        if players not in (None, 2):
            raise MalformedText("Dyade is for 2 players")
        if first is not None and choose("side", first, SIDES) != SILVER:
            raise MalformedText("Silver always starts in Dyade; give a position with turn=black instead")
        self.setting = Setting(self._readings_value())
        self.colours = SIDES

    def start(self) -> Position:
        return setup(self.setting)

    def winner(self, state: Position) -> str | None:
        if state.own and state.enemy:
            return None
        return next(side for side in SIDES if has_won(state, side))

    def format_position(self, state: Position) -> str:
        return notation.format_position(state)

    def parse_action(self, text: str) -> Move:
        return notation.parse_move(text)

    def format_action(self, action: Move) -> str:
        return notation.format_move(action)

    def turn(self, state: Position) -> str:
        return state.turn

    def colours_in(self, state: Position) -> tuple[str, ...]:
        return SIDES

    def is_chance(self, state: Position) -> bool:
        return False

    def _legal_by_table(self, state: Position) -> Sequence[Move]:
        return self._tables.legal_actions(state)

    @cached_property
    def _tables(self) -> tables.Tables:
        return tables.tables_for(self.setting)

    def _read_position(self, text: str) -> Position:
        return notation.read_position(self.setting, text)

    def _what_breaks(self, condition: Condition, state: Position) -> str:
        from regelwerk.dyade.explain import what_breaks

        return what_breaks(self.setting, condition, state)

    def _explain(self, state: Position, action: Move, rule: str) -> Explanation:
        from regelwerk.dyade.explain import explain

        return explain(self, state, action, rule)


GAME = DyadeGame
