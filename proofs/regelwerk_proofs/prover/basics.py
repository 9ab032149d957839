"""The theorems that every game has, unwritten."""

from collections.abc import Callable
from typing import Any

from regelwerk.game.derived.judges import Judge
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk_proofs.prover.world import World

Function = Callable[..., Any]


def basics(rules: RulesInForce) -> list[tuple[Function, dict[str, Any]]]:
    """Each function, with the options of its `Theorem`."""
    conditions, is_derived, has_house_rules = rules.conditions, rules.plugin.is_derived, bool(rules.files)

    def start_valid(setting: Any, position: Any) -> bool:
        """The start is a valid position, whoever plays and whoever begins."""
        return all(condition.holds(setting, position) for condition in conditions)

    def stays_valid() -> None:
        """Every legal action keeps a position valid."""

    def never_faults(rules: RulesInForce, setting: Any, position: Any, action: Any) -> bool:
        """The model never faults: it refuses a well-formed action or plays it, and raises no error."""
        if is_derived and rules.code.shown(setting, position) is None:
            return False
        if has_house_rules and rules.code.ending(setting, position) is None:
            return False
        return (
            rules.code.refusal(setting, position, action) is not None
            or rules.code.successor(setting, position, action) is not None
        )

    def is_canonical(world: World, setting: Any, position: Any) -> bool:
        return world.representable.holds(setting, position)

    def canonical(world: World, setting: Any, after: Any) -> bool:
        """Equal positions are equal values: at the start and after every legal action, each list of pieces is
        sorted, and each part is within its type."""
        return is_canonical(world, setting, after)

    for_bounds = (rules.plugin.part("world").supports or {}).get("representable", ())
    return [
        (start_valid, {"about": "start"}),
        (stays_valid, {"about": "validity"}),
        (never_faults, {"about": "actions", "assumes": ()}),
        (canonical, {"about": "legal actions", "assumes": for_bounds, "at_start": is_canonical}),
        *(_of_derived_play(rules) if is_derived else ()),
    ]


def _of_derived_play(rules: RulesInForce) -> list[tuple[Function, dict[str, Any]]]:
    """Theorems about what is derived. A game that brings its own `refusal` brings these too."""
    game, code, to_try = rules.plugin.definition, rules.code, rules.written.get("actions_to_try")
    end, searches, actions = f"{rules.spec.game}.end", game.asks_can_move, game.actions
    judges: tuple[Judge, ...] = code.judges
    broken_rule, offered = code.broken_rule, game.file.functions.get("actions_to_try")

    def has_action(setting: Any, position: Any) -> bool:
        return bool(code.can_move(setting, position))

    def has_offered_action(setting: Any, position: Any) -> bool:
        tried = offered(setting, position)
        return any(actions.contains(it) and broken_rule(setting, position, it) is None for it in tried)

    if not game.is_listable and to_try is None:
        # Changed rules allow too many for the solver. One is enough, and a replay would find any other.
        vars(has_action)["meaning"] = has_offered_action

    def never_stuck(rules: RulesInForce, setting: Any, position: Any) -> bool:
        """A game that is not over has a legal action."""
        return not rules.code.end(setting, position, None) or has_action(setting, position)

    def first_refusal(
        rules: RulesInForce, setting: Any, position: Any, action: Any, refusal: str | None
    ) -> bool:
        """A refusal names the first rule that the action breaks. An action that breaks none is legal."""
        if rules.code.ending(setting, position) != (None, False, ()):
            return refusal == end
        for id, kinds, is_kept in judges:
            if isinstance(action, kinds) and not is_kept(setting, position, action):
                return refusal == id
        return refusal is None

    def candidates_complete(
        rules: RulesInForce, setting: Any, position: Any, action: Any, refusal: str | None
    ) -> bool:
        """The actions that are tried, to list the legal ones, include every legal action."""
        # `can_move` asks even when the game is over.
        broken = rules.code.broken_rule(setting, position, action) if searches else refusal
        return broken is not None or (
            actions.contains(action) if to_try is None else action in to_try(setting, position)
        )

    return [
        (never_stuck, {"about": "positions"}),
        (first_refusal, {"about": "actions"}),
        (candidates_complete, {"about": "actions"}),
    ]
