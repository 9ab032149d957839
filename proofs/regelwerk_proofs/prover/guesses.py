"""Guesses invariants from play: bounds on a measure, or on a sum or difference, perhaps under a guard.

A set of sampled positions is an integer, with a bit for each.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from heapq import nlargest
from itertools import combinations, product
from operator import and_, itemgetter, or_
from typing import Any, NamedTuple

from regelwerk.game.spec import python_name

Row = tuple[int, ...]
# Samples thin out toward a bound that is only chance. So one in so many must be right at it.
_RAREST, _FEWEST_SAMPLES = 25, 5
_FEW_GUARDS = 12
_MINUS = "\N{MINUS SIGN}"  # unlike any within a measure


class Guard(NamedTuple):
    """The samples that a guess speaks of, and expressions of which one is true of any other."""

    samples: int
    unless: tuple[str, ...]


class Quantity(NamedTuple):
    """A measure, or a sum or difference, with its `value` in one position and its `samples` by value."""

    size: int
    text: str
    is_truth: bool
    value: int
    samples: Mapping[int, int]


class Samples:
    """Positions that are taken to be reachable, as their `measures`. `truths` marks the yes-or-no ones."""

    def __init__(
        self, measures: Sequence[str], truths: Sequence[bool], readings: Mapping[str, Sequence[str]]
    ) -> None:
        self.measures, self.truths, self.readings, self.count = measures, truths, readings, 0
        self._by_value: list[dict[int, int]] = [defaultdict(int) for _ in measures]
        self._by_reading: dict[tuple[str, str], int] = defaultdict(int)

    def add(self, row: Row, mix: Mapping[str, str]) -> None:
        for table, value in zip(self._by_value, row, strict=True):
            table[value] |= 1 << self.count
        for reading in mix.items():
            self._by_reading[reading] |= 1 << self.count
        self.count += 1

    def excluding(self, row: Row, mix: Mapping[str, str], most: int) -> dict[str, float]:
        """The likeliest guesses that hold of all samples and not of this position, each with its weight.

        A guess weighs more if more samples are right at its bound, if it is an equation, and if it is short.
        """
        scopes = [*product(self._guards(row), self._scopes(mix))]
        amongs, found = [guard.samples & scope for guard, (_, scope) in scopes], []
        for quantity, sign in product(self._quantities(row), (1, -1)):
            values = sorted(quantity.samples, key=lambda it: -sign * it)
            beyond = reduce(
                or_, (quantity.samples[it] for it in values if sign * it >= sign * quantity.value), 0
            )
            best: tuple[float, Any] = (0, None)
            for among, (guard, (reading, _)) in zip(amongs, scopes, strict=True):
                if among and not among & beyond:
                    end = next(it for it in values if quantity.samples[it] & among)
                    met, count = (quantity.samples[end] & among).bit_count(), among.bit_count()
                    weight = met / 2 ** (
                        quantity.size + len(guard.unless) + bool(reading) + 2 * (met < count)
                    )
                    if met >= _FEWEST_SAMPLES and met * _RAREST >= count and weight > best[0]:
                        best = weight, (quantity, sign * (met < count), end, guard, reading)
            if best[0]:
                found.append(best)
        return {self._text(*guess): weight for weight, guess in nlargest(most, found, key=itemgetter(0))}

    def _text(self, quantity: Quantity, sign: int, end: int, guard: Guard, reading: str) -> str:
        """Writes a bound from above or below, by its `sign`; or with 0, an equation."""
        fits = (them for it, them in quantity.samples.items() if it == end or sign * it < sign * end)
        relation, (one, minus, other) = ("==", "<=", ">=")[sign], quantity.text.partition(_MINUS)
        said = (
            f"{one} {relation} {other}"
            if minus and not end
            else f"{one}{' - ' if minus else ''}{other} {relation} {end}"
        )
        excepted = self._unless(reading, guard.samples & ~reduce(or_, fits))
        return " or ".join(
            filter(None, (excepted, *guard.unless, _is(one, bool(end)) if quantity.is_truth else said))
        )

    def _scopes(self, mix: Mapping[str, str]) -> list[tuple[str, int]]:
        return [("", -1), *((name, self._by_reading[name, mix[name]]) for name in self.readings)]

    def _unless(self, reading: str, failing: int) -> str:
        """Excepts just those values of the reading under which some sample fails."""
        values = [
            f'"{it}"' for it in self.readings.get(reading, ()) if self._by_reading[reading, it] & failing
        ]
        asked = f"setting.readings.{python_name(reading)}"
        return (
            f"{asked} in ({', '.join(values)})"
            if values[1:]
            else "".join(f"{asked} == {it}" for it in values)
        )

    def _guards(self, row: Row) -> Iterator[Guard]:
        """The guards that this position meets. Where there are few simple ones, up to three go together."""
        everyone, simple = (1 << self.count) - 1, []
        yield Guard(everyone, ())
        for text, is_truth, table, value in zip(self.measures, self.truths, self._by_value, row, strict=True):
            if (zero := table.get(0, 0)) not in (0, everyone):
                unless = _is(text, not value) if is_truth else f"{text} {'==' if value else '!='} 0"
                simple.append(Guard(everyone & ~zero if value else zero, (unless,)))
            if value and not is_truth and table.get(value, 0) not in (0, everyone):
                yield Guard(table[value], (f"{text} != {value}",))
        for count in (1, 2, 3) if len(simple) <= _FEW_GUARDS else (1,):
            for some in combinations(simple, count):
                yield Guard(reduce(and_, (it.samples for it in some)), tuple(it.unless[0] for it in some))

    def _quantities(self, row: Row) -> Iterator[Quantity]:
        alone = [Quantity(1, *it) for it in zip(self.measures, self.truths, row, self._by_value, strict=True)]
        yield from alone
        for (one, other), sign in product(combinations(alone, 2), (1, -1)):
            if not (one.is_truth and other.is_truth):
                table: dict[int, int] = defaultdict(int)
                for (x, these), (y, those) in product(one.samples.items(), other.samples.items()):
                    if both := these & those:
                        table[x + sign * y] |= both
                text = _term(one.text) + (" + " if sign > 0 else _MINUS) + _term(other.text)
                yield Quantity(
                    2 + one.is_truth + other.is_truth, text, False, one.value + sign * other.value, table
                )


def _term(text: str) -> str:
    is_whole = isinstance(
        ast.parse(text, mode="eval").body, ast.Name | ast.Call | ast.Attribute | ast.Subscript
    )
    return text if is_whole else f"({text})"


def _is(text: str, wanted: bool) -> str:
    node = ast.parse(text, mode="eval").body
    if (
        isinstance(node, ast.Compare)
        and [type(it) for it in node.ops] == [ast.Eq]
        and text.count(" == ") == 1
    ):
        return text if wanted else text.replace(" == ", " != ")
    return text if wanted else f"not {_term(text)}"
