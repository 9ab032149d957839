"""Proves that a difference never arises in a game from the start."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from regelwerk import Game
from regelwerk_proofs.compare.difference import Duel, allows
from regelwerk_proofs.symbolic.terms import and_, not_

Fact = Callable[[Any, Any], bool]


def why_never(game: Game[Any, Any], duel: Duel, position: Any) -> str | None:
    """A fact that holds throughout every game, and under which the two sides agree, if one is proved.

    `game` is the left side. Until the sides part they play alike, so the fact need be kept only by the left.
    No condition of validity is assumed, since changed rules may not keep it. `position` shows a difference.
    """
    facts: tuple[Fact, ...] = import_module(f"{__package__}.{game.name}").LASTING_FACTS
    for fact in facts:
        if fact(game.setting, position) or not all(
            holds(game.setting, game.start()) for holds in (fact, duel.world.representable.holds)
        ):
            continue
        given = and_(duel.stage.valid(()), duel.stage.call(fact, duel.settings[0], duel.world.position).holds)
        if _is_kept(duel, fact, given) and duel.decide(smallest=False, among=given).differ is False:
            return " ".join((fact.__doc__ or "").split())
    return None


def _is_kept(duel: Duel, fact: Fact, given: Any) -> bool:
    stage, setting = duel.stage, duel.settings[0]
    for holds in (fact, duel.world.representable.holds):
        for action in duel.world.actions.values():
            legal = allows(next(duel.refusals(action)))
            if legal is False:
                continue
            after = next(duel.successors(action))
            kept = and_(not_(after.fault), stage.call(holds, setting, after.value).holds)
            if stage.solve([given, legal, not_(kept)], effort=duel.effort).status != "unsat":
                return False
    return True
