"""Neither side is favoured by the board or the rules, but for who starts.

On eight files and eleven ranks a half turn takes a1 to h11, and so each square to one of the other colour. A
mirror between the home ranks keeps the colours, and would put each side's feet on the other's.
"""

from collections.abc import Iterator

from regelwerk.dyade.pieces import BLACK, SILVER, Dyade, Move, Position, Setting, Side, Square, Step
from regelwerk.rules_in_force import RulesInForce
from regelwerk.searches import Asked
from regelwerk_proofs.dyade.theorems.passing import pass_from_moves
from regelwerk_proofs.dyade.theorems.predicates import Army
from regelwerk_proofs.prover.obligations import Obligation
from regelwerk_proofs.prover.theorem import same_slots, theorem
from regelwerk_proofs.symbolic.terms import Bool, iff, not_, walk
from regelwerk_proofs.symbolic.values import truth


def opposite(square: Square) -> Square:
    return Square(12 - square.rank, 9 - square.file)


def turned_move(move: Move) -> Move:
    steps = tuple(Step(opposite(lifted), opposite(landing)) for lifted, landing in move.steps)
    return Move(steps, move.exchange)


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


def with_searches_alike(obligation: Obligation) -> Iterator[list[Bool]]:
    """Where a house rule asks `any_move`, first shows that its test judges a move as it does the turned one.

    So the search gives the same on both boards, which the usual queries may then assume.
    """
    world, call, evaluator = obligation.world, obligation.session.call, obligation.session.evaluator
    moves, alike = [world.actions[kind] for kind in ("one-step", "two-steps")], list[Bool]()
    there, judged = call(turned, world.position).value, obligation.session.refusal(obligation.rules, moves[0])
    for term in [it for it in walk([truth(judged.value)]) if it in evaluator.searches]:
        test, candidates, asked, position, _ = evaluator.searches[term]
        if isinstance(asked, Asked) and position is world.position:
            for move in moves:
                here, opposed = (
                    call(test, asked, position, move),
                    call(test, asked, there, call(turned_move, move).value),
                )
                yield [*obligation.premises, *alike, not_(iff(truth(here.value), truth(opposed.value)))]
            alike.append(iff(term, evaluator.search(test, candidates, asked, there)))
    yield from ([*query, *alike] for query in pass_from_moves(both_allow, both_can_move)(obligation))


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
    same rule refuses an action, and a legal one has the same outcome."""
    there, move = turned(position), turned_move(action)
    if rules.code.refusal(setting, there, move) != refusal:
        return False
    return refusal is not None or same_slots(
        rules.code.successor(setting, there, move), turned(rules.code.successor(setting, position, action))
    )
