"""Each way to rewrite or split a query, against the values that the query has as it stands."""

import operator
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from constructs import CONSTRUCTS, PARAMETERS, parameters
from regelwerk_proofs.prover import splitting
from regelwerk_proofs.prover.solver import GAVE_UP, Answer, check, solve
from regelwerk_proofs.symbolic import arithmetic
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.counting import by_changes, in_unary
from regelwerk_proofs.symbolic.evaluator import Evaluator
from regelwerk_proofs.symbolic.pigeonholes import by_pigeonholes
from regelwerk_proofs.symbolic.rewriting import substituted
from regelwerk_proofs.symbolic.sequences import contains, firsts
from regelwerk_proofs.symbolic.terms import (
    all_of,
    any_of,
    boolean,
    iff,
    integer,
    not_,
    or_,
    pick_int,
    scratch,
    terms_made,
    walk,
)
from regelwerk_proofs.symbolic.values import TooMuch, equal

pytestmark = pytest.mark.slow

CELLS = tuple(integer(f"position.board.{at}", 0, 2) for at in range(24))
SOURCE, TARGET = integer("source", 0, 23), integer("target", 0, 23)


def unknowns_of(*formulas):
    return [it for it in walk(formulas) if it.op == "var"]


def any_values(data, unknowns):
    return {
        it.data: data.draw(st.booleans() if it.is_bool else st.integers(it.low, it.high)) for it in unknowns
    }


@pytest.mark.parametrize("name", CONSTRUCTS)
def test_giving_some_unknowns_their_values_changes_no_value(name):
    function = CONSTRUCTS[name]
    arguments = [PARAMETERS[it][0] for it in parameters(function)]
    result = Evaluator(lambda it: solve([it], "bits").status == "unsat").call(function, *arguments)

    @settings(max_examples=5)
    @given(st.data())
    def agree(data):
        unknowns = unknowns_of(result.fault, *(equal(it, None) for it in arguments), *_terms(result.value))
        values = any_values(data, unknowns)
        chosen = {it: values[it.data] for it in unknowns if data.draw(st.booleans())}
        value = Assignment(values)
        for term in (result.fault, *_terms(result.value)):
            assert value(substituted(term, chosen)) == value(term)

    agree()


def _terms(value):
    if isinstance(value, tuple):
        return [it for part in value for it in _terms(part)]
    if parts := getattr(value, "slots", None) or getattr(value, "options", None):
        return _terms(parts)
    return [value] if hasattr(value, "op") else []


def moved(board, source, target):
    board = list(board)
    board[target], board[source] = board[source], 0
    return tuple(board)


def counts(before, source, target):
    after = moved(before, source, target)
    return (
        before.count(1),
        after.count(1),
        sum(1 for it in after if it),
        len({at for at, it in enumerate(before) if it}),
        len({at for at, it in enumerate(after) if it == 2}),
        sum(after),
        sum(before),
        source,
    )


@settings(max_examples=30)
@given(st.data())
def test_counts_compare_as_in_python_in_each_encoding(data):
    values = any_values(data, (*CELLS, SOURCE, TARGET))
    real = counts(*Assignment(values)((CELLS, SOURCE, TARGET)))
    terms = Evaluator().call(counts, CELLS, SOURCE, TARGET).value
    formulas, expected = [], True
    for _ in range(2):
        weights = data.draw(
            st.dictionaries(st.sampled_from(range(len(real))), st.sampled_from([1, -1, 2]), max_size=3)
        )
        total = sum(weight * real[at] for at, weight in weights.items())
        ours, theirs = data.draw(
            st.sampled_from([(arithmetic.equal, operator.eq), (arithmetic.at_most, operator.le)])
        )
        bound = data.draw(st.sampled_from([total, total, total - 1, total + 1, 0]))
        formula = ours(
            arithmetic.total(arithmetic.multiply(w, terms[at]) for at, w in weights.items()), bound
        )
        formulas.append(formula if theirs(total, bound) else not_(formula))
    if data.draw(st.booleans()):
        formulas[0], expected = not_(formulas[0]), False
    whole = all_of(formulas)
    assert Assignment(values)(whole) == Assignment(values)(in_unary(whole)) == expected
    pinned = substituted(by_changes(whole), {it: values[it.data] for it in (*CELLS, SOURCE, TARGET)})
    assert solve([pinned], "bits").status == ("sat" if expected else "unsat")


def test_a_count_after_a_move_is_written_by_what_changes():
    before, after = Evaluator().call(counts, CELLS, SOURCE, TARGET).value[:2]
    query = by_changes(all_of((arithmetic.at_most(before, 5), arithmetic.less(5, after))))
    assert [it.high for it in unknowns_of(query) if it.data.startswith("count")] == [24]


@pytest.mark.parametrize("wanted", range(-1, 9))
def test_the_cases_cover_every_value(wanted, monkeypatch):
    """The solver is made to give up until the first unknown is gone."""
    which, other = integer("which", 0, 7), integer("other", 0, 9)

    def gives_up(query, *limits):
        return Answer("unknown", reason=GAVE_UP) if which in walk([query]) else check(query, *limits)

    monkeypatch.setattr(splitting, "check", gives_up)
    monkeypatch.setattr(splitting._Work, "_worth_splitting", lambda *_: (which, 0.1))
    number = 0
    for value in range(8):
        number = pick_int(arithmetic.equal(which, value), arithmetic.multiply(value, other), number)
    answer = splitting.solve_in_cases(
        arithmetic.equal(other, 3), arithmetic.equal(number, 3 * wanted), None, 10**8
    )
    assert answer.status == ("sat" if 0 <= wanted <= 7 else "unsat")
    assert answer.status == "unsat" or answer.values((which, other)) == (wanted, 3)


POINTS = st.tuples(st.integers(0, 5), st.integers(0, 5))


@settings(max_examples=40)
@given(st.lists(st.frozensets(POINTS, min_size=8), min_size=2, max_size=2), POINTS, POINTS, st.booleans())
def test_a_point_is_in_a_set_as_in_python_in_each_encoding(sets, one, other, is_true):
    points = {it: (integer(f"{it}.x", 0, 5), integer(f"{it}.y", 0, 5)) for it in ("one", "other")}
    asked = [(some, points[name], real) for some in sets for name, real in (("one", one), ("other", other))]
    answers = all_of(iff(contains(some, point), real in some) for some, point, real in asked)
    claim = answers if is_true else not_(answers)
    pinned = equal((*points.values(),), (one, other))
    for query in (claim, substituted(claim, {points["one"][0]: one[0]})):
        for encoding in ("bits", "integers"):
            assert solve([query, pinned], encoding).status == ("sat" if is_true else "unsat")
    assert Assignment({"one.x": one[0], "one.y": one[1], "other.x": other[0], "other.y": other[1]})(answers)


def all_taken(pieces, places):
    at = [integer(f"piece.{n}", 0, 99) for n in range(pieces)]
    return all_of(any_of(equal(it, place) for it in at) for place in range(places))


@pytest.mark.parametrize(("pieces", "places"), [(9, 9), (9, 10), (12, 11), (25, 26), (25, 40)])
def test_fewer_pieces_than_places_leave_one_free(pieces, places):
    answer = splitting.solve_in_cases(True, all_taken(pieces, places), None, 10**8)
    assert answer.status == ("sat" if pieces >= places else "unsat")


@pytest.mark.parametrize("taken", [9, 10])
def test_counting_places_loses_no_solution_and_is_not_taken_for_one(taken, monkeypatch):
    """Of twelve places, the first are taken. The solver is made to give up its first try."""
    at = [integer(f"piece.{n}", 0, 99) for n in range(9)]
    are_taken = (any_of(equal(it, place) for it in at) for place in range(12))
    query = all_of(
        it if place < taken else or_(it, boolean(f"free.{place}")) for place, it in enumerate(are_taken)
    )
    assert solve([by_pigeonholes(query)], "bits").status == ("sat" if taken == 9 else "unsat")
    tries = iter([Answer("unknown", reason=GAVE_UP)])
    monkeypatch.setattr(splitting, "check", lambda *asked: next(tries, None) or check(*asked))
    answer = splitting.solve_in_cases(True, query, None, 10**8)
    assert answer.values(query) if taken == 9 else answer.status == "unsat"


def test_terms_that_differ_in_a_number_have_a_fixed_order():
    """Otherwise a query would read differently in each process, and the solver's work would differ."""
    number = integer("number", -9, 2**62)
    assert len({equal(number, it).digest for it in (-2, -1, 0, 1, 2**61)}) == 5


@pytest.mark.parametrize(("one", "other"), [(unknowns_of, all_taken), ("left", "right"), ((-1,), (-2,))])
def test_the_name_of_an_unknown_does_not_depend_on_those_before_it(one, other):
    busy = Evaluator()
    busy.unknown("exists", one)
    assert busy.unknown("exists", other) is Evaluator().unknown("exists", other)


def test_a_premise_that_was_left_out_is_taken_back():
    wide = [integer(f"wide.{at}", 0, 1) for at in range(600)]
    premise = not_(all_of(not_(arithmetic.equal(a, b)) for a, b in pairwise(wide)))
    goal = arithmetic.equal(SOURCE, 1)
    assert splitting._needed([premise], goal)[1] == [premise]
    assert splitting.solve_in_cases(premise, goal, None, 10**8).values(premise)


def test_the_terms_of_one_case_are_forgotten():
    made = terms_made()
    with scratch():
        arithmetic.equal(integer("passing", 0, 99), 17)
        assert terms_made() > made
    assert terms_made() == made


def test_a_choice_among_too_many_items_is_refused():
    with scratch(), pytest.raises(TooMuch, match="3,000 unknown items"):
        firsts(boolean(f"item.{n}") for n in range(3100))
