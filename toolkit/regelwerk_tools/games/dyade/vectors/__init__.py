"""What the vectors of Dyade should show, and how the mutator measures them."""

from collections.abc import Iterator

from regelwerk.dyade.pieces import Dyade, Position, Setting
from regelwerk_tools.games.dyade.vectors import broken_rules, features, situations
from regelwerk_tools.mutation.mutants import MutationHints
from regelwerk_tools.vectors.hints import VectorHints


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
)


MUTATION_HINTS = MutationHints(
    modules=("regelwerk.dyade.terms", "regelwerk.dyade.rules", "regelwerk.dyade.play"),
    twins=(
        ("own", "enemy"),
        ("own_spare", "enemy_spare"),
        ("low", "high"),
        ("file", "rank"),
        ("lifted", "landing"),
    ),
    usually_enough=("chained", "on-own-colour"),
)
