"""Asks Z3 whether formulas can hold together, in a way that gives the same answer on any machine."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import z3

from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.smtlib import Encoding, Script, script
from regelwerk_proofs.symbolic.terms import Bool, Term, all_of, conjuncts

# Z3's own count of its work, which a busy machine does not change. This is about a minute's worth.
EFFORT = 300_000_000


class Answer(NamedTuple):
    """Only "unsat" proves anything. `text` is the query in SMT-LIB, or empty if it was false as it stood."""

    status: Literal["sat", "unsat", "unknown"]
    text: str = ""
    values: Assignment | None = None
    reason: str = ""


def solve(
    formulas: Iterable[Bool], encoding: Encoding, *, timeout: float | None = None, effort: int = EFFORT
) -> Answer:
    """`timeout` is in seconds."""
    whole = all_of(formulas)
    if whole is False:
        return Answer("unsat")
    query = script(conjuncts(whole), encoding)
    text = query.text()
    # A context of its own keeps earlier queries from steering this one.
    context = z3.Context()
    solver = _solver(query, context)
    solver.set(random_seed=0, rlimit=effort)
    if timeout is not None:
        solver.set(timeout=max(1, min(round(timeout * 1000), 2**31)))
    solver.from_string(text)
    outcome = solver.check()
    if outcome == z3.unsat:
        return Answer("unsat", text)
    if outcome == z3.sat:
        return Answer("sat", text, _assignment(solver.model(), query.unknowns))
    reason = solver.reason_unknown()
    if "keyboard" in reason:
        raise KeyboardInterrupt
    spent = solver.statistics().get_key_value("rlimit count") >= effort
    return Answer(
        "unknown", text, reason="the solver gave up" if spent or timeout is None else "time ran out"
    )


def _solver(query: Script, context: Any) -> Any:
    if query.logic() == "QF_BV":
        return z3.Then("simplify", "bit-blast", "sat", ctx=context).solver()
    solver = z3.SimpleSolver(ctx=context)
    if query.logic() == "QF_UFLIA":
        # Our integers are mostly told apart, where the older simplex and eager propagation take a third less
        # time.
        solver.set("arith.solver", 2, "relevancy", 0)
    return solver


def _assignment(model: Any, unknowns: list[Term]) -> Assignment:
    found = {declared.name(): model[declared] for declared in model.decls()}
    values: dict[str, int | bool] = {}
    for term in unknowns:
        if (value := found.get(term.data)) is not None:
            if term.is_bool:
                values[term.data] = z3.is_true(value)
            else:
                values[term.data] = value.as_signed_long() if z3.is_bv(value) else value.as_long()
    return Assignment(values)
