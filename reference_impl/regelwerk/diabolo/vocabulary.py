"""The words in which house rules and claims for Diabolo are written. None of them will ever be taken away."""

from types import SimpleNamespace as _Namespace
from typing import Any as _Any

from regelwerk.games.diabolo import pieces as _pieces
from regelwerk.games.diabolo import rules as _rules
from regelwerk.games.diabolo.notation import parse_fields
from regelwerk.games.diabolo.pieces import BLUE, CENTRE, COLOURS, ORANGE, RED, START, VIOLET
from regelwerk.games.diabolo.play import is_winner
from regelwerk.games.diabolo.terms import (
    field_at,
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
    is_free,
    is_green,
    is_inward,
    is_over,
    is_playing,
    passed_fields,
    player_count,
    ring_size,
    step_count,
    steps_of,
    with_figures,
    with_stones,
)
from regelwerk.games.diabolo.words import has_ended
from regelwerk.games.diabolo.words import has_move as can_move
from regelwerk.language import results as _results
from regelwerk.language import subset as _subset
from regelwerk.language.subset import any_move, claim, rule, state
from regelwerk.vocabulary import condition

# The rules that may be redefined, as we state them.
standard = _Namespace(
    components=_rules.components,
    deal=_rules.deal,
    end=_rules.end,
    wins=_rules.wins,
    is_draw=_rules.is_draw,
    next_player=_rules.next_player,
    faces=_rules.faces,
    forfeit=_rules.forfeit,
    distance=_rules.distance,
    no_return=_rules.no_return,
    turning=_rules.turning,
    green=_rules.green,
    barrier=_rules.barrier,
    own_figure=_rules.own_figure,
    capture=_rules.capture,
    send_back=_rules.send_back,
    shift=_rules.shift,
    free_field=_rules.free_field,
    outer_ring=_rules.outer_ring,
)

__all__ = [name for name in dir() if not name.startswith("_")]

# What `any_move` goes through.
MOVES = _pieces.Move
STRINGS = ("move", "put", "shift", "roll", "pass", "setup", "over")
ATTRIBUTES = (
    *("readings", "turning", "own_figure", "bridge_crossed", "bridges_per_move", "outer_ring", "move_duty"),
    *("board", "turn", "phase", "throw", "stones", "crossed"),
    *("kind", "path", "source", "target", "ring", "number", "figures"),
)


def _is_deal(result: _Any, board: _Any) -> bool:
    most = _pieces.MOST_DEALT
    is_pair = _subset.is_exactly(result, tuple) and len(result) == 2
    return is_pair and _results.is_number(result[0], 1, most) and _results.is_number(result[1], 0, most)


def _is_die(result: _Any, setting: _Any) -> bool:
    are_faces = _subset.is_exactly(result, tuple) and all(
        _results.is_number(it, 1, _pieces.MOST_FACES) for it in result
    )
    return are_faces and len(result) > 0 and _subset.are_distinct(result)


def _is_player(result: _Any, setting: _Any, position: _Any, action: _Any) -> bool:
    return _results.is_number(result, RED, VIOLET) and is_playing(position, result)


def _is_field(result: _Any, setting: _Any, *others: _Any) -> bool:
    return _subset.is_exactly(result, _pieces.Field) and result in setting.board.fields and result != CENTRE


def _plain_field(field: _Any) -> _pieces.Field:
    return _pieces.Field(field.ring + 0, field.number + 0)


def _plain_position(position: _Any) -> _Any:
    return position._replace(
        figures=tuple(tuple(sorted(fields)) for fields in position.figures),
        stones=tuple(sorted(position.stones)),
        crossed=tuple(sorted(position.crossed)),
        hands=tuple(held + 0 for held in position.hands),
    )


# What each rule that acts must give. House rules may list pieces in any order, and give True for 1.
RESULTS = {
    "components": (
        _results.is_position(_pieces.Position),
        "a position, such as standard.components gives",
        _plain_position,
    ),
    "deal": (_is_deal, "two numbers: 1 to 6 figures, and 0 to 6 stones"),
    "wins": _results.YES_OR_NO,
    "is_draw": _results.YES_OR_NO,
    "next_player": (_is_player, "a colour that plays (RED is 0, BLUE 1, ORANGE 2, VIOLET 3)"),
    "faces": (_is_die, "a tuple of numbers from 1 to 8, none of them twice"),
    "send_back": (_is_field, "START, or a field on a ring", _plain_field),
}
# The bounds of a position's fields, once a rule is redefined.
_LYING = _subset.Bag(len(COLOURS) * _pieces.MOST_DEALT)
WIDER = {
    "deal": {
        "figures": _subset.Bag(_pieces.MOST_DEALT),
        "stones": _LYING,
        "crossed": _LYING,
        "hands": _subset.Between(0, _pieces.MOST_DEALT),
    },
    "faces": {"throw": _subset.Between(0, _pieces.MOST_FACES)},
}
# The rule that does what a name suggests.
INSTEAD = {
    **dict.fromkeys(("has_won", "is_over", "winner", "has_ended", "is_winner"), "wins"),
    **dict.fromkeys(("turn", "next_seat", "next_turn"), "next_player"),
    **dict.fromkeys(("setup", "start"), "components or deal"),
    "die": "faces",
    "draw": "is_draw",
    "capture": "send_back",
}
# Words that say how the printed game ends: the rules that they stand for, and the word for those in force.
AS_PRINTED = {
    "is_over": (("wins", "is_draw"), "has_ended(setting, position)"),
    "has_won": (("wins",), "is_winner(setting, position, colour)"),
}
