"""The words in which house rules and claims for Dyade are written. None of them will ever be taken away."""

from types import SimpleNamespace as _Namespace
from typing import Any as _Any

from regelwerk.games.dyade import pieces as _pieces
from regelwerk.games.dyade import rules as _rules
from regelwerk.games.dyade.notation import parse_dyades
from regelwerk.games.dyade.pieces import BLACK, SILVER
from regelwerk.games.dyade.terms import (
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
    with_dyades,
    with_spare,
    with_turn,
)
from regelwerk.games.dyade.words import captures, has_ended, is_winner
from regelwerk.games.dyade.words import has_move as can_move
from regelwerk.language import results as _results
from regelwerk.language.subset import any_move, claim, rule, state
from regelwerk.vocabulary import condition

# The rules that may be redefined, as we state them.
standard = _Namespace(
    setup=_rules.setup,
    end=_rules.end,
    wins=_rules.wins,
    is_draw=_rules.is_draw,
    next_player=_rules.next_player,
    pass_=_rules.pass_,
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

# What `any_move` goes through.
MOVES = _pieces.Move
STRINGS = (SILVER, BLACK)
ATTRIBUTES = (
    *("readings", "direction", "gold_steps", "gold_capture", "gold_supply", "arrival"),
    *("turn", "steps", "exchange", "lifted", "landing", "standing", "gold", "rank", "file"),
)


def _plain_position(position: _Any) -> _pieces.Position:
    own, enemy = (tuple(sorted(it._replace(gold=bool(it.gold)) for it in army)) for army in position[:2])
    return _pieces.Position(own, enemy, bool(position.own_spare), bool(position.enemy_spare), position.turn)


# What each rule that acts must give. House rules may list pieces in any order, and give 1 for True.
RESULTS = {
    "setup": (
        _results.is_position(_pieces.Position),
        "a position, such as standard.setup gives",
        _plain_position,
    ),
    "wins": _results.YES_OR_NO,
    "is_draw": _results.YES_OR_NO,
    "next_player": (_results.one_of(_pieces.SIDES), "SILVER or BLACK"),
}
# The rule that does what a name suggests.
INSTEAD = {
    **dict.fromkeys(("has_won", "is_over", "winner", "has_ended", "is_winner"), "wins"),
    **dict.fromkeys(("turn", "opponent"), "next_player"),
    "start": "setup",
    "draw": "is_draw",
    "captures": "capture",
}
# Words that say how the printed game ends: the rules that they stand for, and the word for those in force.
AS_PRINTED = {
    "is_over": (("wins", "is_draw"), "has_ended(setting, position)"),
    "has_won": (("wins",), "is_winner(setting, position, side)"),
}
