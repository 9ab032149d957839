"""Words for house rules and claims that ask the rules in force."""

from regelwerk.vocabulary import can_move

from .pieces import Action, Move, Position, Setting, Side
from .play import winner
from .rules import capture, is_draw, wins
from .terms import is_pass, placements


def has_ended(setting: Setting, position: Position) -> bool:
    return len(winner(setting, position)) > 0 or is_draw(setting, position)


def has_move(setting: Setting, position: Position) -> bool:
    return can_move(setting, position, Move)


def is_winner(setting: Setting, position: Position, side: Side) -> bool:
    return wins(setting, position, side)


def captures(setting: Setting, position: Position, move: Action) -> bool:
    """Whether a move takes an enemy."""
    if is_pass(move):
        return False
    places = placements(position, move)
    counted = places[-1:] if setting.readings.gold_capture == "final-only" else places
    return any(capture(setting, position, dyade, enemy) for dyade in counted for enemy in position.enemy)
