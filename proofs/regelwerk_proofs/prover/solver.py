"""Asks Z3 whether formulas can hold together, in a way that gives the same answer on any machine."""

import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import combinations, permutations
from typing import Any, Literal, NamedTuple

import z3

from regelwerk_proofs.prover.cache import IN_USE
from regelwerk_proofs.symbolic.arithmetic import equal
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.counting import in_unary
from regelwerk_proofs.symbolic.slices import seconds_left
from regelwerk_proofs.symbolic.smtlib import Encoding, Script, script
from regelwerk_proofs.symbolic.terms import Bool, Term, all_of, any_of, conjuncts, not_, walk

# Z3's own count of its work, which a busy machine does not change. This is about a minute's worth.
EFFORT = 300_000_000
FIRST_EFFORT = 10_000_000
# Sharing gates in an and-inverter graph saves a third of the time.
_FOR_BITS = ("simplify", "bit-blast", "aig", "sat")
GAVE_UP, OUT_OF_TIME = "the solver gave up (--timeout SECONDS lets it work that long instead)", "time ran out"
UNLIMITED = 2**32 - 1


class Answer(NamedTuple):
    """The solver's answer to one query. Only "unsat" proves anything."""

    status: Literal["sat", "unsat", "unknown"]
    values: Assignment | None = None
    reason: str = ""
    is_cached: bool = False
    # What was added to the query, to find a solution at all.
    narrowed_to: Bool = True
    # Z3's count of its work.
    spent: int = 0
    # What Z3 has answered so, compressed. A query that is false as it stands needs no solver.
    asked: tuple[bytes, ...] = ()

    @property
    def texts(self) -> list[str]:
        """The queries in SMT-LIB."""
        return [zlib.decompress(it).decode() for it in self.asked]


def solve(
    formulas: Iterable[Bool], encoding: Encoding, *, timeout: float | None = None, effort: int = EFFORT
) -> Answer:
    """Asks whether the formulas can hold together. `timeout` is in seconds."""
    whole = in_unary(all_of(formulas))
    if encoding != "bits" or effort <= FIRST_EFFORT:
        return check(whole, encoding, timeout, effort)
    answer = check(whole, encoding, timeout, FIRST_EFFORT)
    if answer.reason == GAVE_UP:
        return check(all_of((whole, *_transitivity(whole))), encoding, timeout, effort)
    return answer


def _transitivity(query: Bool) -> Iterator[Bool]:
    """Truths that a solver of bits is slow to find: unknowns that equal a third equal each other.

    The third is always of a wider range than the others, as an action's squares are. That keeps them few.
    """
    links: dict[Term, dict[Term, Bool]] = {}
    for term in walk([query]):
        half = len(term.args) // 2 if term.op in ("equal", "same") else 0
        for a, b in zip(term.args[:half], term.args[half:], strict=False):
            if all(isinstance(side, Term) and side.op == "var" for side in (a, b)):
                links.setdefault(a, {})[b] = links.setdefault(b, {})[a] = equal(a, b)
    for hub, spokes in links.items():
        for (a, to_a), (b, to_b) in combinations(spokes.items(), 2):
            if b in links[a] and hub.high > min(a.high, b.high):
                for x, y, z in permutations((to_a, to_b, links[a][b])):
                    yield any_of((not_(x), not_(y), z))


def check(whole: Bool, encoding: Encoding, timeout: float | None, effort: int) -> Answer:
    """Answers from the cache, by the query's exact text, or else asks Z3.

    The cache gives what Z3 would give within this effort, and no more, so no result depends on it.
    """
    if whole is False:
        return Answer("unsat")
    query, cache = script(conjuncts(whole), encoding), IN_USE.get()
    key = (_FOR_BITS, text := query.text())
    match cache and cache.get(*key):
        case ["sat" | "unsat" as status, values, int(spent)] if spent <= effort:
            answer = Answer(
                status, Assignment(values) if status == "sat" else None, is_cached=True, spent=spent
            )
        case [_, _, int(spent)] if spent >= effort:
            answer = Answer("unknown", reason=GAVE_UP, is_cached=True, spent=effort)
        case _:
            answer = _ask(query, text, timeout, effort)
            if cache and answer.reason != OUT_OF_TIME:
                cache.put([answer.status, answer.values and answer.values.values, answer.spent], *key)
    return answer._replace(asked=(zlib.compress(text.encode(), 1),))


def _ask(query: Script, text: str, timeout: float | None, effort: int) -> Answer:
    # A context of its own keeps earlier queries from steering this one.
    context = z3.Context()
    solver = _solver(query, context)
    solver.set(random_seed=0, rlimit=effort % UNLIMITED, ctrl_c=False)
    if timeout is not None:
        solver.set(timeout=max(1, min(round(timeout * 1000), 2**31)))
    solver.from_string(text)
    outcome = _interruptibly(solver, context)
    spent = min(effort, int(solver.statistics().get_key_value("rlimit count")))
    if outcome == z3.unsat:
        return Answer("unsat", spent=spent)
    if outcome == z3.sat:
        return Answer("sat", values=_assignment(solver.model(), query.unknowns), spent=spent)
    if timeout is None or spent == effort != UNLIMITED:
        return Answer("unknown", reason=GAVE_UP, spent=effort)
    return Answer("unknown", reason=OUT_OF_TIME, spent=spent)


def _interruptibly(solver: Any, context: Any) -> Any:
    """Runs the solver in a thread, so that Ctrl-C reaches us. Z3 would pass it off as "unknown"."""
    with ThreadPoolExecutor(1) as aside:
        checking = aside.submit(solver.check)
        try:
            while not wait([checking], seconds_left()).done:
                pass
            return checking.result()
        finally:
            while not checking.done():
                context.interrupt()
                wait([checking], 0.01)


def _solver(query: Script, context: Any) -> Any:
    if query.logic() == "QF_BV":
        return z3.Then(*_FOR_BITS, ctx=context).solver()
    solver = z3.SimpleSolver(ctx=context)
    if query.logic() == "QF_UFLIA":
        # Our integers are mostly told apart, where the older simplex and eager propagation take a third less
        # time.
        solver.set("arith.solver", 2, "relevancy", 0)
    return solver


def _assignment(model: Any, unknowns: list[Term]) -> Assignment:
    names = {term.data for term in unknowns}
    found = {name: model[declared] for declared in model.decls() if (name := declared.name()) in names}
    values: dict[str, int | bool] = {}
    for term in unknowns:
        if (value := found.get(term.data)) is not None:
            if term.is_bool:
                values[term.data] = z3.is_true(value)
            else:
                values[term.data] = value.as_signed_long() if z3.is_bv(value) else value.as_long()
    return Assignment(values)
