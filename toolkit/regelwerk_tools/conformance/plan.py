"""Which vectors a run puts to the port, and under which mixes of readings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import combinations
from typing import Any, Literal, NamedTuple
from zlib import crc32

from regelwerk import BadInput, Game
from regelwerk.spec import game_spec
from regelwerk.text import choose, unknown
from regelwerk_tools.vectors.chance import Chance
from regelwerk_tools.vectors.mixes import Mix, mixes_of
from regelwerk_tools.vectors.vector import Suite, Vector

Breadth = Literal["one", "pairs", "every"]
_ROTATIONS = 16


class Check(NamedTuple):
    """One vector under one mix."""

    suite: Suite
    vector: Vector
    mix: Mix

    @property
    def model(self) -> Game[Any, Any]:
        return self.suite.model(self.vector.board, self.mix)


class Selection(NamedTuple):
    """`readings` has, by game, those that are fixed. The others are the defaults, or vary by `breadth`."""

    readings: Mapping[str, Mix] = {}
    breadth: Breadth = "one"
    boards: Sequence[str] | None = None
    only: Sequence[str] = ()
    study: bool = False

    def base(self, game: str) -> Mix:
        return game_spec(game).mix(self.readings.get(game, {}))

    def mixes(self, game: str) -> int:
        fixed = self.base(game) if self.breadth == "one" else self.readings.get(game, {})
        return mixes_of(game).matching(fixed)

    def has_board(self, board: str | None) -> bool:
        return board is None or self.boards is None or board in self.boards


def readings_by_game(chosen: Mapping[str, str], games: Iterable[str]) -> dict[str, Mix]:
    """Gives each reading to the games that have it."""
    specs = {game: game_spec(game) for game in games}
    for name in chosen:
        choose("reading", name, [known for spec in specs.values() for known in spec.readings])
    return {
        game: {name: spec.mix({name: value})[name] for name, value in chosen.items() if name in spec.readings}
        for game, spec in specs.items()
    }


def check_patterns(suites: Sequence[Suite], patterns: Iterable[str]) -> None:
    ids = [vector.id for suite in suites for vector in suite.vectors]
    for pattern in patterns:
        if not any(fnmatchcase(id, pattern) for id in ids):
            raise BadInput(unknown("vector", pattern, ids))


def plan(suite: Suite, selection: Selection) -> Iterator[Check]:
    """The smallest vectors come first. One that is asked for by its very id runs whatever it needs."""
    mixes, allowed = mixes_of(suite.game), selection.mixes(suite.game)
    base = mixes.matching(selection.base(suite.game))
    for vector in sorted(suite.vectors, key=lambda vector: vector.size):
        named = vector.id in selection.only
        if selection.only and not any(fnmatchcase(vector.id, pattern) for pattern in selection.only):
            continue
        if not selection.has_board(vector.board) or (vector.is_study and not (selection.study or named)):
            continue
        box = mixes.product(vector.readings)
        some = box & allowed
        if named and not some:
            possible = box & mixes.matching(selection.readings.get(suite.game, {}))
            some = possible & -possible
        if selection.breadth == "pairs":
            some = _pairwise(suite.game, some, some & base, crc32(vector.id.encode()) % _ROTATIONS)
        yield from (Check(suite, vector, mix) for mix in mixes.members(some))


@cache
def _pairwise(game: str, box: int, chosen: int, rotation: int) -> int:
    """Adds mixes from the box until any two values that can meet there do. Each rotation picks other ones."""
    mixes = mixes_of(game)
    pairs = [
        both
        for one, other in combinations(mixes.having.values(), 2)
        for these in one.values()
        for those in other.values()
        if (both := these & those & box)
    ]
    order = Chance(game, rotation).shuffled(1 << at for at in range(box.bit_length()) if box >> at & 1)
    holding = {mix: sum(1 << at for at, pair in enumerate(pairs) if pair & mix) for mix in order}
    missing = sum(1 << at for at, pair in enumerate(pairs) if not pair & chosen)
    while missing:
        best = max(order, key=lambda mix: (holding[mix] & missing).bit_count())
        chosen, missing = chosen | best, missing & ~holding[best]
    return chosen
