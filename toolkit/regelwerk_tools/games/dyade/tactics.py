"""How the players judge Dyade."""

from functools import cache, lru_cache
from typing import NamedTuple

from regelwerk.game.players import Tactics
from regelwerk.games.dyade.pieces import BLACK, RANKS, SILVER, SQUARES, Action, Dyade, Position, Side, Square
from regelwerk.games.dyade.terms import dyades, has_spare, opponent, progress

PLAIN, GOLD = 1_000_000, 2_500_000
# For each rank that the foremost plain dyade has gone, while it can become gold.
RACE = 25_000
# For each step between an own dyade and the nearest enemy. It makes the players seek each other.
GAP = 10_000


def _bit(square: Square) -> int:
    return 1 << (square.rank * 16 + square.file)


@cache
def _surroundings(corner: Square) -> list[int]:
    """As masks: the squares within no step of this one, within one, and so on."""
    return [
        sum(
            _bit(at) for at in SQUARES if max(abs(at.rank - corner.rank), abs(at.file - corner.file)) <= steps
        )
        for steps in range(RANKS)
    ]


@cache
def _place(dyade: Dyade) -> tuple[int, list[int], tuple[Square, Square]]:
    """Where a dyade's block of four squares lies, what surrounds it, and its two other squares."""
    low, high, _ = dyade
    corner = Square(low.rank, min(low.file, high.file))
    return _bit(corner), _surroundings(corner), (Square(low.rank, high.file), Square(high.rank, low.file))


class _Army(NamedTuple):
    material: int
    foremost: int
    blocks: int
    surroundings: list[list[int]]
    crossings: frozenset[Square]


@lru_cache(maxsize=4096)
def _army(army: tuple[Dyade, ...], side: Side) -> _Army:
    places = list(map(_place, army))
    front = [high if side == SILVER else low for low, high, gold in army if not gold]
    return _Army(
        PLAIN * len(front) + GOLD * (len(army) - len(front)),
        progress(side, max(front) if side == SILVER else min(front)) if front else 0,
        sum({place[0] for place in places}),
        [place[1] for place in places],
        frozenset([square for place in places for square in place[2]]),
    )


class DyadeTactics(Tactics[Position, Action]):
    noise = 25_000
    width = 1000

    def worth(self, state: Position) -> int:
        side: Side = SILVER if self.colour == SILVER else BLACK
        other = opponent(side)
        own, enemy = _army(dyades(state, side), side), _army(dyades(state, other), other)
        # A lead counts for more as the board empties, so whoever is ahead likes to trade.
        worth = (own.material - enemy.material) * (48 - len(state.own) - len(state.enemy)) // 32
        if self.game.readings["gold-supply"] != "none":
            worth += RACE * (own.foremost * has_spare(state, side) - enemy.foremost * has_spare(state, other))
        for surroundings in own.surroundings:
            for within in surroundings:
                if within & enemy.blocks:
                    break
                worth -= GAP
        return worth

    def forcing(self, state: Position) -> list[Position]:
        """Lists the captures. Only a move with a foot on an enemy's block is tried."""
        other = opponent(state.turn)
        crossings = _army(state.enemy, other).crossings
        tried = [
            self.game.successor(state, move)
            for move in self.game.legal_actions(state)
            if move.steps and (move.steps[0].landing in crossings or move.steps[-1].landing in crossings)
        ]
        return [after for after in dict.fromkeys(tried) if len(dyades(after, other)) < len(state.enemy)]
