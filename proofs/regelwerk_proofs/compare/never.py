"""Proves that a difference never arises in a game from the start."""

from collections.abc import Callable
from typing import Any

from regelwerk.game import Action, Game, State
from regelwerk_proofs.compare.difference import EquivalenceCheck, allows
from regelwerk_proofs.symbolic.terms import and_, not_

Fact = Callable[[Any, Any], bool]


def why_never(game: Game[State, Action], check: EquivalenceCheck, position: State) -> str | None:
    """A fact that holds throughout every game, and under which the two sides agree, if one is proved.

    `game` is the left side. Until the sides part they play alike, so the fact need be kept only by the left.
    No condition of validity is assumed, since changed rules may not keep it. `position` shows a difference.
    """
    for fact in check.world.lasting_facts:
        at_start = all(holds(game.setting, game.start()) for holds in (fact, check.world.representable.holds))
        if fact(game.setting, position) or not at_start:
            continue
        assumed = check.session.call(fact, check.settings[0], check.world.position).holds
        given = and_(check.session.valid(()), assumed)
        if _is_kept(check, fact, given) and check.decide(smallest=False, among=given).differ is False:
            return " ".join((fact.__doc__ or "").split())
    return None


def keeps_valid(game: Game[State, Action], check: EquivalenceCheck) -> bool:
    """Whether the left side's games are proved to stay among the positions that both sides accept."""
    conditions, settings = check.world.conditions, tuple(check.settings)

    def is_valid(setting: Any, position: Any) -> bool:
        return all(condition.holds(either, position) for condition in conditions for either in settings)

    at_start = check.session.call(is_valid, game.setting, game.start()).holds
    return at_start is True and _is_kept(check, is_valid, check.valid())


def _is_kept(check: EquivalenceCheck, fact: Fact, given: Any) -> bool:
    session, setting = check.session, check.settings[0]
    for holds in (fact, check.world.representable.holds):
        for action in check.world.actions.values():
            legal = allows(next(check.refusals(action)))
            if legal is False:
                continue
            after = next(check.successors(action))
            kept = and_(not_(after.fault), session.call(holds, setting, after.value).holds)
            if session.solve([given, legal, not_(kept)], effort=check.effort).status != "unsat":
                return False
    return True
