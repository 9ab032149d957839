"""Where each position of up to three dyades stands in the tables.

One symmetry is used. Turning the board half round exchanges the colours of the squares and the home ranks, so
Black's task is Silver's in the turned position. So a table speaks of "own" and "enemy", and is built with
Silver on turn. No mirror image will do: one exchanges only the colours, the other only the home ranks.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from regelwerk.games.dyade.pieces import FILES, RANKS, SILVER, SQUARES, Dyade, Position, Square
from regelwerk.games.dyade.terms import are_diagonal_neighbours, colour_of
from regelwerk.games.dyade.validity import share_a_square

MOST_DYADES = 3

Army = tuple[Dyade, ...]


class Force(NamedTuple):
    """What one side has, wherever it stands."""

    plain: int
    gold: int
    spare: bool

    @property
    def dyades(self) -> int:
        return self.plain + self.gold

    @property
    def kinds(self) -> list[str]:
        return ["gold"] * self.gold + ["plain"] * self.plain

    def __str__(self) -> str:
        return "+".join(self.kinds + (["spare"] if self.spare else []))


class Material(NamedTuple):
    """The class of positions that one table holds. `own` is on turn."""

    own: Force
    enemy: Force

    @property
    def swapped(self) -> "Material":
        return Material(self.enemy, self.own)

    def __str__(self) -> str:
        return f"{self.own} against {self.enemy}"


FORCES = tuple(
    Force(count - gold, gold, spare)
    for count in range(MOST_DYADES)
    for gold in range(count + 1)
    for spare in (False, True)
)


def turned(army: Army) -> Army:
    """The army on the board turned half round."""
    return tuple(sorted(Dyade(_opposite(high), _opposite(low), gold) for low, high, gold in army))


def _opposite(square: Square) -> Square:
    return Square(RANKS + 1 - square.rank, FILES + 1 - square.file)


class Layout:
    """Numbers the armies of each force. A black army has the number of the silver one that it turns into.

    A *code* names an army with its spare in one integer: those of a force run on from `first[force]`.
    """

    def __init__(self, squares: tuple[Square, ...]) -> None:
        self.squares = squares
        places = [
            (low, high)
            for low, high in combinations([s for s in squares if colour_of(s) == SILVER], 2)
            if are_diagonal_neighbours(low, high)
        ]
        dyades = [Dyade(low, high, gold) for low, high in places for gold in (False, True)]
        self._silver: dict[tuple[int, int], list[Army]] = {force[:2]: [] for force in FORCES}
        pairs = (pair for pair in combinations(dyades, 2) if not share_a_square(*pair))
        for army in ((), *combinations(dyades, 1), *pairs):
            self._silver[_count(army)].append(army)
        self._black = {kind: list(map(turned, armies)) for kind, armies in self._silver.items()}

        self.first: dict[Force, int] = {}
        self.code_count = 0
        self.codes: tuple[dict[Army, int], dict[Army, int]] = ({}, {})  # without the spare, and with it
        for force in FORCES:
            self.first[force] = self.code_count
            for armies in (self._silver[force[:2]], self._black[force[:2]]):
                self.codes[force.spare].update({army: i for i, army in enumerate(armies, self.code_count)})
            self.code_count += self.armies(force)

    def __reduce__(self) -> tuple[object, ...]:
        return layout_of, (self.squares,)

    def armies(self, force: Force) -> int:
        return len(self._silver[force[:2]])

    def size(self, material: Material) -> int:
        """A table has a cell for every two armies, even where their chains would cross."""
        return self.armies(material.own) * self.armies(material.enemy)

    def locate(self, position: Position) -> tuple[Material, int]:
        own = Force(*_count(position.own), position.own_spare)
        enemy = Force(*_count(position.enemy), position.enemy_spare)
        row = self.codes[own.spare][position.own] - self.first[own]
        column = self.codes[enemy.spare][position.enemy] - self.first[enemy]
        return Material(own, enemy), row * self.armies(enemy) + column

    def positions(self, material: Material, cells: range) -> Iterator[Position]:
        """What stands in these cells, with Silver on turn."""
        own, enemy = material
        silver, black = self._silver[own[:2]], self._black[enemy[:2]]
        for cell in cells:
            row, column = divmod(cell, len(black))
            yield Position(silver[row], black[column], own.spare, enemy.spare, SILVER)

    def position(self, material: Material, cell: int) -> Position:
        return next(self.positions(material, range(cell, cell + 1)))


@cache
def layout_of(squares: tuple[Square, ...] = SQUARES) -> Layout:
    return Layout(squares)


def _count(army: Army) -> tuple[int, int]:
    gold = sum(dyade.gold for dyade in army)
    return len(army) - gold, gold
