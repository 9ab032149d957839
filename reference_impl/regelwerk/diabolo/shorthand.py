"""Moves that are typed by their ends alone, as `a2-a4` for `a2-a3-a4`."""

from regelwerk.diabolo.pieces import Action, Position, move_along
from regelwerk.game import Game


def meanings(game: Game[Position, Action], position: Position, action: Action) -> list[Action]:
    """The legal paths between the two ends; or else the one that gets furthest, to be refused."""
    if len(action.path) != 2 or position.phase != "move" or game.refusal(position, action) is None:
        return [action]
    between = [
        move
        for move in game.rules.code.moves_to_try(game.setting, position)
        if (move.source, move.target) == (action.source, action.target)
    ]
    legal = [move for move in between if game.refusal(position, move) is None]
    whole = [move for move in between if len(move.path) == position.throw + 1]
    return legal or [max(whole, key=lambda move: _steps_made(game, position, move), default=action)]


def _steps_made(game: Game[Position, Action], position: Position, move: Action) -> int:
    """How many steps the figure makes before something is in its way."""
    for steps in range(1, len(move.path)):
        rule = game.refusal(position._replace(throw=steps), move_along(move.path[: steps + 1]))
        if rule in ("diabolo.turning", "diabolo.green", "diabolo.barrier"):
            return steps - 1
    return len(move.path) - 1
