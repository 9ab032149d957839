"""The words in which house rules and claims for Dyade are written. None of them will ever be taken away."""

from types import SimpleNamespace

from regelwerk.dyade import play, rules
from regelwerk.dyade.pieces import BLACK, SILVER
from regelwerk.dyade.play import can_move
from regelwerk.dyade.terms import (
    are_diagonal_neighbours,
    chains_cross,
    colour_of,
    dyades,
    far_rank,
    feet,
    has_spare,
    has_won,
    is_occupied,
    is_over,
    is_pass,
    mover,
    opponent,
    placements,
    progress,
)
from regelwerk.marks import claim, rule

# The rules that may be redefined, as we state them.
standard = SimpleNamespace(
    end=rules.end,
    pass_=play.pass_,
    one_foot=rules.one_foot,
    own_colour=rules.own_colour,
    chain=rules.chain,
    free_square=rules.free_square,
    direction=rules.direction,
    gold_move=rules.gold_move,
    capture=rules.capture,
    exchange=rules.exchange,
    gold_supply=rules.gold_supply,
)

KINDS = ("move", "pass")
STRINGS = (SILVER, BLACK)
ATTRIBUTES = (
    *("readings", "direction", "gold_steps", "gold_capture", "gold_supply", "arrival"),
    *("turn", "steps", "exchange", "lifted", "landing", "standing", "gold", "rank", "file"),
    *vars(standard),
)

__all__ = [
    "BLACK",
    "SILVER",
    "are_diagonal_neighbours",
    "can_move",
    "chains_cross",
    "claim",
    "colour_of",
    "dyades",
    "far_rank",
    "feet",
    "has_spare",
    "has_won",
    "is_occupied",
    "is_over",
    "is_pass",
    "mover",
    "opponent",
    "placements",
    "progress",
    "rule",
    "standard",
]
