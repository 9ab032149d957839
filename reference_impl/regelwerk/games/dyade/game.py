"""Dyade behind the interface that all games share."""

from collections.abc import Iterator

from regelwerk.game.game import Game
from regelwerk.games.dyade import notation, tables
from regelwerk.games.dyade.pieces import PASS, Move, Position, Readings, Setting
from regelwerk.games.dyade.space import steps_of
from regelwerk.games.dyade.terms import stepped

_ABOUT_A_STEP = {f"dyade.{rule}" for rule in ("board", "own-colour", "chain", "free-square", "direction")}


class DyadeGame(Game[Position, Move]):
    readings_type, setting_type = Readings, Setting
    tables_for = tables.tables_for
    action_type = Move
    start_function = "setup"
    passing = PASS

    def worth_trying(self, state: Position) -> Iterator[Move]:
        """A step that is refused by itself begins no legal move, so nothing more is tried after it."""
        anywhere, always_twice = (it in self.rules.changed for it in ("dyade.chain", "dyade.one-foot"))
        for dyade in state.own:
            for first in steps_of(dyade, anywhere=anywhere):
                if self.refusal(state, move := Move((first,))) in _ABOUT_A_STEP:
                    continue
                yield from (move, Move((first,), True))
                if dyade.gold or always_twice:
                    for second in steps_of(stepped(dyade, first), anywhere=anywhere):
                        yield from (Move((first, second)), Move((first, second), True))
        yield PASS

    def kind_of(self, action: Move) -> str:
        return "move" if action.steps else "pass"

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
