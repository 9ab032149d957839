"""Which rule a refusal names, and that no legal action is overlooked."""

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.dyade.pieces import SILVER, Move, Position, Setting, Square, Step, Stride
from regelwerk.language.subset import offers
from regelwerk_proofs.games.dyade.theorems.legality import must_stop, swings
from regelwerk_proofs.games.dyade.theorems.predicates import (
    first_chain,
    goal_rank,
    is_running,
    is_square,
    last_chain,
    lifted_dyade,
    stands_on,
)
from regelwerk_proofs.prover.refusals import by_house_rules, first_broken, never_too_long
from regelwerk_proofs.prover.theorem import theorem


@theorem("actions", assumes=("chained", "on-own-colour", "feet-apart"))
def first_refusal(
    rules: RulesInForce, setting: Setting, position: Position, action: Move, refusal: str | None
) -> bool:
    """A refusal names the first rule that the action breaks, in this order: the end; the pass; the turn; one
    foot; for each step the board, the colour, the chain, a free square and the direction, with the gold move
    after the first; the exchange; the gold supply; any house rules."""
    code, asked = rules.code, (setting, position, action)
    broken = first_broken(rules, asked, ("dyade.end", code.end, is_running(position)))
    if not action.steps:
        broken = broken or (None if code.pass_(*asked) else "dyade.pass")
        return refusal == (broken or by_house_rules(rules, asked, "pass"))
    return refusal == (
        broken or by_move(rules, setting, position, action) or by_house_rules(rules, asked, "move")
    )


def by_move(rules: RulesInForce, setting: Setting, position: Position, move: Move) -> str | None:
    code, asked, readings = rules.code, (setting, position, move), setting.readings
    is_gold, (lifted, landing) = lifted_dyade(position, move).gold, move.steps[0]
    arrives = landing.rank == goal_rank(position) and (
        lifted.rank != landing.rank or readings.arrival == "foot"
    )
    in_stock = position.own_spare and readings.gold_supply != "none"
    return (
        first_broken(
            rules,
            asked,
            ("dyade.turn", code.turn, stands_on(position.own, lifted)),
            ("dyade.one-foot", code.one_foot, is_gold or len(move.steps) == 1),
        )
        or by_steps(rules, setting, position, move)
        or first_broken(
            rules,
            asked,
            ("dyade.exchange", code.exchange, not move.exchange or (arrives and not is_gold)),
            ("dyade.gold-supply", code.gold_supply, not move.exchange or in_stock),
        )
    )


def by_steps(rules: RulesInForce, setting: Setting, position: Position, move: Move) -> str | None:
    first, dyade, chain = move.steps[0], lifted_dyade(position, move), first_chain(position, move)
    stops, reading = must_stop(setting, position, move), setting.readings.gold_steps
    if len(move.steps) == 1:
        is_whole = not dyade.gold or stops or reading != "both"
    else:
        is_whole = not stops and (move.steps[1].lifted != first.landing or reading == "any-two")
    broken = by_step(
        rules, setting, position, first, chain[0], dyade.gold, not stands_on(position.own, first.landing)
    ) or first_broken(rules, (setting, position, move), ("dyade.gold-move", rules.code.gold_move, is_whole))
    if broken or len(move.steps) == 1:
        return broken
    second = move.steps[1]
    if second.lifted not in chain:
        return "dyade.gold-move"
    halfway = rules.code.after_first_of_two(setting, position, dyade, first) if rules.changed else position
    is_free = second.landing == first.lifted or not stands_on(position.own, second.landing)
    broken = by_step(rules, setting, halfway, second, last_chain(position, move)[0], dyade.gold, is_free)
    return broken or ("dyade.gold-move" if len(move.steps) > 2 else None)


def by_step(
    rules: RulesInForce,
    setting: Setting,
    position: Position,
    step: Step,
    pivot: Square,
    is_gold: bool,
    is_free: bool,
) -> str | None:
    code, (lifted, landing), is_silver = rules.code, step, position.turn == SILVER
    homeward = landing.rank < lifted.rank if is_silver else landing.rank > lifted.rank
    return first_broken(
        rules,
        (setting, position, Stride(lifted, landing, pivot, is_gold)),
        ("dyade.board", code.board, is_square(landing)),
        ("dyade.own-colour", code.own_colour, ((landing.rank + landing.file) % 2 == 0) == is_silver),
        ("dyade.chain", code.chain, landing in swings(lifted, pivot)),
        ("dyade.free-square", code.free_square, is_free),
        ("dyade.direction", code.direction, not homeward or setting.readings.direction != "no-retreat"),
    )


@theorem("actions", assumes=(), proof=never_too_long)
def candidates_complete(rules: RulesInForce, setting: Setting, position: Position, action: Move) -> bool:
    """The actions that are tried, to list the legal ones or to see whether a side must pass, include every
    legal action. So no move of more than two steps is legal, however many it has."""
    is_refused = bool(action.steps) and rules.code.broken_rule(setting, position, action) is not None
    return is_refused or offers(rules.usual.actions_to_try, setting, position, action)
