"""Diabolo's action space: the actions of a phase among which changed rules choose."""

from collections.abc import Iterator

from regelwerk.games.diabolo.pieces import (
    CENTRE,
    HIGHEST_THROW,
    MOST_FACES,
    PASS,
    START,
    Action,
    Board,
    Colour,
    Field,
    Position,
    Setting,
    move_along,
)
from regelwerk.games.diabolo.terms import figures, is_green

# Changed rules fill this in their own copy of the module.
CHANGED_RULES: frozenset[str] = frozenset()


def longest_move() -> int:
    return MOST_FACES if "diabolo.faces" in CHANGED_RULES else HIGHEST_THROW


def actions_to_try(setting: Setting, position: Position) -> Iterator[Action]:
    if position.phase == "roll":
        yield from (Action("roll", throw=throw) for throw in range(1, longest_move() + 1))
    elif position.phase == "move":
        yield from moves_to_try(setting, position)
        yield PASS
    elif position.phase in ("setup", "put"):
        yield from (Action("put", target=field) for field in sorted(setting.board.fields))
    elif position.phase == "shift":
        for bridge in sorted({stone for stone in position.stones if is_green(setting.board, stone)}):
            yield from (
                Action("shift", source=bridge, target=field) for field in sorted(setting.board.fields)
            )
        yield PASS


def moves_to_try(setting: Setting, position: Position) -> Iterator[Action]:
    """Every path of an own figure, less what an unchanged `distance` or `no-return` is sure to refuse."""
    lengths = range(1, longest_move() + 1) if "diabolo.distance" in CHANGED_RULES else (position.throw,)
    returning = "diabolo.no-return" in CHANGED_RULES
    for source in sorted(set(figures(position, position.turn))):
        for length in lengths:
            yield from map(
                move_along, paths(setting.board, position.turn, (source,), length, returning=returning)
            )


def paths(
    board: Board, colour: Colour, so_far: tuple[Field, ...], length: int, *, returning: bool = False
) -> Iterator[tuple[Field, ...]]:
    """The ways to go on for `length` steps, whatever lies on the board."""
    if length == 0:
        yield so_far
        return
    for field in next_fields(board, colour, so_far[-1]):
        if returning or field not in so_far:
            yield from paths(board, colour, (*so_far, field), length - 1, returning=returning)


def next_fields(board: Board, colour: Colour, field: Field) -> list[Field]:
    """The fields that one step reaches, in order."""
    if field == START:
        return sorted(entry for owner, entry in board.entries if owner == colour)
    if field == CENTRE:
        return []
    ring, number = field
    size = board.sizes[ring]
    around = sorted((Field(ring, number - 1 or size), Field(ring, number + 1 if number < size else 1)))
    return [*around, board.inward[field]] if field in board.inward else around
