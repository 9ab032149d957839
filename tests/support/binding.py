"""Gives the prover's unknowns the values that make them stand for real values."""

from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.terms import Term, walk
from regelwerk_proofs.symbolic.values import Choice, Seq


def bind(unknown, real, values, shuffle=list):
    """Adds to `values`. `shuffle` picks the slots for a bag's items."""
    if isinstance(unknown, Term) and unknown.op == "var":
        assert unknown.low <= real <= unknown.high
        values[unknown.data] = real
    elif isinstance(unknown, Choice):
        guard = next(guard for guard, option in unknown.options if option == real)
        (which,) = _variables(guard)
        numbers = range(which.low, which.high + 1)
        values[which.data] = next(n for n in numbers if Assignment({which.data: n})(guard))
    elif isinstance(unknown, Seq) and unknown.is_set:
        values |= {guard.data: member in real for guard, member in unknown.slots}
    elif isinstance(unknown, Seq):
        if getattr(unknown, "last", None) is not None:
            bind(unknown.last, real[-1], values)
        items = shuffle(real) if unknown.is_bag else real
        for (guard, slot), item in zip(unknown.slots[: len(items)], items, strict=True):
            values |= {variable.data: True for variable in _variables(guard)}
            bind(slot, item, values, shuffle)
    elif isinstance(unknown, tuple):
        for slot, item in zip(unknown, real, strict=True):
            bind(slot, item, values, shuffle)
    return values


def _variables(term):
    return [inner for inner in walk([term]) if inner.op == "var"]
