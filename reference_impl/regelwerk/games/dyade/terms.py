"""What a player sees on a Dyade board: the terms in which the rules are written."""

from .pieces import (
    BLACK,
    FILES,
    RANKS,
    SILVER,
    Action,
    Dyade,
    Position,
    Side,
    Square,
    Step,
    Stride,
)


def opponent(side: Side) -> Side:
    return BLACK if side == SILVER else SILVER


def is_on_board(square: Square) -> bool:
    return 1 <= square.file <= FILES and 1 <= square.rank <= RANKS


def colour_of(square: Square) -> Side:
    """The board is chequered, and a1 is silver."""
    return SILVER if square.file % 2 == square.rank % 2 else BLACK


def far_rank(side: Side) -> int:
    return RANKS if side == SILVER else 1


def progress(side: Side, square: Square) -> int:
    """How many ranks a square lies from the side's home rank."""
    return square.rank - 1 if side == SILVER else RANKS - square.rank


def are_diagonal_neighbours(one: Square, other: Square) -> bool:
    return abs(one.file - other.file) == 1 and abs(one.rank - other.rank) == 1


def feet(dyade: Dyade) -> tuple[Square, Square]:
    return (dyade.low, dyade.high)


def chains_cross(one: Dyade, other: Dyade) -> bool:
    """Chains cross when they are the two diagonals of one block of squares."""
    return (
        one.low.rank == other.low.rank
        and one.high.rank == other.high.rank
        and one.low.file == other.high.file
        and one.high.file == other.low.file
    )


def dyades(position: Position, side: Side) -> tuple[Dyade, ...]:
    return position.own if side == position.turn else position.enemy


def has_spare(position: Position, side: Side) -> bool:
    return position.own_spare if side == position.turn else position.enemy_spare


def has_foot_on(some: tuple[Dyade, ...], square: Square) -> bool:
    for low, high, _ in some:  # noqa: SIM110 (a loop is twice as fast as any(), and every step comes here)
        if low == square or high == square:
            return True
    return False


def is_occupied(position: Position, square: Square) -> bool:
    return has_foot_on(position.own, square) or has_foot_on(position.enemy, square)


def is_over(position: Position) -> bool:
    return not position.own or not position.enemy


def has_won(position: Position, side: Side) -> bool:
    return not dyades(position, opponent(side))


def is_pass(move: Action) -> bool:
    return not move.steps


def mover(position: Position, move: Action) -> Dyade:
    """The dyade whose foot the move lifts first. Ask only once `turn` has found that there is one."""
    lifted = move.steps[0].lifted
    for dyade in position.own:
        if dyade.low == lifted or dyade.high == lifted:
            return dyade
    return Dyade(lifted, lifted, False)


def stride_of(dyade: Dyade, step: Step) -> Stride:
    standing = dyade.high if step.lifted == dyade.low else dyade.low
    return Stride(step.lifted, step.landing, standing, dyade.gold)


def stepped(dyade: Dyade, step: Step) -> Dyade:
    """The dyade once it has made the step."""
    standing = dyade.high if step.lifted == dyade.low else dyade.low
    if step.landing < standing:
        return Dyade(step.landing, standing, dyade.gold)
    return Dyade(standing, step.landing, dyade.gold)


def placements(position: Position, move: Action) -> tuple[Dyade, ...]:
    """The moving dyade after each of its steps."""
    first = stepped(mover(position, move), move.steps[0])
    return (first,) if len(move.steps) == 1 else (first, stepped(first, move.steps[1]))


def with_turn(position: Position, side: Side) -> Position:
    """The same board, with this side on turn."""
    if side == position.turn:
        return position
    return Position(position.enemy, position.own, position.enemy_spare, position.own_spare, side)


def with_dyades(position: Position, side: Side, some: tuple[Dyade, ...]) -> Position:
    """The position in which a side has just these dyades."""
    army = tuple(sorted(some))
    return position._replace(own=army) if side == position.turn else position._replace(enemy=army)


def with_spare(position: Position, side: Side, spare: bool) -> Position:
    if side == position.turn:
        return position._replace(own_spare=bool(spare))
    return position._replace(enemy_spare=bool(spare))
