"""Rewrites comparisons of long counts, such as those of all discs on a board, into what a solver can follow.

A count after an action is written as the count before it, plus the cells that change. Which cell follows from
which is guessed from random values. A wrong guess is only slower, since the sum stays the same.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from . import arithmetic
from .arithmetic import (
    TO_TALLY,
    Factors,
    as_int,
    compare_counts,
    expand,
    is_small,
    marks_of,
    tally,
    total,
)
from .concrete import sampled
from .rewriting import rewritten, substituted
from .terms import Bool, Int, Term, all_of, and_, bounds, integer, not_, pick_int, walk

_SAMPLES, _MOST_MARKS = 128, 2000
# Shorter counts are not worth relating to each other.
_LONG = 6
# Most actions change fewer cells.
_FEW = 6

# A sum to which each truth value adds its weight if it holds.
Marks = dict[Term, int]


class _Count(NamedTuple):
    """The left side of a comparison less its right side, as `marks` and the `rest`."""

    marks: Marks
    rest: Int


def in_unary(formula: Bool) -> Bool:
    """The same formula, with each long count as a row of truth values: at least one, at least two..."""

    def compared(term: Term) -> Bool | Int:
        return compare_counts(term.op, *_difference(term)) if term.data == TO_TALLY else term

    return rewritten(formula, compared)


def by_changes(formula: Bool) -> Bool:
    """A formula with the same solutions, in which long counts share what they have in common.

    Each common part is a new unknown, or Z3 would add it up anew in each sum.
    """
    counts = {term: count for term in walk([formula]) if (count := _count_in(term))}
    marks = {mark: None for it in counts.values() for mark in it.marks}
    before = _earlier_marks(marks) if len(marks) <= _MOST_MARKS else {}
    if len(before) < 2:
        return formula
    shared, made = list[tuple[Marks, Int]](), dict[Term, Bool]()
    for term in sorted(counts, key=lambda term: sum(it in before for it in counts[term].marks)):
        unchanged, cells = Counter[Term](), defaultdict[object, list[Int]](list)
        for mark, weight in counts[term].marks.items():
            unchanged[old := before.get(mark, mark)] += weight
            if old is not mark:
                gain = arithmetic.subtract(as_int(and_(mark, not_(old))), as_int(and_(old, not_(mark))))
                cells[_cell_of(old)].append(arithmetic.multiply(weight, gain))
        changes = [change for gains in cells.values() for change in _as_changes(total(gains))]
        left, common = _without_shared(unchanged, shared)
        changes += ((weight, mark) for mark, weight in left.items())
        made[term] = _compared(term.op, changes, arithmetic.add(common, counts[term].rest))
    defined = (arithmetic.equal(number, arithmetic.count(marks)) for marks, number in shared)
    return all_of((substituted(formula, made), *defined))


def _difference(term: Term) -> tuple[Factors, int]:
    return expand(zip((1, -1), term.args, strict=True))


def _count_in(term: Term) -> _Count | None:
    if term.op not in ("equal", "at-most"):
        return None
    factors, constant = _difference(term)
    while any(it.op == "count" for it in factors):
        parts = [(factor, it.args[0] if it.op == "count" else it) for it, factor in factors.items()]
        factors, constant = expand([*parts, (1, constant)])
    small = {it: factor for it, factor in factors.items() if is_small(it, factor)}
    if len(small) < _LONG:
        return None
    more, fewer, constant = marks_of(small, constant)
    marks = Counter[Term]()
    for weight, mark in (*((1, it) for it in more), *((-1, it) for it in fewer)):
        if isinstance(mark, Term):
            marks[mark] += weight
        elif mark:
            constant += weight
    wide = {it: factor for it, factor in factors.items() if it not in small}
    return _Count(marks, arithmetic.summed(wide, constant))


def _earlier_marks(marks: Iterable[Term]) -> dict[Term, Term]:
    """For each mark that mostly agrees with a simpler one, that one."""
    marks, depths = [*marks], dict[Term, int]()
    for term in walk(marks):
        depths[term] = 1 + max((depths.get(it, 0) for it in term.args), default=0)
    samples = {
        mark: int.from_bytes(bytes(it)) for mark, it in zip(marks, sampled(marks, _SAMPLES), strict=True)
    }
    found, simplest = dict[Term, Term](), list[Term]()
    for mark in sorted(marks, key=depths.__getitem__):
        simpler = (it for it in simplest if depths[it] < depths[mark])
        old = min(simpler, key=lambda it: (samples[it] ^ samples[mark]).bit_count(), default=None)
        ones = samples[old].bit_count() if old is not None else 0
        if old is not None and 2 * (samples[old] ^ samples[mark]).bit_count() <= min(ones, _SAMPLES - ones):
            found[mark] = old
        else:
            simplest.append(mark)
    return found


def _cell_of(mark: Term) -> object:
    """What the names of its unknowns say after the field. A disc that turns over is then no change."""
    return frozenset(tuple(it.data.split(".")[2:]) or it.data for it in walk([mark]) if it.op == "var")


def _as_changes(gain: Int) -> list[tuple[int, Bool]]:
    low, high = bounds(gain)
    if not low <= 0 <= high:
        return [(low, True), *_as_changes(arithmetic.subtract(gain, low))]
    gains = [(1, arithmetic.at_most(level, gain)) for level in range(1, high + 1)]
    return gains + [(-1, arithmetic.at_most(gain, level)) for level in range(low, 0)]


def _without_shared(marks: Marks, shared: list[tuple[Marks, Int]]) -> tuple[Marks, Int]:
    """Takes the counts that are `shared` out of a sum. What is left is short, or joins them."""
    left, taken = {mark: weight for mark, weight in marks.items() if weight}, list[Int]()
    for known, number in shared:
        [(times, often)] = Counter(left.get(it, 0) for it in known).most_common(1)
        if times and 2 * often > len(known):
            left = {it: rest for it in left | known if (rest := left.get(it, 0) - times * known.get(it, 0))}
            taken.append(arithmetic.multiply(times, number))
    for weight in dict.fromkeys(left.values()):
        if len(alike := {it: 1 for it in left if left[it] == weight}) >= _LONG:
            shared.append((alike, number := integer(f"count?{len(shared)}", 0, len(alike))))
            left = {it: left[it] for it in left if it not in alike}
            taken.append(arithmetic.multiply(weight, number))
    return left, total(taken)


def _compared(op: str, changes: list[tuple[int, Bool]], rest: Int) -> Bool:
    """Compares the weights of the changes that hold, and the rest, with zero."""
    change = total(arithmetic.multiply(weight, as_int(mark)) for weight, mark in changes)
    factors, constant = expand([(1, change)])
    if isinstance(rest, Term) or len(factors) > 2 * _FEW**2:
        more, fewer, constant = marks_of(factors, constant)
        change = arithmetic.add(arithmetic.subtract(_number_of(more), _number_of(fewer)), constant)
    return (arithmetic.equal if op == "equal" else arithmetic.at_most)(arithmetic.add(rest, change), 0)


def _number_of(marks: list[Bool]) -> Int:
    """Counts the first few in unary, where the solver sees at once that no more hold."""
    levels = tally(marks, _FEW)
    number: Int = 0
    for level, is_reached in enumerate(levels, 1):
        number = pick_int(is_reached, arithmetic.count(marks) if level == _FEW else level, number)
    return arithmetic.whole(number)
