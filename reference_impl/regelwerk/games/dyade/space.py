"""Dyade's action space: the moves among which the rules choose, one or two steps of an own dyade."""

from collections.abc import Iterator

from regelwerk.vocabulary import is_changed

from .pieces import PASS, SQUARES, Action, Dyade, Move, Position, Setting, Square, Step, Stride
from .play import after_first_of_two
from .rules import chain, own_colour
from .terms import is_on_board, stepped


def actions_to_try(setting: Setting, position: Position) -> Iterator[Action]:
    for dyade in position.own:
        yield from moves_of(setting, position, dyade)
    yield PASS


def moves_of(setting: Setting, position: Position, dyade: Dyade) -> Iterator[Move]:
    """Leaves out what an unchanged `one-foot` is sure to refuse."""
    for first in steps_of(setting, position, dyade):
        yield Move((first,), False)
        yield Move((first,), True)
        if dyade.gold or is_changed("one-foot"):
            halfway = after_first_of_two(setting, position, dyade, first) if is_changed("chain") else position
            for second in steps_of(setting, halfway, stepped(dyade, first)):
                yield Move((first, second), False)
                yield Move((first, second), True)


def steps_of(setting: Setting, position: Position, dyade: Dyade) -> Iterator[Step]:
    """The steps that the chain allows, and perhaps more."""
    for lifted, standing in ((dyade.low, dyade.high), (dyade.high, dyade.low)):
        if not is_changed("chain"):
            for landing in diagonal_neighbours(standing):
                yield Step(lifted, landing)
            continue
        for landing in SQUARES:
            step = Stride(lifted, landing, standing, dyade.gold)
            if own_colour(setting, position, step) and chain(setting, position, step):
                yield Step(lifted, landing)


def diagonal_neighbours(square: Square) -> list[Square]:
    around = [Square(square.rank + up, square.file + right) for up in (-1, 1) for right in (-1, 1)]
    return [neighbour for neighbour in around if is_on_board(neighbour)]
