"""Playing Diabolo: which rule refuses an action, and what a legal action does."""

from regelwerk.game.game import Ending
from regelwerk.games.diabolo.pieces import CENTRE, COLOUR_NAMES, Action, Colour, Field, Position, Setting
from regelwerk.games.diabolo.rules import (
    barrier,
    board,
    capture,
    die,
    distance,
    end,
    free_field,
    green,
    is_draw,
    next_player,
    no_return,
    outer_ring,
    own_figure,
    send_back,
    shift,
    steps,
    turn,
    turning,
    wins,
)
from regelwerk.games.diabolo.space import longest_move, moves_to_try
from regelwerk.games.diabolo.terms import (
    figures,
    has_own_figure,
    is_barrier,
    is_bridge,
    is_green,
    is_playing,
    next_seat,
    passed_fields,
    step_count,
)
from regelwerk.language.subset import AddedRule, exists, remove_one, replace_one

# House rules fill this in their own copy of the module.
ADDED_RULES: tuple[AddedRule, ...] = ()


def refusal(setting: Setting, position: Position, action: Action) -> str | None:
    """The first rule that the action breaks, or None if it is legal."""
    if not end(setting, position, action):
        return "diabolo.end"
    if not turn(setting, position, action):
        return "diabolo.turn"
    if action.kind == "move":
        return move_refusal(setting, position, action) or house_refusal(setting, position, action)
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
    return (
        action.kind == "move"
        and move_refusal(setting, position, action) is None
        and house_refusal(setting, position, action) is None
    )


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
    if not own_figure(setting, position, action) and action.target != CENTRE:
        return "diabolo.own-figure"
    return None


def is_in_reach(position: Position, action: Action) -> bool:
    """No change of rules moves another's figure, or further than the die can show."""
    return has_own_figure(position, action.source) and 1 <= step_count(action) <= longest_move()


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
        return after_put(setting, position, action)
    if action.kind == "shift":
        return after_shift(setting, position, action)
    return next_turn(position, next_player(setting, position, action))


def after_move(setting: Setting, position: Position, action: Action) -> Position:
    """The centre has room for all, so that play can go on where one figure there is not enough."""
    moved = tuple(figures_after(setting, position, action, colour) for colour in range(4))
    if action.target == CENTRE and wins(setting, position._replace(figures=moved), position.turn):
        return Position(moved, position.stones, position.hands, (), position.turn, "over")
    crossed = crossed_bridges(setting, position, action, moved)
    if is_barrier(setting.board, position, action.target):
        stones = remove_one(position.stones, action.target)
        return Position(moved, stones, hands_after(position, 1), crossed, position.turn, "put")
    after = Position(moved, position.stones, position.hands, crossed, position.turn, "shift")
    return shift_or_next_turn(setting, position, action, after)


def figures_after(setting: Setting, position: Position, action: Action, colour: Colour) -> tuple[Field, ...]:
    fields = figures(position, colour)
    if colour == position.turn:
        return replace_one(fields, action.source, action.target)
    if fields and capture(setting, position, action, colour) and action.target != CENTRE:
        back = send_back(setting, position, action, colour)
        return tuple(sorted(back if field == action.target else field for field in fields))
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


def after_put(setting: Setting, position: Position, action: Action) -> Position:
    stones = tuple(sorted((*position.stones, action.target)))
    after = position._replace(stones=stones, hands=hands_after(position, -1))
    if after.phase == "setup" and any(held > 0 for held in after.hands):
        return after._replace(turn=next_seat(after))
    return shift_or_next_turn(setting, position, action, after)


def after_shift(setting: Setting, position: Position, action: Action) -> Position:
    stones = replace_one(position.stones, action.source, action.target)
    crossed = (
        remove_one(position.crossed, action.source) if setting.readings.bridges_per_move == "all" else ()
    )
    return shift_or_next_turn(setting, position, action, position._replace(stones=stones, crossed=crossed))


def hands_after(position: Position, gain: int) -> tuple[int, ...]:
    return tuple(
        held + gain if colour == position.turn else held for colour, held in enumerate(position.hands)
    )


def shift_or_next_turn(setting: Setting, position: Position, action: Action, after: Position) -> Position:
    if after.crossed:
        return after._replace(phase="shift")
    return next_turn(after, next_player(setting, position, action))


def next_turn(position: Position, colour: Colour) -> Position:
    return Position(position.figures, position.stones, position.hands, (), colour, "roll")


def ending(setting: Setting, position: Position) -> Ending:
    """Who has won, from the player on turn onward; or whether it is a draw."""
    seats = tuple((position.turn + ahead) % 4 for ahead in range(4))
    won = tuple(COLOUR_NAMES[colour] for colour in seats if is_winner(setting, position, colour))
    return Ending(won[0], False, won[1:]) if won else Ending(None, is_draw(setting, position))


def is_undecided(setting: Setting, position: Position, action: Action) -> bool:
    """Takes the place of `end` where a house rule says who wins, or when it is a draw."""
    return not has_ended(setting, position)


def has_ended(setting: Setting, position: Position) -> bool:
    return any(is_winner(setting, position, colour) for colour in range(4)) or is_draw(setting, position)


def is_winner(setting: Setting, position: Position, colour: Colour) -> bool:
    return is_playing(position, colour) and wins(setting, position, colour)
