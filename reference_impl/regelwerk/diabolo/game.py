"""Diabolo behind the interface that all games share."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from regelwerk.diabolo import notation, validity
from regelwerk.diabolo.board_file import content_of
from regelwerk.diabolo.dead import why_dead
from regelwerk.diabolo.pieces import COLOUR_NAMES, COLOURS, Action, Colour, Position, Readings, Setting
from regelwerk.diabolo.shorthand import meanings
from regelwerk.diabolo.tables import Tables, tables_for
from regelwerk.diabolo.terms import is_over, is_playing
from regelwerk.game import Game
from regelwerk.language import Text


class DiaboloGame(Game[Position, Action]):
    conditions = validity.CONDITIONS
    readings_type = Readings
    action_type = Action
    start_function = "components"
    setting: Setting

    @property
    def seating(self) -> tuple[Colour, ...]:
        return tuple(map(COLOUR_NAMES.index, self.colours))

    @property
    def start_arguments(self) -> tuple[tuple[Colour, ...], Colour]:
        return self.seating, COLOUR_NAMES.index(self.first)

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

    def _setting(self, readings: Readings) -> Setting:
        return Setting(readings, self.board)

    def _legal_by_table(self, state: Position) -> Sequence[Action]:
        return self._tables.legal_actions(state)

    @cached_property
    def _tables(self) -> Tables:
        return tables_for(self.setting)

    def _read_position(self, text: str) -> Position:
        return notation.read_position(self.setting.board, text)
