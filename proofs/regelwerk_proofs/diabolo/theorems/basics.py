"""Theorems that every game has."""

from regelwerk.diabolo.pieces import CENTRE, Action, Position, Setting
from regelwerk.diabolo.validity import CONDITIONS
from regelwerk.rules_in_force import RulesInForce
from regelwerk_proofs.prover.theorem import theorem


@theorem("start")
def start_valid(setting: Setting, position: Position) -> bool:
    """The start is a valid position, whoever plays and whoever begins."""
    return all(condition.holds(setting, position) for condition in CONDITIONS)


@theorem("validity")
def stays_valid() -> None:
    """Every legal action keeps a position valid. (That bridges lie on green and barriers on yellow needs no
    proof: a position records only where the stones lie, and the field decides what each one is.)"""


@theorem("actions", assumes=())
def never_faults(setting: Setting, position: Position, action: Action, rules: RulesInForce) -> bool:
    """The model never faults: it refuses a well-formed action or plays it, and raises no error."""
    return (
        rules.code.refusal(setting, position, action) is not None
        or rules.code.successor(setting, position, action) is not None
    )


def centre_is_taken(position: Position) -> bool:
    return any(CENTRE in fields for fields in position.figures)


@theorem("actions", when=centre_is_taken, assumes=("centre-ends-game",))
def nothing_after_end(refusal: str | None) -> bool:
    """Once a figure stands on the centre, no action is legal."""
    return refusal is not None
