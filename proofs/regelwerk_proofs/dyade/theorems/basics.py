"""Theorems that every game has."""

from regelwerk.dyade.pieces import Move, Position, Setting
from regelwerk.dyade.validity import CONDITIONS
from regelwerk.rules_in_force import RulesInForce
from regelwerk_proofs.dyade.theorems.predicates import is_running
from regelwerk_proofs.prover.theorem import theorem


@theorem("start")
def start_valid(setting: Setting, position: Position) -> bool:
    """The start is a valid position."""
    return all(condition.holds(setting, position) for condition in CONDITIONS)


@theorem("validity")
def stays_valid() -> None:
    """Every legal action keeps a position valid."""


@theorem("actions", assumes=())
def never_faults(rules: RulesInForce, setting: Setting, position: Position, action: Move) -> bool:
    """The model never faults: it refuses an action under some rule, or gives the next position."""
    return (
        rules.code.refusal(setting, position, action) is not None
        or rules.code.successor(setting, position, action) is not None
    )


def a_side_is_gone(position: Position) -> bool:
    return not is_running(position)


@theorem("actions", assumes=(), when=a_side_is_gone)
def nothing_after_end(refusal: str | None) -> bool:
    """Once a side has no dyade left, no action is legal, not even a pass."""
    return refusal is not None
