"""Playing Dyade: the steps that the rules judge, what a legal move does, and who has won."""

from collections.abc import Iterator

from regelwerk.vocabulary import asks, replace_one

from .pieces import Action, Dyade, Move, Pass, Position, Setting, Side, Step, Stride
from .rules import capture, gold_move, next_player, setup, wins
from .terms import feet, mover, opponent, stepped, stride_of, with_turn


def start(setting: Setting) -> Position:
    return setup(setting)


def each_step(setting: Setting, position: Position, move: Move) -> Iterator[tuple[Position, Stride]]:
    """A second step is judged only if the dyade may make one."""
    dyade, first = mover(position, move), move.steps[0]
    yield position, stride_of(dyade, first)
    if len(move.steps) > 1 and may_go_on(setting, position, move):
        halfway = after_first_of_two(setting, position, dyade, first)
        yield halfway, stride_of(stepped(dyade, first), move.steps[1])


def may_go_on(setting: Setting, position: Position, move: Move) -> bool:
    halfway = stepped(mover(position, move), move.steps[0])
    return move.steps[1].lifted in feet(halfway) and gold_move(setting, position, move)


@asks("gold-move")
def one_dyade_moves(setting: Setting, position: Position, move: Move) -> bool:
    """No change of rules allows a third step, or a second dyade."""
    if len(move.steps) == 1:
        return gold_move(setting, position, move)
    return may_go_on(setting, position, move) and not len(move.steps) > 2


def successor(setting: Setting, position: Position, move: Action) -> Position:
    """The position after a legal action."""
    after = position if isinstance(move, Pass) else after_move(setting, position, move)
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


def winner(setting: Setting, position: Position) -> tuple[Side, ...]:
    """If both sides have won, the one that moved last is named first."""
    last, other = opponent(position.turn), position.turn
    if wins(setting, position, last):
        return (last, other) if wins(setting, position, other) else (last,)
    return (other,) if wins(setting, position, other) else ()
