"""Which rule a refusal names, and that no legal action is overlooked."""

from itertools import pairwise

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.diabolo.pieces import CENTRE, Action, Position, Setting
from regelwerk.language.subset import offers
from regelwerk_proofs.games.diabolo.theorems.legality import keeps_course, leads_to
from regelwerk_proofs.games.diabolo.theorems.predicates import is_on_ring, is_vacant
from regelwerk_proofs.prover.refusals import by_house_rules, first_broken, never_too_long
from regelwerk_proofs.prover.theorem import theorem

DUE = {
    "setup": ("put",),
    "roll": ("roll",),
    "move": ("move", "pass"),
    "put": ("put",),
    "shift": ("shift", "pass"),
}


@theorem("actions", assumes=("centre-ends-game", "seating"))
def first_refusal(
    rules: RulesInForce, setting: Setting, position: Position, action: Action, refusal: str | None
) -> bool:
    """A refusal names the first rule that the action breaks: the end, then the turn. Then, for a throw, the
    die; for a pass, the forfeit; for a move, the board, the distance, the steps, no return, turning, green, a
    barrier and an own figure; for a stone, the board, the shift, a free field and the outer ring. Any house
    rules come last."""
    code, asked = rules.code, (setting, position, action)
    is_due = any(position.phase == phase and action.kind in DUE[phase] for phase in DUE)
    broken = first_broken(
        rules, asked, ("diabolo.end", code.end, position.phase != "over"), ("diabolo.turn", code.turn, is_due)
    )
    return refusal == (broken or by_kind(rules, *asked) or by_house_rules(rules, asked, action.kind))


def by_kind(rules: RulesInForce, setting: Setting, position: Position, action: Action) -> str | None:
    asked = (setting, position, action)
    if action.kind == "roll":
        return first_broken(rules, asked, ("diabolo.die", rules.code.die, 1 <= action.throw <= 6))
    if action.kind == "pass":
        return "diabolo.forfeit" if position.phase == "move" and not rules.code.forfeit(*asked) else None
    return by_move(rules, *asked) if action.kind == "move" else by_stone(rules, *asked)


def by_move(rules: RulesInForce, setting: Setting, position: Position, action: Action) -> str | None:
    code, asked, board, path = rules.code, (setting, position, action), setting.board, action.path
    own, stones = position.figures[position.turn], position.stones
    if not all(field in board.fields for field in path):
        return "diabolo.board"
    if path[0] not in own or len(path) > code.longest_move() + 1:
        return "diabolo.distance"
    broken = first_broken(
        rules,
        asked,
        ("diabolo.distance", code.distance, len(path) == position.throw + 1),
        ("diabolo.steps", code.steps, all(leads_to(board, position, *step) for step in pairwise(path))),
        ("diabolo.no-return", code.no_return, not any(it in path[n + 1 :] for n, it in enumerate(path))),
        ("diabolo.turning", code.turning, keeps_course(setting, path)),
        ("diabolo.green", code.green, all(it in stones for it in path[1:] if it in board.greens)),
        ("diabolo.barrier", code.barrier, all(it in board.greens for it in path[1:-1] if it in stones)),
    )
    if broken or path[-1] == CENTRE:
        return broken
    has_room = path[-1] not in own or setting.readings.own_figure == "stacks"
    return first_broken(rules, asked, ("diabolo.own-figure", code.own_figure, has_room))


def by_stone(rules: RulesInForce, setting: Setting, position: Position, action: Action) -> str | None:
    code, board, source, target = rules.code, setting.board, action.source, action.target
    if target not in board.fields or (action.kind == "shift" and source not in board.fields):
        return "diabolo.board"
    if action.kind == "shift":
        is_bridge = source in position.stones and source in board.greens
        crossed = ("diabolo.shift", code.shift, source in position.crossed)
        if not is_bridge or first_broken(rules, (setting, position, action), crossed):
            return "diabolo.shift"
    ban_is_lifted = setting.readings.outer_ring != "always" and position.phase != "setup"
    return first_broken(
        rules,
        (setting, position, action),
        ("diabolo.free-field", code.free_field, is_on_ring(board, target) and is_vacant(position, target)),
        ("diabolo.outer-ring", code.outer_ring, target.ring > 1 or ban_is_lifted),
    )


@theorem("actions", assumes=(), proof=never_too_long)
def candidates_complete(
    rules: RulesInForce, setting: Setting, position: Position, action: Action, refusal: str | None
) -> bool:
    """The actions that are tried, to list the legal ones or to see whether a throw is lost, include every
    legal action. So no move of more steps than the die can show is legal, however many it has."""
    judged = rules.code.broken_rule(setting, position, action) if action.kind == "move" else refusal
    return judged is not None or offers(rules.usual.actions_to_try, setting, position, action)
