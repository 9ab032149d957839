"""Theorems about the devil stones."""

from regelwerk.diabolo.pieces import Action, Position, Setting
from regelwerk_proofs.theorem import theorem


@theorem("diabolo.no-barrier-jumping", "legal actions", on=("move",), assumes=())
def no_barrier_jumping(setting: Setting, position: Position, action: Action) -> bool:
    """No legal move passes over a barrier or touches bare green."""
    greens, stones = setting.board.greens, position.stones
    return all(field in greens for field in action.path[1:-1] if field in stones) and all(
        field in stones for field in action.path[1:] if field in greens
    )


def stones_in_play(position: Position) -> int:
    """Counted as a player would: the fields that carry a stone, and the stones in hands."""
    return len(set(position.stones)) + sum(position.hands)


def all_dealt(setting: Setting, position: Position) -> bool:
    return stones_in_play(position) == sum(setting.board.stones for figures in position.figures if figures)


@theorem("diabolo.stone-conservation", "legal actions", at_start=all_dealt, assumes=("stones-apart",))
def stone_conservation(position: Position, after: Position) -> bool:
    """No action changes the number of fields with a stone plus stones in hands, and a game starts with all
    the stones dealt."""
    return stones_in_play(after) == stones_in_play(position)
