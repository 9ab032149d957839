"""The words in which house rules and claims for Diabolo are written. None of them will ever be taken away."""

from types import SimpleNamespace as _Namespace

from regelwerk.diabolo import play as _play
from regelwerk.diabolo import rules as _rules
from regelwerk.diabolo.pieces import BLUE, CENTRE, COLOURS, ORANGE, RED, START, VIOLET
from regelwerk.diabolo.play import can_move
from regelwerk.diabolo.terms import (
    figures,
    hand,
    has_enemy_figure,
    has_figure,
    has_own_figure,
    has_won,
    is_anticlockwise,
    is_bare_green,
    is_barrier,
    is_bridge,
    is_clockwise,
    is_green,
    is_inward,
    is_over,
    is_playing,
    passed_fields,
    player_count,
    step_count,
    steps_of,
)
from regelwerk.subset import claim, rule

# The rules that may be redefined, as we state them.
standard = _Namespace(
    end=_rules.end,
    forfeit=_play.forfeit,
    distance=_rules.distance,
    no_return=_rules.no_return,
    turning=_rules.turning,
    green=_rules.green,
    barrier=_rules.barrier,
    own_figure=_rules.own_figure,
    capture=_rules.capture,
    shift=_rules.shift,
    free_field=_rules.free_field,
    outer_ring=_rules.outer_ring,
)

__all__ = [name for name in dir() if not name.startswith("_")]

KINDS = ("move", "put", "shift", "roll", "pass")
STRINGS = (*KINDS, "setup", "over")
ATTRIBUTES = (
    *("readings", "turning", "own_figure", "bridge_crossed", "bridges_per_move", "outer_ring", "move_duty"),
    *("board", "turn", "phase", "throw", "stones", "crossed"),
    *("kind", "path", "source", "target", "ring", "number"),
    *vars(standard),
)
