"""Theorems about all the devil stones, whichever side is up."""

from regelwerk.games.diabolo.pieces import COLOURS, OUTER_RING, Action, Field, Position, Setting
from regelwerk_proofs.games.diabolo.theorems.predicates import each_field, takes_barrier
from regelwerk_proofs.prover.theorem import theorem


def stones_in_play(position: Position) -> int:
    """Counted as a player would: the fields that carry a stone, and the stones in hands."""
    return len(set(position.stones)) + sum(position.hands)


def all_dealt(setting: Setting, position: Position) -> bool:
    return stones_in_play(position) == sum(setting.board.stones for figures in position.figures if figures)


@theorem("legal actions", at_start=all_dealt, assumes=("stones-apart",))
def stone_conservation(position: Position, after: Position) -> bool:
    """No action changes the number of fields with a stone plus stones in hands, and a game starts with all
    the stones dealt."""
    return stones_in_play(after) == stones_in_play(position)


@theorem("legal actions", unknowns=each_field, assumes=())
def stone_goes_where_named(position: Position, action: Action, after: Position, field: Field) -> bool:
    """A put or a shift leaves a stone on the field that it names, and no other field ever gains one."""
    if action.kind in ("put", "shift") and field == action.target:
        return field in after.stones
    return field in position.stones or field not in after.stones


@theorem("legal actions", assumes=("stones-on-rings",))
def hands_exactly(setting: Setting, position: Position, action: Action, after: Position) -> bool:
    """The mover's hand loses a stone by a put, and gains one by a move that ends on a barrier. Nothing else
    changes any hand."""
    gain = takes_barrier(setting, position, action) - (action.kind == "put")
    return all(after.hands[it] == position.hands[it] + (gain if it == position.turn else 0) for it in COLOURS)


@theorem("invariant", only={"outer-ring": ("always",)}, assumes=())
def no_stone_on_outer_ring(position: Position) -> bool:
    """No stone ever lies on the outer ring."""
    return all(stone.ring > OUTER_RING for stone in position.stones)


def in_setup(position: Position) -> bool:
    """The first stones are being put."""
    return position.phase == "setup"


@theorem("legal actions", when=in_setup, assumes=("outer-ring-clear", "stones-on-rings"))
def setup_spares_outer_ring(after: Position) -> bool:
    """No stone lies on the outer ring during the set-up or at its end, however the ban is read."""
    return all(stone.ring > OUTER_RING for stone in after.stones)
