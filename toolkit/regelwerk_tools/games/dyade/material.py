"""Which positions of Dyade have the pieces of a real game, and what helps to plant faults in its rules."""

from collections.abc import Iterator

from regelwerk.games.dyade.pieces import Position, Setting
from regelwerk_tools.faults.material import Material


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
    """Turns gold back into a plain dyade and a spare."""
    own, enemy = (tuple(it._replace(gold=False) for it in army) for army in (position.own, position.enemy))
    if own != position.own:
        yield position._replace(own=own, own_spare=True)
    if enemy != position.enemy:
        yield position._replace(enemy=enemy, enemy_spare=True)


MATERIAL = Material(
    is_real=is_real,
    simpler=simpler,
    twins=(
        ("own", "enemy"),
        ("own_spare", "enemy_spare"),
        ("low", "high"),
        ("file", "rank"),
        ("lifted", "landing"),
    ),
    usually_enough=("chained", "on-own-colour"),
)
