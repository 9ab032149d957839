"""Dyade's legal moves, fast. The tables hold what `refusal` says of a dyade that stands alone.

In company only two things change: a foot of its own side may be in the way (the enemy keeps to the other
colour), and a capture halfway may end a gold dyade's move.
"""

from functools import cache

from regelwerk.game.registry import printed
from regelwerk.games.dyade.pieces import (
    PASS,
    SIDES,
    SQUARES,
    Action,
    Dyade,
    Move,
    Position,
    Setting,
    Side,
    Square,
)
from regelwerk.games.dyade.rules import first_step_ends_move
from regelwerk.games.dyade.space import moves_of
from regelwerk.games.dyade.terms import feet, stepped

_BIT = {square: 1 << index for index, square in enumerate(SQUARES)}
# Keeps the game from being over, and is in nobody's way.
_FAR_AWAY = (Dyade(Square(-9, -9), Square(-8, -8), False),)


class _Options(dict[int, list[Move]]):
    """One dyade's moves, by which of the squares in its reach are occupied. Sets of squares are bit masks."""

    __slots__ = ("alone", "crossing", "footprint", "possible", "reach")

    def __init__(self, setting: Setting, lonely: Position) -> None:
        (dyade,) = lonely.own
        tried = (move for move in moves_of(setting, lonely, dyade) if is_worth_asking(dyade, move))
        verdicts = {move: printed("dyade").broken_rule(setting, lonely, move) for move in tried}
        self.possible = [move for move, rule in verdicts.items() if rule in (None, "dyade.gold-move")]
        self.alone = [(_landings(dyade, move), move) for move, rule in verdicts.items() if rule is None]
        self.footprint = _BIT[dyade.low] | _BIT[dyade.high]
        self.reach = 0
        for landings, _ in self.alone:
            self.reach |= landings
        self.crossing = {
            enemy: move
            for move in self.possible
            if dyade.gold and len(move.steps) == 1
            for enemy in _crossed_by(stepped(dyade, move.steps[0]))
        }

    def __missing__(self, occupied: int) -> list[Move]:
        self[occupied] = [move for landings, move in self.alone if not landings & occupied]
        return self[occupied]

    def may_end_early(self, setting: Setting, position: Position) -> bool:
        return any(
            first_step_ends_move(setting, position, self.crossing[enemy])
            for enemy in self.crossing.keys() & position.enemy
        )


class _Table(dict[Dyade, _Options]):
    def __init__(self, setting: Setting, side: Side, spare: bool) -> None:
        self.setting, self.side, self.spare = setting, side, spare

    def __missing__(self, dyade: Dyade) -> _Options:
        self[dyade] = _Options(self.setting, Position((dyade,), _FAR_AWAY, self.spare, False, self.side))
        return self[dyade]


class Tables:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.options = {
            side: [_Table(setting, side, spare).__getitem__ for spare in (False, True)] for side in SIDES
        }

    def legal_actions(self, position: Position) -> list[Action]:
        own, enemy, spare, _, side = position[:5]  # state may follow
        if not own or not enemy:
            return []
        army = list(map(self.options[side][spare], own))
        occupied = 0
        for options in army:
            occupied += options.footprint
        legal: list[Action] = []
        for options in army:
            if options.crossing and options.may_end_early(self.setting, position):
                asked = printed("dyade").broken_rule
                legal += [move for move in options.possible if asked(self.setting, position, move) is None]
            else:
                legal += options[occupied & options.reach]
        return legal or [PASS]


tables_for = cache(Tables)


def is_worth_asking(dyade: Dyade, move: Move) -> bool:
    """Two in three of gold's moves fail so plainly that asking would only slow the first games down."""
    if dyade.gold and move.exchange:
        return False
    return all(step.lifted != step.landing for step in move.steps)


def _landings(dyade: Dyade, move: Move) -> int:
    return sum({_BIT[step.landing] for step in move.steps if step.landing not in feet(dyade)})


def _crossed_by(dyade: Dyade) -> list[Dyade]:
    low, high = Square(dyade.low.rank, dyade.high.file), Square(dyade.high.rank, dyade.low.file)
    return [Dyade(low, high, gold) for gold in (False, True)]
