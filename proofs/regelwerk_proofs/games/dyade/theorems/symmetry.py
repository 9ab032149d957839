"""Neither side is favoured by the board or the rules, but for who starts.

On eight files and eleven ranks a half turn takes a1 to h11, and so each square to one of the other colour. A
mirror between the home ranks keeps the colours, and would put each side's feet on the other's.
"""

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.dyade.pieces import (
    BLACK,
    SILVER,
    Action,
    Dyade,
    Move,
    Position,
    Setting,
    Side,
    Square,
    Step,
)
from regelwerk.language.subset import Asked
from regelwerk_proofs.games.dyade.theorems.passing import pass_from_moves
from regelwerk_proofs.games.dyade.theorems.predicates import Army
from regelwerk_proofs.prover.proof import Proof
from regelwerk_proofs.prover.theorem import same_slots, theorem
from regelwerk_proofs.symbolic.terms import Bool, walk
from regelwerk_proofs.symbolic.values import truth

OTHER: dict[str | None, str | None] = {SILVER: BLACK, BLACK: SILVER, None: None}


def opposite(square: Square) -> Square:
    return Square(12 - square.rank, 9 - square.file)


def turned_move(move: Action) -> Action:
    steps = tuple(Step(opposite(lifted), opposite(landing)) for lifted, landing in move.steps)
    return Move(steps, move.exchange) if isinstance(move, Move) else move


def turned_army(army: Army) -> Army:
    return tuple(sorted(Dyade(opposite(high), opposite(low), gold) for low, high, gold in army))


def turned(position: Position) -> Position:
    other: Side = BLACK if position.turn == SILVER else SILVER
    return position._replace(own=turned_army(position.own), enemy=turned_army(position.enemy), turn=other)


def armies_match(position: Position) -> bool:
    return turned_army(position.own) == position.enemy and position.own_spare == position.enemy_spare


def can_move_when_turned(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    return bool(rules.code.has_move(setting, turned(position)))


def with_searches_alike(proof: Proof) -> list[Bool]:
    """Where a house rule asks `any_move`, first shows that it gets the same answer on the turned board."""
    world, session, searches = proof.world, proof.session, proof.session.evaluator.searches
    there, alike = session.call(turned, world.position).value, list[Bool]()
    judged = session.refusal(proof.obligation.rules, world.actions["one-step"])
    for term in [it for it in walk([truth(judged.value)]) if it in searches]:
        test, candidates, asked, position, _ = searches[term]
        if isinstance(asked, Asked) and position is world.position:
            opposed = session.evaluator.search(test, candidates, asked, there)
            using = dict.fromkeys(world.searched, (*proof.premises, *alike))
            alike.append(proof.alike(term, opposed, using, via=turned_move))
    return [*alike, *pass_from_moves(can_move_when_turned, turned_move)(proof)]


@theorem(
    "actions",
    assumes=("feet-apart",),
    at_start=armies_match,
    proof=with_searches_alike,
)
def half_turn(
    rules: RulesInForce, setting: Setting, position: Position, action: Move, refusal: str | None
) -> bool:
    """Turning the board half round and swapping the sides changes nothing: the set-up looks the same, the
    game ends alike, the same rule refuses an action, and a legal one has the same outcome."""
    there, move = turned(position), turned_move(action)
    winner, draw, partners = rules.code.ending(setting, position)
    if rules.code.ending(setting, there) != (OTHER[winner], draw, tuple(OTHER[side] for side in partners)):
        return False
    if rules.code.refusal(setting, there, move) != refusal:
        return False
    return refusal is not None or same_slots(
        rules.code.successor(setting, there, move), turned(rules.code.successor(setting, position, action))
    )
