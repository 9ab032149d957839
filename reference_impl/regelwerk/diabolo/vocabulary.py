"""The words in which house rules and claims for Diabolo are written. None of them will ever be taken away."""

from types import SimpleNamespace

from regelwerk.diabolo import play, rules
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
from regelwerk.marks import claim, rule

# The rules that may be redefined, as we state them.
standard = SimpleNamespace(
    end=rules.end,
    forfeit=play.forfeit,
    distance=rules.distance,
    no_return=rules.no_return,
    turning=rules.turning,
    green=rules.green,
    barrier=rules.barrier,
    own_figure=rules.own_figure,
    capture=rules.capture,
    shift=rules.shift,
    free_field=rules.free_field,
    outer_ring=rules.outer_ring,
)

KINDS = ("move", "put", "shift", "roll", "pass")
STRINGS = (*KINDS, "setup", "over")
ATTRIBUTES = (
    *("readings", "turning", "own_figure", "bridge_crossed", "bridges_per_move", "outer_ring", "move_duty"),
    *(
        "board",
        "turn",
        "phase",
        "throw",
        "stones",
        "crossed",
        "kind",
        "path",
        "source",
        "target",
        "ring",
        "number",
    ),
    *vars(standard),
)

__all__ = [
    "BLUE",
    "CENTRE",
    "COLOURS",
    "ORANGE",
    "RED",
    "START",
    "VIOLET",
    "can_move",
    "claim",
    "figures",
    "hand",
    "has_enemy_figure",
    "has_figure",
    "has_own_figure",
    "has_won",
    "is_anticlockwise",
    "is_bare_green",
    "is_barrier",
    "is_bridge",
    "is_clockwise",
    "is_green",
    "is_inward",
    "is_over",
    "is_playing",
    "passed_fields",
    "player_count",
    "rule",
    "standard",
    "step_count",
    "steps_of",
]
