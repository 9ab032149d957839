"""Completes a move that is typed by its ends, as `a2-a4` for `a2-a3-a4`."""

from regelwerk.vocabulary import refusal

from .pieces import Action, Move, Position, Setting
from .space import moves_to_try

IN_THE_WAY = (".turning", ".green", ".barrier")


def meanings(setting: Setting, position: Position, action: Action) -> list[Action]:
    """The legal paths between the two ends; or else the one that gets furthest, to be refused."""
    if len(action.path) != 2 or position.phase != "move" or refusal(setting, position, action) is None:
        return [action]
    ends = (action.source, action.target)
    between = [move for move in moves_to_try(setting, position) if (move.source, move.target) == ends]
    legal: list[Action] = [move for move in between if refusal(setting, position, move) is None]
    whole: list[Action] = [move for move in between if len(move.path) == position.throw + 1]
    return legal or [max(whole, key=lambda move: steps_made(setting, position, move), default=action)]


def steps_made(setting: Setting, position: Position, move: Action) -> int:
    """How many steps the figure makes before something is in its way."""
    for count in range(1, len(move.path)):
        rule = refusal(setting, position._replace(throw=count), Move(move.path[: count + 1]))
        if rule is not None and rule.endswith(IN_THE_WAY):
            return count - 1
    return len(move.path) - 1
