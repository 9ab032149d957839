"""Which Dyade positions have the material of a real game, and how to take some away."""

from collections.abc import Iterator

from regelwerk.dyade.pieces import Dyade, Position, Setting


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
