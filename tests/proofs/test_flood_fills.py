"""Loops with a list of what is to do, against CPython on every small board."""

from itertools import chain, combinations, product
from typing import Literal

import pytest

from binding import bind
from regelwerk.language.domains import domain_of
from regelwerk_proofs.prover.solver import solve
from regelwerk_proofs.symbolic import statements
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.evaluator import Evaluator
from regelwerk_proofs.symbolic.terms import integer
from regelwerk_proofs.symbolic.unknowns import unknown

pytestmark = pytest.mark.slow

# A square with a tail, numbered so that the longest way is against both orders.
NEAR = {0: (3, 1), 1: (0, 2), 2: (1, 3, 4), 3: (2, 0), 4: (2,)}


def marks_when_pushed(own, start):
    seen, todo, free = {start}, [start], set()
    while todo:
        cell = todo.pop()
        for other in NEAR[cell]:
            if other in seen:
                continue
            if other in own:
                seen.add(other)
                todo.append(other)
            else:
                free.add(other)
    return frozenset(seen), frozenset(free)


def marks_when_taken(own, start):
    seen, todo, is_open = set(), [start], False
    while len(todo) > 0:
        cell = todo.pop(0)
        if cell in seen:
            continue
        seen.add(cell)
        is_open = is_open or cell == 4
        todo.extend(it for it in NEAR[cell] if it in own and it not in seen)
    return frozenset(seen), is_open


def returns_on_the_way(own, start):
    seen, todo = {start}, {start}
    while todo:
        cell = todo.pop()
        if cell == 4:
            return True
        new = {it for it in NEAR[cell] if it in own} - seen
        seen |= new
        todo |= new
    return False


def one_within_another(own, start):
    seen, todo = {start}, [start]
    while todo:
        cell = todo.pop()
        for other in NEAR[cell]:
            if other not in seen and returns_on_the_way(own, other):
                seen.add(other)
                todo.append(other)
    return frozenset(seen)


def stops_at_three(own, start):
    seen, todo = {start}, [start]
    while todo:
        cell = todo.pop()
        for other in NEAR[cell]:
            if other in own and other not in seen and len(seen) < 3:
                seen.add(other)
                todo.append(other)
    return frozenset(seen)


def returns_the_first_odd_cell(own, start):
    seen, todo = {start}, [start]
    while todo:
        cell = todo.pop()
        if cell % 2:
            return cell
        for other in NEAR[cell]:
            if other in own and other not in seen:
                seen.add(other)
                todo.append(other)
    return None


def keeps_the_ways_that_it_took(own, start):
    seen, todo, ways = {start}, [start], set()
    while todo:
        cell = todo.pop()
        for other in NEAR[cell]:
            if other in own and other not in seen:
                seen.add(other)
                ways.add((cell, other))
                todo.append(other)
    return frozenset(ways)


def marks_what_it_skips(own, start):
    seen, todo = {start}, [start]
    while todo:
        cell = todo.pop()
        for other in NEAR[cell]:
            if other in own and other not in seen:
                seen.add(other)
                if cell != 1:
                    todo.append(other)
    return frozenset(seen)


def flag_of_the_last_cell(own, start):
    seen, todo, is_odd = {start}, [start], False
    while todo:
        cell = todo.pop()
        is_odd = cell % 2 == 1
        for other in NEAR[cell]:
            if other in own and other not in seen:
                seen.add(other)
                todo.append(other)
    return is_odd


def keeps_the_last_cell(own, start):
    seen, todo, last = {start}, [start], None
    while todo:
        cell = todo.pop()
        last = cell
        for other in NEAR[cell]:
            if other in own and other not in seen:
                seen.add(other)
                todo.append(other)
    return last


def fails_at_the_tail(own, start):
    seen, todo = {start}, [start]
    while todo:
        cell = todo.pop()
        for other in (NEAR[cell][0], NEAR[cell][1]):
            if other in own and other not in seen:
                seen.add(other)
                todo.append(other)
    return frozenset(seen)


def never_ends(own, start):
    seen, todo = {start}, [start]
    while todo:
        cell = todo.pop()
        seen.add(cell)
        if cell in own:
            todo.append(cell)
    return frozenset(seen)


FILLS = [marks_when_pushed, marks_when_taken, returns_on_the_way, one_within_another]
OTHERS = [
    stops_at_three,
    returns_the_first_odd_cell,
    keeps_the_ways_that_it_took,
    marks_what_it_skips,
    flag_of_the_last_cell,
    keeps_the_last_cell,
    fails_at_the_tail,
]
OWN, START = unknown(domain_of(frozenset[Literal[0, 1, 2, 3, 4]]), "own"), integer("start", 0, 4)


def evaluated(function, monkeypatch):
    """The result, and whether the last loop that ended was taken as a closure."""
    closure, found = statements.closure, []
    monkeypatch.setattr(statements, "closure", lambda *it: found.append(closure(*it)) or found[-1])
    result = Evaluator(lambda it: solve([it], "bits").status == "unsat").call(function, OWN, START)
    return result, found[-1] is not None


@pytest.mark.parametrize("function", [*FILLS, *OTHERS])
def test_a_loop_is_a_closure_only_if_its_order_does_not_matter(function, monkeypatch):
    result, is_closure = evaluated(function, monkeypatch)
    assert is_closure == (function in FILLS)
    boards = chain.from_iterable(combinations(NEAR, size) for size in range(6))
    for own, start in product(map(frozenset, boards), NEAR):
        values = {"start": start}
        bind(OWN, own, values, list)
        try:
            expected = False, function(own, start)
        except IndexError:
            expected = True, None
        fault = Assignment(values)(result.fault)
        assert (fault, None if fault else Assignment(values)(result.value)) == expected


def test_a_loop_that_may_not_end_is_no_closure(monkeypatch):
    monkeypatch.setattr(statements, "MOST_ROUNDS", 4)
    result, is_closure = evaluated(never_ends, monkeypatch)
    assert not is_closure and solve([result.fault], "bits").status == "sat"
