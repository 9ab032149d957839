"""Playing Diabolo: what no change of rules alters, what a legal action does, and who has won."""

from regelwerk.vocabulary import asks, remove_one, replace_one

from .pieces import (
    CENTRE,
    COLOUR_NAMES,
    COLOURS,
    Action,
    Board,
    Colour,
    Field,
    Move,
    Pass,
    Position,
    Setting,
    Shift,
)
from .rules import (
    capture,
    components,
    deal,
    distance,
    forfeit,
    next_player,
    own_figure,
    send_back,
    shift,
    wins,
)
from .space import longest_move
from .terms import (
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


def board_in_play(board: Board) -> Board:
    """The rules see the board with the numbers of pieces that are really dealt."""
    dealt_figures, dealt_stones = deal(board)
    return board._replace(figures=dealt_figures, stones=dealt_stones)


def start(setting: Setting, colours: tuple[str, ...], first: str) -> Position:
    seating = tuple(colour for colour in COLOURS if COLOUR_NAMES[colour] in colours)
    return components(setting, seating, COLOUR_NAMES.index(first))


def playing(setting: Setting, position: Position) -> tuple[str, ...]:
    return tuple(COLOUR_NAMES[colour] for colour in COLOURS if is_playing(position, colour))


def is_chance(setting: Setting, position: Position) -> bool:
    return position.phase == "roll"


@asks("forfeit")
def forfeit_of_a_throw(setting: Setting, position: Position, action: Pass) -> bool:
    """Shifting is always optional."""
    return position.phase != "move" or forfeit(setting, position, action)


@asks("distance")
def distance_in_reach(setting: Setting, position: Position, action: Move) -> bool:
    """No change of rules moves another's figure, or further than the die can show."""
    is_in_reach = has_own_figure(position, action.source) and 1 <= step_count(action) <= longest_move()
    return is_in_reach and distance(setting, position, action)


@asks("own-figure")
def own_figure_off_centre(setting: Setting, position: Position, action: Move) -> bool:
    """The centre has room for all."""
    return own_figure(setting, position, action) or action.target == CENTRE


@asks("shift")
def shift_of_a_bridge(setting: Setting, position: Position, action: Shift) -> bool:
    """No change of rules shifts anything but a bridge."""
    return is_bridge(setting.board, position, action.source) and shift(setting, position, action)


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


def winner(setting: Setting, position: Position) -> tuple[str, ...]:
    """Those who have won, from the player on turn onward."""
    seats = [(position.turn + ahead) % 4 for ahead in range(4)]
    return tuple([COLOUR_NAMES[colour] for colour in seats if is_winner(setting, position, colour)])


def is_winner(setting: Setting, position: Position, colour: Colour) -> bool:
    return is_playing(position, colour) and wins(setting, position, colour)
