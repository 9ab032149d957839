"""Theorems about the stones on yellow."""

from regelwerk.games.diabolo.pieces import Action, Field, Position, Setting
from regelwerk_proofs.games.diabolo.theorems.predicates import each_field, lands_on, takes_barrier
from regelwerk_proofs.prover.theorem import theorem


@theorem("legal actions", on=("move",), assumes=())
def no_barrier_jumping(setting: Setting, position: Position, action: Action) -> bool:
    """No legal move passes over a barrier or touches bare green."""
    greens, stones = setting.board.greens, position.stones
    return all(field in greens for field in action.path[1:-1] if field in stones) and all(
        field in stones for field in action.path[1:] if field in greens
    )


def barrier_leaves(setting: Setting, position: Position, after: Position, field: Field) -> bool:
    """A barrier leaves its field."""
    return field not in setting.board.greens and field in position.stones and field not in after.stones


@theorem("legal actions", unknowns=each_field, when=barrier_leaves, assumes=())
def barrier_only_when_landed_on(action: Action, field: Field) -> bool:
    """A barrier leaves its field only when a move ends on it."""
    return lands_on(action, field)


@theorem("legal actions", on=("move",), when=takes_barrier, assumes=("stones-apart", "stones-on-rings"))
def landing_takes_barrier(position: Position, action: Action, after: Position) -> bool:
    """A move that ends on a barrier takes it off the board and into the mover's hand, to be put at once."""
    return (
        action.path[-1] not in after.stones
        and after.hands[position.turn] == position.hands[position.turn] + 1
        and (after.turn, after.phase) == (position.turn, "put")
    )
