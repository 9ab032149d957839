"""The theorems that every game has, unwritten."""

from typing import Any

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.subset import offers
from regelwerk_proofs.prover.world import World


def basics(rules: RulesInForce) -> list[tuple[Function, dict[str, Any]]]:
    """Each function, with the options of its `Theorem`."""
    conditions, game, code, to_try = (
        rules.conditions,
        rules.game,
        rules.code,
        rules.written.get("actions_to_try"),
    )
    end, is_action, judges = f"{rules.spec.game}.end", game.is_action, code.judges
    broken_rule, offered = code.broken_rule, game.file.functions.get("actions_to_try")
    # `can_move` and `any_move` ask even when the game is over.
    searches = game.asks_can_move or bool(rules.files)

    def start_valid(setting: Setting, position: Position) -> bool:
        """The start is a valid position, whoever plays and whoever begins."""
        return all(condition.holds(setting, position) for condition in conditions)

    def stays_valid() -> None:
        """Every legal action keeps a position valid."""

    def never_faults(rules: RulesInForce, setting: Setting, position: Position, action: Action) -> bool:
        """The model never faults: it refuses a well-formed action or plays it, and raises no error."""
        return rules.code.shown(setting, position) is not None and (
            rules.code.refusal(setting, position, action) is not None
            or rules.code.successor(setting, position, action) is not None
        )

    def is_canonical(world: World, setting: Setting, position: Position) -> bool:
        return world.representable.holds(setting, position)

    def canonical(world: World, setting: Setting, after: Position) -> bool:
        """Equal positions are equal values: at the start and after every legal action, each list of pieces is
        sorted, and each part is within its type."""
        return is_canonical(world, setting, after)

    def has_action(setting: Setting, position: Position) -> bool:
        return bool(code.can_move(setting, position))

    def has_offered_action(setting: Setting, position: Position) -> bool:
        assert offered
        return any(
            is_action(it) and broken_rule(setting, position, it) is None for it in offered(setting, position)
        )

    if not game.is_listable and to_try is None:
        # Changed rules allow too many for the solver. One is enough, and a replay would find any other.
        vars(has_action)["meaning"] = has_offered_action

    def never_stuck(rules: RulesInForce, setting: Setting, position: Position) -> bool:
        """A game that is not over has a legal action."""
        return rules.code.ending(setting, position) != (None, False, ()) or has_action(setting, position)

    def first_refusal(
        rules: RulesInForce, setting: Setting, position: Position, action: Action, refusal: str | None
    ) -> bool:
        """A refusal names the first rule that the action breaks. An action that breaks none is legal."""
        if rules.code.ending(setting, position) != (None, False, ()):
            return refusal == end
        for id, kinds, is_kept in judges:
            if isinstance(action, kinds) and not is_kept(setting, position, action):
                return refusal == id
        return refusal is None

    def candidates_complete(
        rules: RulesInForce, setting: Setting, position: Position, action: Action, refusal: str | None
    ) -> bool:
        """The actions that are tried, to list the legal ones, include every legal action."""
        broken = rules.code.broken_rule(setting, position, action) if searches else refusal
        return broken is not None or (
            is_action(action) if to_try is None else offers(to_try, setting, position, action)
        )

    return [
        (start_valid, {"about": "start"}),
        (stays_valid, {"about": "validity"}),
        (never_faults, {"about": "actions", "assumes": ()}),
        (canonical, {"about": "legal actions", "assumes": (), "at_start": is_canonical}),
        (never_stuck, {"about": "positions", "tries_induction": True}),
        (first_refusal, {"about": "actions", "assumes": ()}),
        (candidates_complete, {"about": "actions", "assumes": ()}),
    ]
