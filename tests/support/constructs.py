"""A function for each construct of the language. A parameter's name says which values it takes."""

from itertools import pairwise
from types import SimpleNamespace
from typing import Literal, NamedTuple

from hypothesis import strategies as st

from regelwerk.language.domains import domain_of
from regelwerk.language.subset import (
    are_distinct,
    is_exactly,
    is_sorted,
    no_two,
    remove_one,
    replace_at,
    replace_one,
)
from regelwerk_proofs.symbolic.terms import boolean, integer
from regelwerk_proofs.symbolic.unknowns import slots, unknown
from regelwerk_proofs.symbolic.values import one_of


class Spot(NamedTuple):
    x: int
    y: int = 0

    @property
    def reach(self):
        return abs(self.x) + abs(self.y)


def any_number(name):
    return integer(name, -9, 9)


def any_small(name):
    return integer(name, 0, 3)


def any_spot(name):
    return Spot(any_small(f"{name}.x"), any_small(f"{name}.y"))


WORDS = ("left", "right", None)
numbers, smalls = st.integers(-9, 9), st.integers(0, 3)
spots = st.builds(Spot, smalls, smalls)
bags = st.lists(smalls, max_size=4).map(sorted).map(tuple)
SMALL_SET = frozenset[Literal[0, 1, 2, 3]]
PARAMETERS = {
    "a": (any_number("a"), numbers),
    "b": (any_number("b"), numbers),
    "n": (any_small("n"), smalls),
    "flag": (boolean("flag"), st.booleans()),
    "word": (one_of("word", WORDS), st.sampled_from(WORDS)),
    "p": (any_spot("p"), spots),
    "q": (any_spot("q"), spots),
    "path": (slots("path", 4, any_small, "prefix"), st.lists(smalls, max_size=4).map(tuple)),
    "bag": (slots("bag", 4, any_small), bags),
    "other": (slots("other", 4, any_small), bags),
    "crowd": (slots("crowd", 3, any_spot), st.lists(spots, max_size=3).map(sorted).map(tuple)),
    "some": (unknown(domain_of(SMALL_SET), "some"), st.frozensets(smalls)),
    "more": (unknown(domain_of(SMALL_SET), "more"), st.frozensets(smalls)),
    "sides": (unknown(domain_of(frozenset[Literal[WORDS]]), "sides"), st.frozensets(st.sampled_from(WORDS))),
}
TABLE = (Spot(1, 2), Spot(3, 0), Spot(0, 0))
KNOWN = frozenset({Spot(0, 1), Spot(0, 2), Spot(1, 1), Spot(1, 2), Spot(3, 3)})
MIDDLE = (1.0, 2)
BY_SET = {frozenset((0, 1)): 5}
NAMES = {"left": 1, "right": 5}


def scaled(value, by=2, *, plus=0):
    return value * by + plus


def exceeds(one, other):
    return one > other + 1


KIT = SimpleNamespace(scaled=scaled)


def early_returns(a, b):
    if a > b:
        return "greater"
    if a < 0:
        b = -b
    else:
        a, b = b, a
    return None if a == b else a - b


def assigned_on_one_side(a):
    if a > 0:
        found = a
    return found


def loop_in_order(path, n):
    weight = 0
    for index, item in enumerate(path):
        if item == n:
            return (index, weight)
        weight += weight + item
    return weight


def loop_over_a_bag(crowd, n):
    for spot in crowd:
        if spot.y >= n:
            return spot
    return None


def loop_that_faults(path, a):
    for item in path:
        if a // item > 1:
            return item
    return -1


def unpacked(path):
    first, second = path
    assert first != second
    return second


def counts_down(n):
    while n:
        n -= 1
    return n


def accumulates_over_a_bag(bag):
    weight = 0
    for item in bag:
        weight = 2 * weight + item
    return weight


def first_of_two_bags(bag, other):
    for item in bag + other:
        return item
    return None


def shares(path, a):
    for item in path:
        yield a // item


def stops_before_an_error(path, a):
    for share in shares(path, a):
        if share > 2:
            return share
    return None


def no_return(flag):
    if flag:
        return 1


CONSTRUCTS = {
    "operations on sets": lambda some, more: tuple(
        tuple(sorted(it)) for it in (some | more, some & more, some - more)
    ),
    "order of sets": lambda some, more: (some <= more, some < more, some >= more, some > more, some == more),
    "sizes of changed sets": lambda some, n, a: (
        len(some | {n, a}),
        len(some - {n}),
        len({a, n} & some),
        len({a} - some),
    ),
    "a set changed twice": lambda some, n, a, flag: len((some - {n} if flag else some) | {a}) - len(some),
    "sets of words": lambda sides, word: (word in sides, len(sides | {word}), sides - {word} == {"left"}),
    "a known set or an unknown one": lambda some, n, flag: n in (frozenset((0, 2)) if flag else some),
    "frozen or not": lambda some, n: (isinstance(some | {n}, frozenset), isinstance({n} | some, frozenset)),
    "a set with a tuple": lambda some, n: some | (n,),
    "the first of some": lambda path, n: next((item for item in path if 6 // item > n), None),
    "sorting what may be None": lambda word, n, a: tuple(sorted((n, a if word else None, 2))),
    "sorting what is not None": lambda word, n: tuple(
        sorted(x for x in (n, word and 1, 2, 0) if x is not None)
    ),
    "a set as a key": lambda n, flag: BY_SET[{n, 1}] if flag else 0,
    "exact types": lambda p, flag: (is_exactly(p if flag else (1, 2), Spot), is_exactly(p, tuple)),
    "a row": lambda n, a, p: (replace_at((0, p, None), n, a), is_sorted((n, a, 2))),
    "a dictionary's keys": lambda word: (len(NAMES), sum(key == word for key in NAMES), int("20")),
    "sums": lambda a, b, flag: (a + b - 3, -a, 3 * a - b * 2, a * b, a + flag, a - a),
    "division": lambda a, b: (a // b, a % b),
    "division by constants": lambda a: (a // 2, a % 2, a // 3, a % 3, a // -4, a % -4, a % 1, 7 // (a + 10)),
    "extremes": lambda a, b, n: (abs(a), abs(a - b) == 2, abs(a) <= n, abs(a) < 3, min(a, b, 1), max(a, n)),
    "extremes of a bag": lambda bag, crowd: (min(bag, default=None), max(crowd)),
    "comparisons": lambda a, b: (a < b, a <= b, a > b, a >= b, a == b, a != b, 2 * a == b + 1, -a < 3),
    "chained comparison": lambda a, b, n: -2 < a <= n < 6 // b,
    "and, or, not": lambda a, flag, word: (a and flag, word or a, not word, flag or a, flag and word),
    "short circuit": lambda a, b: (b != 0 and a // b > 0, b == 0 or a % b == 0),
    "conditional": lambda a, flag, p, path: ((p, 1) if flag else path, a if a > 0 else "none"),
    "identity": lambda word, flag: (word is None, word is not None, flag is True, word == "left"),
    "records": lambda p, a: (Spot(a), Spot(y=a, x=1), p._replace(y=a), p.reach, p[1], isinstance(p, Spot)),
    "order of records": lambda p, q, flag: (
        p < q,
        p >= q,
        p == q,
        (p if flag else q) < Spot(1, 2),
        (*p, 1) > q,
    ),
    "missing attribute": lambda p, flag: (p if flag else None).x,
    "index into a constant": lambda a: TABLE[a],
    "index into a path": lambda path, a: path[a],
    "last of a path": lambda path: path[-1],
    "dictionary": lambda word: (word in NAMES, NAMES[word]),
    "slices": lambda path: (path[1:], path[:2], path[:-1], path[1:-1], path[-2:], path[::-1], path[:-3]),
    "slice with an unknown end": lambda path, n: (path[:n], TABLE[n:]),
    "membership": lambda p, a, bag, word: (
        p in KNOWN,
        a in bag,
        a not in range(2, 5),
        word in ("left", None),
    ),
    "length and truth": lambda bag, path: (len(bag), bool(path), not bag, len(bag) == len(path) + 1),
    "tallies": lambda bag, other, n: (
        len(bag) + n <= len(other),
        len(bag) > 2,
        2 * len(bag) == len(other) - n,
    ),
    "joining": lambda path, n, p: (path + p, (*path, n), (n, *path, *path), p + path, (n,) * n),
    "filtering": lambda path, n: tuple(x + 1 for x in path if x != n)[-1],
    "nested generators": lambda path, p: tuple((x, y) for x in path for y in p if x < y if x != 1),
    "any and all": lambda bag, n: (any(x == n for x in bag), all(x > n for x in bag), all(bag), any(bag)),
    "any stops early": lambda path: any(3 // x > 1 for x in path),
    "sum": lambda bag, crowd, n: (sum(bag), sum(s.x > n for s in crowd), sum((s.y for s in crowd), n)),
    "zip": lambda path, p: (tuple(zip(path, p, strict=False)), tuple(pairwise(path)), tuple(reversed(path))),
    "strict zip": lambda path, p: tuple(zip(path, p, strict=True)),
    "range": lambda n, a: (tuple(range(n)), tuple(range(a, n))[:3], tuple(enumerate(range(3), n))),
    "next": lambda path, n: (next((x for x in path if x > n), None), next(x for x in path if x < n)),
    "count and index": lambda path, bag, n: (bag.count(n), path.index(n)),
    "sorting": lambda path, bag, p, q: (tuple(sorted(path + bag)), tuple(sorted((p, q)))[1]),
    "equal bags": lambda bag, other, n: (bag == other, bag == (), bag == (n,), bag == (1, 2), bag == (2, 1)),
    "a bag and a path": lambda bag, path: (bag == path, tuple(x for x in bag if x > 1) == path[:1]),
    "equal paths": lambda path, p: (path == p, path[1:] == path[:-1], tuple(x for x in path if x) == p),
    "sets": lambda path, bag: (len(set(path)), set(path) == set(bag), len({x % 2 for x in bag})),
    "remove_one": lambda bag, path, n: (remove_one(bag, n), remove_one(path, n)),
    "replace_one": lambda crowd, p, q: (replace_one(crowd, p, q), replace_one(crowd, p, q) == crowd),
    "pairwise words": lambda bag, crowd: (are_distinct(bag), are_distinct(crowd), no_two(exceeds, bag)),
    "words on generators": lambda bag, path: (
        are_distinct(x // 2 for x in bag),
        no_two(exceeds, (x for x in path)),
    ),
    "a set of many choices": lambda path, bag: len(
        {"abcdefghijklm"[3 * x + y] for x in path[:2] for y in bag}
    ),
    "calls": lambda a, n: (scaled(a), scaled(a, n, plus=a), KIT.scaled(by=3, value=a), scaled(*(a, n))),
    "a default beside several items": lambda a, b: max(a, b, default=0),
    "a loop's name hides the outer one": lambda path, n: sum(1 for x in path if x > n for n in path),
    "a bag's order": lambda bag, other: (bag[1:], tuple(enumerate(bag)), bag + other == other + bag, bag[0]),
    "a list is no tuple": lambda bag: (sorted(bag) == bag, *sorted(bag, key=lambda it: it % 2)),
    "zip stops before an error": lambda path, p: tuple(zip(p, (6 // x for x in path), strict=False)),
    "choice of function": lambda a, n: (abs, scaled)[n](a),
    **{
        function.__name__: function
        for function in (
            early_returns,
            assigned_on_one_side,
            loop_in_order,
            loop_over_a_bag,
            loop_that_faults,
            unpacked,
            no_return,
            counts_down,
            accumulates_over_a_bag,
            first_of_two_bags,
            stops_before_an_error,
        )
    },
}


def parameters(function):
    return function.__code__.co_varnames[: function.__code__.co_argcount]
