"""What always holds in Diabolo. A copy of the game begins with these."""

from regelwerk.vocabulary import theorem

from .pieces import Action, Move, Position, Setting


@theorem
def no_barrier_jumping(setting: Setting, position: Position, move: Move, after: Position) -> bool:
    """No legal move passes over a barrier or touches bare green."""
    greens, stones = setting.board.greens, position.stones
    return all(field in greens for field in move.path[1:-1] if field in stones) and all(
        field in stones for field in move.path[1:] if field in greens
    )


def stones_in_play(position: Position) -> int:
    """Counted as a player would: the fields that carry a stone, and the stones in hands."""
    return len(set(position.stones)) + sum(position.hands)


@theorem
def stone_conservation(setting: Setting, position: Position, action: Action, after: Position) -> bool:
    """No action changes the number of fields with a stone plus stones in hands."""
    return stones_in_play(after) == stones_in_play(position)
