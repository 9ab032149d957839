"""What the vectors of Dyade should show, and how the mutator measures them.

It may import Dyade's rules, `suites` and `mutation`.
"""

from collections.abc import Iterator

from regelwerk.games.dyade.pieces import Position, Setting
from regelwerk_tools.games.dyade.vectors import broken_rules, features, situations
from regelwerk_tools.mutation.mutants import MutationHints
from regelwerk_tools.suites.hints import VectorHints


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


HINTS = VectorHints(
    tries=14_000,
    is_real=is_real,
    situation=situations.situation,
    tour=situations.tour,
    attempt=situations.attempt,
    broken=broken_rules.broken,
    companions=broken_rules.companions,
    features=features.features,
    basic_rules=features.basic_rules,
    simpler=simpler,
    acting=lambda position, move, after: ["dyade.next-player"] + (["dyade.wins"] if not after.own else []),
)


MUTATION_HINTS = MutationHints(
    twins=(
        ("own", "enemy"),
        ("own_spare", "enemy_spare"),
        ("low", "high"),
        ("file", "rank"),
        ("lifted", "landing"),
    ),
    usually_enough=("chained", "on-own-colour"),
)
