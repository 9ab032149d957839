"""Python's integer arithmetic on terms. A result's bounds follow from its arguments', so none overflows."""

from collections.abc import Callable, Iterable

from .terms import (
    MEMOS,
    Bool,
    Int,
    Term,
    all_of,
    and_,
    any_of,
    bounds,
    iff,
    node,
    not_,
    or_,
    pick_bool,
    pick_int,
)

Factors = dict[Term, int]

# A comparison of more small terms than this is only marked, and left for `counting.py`.
MOST_TALLIED, TO_TALLY = 20, "to tally"


def as_int(value: Bool | Int) -> Int:
    if isinstance(value, Term):
        return pick_int(value, 1, 0) if value.is_bool else value
    return int(value)


def expand(parts: Iterable[tuple[int, Int]]) -> tuple[Factors, int]:
    factors: Factors = {}
    constant = 0
    for factor, value in parts:
        if not isinstance(value, Term):
            constant += factor * value
        elif value.op == "sum":
            constant += factor * value.data[1]
            for inner, term in zip(value.data[0], value.args, strict=True):
                factors[term] = factors.get(term, 0) + factor * inner
        else:
            factors[value] = factors.get(value, 0) + factor
    return {term: factor for term, factor in factors.items() if factor}, constant


def span(factors: Factors, constant: int) -> tuple[int, int]:
    ends = [sorted((factor * term.low, factor * term.high)) for term, factor in factors.items()]
    return constant + sum(low for low, _ in ends), constant + sum(high for _, high in ends)


def summed(factors: Factors, constant: int) -> Int:
    if not factors:
        return constant
    if constant == 0 and list(factors.values()) == [1]:
        return next(iter(factors))
    return node("sum", tuple(factors), (tuple(factors.values()), constant), span(factors, constant))


def total(values: Iterable[Int]) -> Int:
    return summed(*expand((1, value) for value in values))


def count(marks: Iterable[Bool]) -> Int:
    """How many of the marks hold."""
    return whole(total(map(as_int, marks)))


def whole(number: Int) -> Int:
    """The number as one term that sums do not take apart."""
    return node("count", (number,), None, bounds(number)) if isinstance(number, Term) else number


def add(a: Int, b: Int) -> Int:
    return total((a, b))


def subtract(a: Int, b: Int) -> Int:
    return summed(*expand(((1, a), (-1, b))))


def multiply(a: Int, b: Int) -> Int:
    if not isinstance(a, Term):
        return summed(*expand([(a, b)]))
    if not isinstance(b, Term):
        return multiply(b, a)
    corners = [x * y for x in bounds(a) for y in bounds(b)]
    return node("multiply", (a, b), None, (min(corners), max(corners)))


def divide(a: Int, b: Int) -> tuple[Int, Int]:
    """Python's `divmod`. A zero divisor counts as one: the caller reports that fault."""
    (a_low, a_high), (low, high) = bounds(a), bounds(b)
    if low < 0:
        negative = less(b, 0)
        quotient, rest = divide(pick_int(negative, subtract(0, a), a), absolute(b))
        return quotient, pick_int(negative, subtract(0, rest), rest)
    if low == 0:
        low, high = 1, max(high, 1)
        b = 1 if high == 1 else node("if", (equal(b, 0), 1, b), None, (low, high))
    if not isinstance(a, Term) and not isinstance(b, Term):
        return divmod(a, b)
    if a_low >= 0 and a_high < low:
        return 0, a
    corners = [x // y for x in (a_low, a_high) for y in (low, high)]
    quotient = node("divide", (a, b), None, (min(corners), max(corners)))
    return quotient, node("modulo", (a, b), None, (0, high - 1))


def absolute(a: Int) -> Int:
    if not isinstance(a, Term):
        return abs(a)
    if a.low >= 0:
        return a
    return node("if", (at_most(0, a), a, subtract(0, a)), "abs", (max(0, -a.high), max(-a.low, a.high)))


def equal(a: Int, b: Int) -> Bool:
    return a == b or _compare("equal", a, b)


def at_most(a: Int, b: Int) -> Bool:
    return a == b or _compare("at-most", a, b)


def less(a: Int, b: Int) -> Bool:
    return not_(at_most(b, a))


_COMPARED: dict[tuple[str, Int, Int], Bool] = {}
MEMOS.append(_COMPARED)


def _compare(op: str, a: Int, b: Int) -> Bool:
    known = _COMPARED.get((op, a, b))
    if known is None:
        known = _COMPARED[op, a, b] = _against_zero(op, *expand(((1, a), (-1, b))))
    return known


def by_cases(test: Callable[..., Bool]) -> Callable[..., Bool]:
    """Asks the test of each side of its arguments' `if`s, which leaves what is known of unmoved pieces in
    view."""

    known: dict[tuple[Int, ...], Bool] = {}
    MEMOS.append(known)

    def split(*wanted: Int) -> Bool:
        # A look-up in a large table is a chain of `if`s too long for recursion.
        waiting = [wanted]
        while wanted not in known:
            args = waiting[-1]
            picks = [a if isinstance(a, Term) and a.op == "if" and a.data is None else None for a in args]
            condition = next((pick.args[0] for pick in picks if pick is not None), None)
            if condition is None:
                known[waiting.pop()] = test(*args)
                continue
            then, otherwise = (
                tuple(
                    p.args[n] if p is not None and p.args[0] is condition else a
                    for p, a in zip(picks, args, strict=True)
                )
                for n in (1, 2)
            )
            if missing := [side for side in (otherwise, then) if side not in known]:
                waiting += missing
            else:
                known[waiting.pop()] = pick_bool(condition, known[then], known[otherwise])
        return known[wanted]

    return split


@by_cases
def pairs_equal(*numbers: Int) -> Bool:
    """Whether the first equals the second, the third the fourth, and so on."""
    parts = list(map(equal, numbers[::2], numbers[1::2]))
    if len(parts) != 2 or not all(isinstance(part, Term) and part.op == "equal" for part in parts):
        return all_of(parts)
    if all(isinstance(n, Term) and n.op == "sum" for n in numbers):
        # `equal` has cancelled what the two sides share, which one atom would hide again.
        return all_of(parts)
    # Two points, such as squares, are told apart by one atom, which an encoding can make use of.
    a, b = sorted((numbers[::2], numbers[1::2]), key=lambda point: [getattr(n, "digest", n) for n in point])
    return node("same", (*a, *b))


@by_cases
def pair_less(a: Int, b: Int, c: Int, d: Int) -> Bool:
    """`(a, b) < (c, d)`."""
    return or_(less(a, c), and_(equal(a, c), less(b, d)))


def _against_zero(op: str, factors: Factors, constant: int) -> Bool:
    low, high = span(factors, constant)
    if low > 0 or high < 0 or low == high or (op == "at-most" and high == 0):
        return low <= 0 and (op == "at-most" or high == 0)
    if len(factors) > 2 or any(term.op == "count" for term in factors):
        # At either end of its range, a sum says something of each of its terms.
        if low == 0 or (high == 0 and op == "equal"):
            return _all_at_an_end(factors, is_least=low == 0)
        if high == 1 and op == "at-most":
            return not_(_all_at_an_end(factors, is_least=False))
    if len(factors) > 2 and all(is_small(*it) for it in factors.items()):
        if len(factors) > MOST_TALLIED:  # it keeps its order, in which like counts are alike
            return node(op, (summed(factors, 0), -constant), TO_TALLY)
        return compare_counts(op, factors, constant)
    if factors[min(factors, key=lambda term: term.digest)] < 0:
        # One form for both ways of writing a comparison.
        flipped = {term: -factor for term, factor in factors.items()}
        if op == "equal":
            return _against_zero(op, flipped, -constant)
        return not_(_against_zero(op, flipped, 1 - constant))
    if list(factors.values()) == [1]:
        return _with_constant(op, next(iter(factors)), -constant)
    ordered = sorted(factors.items(), key=lambda item: item[0].digest)
    left = summed({term: factor for term, factor in ordered if factor > 0}, 0)
    right = summed({term: -factor for term, factor in ordered if factor < 0}, -constant)
    return node(op, (left, right))


def _all_at_an_end(factors: Factors, *, is_least: bool) -> Bool:
    """Whether a sum is as small, or as large, as its terms allow."""
    return all_of(
        equal(
            term.args[0] if term.op == "count" else term, term.low if (factor > 0) == is_least else term.high
        )
        for term, factor in factors.items()
    )


def is_small(term: Term, factor: int) -> bool:
    return abs(factor) * (term.high - term.low) <= 4


def _with_constant(op: str, term: Term, constant: int) -> Bool:
    if term.op == "if":
        test, a, b = term.args
        if term.data == "abs":
            if op == "equal":
                return or_(equal(a, constant), equal(a, -constant))
            return and_(at_most(a, constant), at_most(-constant, a))
        if not (isinstance(a, Term) and isinstance(b, Term)):
            return pick_bool(test, _compare(op, a, constant), _compare(op, b, constant))
    return node(op, (term, constant))


def compare_counts(op: str, factors: Factors, constant: int) -> Bool:
    """Compares two tallies in unary, on which solvers are far quicker than on adders."""
    left, right, constant = marks_of(factors, constant)
    reach = min(len(left), len(right)) + abs(constant) + 1
    more, fewer = tally(left, reach), tally(right, reach)

    def reaches(levels: list[Bool], level: int) -> Bool:
        return level <= 0 or (level <= len(levels) and levels[level - 1])

    pairs = [(reaches(more, n), reaches(fewer, n + constant)) for n in range(min(0, -constant), reach + 1)]
    if op == "equal":
        return all_of(iff(a, b) for a, b in pairs)
    return not_(any_of(and_(a, not_(b)) for a, b in pairs))


def marks_of(factors: Factors, constant: int) -> tuple[list[Bool], list[Bool], int]:
    """Writes a sum as the marks that each add one, those that each take one away, and a constant."""
    more: list[Bool] = []
    fewer: list[Bool] = []
    for term, factor in factors.items():
        constant += factor * term.low
        marks = [at_most(level, term) for level in range(term.low + 1, term.high + 1)]
        (more if factor > 0 else fewer).extend(marks * abs(factor))
    return more, fewer, constant


def tally(marks: list[Bool], reach: int) -> list[Bool]:
    """Whether at least 1, 2, ... `reach` of the marks hold."""
    levels: list[Bool] = []
    for mark in marks:
        steps = zip([*levels, False], [True, *levels], strict=True)
        levels = [or_(held, and_(mark, below)) for held, below in steps][:reach]
    return levels
