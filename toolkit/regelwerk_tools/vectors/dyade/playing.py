"""What real games of Dyade have, and how to steer one to a win. Random play would hardly ever get there."""

from collections.abc import Iterator

from regelwerk import Game
from regelwerk.dyade.pieces import SILVER, Dyade, Move, Position, Setting, Side
from regelwerk.dyade.terms import dyades, opponent, progress
from regelwerk_tools.vectors.chance import Chance


def is_real(setting: Setting, position: Position) -> bool:
    """A side has its spare unless it has used it, and under `none` it cannot have."""
    supply = setting.readings.gold_supply
    for army, spare in ((position.own, position.own_spare), (position.enemy, position.enemy_spare)):
        gold = any(dyade.gold for dyade in army)
        if supply == "none" and gold:
            return False
        if not (spare or supply == "once" or (supply == "reusable" and gold)):
            return False
    return True


def preferences(game: Game[Position, Move], position: Position, chance: Chance, hero: str) -> list[Move]:
    """Both sides work toward the hero's win. With gold in the game, they also run for it."""
    side: Side = SILVER if hero == SILVER else opponent(SILVER)
    racing = position.own_spare and not any(dyade.gold for dyade in position.own)

    def cost(move: Move) -> float:
        after = game.successor(position, move)
        hunters, prey = dyades(after, side), dyades(after, opponent(side))
        chase = sum(12 + min((_gap(side, one, other) for one in hunters), default=99) for other in prey)
        lead = max((progress(position.turn, dyade.low) for dyade in after.enemy), default=0)
        return chase - 5 * len(hunters) - 30 * move.exchange - 2 * lead * racing + 2 * chance.fraction()

    return sorted(game.legal_actions(position), key=cost)


def _gap(side: Side, hunter: Dyade, prey: Dyade) -> int:
    """About the steps between them. One that has been passed counts as far: steps back may be barred."""
    ahead = progress(side, prey.low) - progress(side, hunter.low)
    aside = abs(hunter.low.file + hunter.high.file - prey.low.file - prey.high.file) // 2
    return aside + (ahead if ahead >= 0 else -4 * ahead)


def simpler(setting: Setting, position: Position) -> Iterator[Position]:
    for army in ("own", "enemy"):
        some: tuple[Dyade, ...] = getattr(position, army)
        for dyade in some:
            rest = tuple(other for other in some if other != dyade)
            for left in (rest, *[tuple(sorted((*rest, dyade._replace(gold=False))))] * dyade.gold):
                if army == "own":
                    yield position._replace(own=left, own_spare=position.own_spare or dyade.gold)
                else:
                    yield position._replace(enemy=left, enemy_spare=position.enemy_spare or dyade.gold)
