"""What the search knows of Dyade."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import product

from regelwerk.games.dyade.pieces import PASS, RANKS, SIDES, Action, Dyade, Position, Side
from regelwerk.games.dyade.terms import dyades, far_rank, has_spare, opponent
from regelwerk.games.dyade.validity import share_a_square
from regelwerk_proofs.search.guide import Guide, Score

_MISSING = 30  # more steps than any dyade is from any place


class DyadeGuide(Guide[Position, Action]):
    # The novelty search walks every dyade everywhere, with and without gold, which covers most goals.
    NOVELTY_TENTHS = 6

    def features(self, position: Position) -> Iterator[Hashable]:
        own, enemy, own_spare, enemy_spare, turn = position[:5]
        phase = (turn, own_spare, enemy_spare, _golds(own), _golds(enemy))
        yield turn, len(own), len(enemy)
        for dyade in own + enemy:
            yield phase, dyade

    def distances(self, target: Position) -> list[Score]:
        wanted: dict[Side, list[Dyade]] = {
            side: sorted(dyades(target, side), key=lambda dyade: not dyade.gold) for side in SIDES
        }

        def gap(sides: Sequence[Side], position: Position, is_exact: bool = False) -> float:
            """With `is_exact`, the enemy must take all dyades that the target lacks."""
            total = 0
            for side in sides:
                places = wanted[side]
                free, spare = list(dyades(position, side)), has_spare(position, side)
                for place in places:
                    if not free:
                        total += _MISSING
                        continue
                    steps, nearest = min((_steps(side, dyade, place, spare), dyade) for dyade in free)
                    free.remove(nearest)
                    total += steps + sum([share_a_square(place, other) for other in free])
                if is_exact:
                    total += _to_be_taken(position, side, len(free))
            return total

        near = partial(gap, SIDES)
        # A side that cannot move has no dyade to spare.
        is_stuck = (
            self.game.legal_actions(target) == [PASS] if not self.game.broken_condition(target) else False
        )
        return [partial(gap, [target.turn], is_exact=True)] if is_stuck else [near]

    def plainer(self, position: Position) -> Iterator[Position]:
        if not position.own_spare:
            yield position._replace(own_spare=True)
        if not position.enemy_spare:
            yield position._replace(enemy_spare=True)


def _to_be_taken(position: Position, side: Side, count: int) -> int:
    pairs = product(dyades(position, side), dyades(position, opponent(side)))
    return count and _MISSING * count + 2 * min((_apart(*pair) for pair in pairs), default=_MISSING)


def _golds(some: tuple[Dyade, ...]) -> int:
    return sum([dyade.gold for dyade in some])


@cache
def _apart(one: Dyade, other: Dyade) -> int:
    """About the steps between two places: a step takes the chain to a neighbouring block of squares."""
    files = abs(one.low.file + one.high.file - other.low.file - other.high.file) // 2
    return max(files, abs(one.low.rank - other.low.rank))


@cache
def _steps(side: Side, dyade: Dyade, place: Dyade, spare: bool) -> int:
    if dyade.gold == place.gold:
        return _apart(dyade, place)
    if dyade.gold or not spare:
        return _MISSING
    block = min(far_rank(side), RANKS - 1)
    there, back = abs(block - dyade.low.rank) or 2, abs(block - place.low.rank)
    return max(there + back, _apart(dyade, place)) + 1
