"""Words for house rules and claims that ask the rules in force."""

from regelwerk.vocabulary import can_move

from .pieces import Move, Position, Setting
from .play import winner
from .rules import is_draw


def has_move(setting: Setting, position: Position) -> bool:
    return can_move(setting, position, Move)


def has_ended(setting: Setting, position: Position) -> bool:
    return len(winner(setting, position)) > 0 or is_draw(setting, position)
