"""Playing Diabolo: which rule refuses an action, and what a legal action does."""

from regelwerk.diabolo.pieces import CENTRE, HIGHEST_THROW, START, Action, Colour, Field, Position, Setting
from regelwerk.diabolo.rules import (
    barrier,
    board,
    capture,
    die,
    distance,
    end,
    free_field,
    green,
    no_return,
    outer_ring,
    own_figure,
    shift,
    steps,
    turn,
    turning,
)
from regelwerk.diabolo.space import moves_to_try
from regelwerk.diabolo.terms import (
    figures,
    has_own_figure,
    is_barrier,
    is_bridge,
    is_green,
    next_seat,
    passed_fields,
    step_count,
)
from regelwerk.subset import AddedRule, exists, remove_one, replace_one

# House rules fill this in their own copy of the module.
ADDED_RULES: tuple[AddedRule, ...] = ()


def refusal(setting: Setting, position: Position, action: Action) -> str | None:
    """The first rule that the action breaks, or None if it is legal."""
    if not end(setting, position, action):
        return "diabolo.end"
    if not turn(setting, position, action):
        return "diabolo.turn"
    if action.kind == "move":
        return move_refusal(setting, position, action)
    if action.kind in ("put", "shift"):
        return stone_refusal(setting, position, action)
    if action.kind == "roll" and not die(setting, position, action):
        return "diabolo.die"
    if action.kind == "pass" and position.phase == "move" and not forfeit(setting, position, action):
        return "diabolo.forfeit"
    return house_refusal(setting, position, action)


def forfeit(setting: Setting, position: Position, action: Action) -> bool:
    """A throw is lost only if it allows no move, unless moving is optional. Rulebook: S."""
    return setting.readings.move_duty == "may" or not can_move(setting, position)


def can_move(setting: Setting, position: Position) -> bool:
    return exists(is_legal_move, moves_to_try, setting, position)


def is_legal_move(setting: Setting, position: Position, action: Action) -> bool:
    return action.kind == "move" and move_refusal(setting, position, action) is None


def move_refusal(setting: Setting, position: Position, action: Action) -> str | None:
    if not board(setting, position, action):
        return "diabolo.board"
    if not is_in_reach(position, action) or not distance(setting, position, action):
        return "diabolo.distance"
    if not steps(setting, position, action):
        return "diabolo.steps"
    if not no_return(setting, position, action):
        return "diabolo.no-return"
    if not turning(setting, position, action):
        return "diabolo.turning"
    if not green(setting, position, action):
        return "diabolo.green"
    if not barrier(setting, position, action):
        return "diabolo.barrier"
    if not own_figure(setting, position, action):
        return "diabolo.own-figure"
    return house_refusal(setting, position, action)


def is_in_reach(position: Position, action: Action) -> bool:
    """No change of rules moves another's figure, or by more than six steps."""
    return has_own_figure(position, action.source) and 1 <= step_count(action) <= HIGHEST_THROW


def stone_refusal(setting: Setting, position: Position, action: Action) -> str | None:
    """No change of rules shifts anything but a bridge."""
    if not board(setting, position, action):
        return "diabolo.board"
    if action.kind == "shift" and not (
        is_bridge(setting.board, position, action.source) and shift(setting, position, action)
    ):
        return "diabolo.shift"
    if not free_field(setting, position, action):
        return "diabolo.free-field"
    if not outer_ring(setting, position, action):
        return "diabolo.outer-ring"
    return house_refusal(setting, position, action)


def house_refusal(setting: Setting, position: Position, action: Action) -> str | None:
    for rule in ADDED_RULES:
        if action.kind in rule.kinds and not rule.allows(setting, position, action):
            return rule.id
    return None


def successor(setting: Setting, position: Position, action: Action) -> Position:
    """The position after a legal action."""
    if action.kind == "roll":
        return Position(
            position.figures, position.stones, position.hands, (), position.turn, "move", action.throw
        )
    if action.kind == "move":
        return after_move(setting, position, action)
    if action.kind == "put":
        return after_put(position, action)
    if action.kind == "shift":
        return after_shift(setting, position, action)
    return next_turn(position)


def after_move(setting: Setting, position: Position, action: Action) -> Position:
    moved = tuple(figures_after(setting, position, action, colour) for colour in range(4))
    if action.target == CENTRE:
        return Position(moved, position.stones, position.hands, (), position.turn, "over")
    crossed = crossed_bridges(setting, position, action, moved)
    if is_barrier(setting.board, position, action.target):
        stones = remove_one(position.stones, action.target)
        return Position(moved, stones, hands_after(position, 1), crossed, position.turn, "put")
    return shift_or_next_turn(
        Position(moved, position.stones, position.hands, crossed, position.turn, "shift")
    )


def figures_after(setting: Setting, position: Position, action: Action, colour: Colour) -> tuple[Field, ...]:
    fields = figures(position, colour)
    if colour == position.turn:
        return replace_one(fields, action.source, action.target)
    if fields and capture(setting, position, action, colour):
        return tuple(sorted(START if field == action.target else field for field in fields))
    return fields


def crossed_bridges(
    setting: Setting, position: Position, action: Action, moved: tuple[tuple[Field, ...], ...]
) -> tuple[Field, ...]:
    """The bridges that a move earns the right to shift: never one on which a figure now stands."""
    behind = (
        action.path[:-1] if setting.readings.bridge_crossed == "passed-or-left" else passed_fields(action)
    )
    return tuple(
        stone
        for stone in position.stones
        if stone in behind and is_green(setting.board, stone) and not any(stone in fields for fields in moved)
    )


def after_put(position: Position, action: Action) -> Position:
    stones = tuple(sorted((*position.stones, action.target)))
    position = position._replace(stones=stones, hands=hands_after(position, -1))
    if position.phase == "setup" and any(held > 0 for held in position.hands):
        return position._replace(turn=next_seat(position))
    return shift_or_next_turn(position)


def after_shift(setting: Setting, position: Position, action: Action) -> Position:
    stones = replace_one(position.stones, action.source, action.target)
    crossed = (
        remove_one(position.crossed, action.source) if setting.readings.bridges_per_move == "all" else ()
    )
    return shift_or_next_turn(position._replace(stones=stones, crossed=crossed))


def hands_after(position: Position, gain: int) -> tuple[int, ...]:
    return tuple(
        held + gain if colour == position.turn else held for colour, held in enumerate(position.hands)
    )


def shift_or_next_turn(position: Position) -> Position:
    return position._replace(phase="shift") if position.crossed else next_turn(position)


def next_turn(position: Position) -> Position:
    return Position(position.figures, position.stones, position.hands, (), next_seat(position), "roll")
