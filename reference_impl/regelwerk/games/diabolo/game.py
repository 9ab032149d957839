"""Diabolo behind the interface that all games share."""

from collections.abc import Sequence
from typing import Any

from regelwerk.game.game import Game
from regelwerk.games.diabolo import notation
from regelwerk.games.diabolo.board_file import content_of
from regelwerk.games.diabolo.dead import why_dead
from regelwerk.games.diabolo.pieces import (
    COLOUR_NAMES,
    COLOURS,
    PASS,
    Action,
    Colour,
    Position,
    Readings,
    Setting,
)
from regelwerk.games.diabolo.tables import tables_for
from regelwerk.games.diabolo.terms import is_playing
from regelwerk.translations import Text


class DiaboloGame(Game[Position, Action]):
    readings_type, setting_type = Readings, Setting
    tables_for = tables_for
    action_type = Action
    start_function = "components"
    passing = PASS
    setting: Setting

    @property
    def seating(self) -> tuple[Colour, ...]:
        return tuple(map(COLOUR_NAMES.index, self.colours))

    @property
    def start_arguments(self) -> tuple[tuple[Colour, ...], Colour]:
        return self.seating, COLOUR_NAMES.index(self.first)

    def setting_for(self, readings: Any, board: Any) -> Setting:
        """The rules see the board with the numbers of pieces that are really dealt."""
        figures, stones = self.rules.code.deal(board)
        return Setting(
            readings, board if "diabolo.deal" not in self.rules.redefined else board.dealing(figures, stones)
        )

    def kind_of(self, action: Action) -> str:
        return action.kind

    def _write_position(self, state: Position) -> str:
        return notation.format_position(self.setting.board, state)

    def parse_action(self, text: str) -> Action:
        return notation.parse_action(text)

    def format_action(self, action: Action) -> str:
        return notation.format_action(action)

    def meanings(self, state: Position, action: Action) -> Sequence[Action]:
        meant: Sequence[Action] = self._guarded(self.rules.code.meanings)(self.setting, state, action)
        return meant

    def why_dead(self, state: Position) -> Text | None:
        return None if self.is_over(state) else why_dead(self.setting, state, self.rules.changed)

    def board_content(self) -> dict[str, Any]:
        return content_of(self.board)

    def turn(self, state: Position) -> str:
        return COLOUR_NAMES[state.turn]

    def colours_in(self, state: Position) -> tuple[str, ...]:
        return tuple(COLOUR_NAMES[colour] for colour in COLOURS if is_playing(state, colour))

    def is_chance(self, state: Position) -> bool:
        return state.phase == "roll"

    def _read_position(self, text: str) -> Position:
        return notation.read_position(self.setting.board, text, self.rules.code.longest_move())
