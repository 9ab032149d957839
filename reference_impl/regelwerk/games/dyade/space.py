"""Dyade's action space: the moves among which changed rules choose, one or two steps of an own dyade."""

from collections.abc import Iterator

from regelwerk.games.dyade.pieces import PASS, SQUARES, Dyade, Move, Position, Setting, Square, Step
from regelwerk.games.dyade.terms import is_on_board, stepped

# Changed rules fill this in their own copy of the module.
CHANGED_RULES: frozenset[str] = frozenset()


def actions_to_try(setting: Setting, position: Position) -> Iterator[Move]:
    yield from moves_to_try(setting, position)
    yield PASS


def moves_to_try(setting: Setting, position: Position) -> Iterator[Move]:
    """The action space but for the pass, less what an unchanged `chain` or `one-foot` is sure to refuse."""
    anywhere, always_twice = "dyade.chain" in CHANGED_RULES, "dyade.one-foot" in CHANGED_RULES
    for dyade in position.own:
        yield from moves_of(dyade, anywhere=anywhere, twice=dyade.gold or always_twice)


def moves_of(dyade: Dyade, *, anywhere: bool, twice: bool) -> Iterator[Move]:
    for first in steps_of(dyade, anywhere=anywhere):
        yield Move((first,), False)
        yield Move((first,), True)
        if twice:
            for second in steps_of(stepped(dyade, first), anywhere=anywhere):
                yield Move((first, second), False)
                yield Move((first, second), True)


def steps_of(dyade: Dyade, *, anywhere: bool) -> Iterator[Step]:
    for lifted, standing in ((dyade.low, dyade.high), (dyade.high, dyade.low)):
        for landing in SQUARES if anywhere else diagonal_neighbours(standing):
            yield Step(lifted, landing)


def diagonal_neighbours(square: Square) -> list[Square]:
    around = tuple(Square(square.rank + up, square.file + right) for up in (-1, 1) for right in (-1, 1))
    return [neighbour for neighbour in around if is_on_board(neighbour)]
