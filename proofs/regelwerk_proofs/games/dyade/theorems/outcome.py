"""What a legal action does, in other words, so that no effect can do too much or too little."""

from regelwerk.games.dyade.pieces import BLACK, SILVER, Dyade, Move, Position, Setting, Side
from regelwerk_proofs.games.dyade.theorems.predicates import (
    ends,
    first_chain,
    handed_over,
    last_chain,
    lies_across,
)
from regelwerk_proofs.prover.theorem import same_slots, theorem

MOVES = ("one-step", "two-steps", "more-steps")


@theorem("legal actions", assumes=())
def turn_passes(position: Position, action: Move, after: Position) -> bool:
    """After every action the other side is on turn, even after a capture. A pass changes nothing else."""
    own, enemy, own_spare, enemy_spare, side = position[:5]
    other: Side = BLACK if side == SILVER else SILVER
    if action.steps:
        return after.turn == other
    return same_slots(after[:5], (enemy, own, enemy_spare, own_spare, other))


@theorem("legal actions", assumes=("feet-apart",), on=MOVES)
def moves_exactly(setting: Setting, position: Position, action: Move, after: Position) -> bool:
    """The lifted dyade ends where its steps lead, and the side's others stay as they are. It becomes gold
    exactly by an exchange, and only that uses up the side's spare (never under `unlimited`)."""
    low, high = sorted(last_chain(position, action))
    expected = sorted(
        Dyade(low, high, dyade.gold or action.exchange) if action.steps[0].lifted in ends(dyade) else dyade
        for dyade in position.own
    )
    uses_spare = action.exchange and setting.readings.gold_supply != "unlimited"
    keeps_spare = position.own_spare and not uses_spare
    after = handed_over(position, after)
    return same_slots(after.enemy, tuple(expected)) and after.enemy_spare == keeps_spare


def is_taken(setting: Setting, position: Position, move: Move, enemy: Dyade) -> bool:
    if setting.readings.gold_capture != "final-only" and lies_across(first_chain(position, move), enemy):
        return True
    return lies_across(last_chain(position, move), enemy)


@theorem("legal actions", assumes=("chained", "on-own-colour"), on=MOVES)
def captures_exactly(setting: Setting, position: Position, action: Move, after: Position) -> bool:
    """A move takes exactly the enemies whose chains it crosses after a step (under `final-only`, after the
    last), and the others stay as they are. Their side's spare changes only under `reusable`, when taken
    gold becomes it."""
    left = tuple(enemy for enemy in position.enemy if not is_taken(setting, position, action, enemy))
    takes_gold = any(enemy.gold and is_taken(setting, position, action, enemy) for enemy in position.enemy)
    has_spare = position.enemy_spare or (takes_gold and setting.readings.gold_supply == "reusable")
    after = handed_over(position, after)
    return same_slots(after.own, left) and after.own_spare == has_spare
