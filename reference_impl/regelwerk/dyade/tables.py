"""Dyade's legal moves, fast. The tables hold what `refusal` says of a dyade that stands alone."""

from functools import cache
from typing import NamedTuple

from regelwerk.dyade.pieces import PASS, SQUARES, Dyade, Move, Position, Setting, Side, Square
from regelwerk.dyade.play import refusal
from regelwerk.dyade.space import moves_of
from regelwerk.dyade.terms import feet, is_over, stepped

_BIT = {square: 1 << index for index, square in enumerate(SQUARES)}
# Keeps the game from being over, and is in nobody's way.
_FAR_AWAY = (Dyade(Square(-9, -9), Square(-8, -8), False),)


class _Options(NamedTuple):
    moves: tuple[tuple[int, Move], ...]  # each with the squares that must be free for it
    prey: frozenset[Dyade]  # the enemies that a first step of two could cross


class _Footprints(dict[Dyade, int]):
    def __missing__(self, dyade: Dyade) -> int:
        self[dyade] = _BIT[dyade.low] | _BIT[dyade.high]
        return self[dyade]


_FOOTPRINTS = _Footprints()


class _Table(dict[Dyade, _Options]):
    def __init__(self, setting: Setting, side: Side, spare: bool) -> None:
        self.setting, self.side, self.spare = setting, side, spare

    def __missing__(self, dyade: Dyade) -> _Options:
        moves = _legal(self.setting, Position((dyade,), _FAR_AWAY, self.spare, False, self.side), dyade)
        halfways = {stepped(dyade, move.steps[0]) for move in _tried(dyade)} if dyade.gold else ()
        self[dyade] = _Options(
            tuple((_landings(dyade, move), move) for move in moves),
            frozenset(
                Dyade(Square(low.rank, high.file), Square(high.rank, low.file), gold)
                for low, high, _ in halfways
                for gold in (False, True)
            ),
        )
        return self[dyade]


_table = cache(_Table)


def legal_moves(setting: Setting, position: Position) -> list[Move]:
    if is_over(position):
        return []
    table = _table(setting, position.turn, position.own_spare)
    occupied = sum(map(_FOOTPRINTS.__getitem__, position.own + position.enemy))
    legal = []
    for dyade in position.own:
        moves, prey = table[dyade]
        if prey and not prey.isdisjoint(position.enemy):
            legal += _legal(setting, position, dyade)  # a capture halfway may end the move, so ask the rules
            continue
        for needed, move in moves:
            if not needed & occupied:
                legal.append(move)
    return legal or [PASS]


@cache
def _tried(dyade: Dyade) -> tuple[Move, ...]:
    return tuple(moves_of(dyade, anywhere=False, twice=dyade.gold))


def _legal(setting: Setting, position: Position, dyade: Dyade) -> list[Move]:
    return [move for move in _tried(dyade) if refusal(setting, position, move) is None]


def _landings(dyade: Dyade, move: Move) -> int:
    return sum({_BIT[step.landing] for step in move.steps if step.landing not in feet(dyade)})
