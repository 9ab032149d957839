"""Diabolo behind the interface that all games share."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from regelwerk.diabolo import notation, validity
from regelwerk.diabolo.board_file import DEFAULT_BOARD, content_of, load_board
from regelwerk.diabolo.dead import why_dead
from regelwerk.diabolo.pieces import COLOUR_NAMES, COLOURS, RED, SEATINGS, Action, Position, Readings, Setting
from regelwerk.diabolo.rules import components
from regelwerk.diabolo.shorthand import meanings
from regelwerk.diabolo.tables import Tables, tables_for
from regelwerk.diabolo.terms import is_over, is_playing
from regelwerk.errors import MalformedText
from regelwerk.game import Explanation, Game
from regelwerk.rules_in_force import RulesInForce
from regelwerk.spec import Text
from regelwerk.validity import Condition


class DiaboloGame(Game[Position, Action]):
    name = "diabolo"
    conditions = validity.CONDITIONS
    readings_type = Readings
    action_type = Action
    setting: Setting

    def __init__(
        self, rules: RulesInForce, readings: Mapping[str, str], board: object, players: object, first: object
    ) -> None:
        super().__init__(rules, readings)
        players = 2 if players is None else players
        if type(players) is not int or players not in SEATINGS:
            raise MalformedText("Diabolo is for 2, 3 or 4 players")
        self.seating = SEATINGS[players]
        self.colours = tuple(COLOUR_NAMES[colour] for colour in self.seating)
        self.first = RED if first is None else notation.parse_colour(first)
        if self.first not in self.seating:
            raise MalformedText(
                f"{COLOUR_NAMES[self.first]} cannot start: {players} players take {', '.join(self.colours)}"
            )
        self.setting = Setting(self._readings_value(), load_board(DEFAULT_BOARD if board is None else board))

    def start(self) -> Position:
        return components(self.setting, self.seating, self.first)

    def winner(self, state: Position) -> str | None:
        return COLOUR_NAMES[state.turn] if is_over(state) else None

    def format_position(self, state: Position) -> str:
        return notation.format_position(self.setting.board, state)

    def parse_action(self, text: str) -> Action:
        return notation.parse_action(text)

    def format_action(self, action: Action) -> str:
        return notation.format_action(action)

    def meanings(self, state: Position, action: Action) -> Sequence[Action]:
        return meanings(self, state, action)

    def why_dead(self, state: Position) -> Text | None:
        return why_dead(self.setting, state, self.rules.changed)

    def board_content(self) -> dict[str, Any]:
        return content_of(self.setting.board)

    def turn(self, state: Position) -> str:
        return COLOUR_NAMES[state.turn]

    def colours_in(self, state: Position) -> tuple[str, ...]:
        return tuple(COLOUR_NAMES[colour] for colour in COLOURS if is_playing(state, colour))

    def is_chance(self, state: Position) -> bool:
        return state.phase == "roll"

    def _legal_by_table(self, state: Position) -> Sequence[Action]:
        return self._tables.legal_actions(state)

    @cached_property
    def _tables(self) -> Tables:
        return tables_for(self.setting)

    def _read_position(self, text: str) -> Position:
        return notation.read_position(self.setting.board, text)

    def _what_breaks(self, condition: Condition, state: Position) -> str:
        from regelwerk.diabolo.explain import what_breaks

        return what_breaks(self.setting, condition, state)

    def _explain(self, state: Position, action: Action, rule: str) -> Explanation:
        from regelwerk.diabolo.explain import explain

        return explain(self, state, action, rule)


GAME = DiaboloGame
