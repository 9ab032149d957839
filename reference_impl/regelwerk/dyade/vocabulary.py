"""The words in which house rules and claims for Dyade are written. None of them will ever be taken away."""

from types import SimpleNamespace as _Namespace

from regelwerk.dyade import play as _play
from regelwerk.dyade import rules as _rules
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
from regelwerk.subset import claim, rule

# The rules that may be redefined, as we state them.
standard = _Namespace(
    end=_rules.end,
    pass_=_play.pass_,
    one_foot=_rules.one_foot,
    own_colour=_rules.own_colour,
    chain=_rules.chain,
    free_square=_rules.free_square,
    direction=_rules.direction,
    gold_move=_rules.gold_move,
    capture=_rules.capture,
    exchange=_rules.exchange,
    gold_supply=_rules.gold_supply,
)

__all__ = [name for name in dir() if not name.startswith("_")]

KINDS = ("move", "pass")
STRINGS = (SILVER, BLACK)
ATTRIBUTES = (
    *("readings", "direction", "gold_steps", "gold_capture", "gold_supply", "arrival"),
    *("turn", "steps", "exchange", "lifted", "landing", "standing", "gold", "rank", "file"),
    *vars(standard),
)
