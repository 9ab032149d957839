"""What a player sees on a Diabolo board: the terms in which the rules are written."""

from itertools import pairwise

from .pieces import CENTRE, START, Action, Board, Colour, Field, Position


def is_ring_field(board: Board, field: Field) -> bool:
    return field in board.fields and field not in (START, CENTRE)


def is_green(board: Board, field: Field) -> bool:
    return field in board.greens


def is_bridge(board: Board, position: Position, field: Field) -> bool:
    return field in board.greens and field in position.stones


def is_barrier(board: Board, position: Position, field: Field) -> bool:
    return field in position.stones and field not in board.greens


def is_bare_green(board: Board, position: Position, field: Field) -> bool:
    return field in board.greens and field not in position.stones


def is_clockwise(board: Board, here: Field, there: Field) -> bool:
    """Whether `there` is the next field of the ring; after the last comes the first."""
    if here.ring != there.ring:
        return False
    return there.number == (1 if here.number == board.sizes[here.ring] else here.number + 1)


def is_anticlockwise(board: Board, here: Field, there: Field) -> bool:
    return is_clockwise(board, there, here)


def is_inward(board: Board, here: Field, there: Field) -> bool:
    return (here, there) in board.links


def is_step(board: Board, colour: Colour, here: Field, there: Field) -> bool:
    if here == START:
        return (colour, there) in board.entries
    return (
        is_clockwise(board, here, there) or is_clockwise(board, there, here) or is_inward(board, here, there)
    )


def passed_fields(action: Action) -> tuple[Field, ...]:
    """The fields that a move passes over: all but its first and its last."""
    return action.path[1:-1]


def steps_of(action: Action) -> tuple[tuple[Field, Field], ...]:
    """Each step of a move, as the field that it leaves and the one that it enters."""
    return tuple(pairwise(action.path))


def step_count(action: Action) -> int:
    return len(action.path[1:])


def figures(position: Position, colour: Colour) -> tuple[Field, ...]:
    return position.figures[colour]


def hand(position: Position, colour: Colour) -> int:
    return position.hands[colour]


def is_playing(position: Position, colour: Colour) -> bool:
    return len(position.figures[colour]) > 0


def player_count(position: Position) -> int:
    return sum(1 for fields in position.figures if fields)


def has_figure(position: Position, field: Field) -> bool:
    return any(field in fields for fields in position.figures)


def has_own_figure(position: Position, field: Field) -> bool:
    return field in position.figures[position.turn]


def has_enemy_figure(position: Position, field: Field) -> bool:
    return any(colour != position.turn and field in fields for colour, fields in enumerate(position.figures))


def is_over(position: Position) -> bool:
    return position.phase == "over"


def has_won(position: Position, colour: Colour) -> bool:
    return CENTRE in position.figures[colour]


def next_seat(position: Position) -> Colour:
    """The next colour clockwise that plays."""
    for ahead in (1, 2, 3):
        colour = (position.turn + ahead) % 4
        if is_playing(position, colour):
            return colour
    return position.turn


def field_at(ring: int, number: int) -> Field:
    return Field(ring, number)


def ring_size(board: Board, ring: int) -> int:
    """How many fields a ring has; 0 if the board has no such ring."""
    return board.sizes[ring] if START.ring <= ring <= CENTRE.ring else 0


def is_free(board: Board, position: Position, field: Field) -> bool:
    """Whether a figure could stand there: on a ring, on bare yellow or a bridge, and alone."""
    is_firm = (field in board.greens) == (field in position.stones)
    return is_ring_field(board, field) and is_firm and not has_figure(position, field)


def with_figures(position: Position, colour: Colour, fields: tuple[Field, ...]) -> Position:
    """The position in which a colour has just these figures."""
    own = tuple(sorted(fields))
    return position._replace(figures=tuple(own if it == colour else figures(position, it) for it in range(4)))


def with_stones(position: Position, fields: tuple[Field, ...], in_hand: int) -> Position:
    """A start with stones on these fields, and so many in each player's hand."""
    hands = tuple(in_hand if is_playing(position, colour) else 0 for colour in range(4))
    return position._replace(stones=tuple(sorted(fields)), hands=hands, phase="setup" if in_hand else "roll")
