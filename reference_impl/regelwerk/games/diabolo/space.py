"""Diabolo's action space: the actions of a phase among which the rules choose."""

from collections.abc import Iterator, Sequence

from regelwerk.vocabulary import is_changed, paths_from

from .pieces import (
    CENTRE,
    HIGHEST_THROW,
    MOST_FACES,
    NOWHERE,
    PASS,
    START,
    Action,
    Board,
    Colour,
    Field,
    Move,
    Position,
    Put,
    Roll,
    Setting,
    Shift,
)
from .terms import figures, is_green


def longest_move() -> int:
    return MOST_FACES if is_changed("faces") else HIGHEST_THROW


def actions_to_try(setting: Setting, position: Position) -> Iterator[Action]:
    board = setting.board
    if position.phase == "roll":
        for throw in range(1, longest_move() + 1):
            yield Roll(throw)
    elif position.phase == "move":
        yield from moves_to_try(setting, position)
        yield PASS
    elif position.phase in ("setup", "put"):
        for field in sorted(board.fields):
            yield Put(field)
    elif position.phase == "shift":
        for stone in position.stones:
            if is_green(board, stone):
                for field in sorted(board.fields):
                    yield Shift(stone, field)
        yield PASS


def moves_to_try(setting: Setting, position: Position) -> Iterator[Move]:
    """Every path of an own figure, less what an unchanged `distance` or `no-return` is sure to refuse."""
    board, colour, is_any_length = setting.board, position.turn, is_changed("distance")
    most = longest_move() if is_any_length else min(position.throw, longest_move())
    for source in sorted(set(figures(position, colour))):
        if source in board.fields:
            for path in paths_from(source, most, lambda so_far: onward(board, colour, so_far)):
                if is_any_length or len(path) > most:
                    yield Move(path)


def onward(board: Board, colour: Colour, path: tuple[Field, ...]) -> Sequence[Field]:
    """The fields on which a path may go on, whatever lies on the board."""
    if path[-1] == START:
        return board.gates[colour]
    fields = neighbours(board, path[-1])
    return fields if is_changed("no-return") else [field for field in fields if field not in path]


def next_fields(board: Board, colour: Colour, field: Field) -> Sequence[Field]:
    """The fields that one step reaches, in order."""
    return board.gates[colour] if field == START else neighbours(board, field)


def neighbours(board: Board, field: Field) -> list[Field]:
    if field == CENTRE:
        return []
    ring, number = field
    size, inner = board.sizes[ring], board.inward[ring][number]
    around = sorted((Field(ring, number - 1 or size), Field(ring, number + 1 if number < size else 1)))
    return around if inner == NOWHERE else [*around, inner]
