"""The rules of Diabolo, one function to a rule. A rule that refuses answers whether it is kept.

`rules.toml` has the order in which they are asked, and names the rulebook and the sections that are cited.
"""

from regelwerk.vocabulary import are_distinct, can_move

from .pieces import (
    COLOURS,
    MOST_DEALT,
    OUTER_RING,
    START,
    Action,
    Board,
    Colour,
    Field,
    Move,
    Pass,
    Position,
    Put,
    Roll,
    Setting,
    Shift,
)
from .terms import (
    figures,
    has_figure,
    has_own_figure,
    has_won,
    is_anticlockwise,
    is_bare_green,
    is_barrier,
    is_clockwise,
    is_inward,
    is_playing,
    is_ring_field,
    is_step,
    next_seat,
    passed_fields,
    step_count,
    steps_of,
)


def components(setting: Setting, seating: tuple[Colour, ...], first: Colour) -> Position:
    """Each player begins with all their figures on start, and all their stones in hand. Rulebook: Z, V."""
    on_start = tuple(START for count in range(MOST_DEALT) if count < setting.board.figures)
    waiting = tuple(on_start if colour in seating else () for colour in COLOURS)
    hands = tuple(setting.board.stones if colour in seating else 0 for colour in COLOURS)
    return Position(waiting, (), hands, (), first, "setup" if setting.board.stones else "roll")


def deal(board: Board) -> tuple[int, int]:
    """Each player gets as many figures and stones as the board says. Rulebook: Z, V."""
    return board.figures, board.stones


def end(setting: Setting, position: Position, action: Action) -> bool:
    """The first figure on the centre wins, and nothing is legal afterwards. Rulebook: S."""
    is_won = any(is_playing(position, colour) and wins(setting, position, colour) for colour in COLOURS)
    return not (is_won or is_draw(setting, position))


def wins(setting: Setting, position: Position, colour: Colour) -> bool:
    """A player has won once a figure of theirs stands on the centre. Rulebook: S."""
    return has_won(position, colour)


def is_draw(setting: Setting, position: Position) -> bool:
    """No game is ever drawn. Not in the rulebook."""
    return False


def next_player(setting: Setting, position: Position, action: Action) -> Colour:
    """When an action ends a turn, the next player clockwise throws. Not in the rulebook."""
    return next_seat(position)


def turn(setting: Setting, position: Position, action: Action) -> bool:
    """Each action belongs to its phase. Rulebook: V, S."""
    if action.kind == "pass":
        return position.phase in ("move", "shift")
    if action.kind == "put":
        return position.phase in ("setup", "put")
    return action.kind == position.phase


def board(setting: Setting, position: Position, action: Move | Put | Shift) -> bool:
    """An action names only fields of the board. Rulebook: V, S."""
    if action.kind == "move":
        return all(field in setting.board.fields for field in action.path)
    return action.target in setting.board.fields and (
        action.kind == "put" or action.source in setting.board.fields
    )


def die(setting: Setting, position: Position, action: Roll) -> bool:
    """A throw shows a face of the die. Not in the rulebook."""
    return action.throw in faces(setting)


def faces(setting: Setting) -> tuple[int, ...]:
    """The die shows 1 to 6. Not in the rulebook."""
    return (1, 2, 3, 4, 5, 6)


def forfeit(setting: Setting, position: Position, action: Pass) -> bool:
    """A throw is lost only if it allows no move, unless moving is optional. Rulebook: S."""
    return setting.readings.move_duty == "may" or not can_move(setting, position, Move)


def distance(setting: Setting, position: Position, action: Move) -> bool:
    """One figure of the player on turn moves exactly as many steps as the throw. Rulebook: S."""
    return has_own_figure(position, action.source) and step_count(action) == position.throw


def steps(setting: Setting, position: Position, action: Move) -> bool:
    """A step goes to the next field of the ring, inward along a link, or from start to an entry.

    Rulebook: S.
    """
    return all(is_step(setting.board, position.turn, here, there) for here, there in steps_of(action))


def no_return(setting: Setting, position: Position, action: Move) -> bool:
    """A move visits no field twice. Not in the rulebook."""
    return are_distinct(action.path)


def turning(setting: Setting, position: Position, action: Move) -> bool:
    """A move may change direction as far as the reading allows. Rulebook: S."""
    if setting.readings.turning == "free":
        return True
    clockwise = any(is_clockwise(setting.board, here, there) for here, there in steps_of(action))
    anticlockwise = any(is_anticlockwise(setting.board, here, there) for here, there in steps_of(action))
    inward = any(is_inward(setting.board, here, there) for here, there in steps_of(action))
    if clockwise and anticlockwise:
        return False
    return setting.readings.turning == "one-sense" or not (inward and (clockwise or anticlockwise))


def green(setting: Setting, position: Position, action: Move) -> bool:
    """No move enters a green field, unless a bridge lies on it. Rulebook: V, S."""
    return not any(is_bare_green(setting.board, position, field) for field in action.path[1:])


def barrier(setting: Setting, position: Position, action: Move) -> bool:
    """No move passes over a barrier; it may end on one. Rulebook: V, S."""
    return not any(is_barrier(setting.board, position, field) for field in passed_fields(action))


def own_figure(setting: Setting, position: Position, action: Move) -> bool:
    """A move may not end on another figure of the mover's own, unless figures stack. Not in the rulebook."""
    meets_own = action.target != action.source and has_own_figure(position, action.target)
    return not meets_own or setting.readings.own_figure == "stacks"


def capture(setting: Setting, position: Position, action: Action, enemy: Colour) -> bool:
    """An enemy's figures on the last field of the move are captured. Rulebook: S, T."""
    return action.target in figures(position, enemy)


def send_back(setting: Setting, position: Position, action: Action, enemy: Colour) -> Field:
    """Captured figures go back to start. Rulebook: S."""
    return START


def shift(setting: Setting, position: Position, action: Shift) -> bool:
    """Only a bridge that the move has just crossed may be shifted. Rulebook: S."""
    return action.source in position.crossed


def free_field(setting: Setting, position: Position, action: Put | Shift) -> bool:
    """A stone goes on a ring field with no stone and no figure, and so never back where it came from.

    Rulebook: S.
    """
    field = action.target
    return (
        is_ring_field(setting.board, field)
        and field not in position.stones
        and not has_figure(position, field)
    )


def outer_ring(setting: Setting, position: Position, action: Put | Shift) -> bool:
    """No stone goes on the outer ring: ever, or while the first stones are put. Rulebook: S."""
    if action.target.ring != OUTER_RING:
        return True
    return setting.readings.outer_ring == "setup-only" and position.phase != "setup"
