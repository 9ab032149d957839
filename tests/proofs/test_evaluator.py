"""The evaluator against CPython, one construct at a time: first its terms, then the solver's reading of
them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from binding import bind
from constructs import CONSTRUCTS, MIDDLE, PARAMETERS, Spot, parameters
from regelwerk.language.subset import are_distinct, remove_one, replace_one
from regelwerk_proofs.prover.solver import solve
from regelwerk_proofs.symbolic import arithmetic
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.evaluator import Evaluator, same_slots
from regelwerk_proofs.symbolic.terms import Term, all_of, boolean, iff, integer, not_, walk
from regelwerk_proofs.symbolic.values import TooHard, equal


def evaluated(function):
    return Evaluator(lambda it: solve([it], "bits").status == "unsat").call(
        function, *[PARAMETERS[name][0] for name in parameters(function)]
    )


def drawn(data, function):
    """Values for the unknowns, whether CPython raises on them, and what it returns."""
    values, args = {}, [data.draw(PARAMETERS[name][1], name) for name in parameters(function)]
    for name, arg in zip(parameters(function), args, strict=True):
        bind(PARAMETERS[name][0], arg, values, lambda items: data.draw(st.permutations(items)))
    try:
        return Assignment(values), False, function(*args)
    except Exception:
        return Assignment(values), True, None


@pytest.mark.slow
@pytest.mark.parametrize("name", CONSTRUCTS)
def test_terms_give_what_cpython_gives(name):
    result = evaluated(CONSTRUCTS[name])

    @settings(max_examples=60)
    @given(st.data())
    def agree(data):
        values, raised, expected = drawn(data, CONSTRUCTS[name])
        assert values(result.fault) == raised
        assert raised or repr(values(result.value)) == repr(expected)

    agree()


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["bits", "integers"])
@pytest.mark.parametrize("name", CONSTRUCTS)
def test_the_solver_reads_terms_as_cpython_does(name, encoding):
    result = evaluated(CONSTRUCTS[name])

    @settings(max_examples=4)
    @given(st.data())
    def agree(data):
        values, raised, expected = drawn(data, CONSTRUCTS[name])
        right = all_of((iff(result.fault, raised), raised or equal(result.value, expected)))
        pinned = [equal(term, values(term)) for term in walk([right]) if term.op == "var"]
        assert solve([*pinned, not_(right)], encoding).status == "unsat"
        assert solve([*pinned, right], encoding).status == "sat"

    agree()


OPERATIONS = {
    "+": (arithmetic.add, lambda a, b: a + b),
    "-": (arithmetic.subtract, lambda a, b: a - b),
    "*": (arithmetic.multiply, lambda a, b: a * b),
    "//": (lambda a, b: arithmetic.divide(a, b)[0], lambda a, b: a // (b or 1)),
    "%": (lambda a, b: arithmetic.divide(a, b)[1], lambda a, b: a % (b or 1)),
    "abs": (lambda a, b: arithmetic.absolute(a), lambda a, b: abs(a)),
    "<": (lambda a, b: arithmetic.as_int(arithmetic.less(a, b)), lambda a, b: int(a < b)),
    "==": (lambda a, b: arithmetic.as_int(arithmetic.equal(a, b)), lambda a, b: int(a == b)),
}


@pytest.mark.slow
@settings(max_examples=150)
@given(st.data())
def test_no_integer_leaves_its_bounds_or_its_bits(data):
    ends = st.one_of(st.integers(-3, 3), st.sampled_from([-129, -128, -17, -16, 15, 16, 127, 128]))
    pairs, values = [], {}
    for name in "xyz":
        low, value, high = sorted(data.draw(st.tuples(ends, ends, ends)))
        pairs.append((integer(name, low, high), value))
        values[name] = value
    for symbolic, plain in data.draw(
        st.lists(st.sampled_from(list(OPERATIONS.values())), min_size=1, max_size=4)
    ):
        (a, x), (b, y) = data.draw(st.sampled_from(pairs)), data.draw(st.sampled_from(pairs))
        pairs.append((symbolic(a, b), plain(x, y)))
    term, value = pairs[-1]
    assert Assignment(values)(term) == value
    if isinstance(term, Term):
        assert term.low <= value <= term.high
        pinned = [arithmetic.equal(*pair) for pair in pairs[:3]]
        assert solve([*pinned, not_(arithmetic.equal(term, value))], "bits").status == "unsat"


def never_ends(a):
    return a > 99 or never_ends(a)


REFUSED = {
    "sets among distinct items": (lambda a, b: are_distinct(({a}, {b})), "cannot hold"),
    "a set where a bag belongs": (lambda some, n: remove_one(some, n), "take a tuple"),
    "a float in a constant": (lambda p: p == MIDDLE, "float"),
    "true division": (lambda a: a / 2, "only"),
    "a float": (lambda a: a < 0.5, "0.5"),
    "an unknown built-in": (lambda a: hex(a), "`hex`"),
    "identity of numbers": (lambda a, b: a is b, "`is`"),
    "a long range": (lambda a: any(a == n for n in range(1000000000)), "range"),
    "recursion": (never_ends, "calls itself"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_would_be_a_guess_is_an_error_with_file_and_line(name):
    function, words = REFUSED[name]
    with pytest.raises(TooHard) as refusal:
        evaluated(function)
    assert words in refusal.value.reason
    assert refusal.value.file == __file__
    assert 0 <= refusal.value.line - function.__code__.co_firstlineno <= 3


def test_a_term_is_never_taken_for_true():
    with pytest.raises(TypeError):
        bool(boolean("flag"))


def test_same_slots_proves_only_equality_that_lines_up():
    def lines_up(bag, n):
        return same_slots(replace_one(bag, n, n), bag)

    def differs_if_unequal(bag, other):
        return same_slots(bag, other) or bag != other

    def never_same(bag, other):
        return not same_slots(bag, other)

    assert solve([not_(evaluated(lines_up).holds)], "bits").status == "unsat"
    assert solve([not_(evaluated(differs_if_unequal).holds)], "bits").status == "sat"
    assert solve([not_(evaluated(never_same).holds)], "bits").status == "sat"


def test_a_remembered_call_tells_true_from_one():
    def both(flag):
        return (kind_of(True), kind_of(1), kind_of((1, 2)), kind_of(Spot(1, 2)))

    assert evaluated(both).value == ("truth", "other", "other", "spot")


def kind_of(value):
    return "truth" if isinstance(value, bool) else "spot" if isinstance(value, Spot) else "other"
