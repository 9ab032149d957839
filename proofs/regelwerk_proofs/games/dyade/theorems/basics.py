"""The end of the game. The theorems that every game has are in `prover/basics.py`."""

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.dyade.pieces import BLACK, PASS, SILVER, Position, Setting
from regelwerk.language.subset import exists
from regelwerk_proofs.games.dyade.theorems.predicates import is_running
from regelwerk_proofs.games.dyade.theorems.stalemate import candidates, is_playable
from regelwerk_proofs.prover.theorem import theorem


def a_side_is_gone(position: Position) -> bool:
    """A side has no dyade left."""
    return not is_running(position)


@theorem("actions", assumes=(), when=a_side_is_gone)
def nothing_after_end(refusal: str | None) -> bool:
    """Once a side has no dyade left, no action is legal, not even a pass."""
    return refusal is not None


@theorem("positions", assumes=("dyade-count",))
def who_has_won(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """A side has won exactly when the other has no dyade left, and it wins alone."""
    winner, _, partners = rules.code.ending(setting, position)
    if is_running(position):
        return winner is None and not partners
    silver_is_left = len(position.own if position.turn == SILVER else position.enemy) > 0
    return winner == (SILVER if silver_is_left else BLACK) and not partners


@theorem("positions", assumes=())
def never_drawn(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """No game ends in a draw."""
    return not rules.code.ending(setting, position).draw


@theorem("positions", assumes=())
def never_stuck(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    """A game that is not over has a legal action."""
    if rules.code.has_ended(setting, position) or rules.code.refusal(setting, position, PASS) is None:
        return True
    return exists(is_playable, candidates, (rules, setting), position)
