"""The end of the game. The theorems that every game has are in `prover/theorem.py`."""

from typing import Any

from regelwerk.diabolo.pieces import CENTRE, MOST_FACES, PASS, Action, Position, Setting
from regelwerk.rules_in_force import RulesInForce
from regelwerk.subset import exists
from regelwerk_proofs.prover.theorem import theorem


def centre_is_taken(position: Position) -> bool:
    return any(CENTRE in fields for fields in position.figures)


@theorem("actions", when=centre_is_taken, assumes=("centre-ends-game",))
def nothing_after_end(refusal: str | None) -> bool:
    """Once a figure stands on the centre, no action is legal."""
    return refusal is not None


def is_playable(agreed: tuple[RulesInForce, Setting], position: Position, action: Action) -> bool:
    rules, setting = agreed
    return rules.code.refusal(setting, position, action) is None


def candidates(agreed: tuple[RulesInForce, Setting], position: Position) -> Any:
    rules, setting = agreed
    return rules.code.actions_to_try(setting, position)


def no_stone_is_due(position: Position) -> bool:
    return position.phase not in ("setup", "put")


@theorem("positions", when=no_stone_is_due, assumes=("centre-ends-game", "over-when-won", "seating"))
def never_stuck(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """A game that is not over has a legal action. Where a stone is due, diabolo.can-always-put says so."""
    simple = (PASS, *(Action("roll", throw=throw) for throw in range(1, MOST_FACES + 1)))
    if rules.code.has_ended(setting, position) or any(
        is_playable((rules, setting), position, it) for it in simple
    ):
        return True
    return exists(is_playable, candidates, (rules, setting), position)
