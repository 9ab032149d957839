"""How each class of material fares: exact counts, with Silver on turn."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from regelwerk import MalformedText
from regelwerk.games.dyade.pieces import Position
from regelwerk.games.dyade.validity import gold_count
from regelwerk.text import choose, plain, quoted
from regelwerk_proofs.pool import Pool
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.games.dyade.endings.layout import FORCES, MOST_DYADES, Force, Material, layout_of
from regelwerk_tools.games.dyade.endings.tables import MOST_WORKERS, NO_POSITION, Tables
from regelwerk_tools.games.dyade.endings.values import NEITHER, Dyades

SPARES = {"none": (False, False), "silver": (True, False), "black": (False, True), "both": (True, True)}


class Longest(NamedTuple):
    plies: int
    position: Position


class Row(NamedTuple):
    material: Material
    wins: int
    neither: int
    losses: int
    longest_win: Longest | None
    longest_loss: Longest | None

    @property
    def positions(self) -> int:
        return self.wins + self.neither + self.losses

    @property
    def spares(self) -> str:
        held = (self.material.own.spare, self.material.enemy.spare)
        return next(name for name, spares in SPARES.items() if spares == held)


def count_classes(
    game: Dyades, materials: Iterable[str], spares: Iterable[str], jobs: int = 1, reporter: Reporter = SILENT
) -> list[Row]:
    """Counts the wins and losses in each class that is named."""
    with Pool(min(jobs, MOST_WORKERS)) as pool:
        tables = Tables(game, pool, reporter)
        return [row_of(tables, material) for material in materials_named(game, materials, spares)]


def row_of(tables: Tables, material: Material) -> Row:
    table = tables.table(material)
    values = table[table != NO_POSITION]

    def longest(sign: int) -> Longest | None:
        most = int((values * sign).max())
        if most <= 0:
            return None
        return Longest(most - 1, tables.layout.position(material, int(np.argmax(table == most * sign))))

    wins, neither, losses = (int(some.sum()) for some in (values > 0, values == NEITHER, values < 0))
    return Row(material, wins, neither, losses, longest(1), longest(-1))


def materials_named(game: Dyades, texts: Iterable[str], spares: Iterable[str] = ()) -> list[Material]:
    """The valid classes that texts like `gold+plain:plain` or `2:1` name, with these spares or with any."""
    held = [SPARES[choose("choice of spares", name, SPARES)] for name in spares] or list(SPARES.values())
    materials = []
    for text in texts:
        sides = plain(text).replace(" ", "").split(":")
        if len(sides) != 2 or not all(sides):
            raise MalformedText(
                f"{quoted(text)} is no material; write Silver's and Black's, like gold+plain:plain or 2:1"
            )
        named = [
            Material(own._replace(spare=own_spare), enemy._replace(spare=enemy_spare))
            for own, enemy, (own_spare, enemy_spare) in product(_forces(sides[0]), _forces(sides[1]), held)
            if own.dyades + enemy.dyades <= MOST_DYADES
        ]
        if not named:
            raise MalformedText(f"there is no table of {quoted(text)}: tables hold 1:1, 2:1 and 1:2 dyades")
        valid = [each for each in named if gold_count(game.setting, layout_of().position(each, 0))]
        if not valid:
            raise MalformedText(
                f"no valid position has {quoted(text)} and these spares: unless gold-supply=unlimited, "
                "a side has at most one gold dyade, counting its spare"
            )
        materials += valid
    return list(dict.fromkeys(materials))


def _forces(text: str) -> list[Force]:
    candidates = [force for force in FORCES if force.dyades and not force.spare]
    if text.isdigit():
        return [force for force in candidates if str(force.dyades) == text]
    kinds = sorted(choose("kind of dyade", kind, ("plain", "gold")) for kind in text.split("+"))
    return [force for force in candidates if force.kinds == kinds]
