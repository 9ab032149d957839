"""Which vectors a run puts to the port, and under which mixes of readings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import combinations
from typing import Literal, NamedTuple
from zlib import crc32

from regelwerk import BadInput
from regelwerk.game.game import AnyGame
from regelwerk.game.mixes import Mix
from regelwerk.game.plugin import Plugin
from regelwerk.language.chance import Chance
from regelwerk.text import unknown
from regelwerk_tools.suites.vector import Suite, Vector

Breadth = Literal["one", "pairs", "every"]
_ROTATIONS = 16


class Check(NamedTuple):
    """One vector under one mix. A port that cannot load its position is sent a `history` instead."""

    suite: Suite
    vector: Vector
    mix: Mix
    history: Sequence[str] | None = None

    @property
    def model(self) -> AnyGame:
        return self.suite.model(self.vector.board, self.mix)

    @property
    def end_rule(self) -> str:
        return next(it for it in self.suite.plugin.spec.rules if it.endswith(".end"))

    @property
    def deciding(self) -> list[str]:
        """The rule that refuses its action; or those that act in it, and `end` if the game is over."""
        vector, rules = self.vector, self.suite.plugin.spec.rules
        acting = [it for it in vector.rules if not rules[it].refuses and vector.kind != "legal"]
        return (
            [vector.illegal]
            if vector.illegal
            else [*acting, *([self.end_rule] if any(vector.ending) else [])]
        )


class Selection(NamedTuple):
    """What to run. `readings` has, by game, the fixed ones; the others are defaults, or vary by `breadth`."""

    readings: Mapping[str, Mix] = {}
    breadth: Breadth = "one"
    boards: Sequence[str] | None = None
    only: Sequence[str] = ()
    study: bool = False

    def base(self, plugin: Plugin) -> Mix:
        return plugin.spec.mix(self.readings.get(plugin.name, {}))

    def fixed(self, plugin: Plugin) -> Mix:
        return self.base(plugin) if self.breadth == "one" else self.readings.get(plugin.name, {})

    def has_board(self, board: str | None) -> bool:
        return board is None or self.boards is None or board in self.boards


def check_patterns(suites: Sequence[Suite], patterns: Iterable[str]) -> None:
    ids = [vector.id for suite in suites for vector in suite.vectors]
    for pattern in patterns:
        if not any(fnmatchcase(id, pattern) for id in ids):
            raise BadInput(unknown("vector", pattern, ids))


def plan(suite: Suite, selection: Selection) -> Iterator[Check]:
    """Lists the checks, the smallest first. A vector that is named by its very id runs whatever it needs."""
    mixes, allowed = suite.mixes, suite.mixes.matching(selection.fixed(suite.plugin))
    base = mixes.matching(selection.base(suite.plugin))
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
            some = _pairwise(suite.plugin, some, some & base, crc32(vector.id.encode()) % _ROTATIONS)
        yield from (Check(suite, vector, mix) for mix in mixes.members(some))


@cache
def _pairwise(plugin: Plugin, box: int, chosen: int, rotation: int) -> int:
    """Adds mixes from the box until any two values that can meet there do. Each rotation picks other ones."""
    mixes = plugin.mixes
    readings = list(mixes.having.values())
    if len(readings) == 1:  # it has no other to pair with, so each of its values meets the whole box
        readings.append({"": box})
    pairs = [
        both
        for one, other in combinations(readings, 2)
        for these in one.values()
        for those in other.values()
        if (both := these & those & box)
    ]
    order = Chance(plugin.name, rotation).shuffled(1 << at for at in range(box.bit_length()) if box >> at & 1)
    holding = {mix: sum(1 << at for at, pair in enumerate(pairs) if pair & mix) for mix in order}
    missing = sum(1 << at for at, pair in enumerate(pairs) if not pair & chosen)
    while missing:
        best = max(order, key=lambda mix: (holding[mix] & missing).bit_count())
        chosen, missing = chosen | best, missing & ~holding[best]
    return chosen
