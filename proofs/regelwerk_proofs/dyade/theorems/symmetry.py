"""Neither side is favoured by the board or the rules, but for who starts.

On eight files and eleven ranks a half turn takes a1 to h11, and so each square to one of the other colour. A
mirror between the home ranks keeps the colours, and would put each side's feet on the other's.
"""

from regelwerk.dyade.pieces import BLACK, SILVER, Dyade, Move, Position, Setting, Side
from regelwerk.rules_in_force import RulesInForce
from regelwerk_proofs.dyade.theorems.passing import pass_from_moves
from regelwerk_proofs.dyade.theorems.predicates import Army, opposite, turned_move
from regelwerk_proofs.prover.theorem import same_slots, theorem


def turned_army(army: Army) -> Army:
    return tuple(sorted(Dyade(opposite(high), opposite(low), gold) for low, high, gold in army))


def turned(position: Position) -> Position:
    other: Side = BLACK if position.turn == SILVER else SILVER
    return position._replace(own=turned_army(position.own), enemy=turned_army(position.enemy), turn=other)


def armies_match(position: Position) -> bool:
    return turned_army(position.own) == position.enemy and position.own_spare == position.enemy_spare


def both_allow(rules: RulesInForce, setting: Setting, position: Position, action: Move) -> bool:
    here = rules.code.is_legal_move(setting, position, action)
    return bool(here == rules.code.is_legal_move(setting, turned(position), turned_move(action)))


def both_can_move(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    # Every move on the board is another one turned, and no change of rules allows a move off the board.
    return bool(rules.code.can_move(setting, position) == rules.code.can_move(setting, turned(position)))


@theorem(
    "actions",
    assumes=("feet-apart",),
    at_start=armies_match,
    proof=pass_from_moves(both_allow, both_can_move),
)
def half_turn(
    rules: RulesInForce, setting: Setting, position: Position, action: Move, refusal: str | None
) -> bool:
    """Turning the board half round and swapping the sides changes nothing: the set-up looks the same, the
    same rule refuses an action, and a legal one has the same outcome."""
    there, move = turned(position), turned_move(action)
    if rules.code.refusal(setting, there, move) != refusal:
        return False
    return refusal is not None or same_slots(
        rules.code.successor(setting, there, move), turned(rules.code.successor(setting, position, action))
    )
