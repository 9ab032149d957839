"""The start and the end of the game. The theorems that every game has are in `prover/basics.py`."""

from typing import Any

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    MOST_FACES,
    PASS,
    START,
    Action,
    Position,
    Roll,
    Setting,
)
from regelwerk.language.subset import exists
from regelwerk_proofs.prover.theorem import theorem

NAMES = ("red", "blue", "orange", "violet")


@theorem("start")
def the_start(setting: Setting, position: Position, players: int, first: str) -> bool:
    """Two play red and orange, a third blue, and a fourth violet. Each has a full set of figures on start,
    and all their stones in hand. Nothing is on the rings, and the chosen player begins by putting a stone."""
    board, seated = setting.board, (True, players > 2, True, players > 3)
    return (
        all(
            fields.count(START) == len(fields) == board.figures * sits
            for fields, sits in zip(position.figures, seated, strict=True)
        )
        and position.hands == tuple(board.stones * sits for sits in seated)
        and not (position.stones or position.crossed or position.throw)
        and NAMES[position.turn] == first
        and position.phase == ("setup" if board.stones else "roll")
    )


@theorem("positions", assumes=("centre-ends-game",))
def who_has_won(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """A player has won exactly when a figure of theirs stands on the centre, and wins alone."""
    winner, _, partners = rules.code.ending(setting, position)
    return not partners and winner == next(
        (name for name, fields in zip(NAMES, position.figures, strict=True) if CENTRE in fields), None
    )


@theorem("positions", assumes=())
def never_drawn(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """No game ends in a draw."""
    return not rules.code.ending(setting, position).draw


def centre_is_taken(position: Position) -> bool:
    """A figure stands on the centre."""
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
    """No stone is due."""
    return position.phase not in ("setup", "put")


@theorem("positions", when=no_stone_is_due, assumes=("centre-ends-game", "over-when-won", "seating"))
def never_stuck(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """A game that is not over has a legal action. Where a stone is due, diabolo.can-always-put says so."""
    simple: tuple[Action, ...] = (PASS, *(Roll(throw) for throw in range(1, MOST_FACES + 1)))
    if rules.code.has_ended(setting, position) or any(
        is_playable((rules, setting), position, it) for it in simple
    ):
        return True
    return exists(is_playable, candidates, (rules, setting), position)
