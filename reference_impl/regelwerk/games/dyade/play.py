"""Playing Dyade: which rule refuses a move, and what a legal move does."""

from regelwerk.game.game import Ending
from regelwerk.games.dyade.pieces import Dyade, Move, Position, Setting, Side, Step, Stride
from regelwerk.games.dyade.rules import (
    board,
    capture,
    chain,
    direction,
    end,
    exchange,
    free_square,
    gold_move,
    gold_supply,
    is_draw,
    next_player,
    one_foot,
    own_colour,
    turn,
    wins,
)
from regelwerk.games.dyade.space import moves_to_try
from regelwerk.games.dyade.terms import (
    feet,
    is_pass,
    mover,
    opponent,
    placements,
    stepped,
    stride_of,
    with_turn,
)
from regelwerk.language.subset import AddedRule, exists, replace_one

# House rules fill this in their own copy of the module.
ADDED_RULES: tuple[AddedRule, ...] = ()


def refusal(setting: Setting, position: Position, move: Move) -> str | None:
    """The first rule that the action breaks, or None if it is legal."""
    if not end(setting, position, move):
        return "dyade.end"
    if not is_pass(move):
        return move_refusal(setting, position, move) or house_refusal(setting, position, move, "move")
    if not pass_(setting, position, move):
        return "dyade.pass"
    return house_refusal(setting, position, move, "pass")


def pass_(setting: Setting, position: Position, move: Move) -> bool:
    """A side may pass only if it has no other action. Not in the rulebook."""
    return not can_move(setting, position)


def can_move(setting: Setting, position: Position) -> bool:
    return exists(is_legal_move, moves_to_try, setting, position)


def is_legal_move(setting: Setting, position: Position, move: Move) -> bool:
    return (
        not is_pass(move)
        and move_refusal(setting, position, move) is None
        and house_refusal(setting, position, move, "move") is None
    )


def move_refusal(setting: Setting, position: Position, move: Move) -> str | None:
    if not turn(setting, position, move):
        return "dyade.turn"
    if not one_foot(setting, position, move):
        return "dyade.one-foot"
    broken = steps_refusal(setting, position, move)
    if broken is not None:
        return broken
    if not exchange(setting, position, move):
        return "dyade.exchange"
    return None if gold_supply(setting, position, move) else "dyade.gold-supply"


def steps_refusal(setting: Setting, position: Position, move: Move) -> str | None:
    """Steps are judged one after the other. No change of rules allows a third, or a second dyade."""
    dyade, first = mover(position, move), move.steps[0]
    broken = step_refusal(setting, position, stride_of(dyade, first))
    if broken is not None:
        return broken
    if len(move.steps) == 1:
        return None if gold_move(setting, position, move) else "dyade.gold-move"
    halfway, second = stepped(dyade, first), move.steps[1]
    if second.lifted not in feet(halfway) or not gold_move(setting, position, move):
        return "dyade.gold-move"
    broken = step_refusal(
        setting, after_first_of_two(setting, position, dyade, first), stride_of(halfway, second)
    )
    if broken is not None:
        return broken
    return "dyade.gold-move" if len(move.steps) > 2 else None


def step_refusal(setting: Setting, position: Position, step: Stride) -> str | None:
    if not board(setting, position, step):
        return "dyade.board"
    if not own_colour(setting, position, step):
        return "dyade.own-colour"
    if not chain(setting, position, step):
        return "dyade.chain"
    if not free_square(setting, position, step):
        return "dyade.free-square"
    if not direction(setting, position, step):
        return "dyade.direction"
    return None


def house_refusal(setting: Setting, position: Position, move: Move, kind: str) -> str | None:
    for rule in ADDED_RULES:
        if kind in rule.kinds and not rule.allows(setting, position, move):
            return rule.id
    return None


def successor(setting: Setting, position: Position, move: Move) -> Position:
    """The position after a legal action."""
    after = position if is_pass(move) else after_move(setting, position, move)
    return with_turn(after, next_player(setting, position, move))


def after_move(setting: Setting, position: Position, move: Move) -> Position:
    dyade, step = mover(position, move), move.steps[0]
    if len(move.steps) > 1:
        position = after_first_of_two(setting, position, dyade, step)
        dyade, step = stepped(dyade, step), move.steps[1]
    moved = stepped(dyade, step)
    position = after_captures(setting, after_placing(position, dyade, moved), moved)
    return after_exchange(setting, position, moved) if move.exchange else position


def after_first_of_two(setting: Setting, position: Position, dyade: Dyade, step: Step) -> Position:
    halfway = stepped(dyade, step)
    position = after_placing(position, dyade, halfway)
    if setting.readings.gold_capture == "final-only":
        return position
    return after_captures(setting, position, halfway)


def after_placing(position: Position, old: Dyade, new: Dyade) -> Position:
    return position._replace(own=replace_one(position.own, old, new))


def after_captures(setting: Setting, position: Position, dyade: Dyade) -> Position:
    taken = tuple(enemy for enemy in position.enemy if capture(setting, position, dyade, enemy))
    if not taken:
        return position
    left = tuple(enemy for enemy in position.enemy if not capture(setting, position, dyade, enemy))
    gold_returns = any(enemy.gold for enemy in taken) and setting.readings.gold_supply == "reusable"
    return position._replace(enemy=left, enemy_spare=position.enemy_spare or gold_returns)


def after_exchange(setting: Setting, position: Position, dyade: Dyade) -> Position:
    position = after_placing(position, dyade, dyade._replace(gold=True))
    return position._replace(own_spare=position.own_spare and setting.readings.gold_supply == "unlimited")


def ending(setting: Setting, position: Position) -> Ending:
    """Who has won, or whether it is a draw. If both sides have, the one that moved last is named first."""
    last, other = opponent(position.turn), position.turn
    if wins(setting, position, last):
        return Ending(last, False, (other,) if wins(setting, position, other) else ())
    return Ending(other) if wins(setting, position, other) else Ending(None, is_draw(setting, position))


def is_undecided(setting: Setting, position: Position, move: Move) -> bool:
    """Takes the place of `end` where a house rule says who wins, or when it is a draw."""
    return not has_ended(setting, position)


def has_ended(setting: Setting, position: Position) -> bool:
    return ending(setting, position) != (None, False, ())


def is_winner(setting: Setting, position: Position, side: Side) -> bool:
    return wins(setting, position, side)


def captures(setting: Setting, position: Position, move: Move) -> bool:
    """Whether a move takes an enemy."""
    if is_pass(move):
        return False
    places = placements(position, move)
    counted = places[-1:] if setting.readings.gold_capture == "final-only" else places
    return any(capture(setting, position, dyade, enemy) for dyade in counted for enemy in position.enemy)
