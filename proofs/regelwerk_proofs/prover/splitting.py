"""Decides a query that is too hard as it stands: with fewer premises, in other encodings, and case by case.

Each step keeps the answer. Fewer premises can only add solutions, and each solution is checked against the
whole query. The cases cover every value of an unknown. The work is counted and not timed, so the steps are
the same on any machine.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from math import log

from regelwerk_proofs.prover.solver import GAVE_UP, OUT_OF_TIME, Answer, check
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.counting import by_changes, in_unary
from regelwerk_proofs.symbolic.pigeonholes import by_pigeonholes
from regelwerk_proofs.symbolic.rewriting import substituted
from regelwerk_proofs.symbolic.slices import seconds_left
from regelwerk_proofs.symbolic.smtlib import Encoding
from regelwerk_proofs.symbolic.terms import Bool, Term, all_of, conjuncts, scratch, walk

# In Z3's count of its work: a first try, and what it costs us to rewrite and print one term.
BRIEF, PER_TERM = 1_000_000, 60
MOST_CASES, DEEPEST = 100, 4

Form = Callable[[Bool], tuple[Bool, Encoding] | None]


def _plain(query: Bool) -> tuple[Bool, Encoding]:
    return in_unary(query), "bits"


def _by_changes(query: Bool) -> tuple[Bool, Encoding] | None:
    changed = by_changes(query)
    return None if changed is query else (in_unary(changed), "bits")


def _in_integers(query: Bool) -> tuple[Bool, Encoding] | None:
    """Bits are slow to see that a sum is the same in any order, or that a set treats equal points alike."""
    for term in walk([query]):
        if term.op == "member" or (term.op == "sum" and sum(it.high - it.low > 8 for it in term.args) > 2):
            return query, "integers"
    return None


def solve_in_cases(premises: Bool, goal: Bool, timeout: float | None, effort: int) -> Answer:
    """Asks whether both can hold together. Premises that are large beside the goal are used only at need."""
    whole, work = all_of((premises, goal)), _Work(timeout, effort)
    used, left_out = _needed(conjuncts(premises), goal) if goal is not True else (whole, [])
    while (answer := work.decide(used)).values:
        if not (missed := [it for it in left_out if not answer.values(it)]):
            break
        used = all_of((used, missed[0]))
    if answer.status == "unknown" and used is not whole:
        answer = work.decide(whole)
    if answer.values and not answer.values(whole):
        raise AssertionError("a solution of a rewritten query does not meet the query")
    if answer.status == "unknown":
        return Answer("unknown", reason=work.reason)
    asked = answer.asked if answer.values else (*work.proofs,)
    return answer._replace(asked=asked, is_cached=work.is_cached, spent=effort - work.left)


def _needed(premises: list[Bool], goal: Bool) -> tuple[Bool, list[Bool]]:
    """The goal with those premises that add little to it; and the others, the smallest first."""
    seen, sizes = set(walk([goal])), dict[Bool, int]()
    for premise in premises:
        added = [*walk([premise], seen)]
        seen.difference_update(added)
        sizes[premise] = len(added)
    most = max(1000, len(seen) // 4)
    small = [it for it in premises if sizes[it] <= most]
    return all_of((goal, *small)), sorted((it for it in premises if sizes[it] > most), key=sizes.__getitem__)


class _Work:
    """The tries at one query, which share its limits."""

    def __init__(self, timeout: float | None, effort: int) -> None:
        self.left, self.end = effort, timeout and time.monotonic() + timeout
        self.reason, self.is_cached, self.proofs = GAVE_UP, False, list[bytes]()
        # The form that has served last comes first.
        self.forms: list[Form] = [_by_changes, _in_integers, _plain]

    def decide(self, query: Bool, depth: int = 0) -> Answer:
        """Tries briefly. Then it goes through the values of an unknown, or else tries for longer."""
        if depth == 0:
            self.proofs.clear()
        answer = self.in_any_form(query, effort := BRIEF + PER_TERM * _size(query))
        if answer.status != "unknown" or self.left <= 0:
            return answer
        # A solution of the wider query says nothing.
        wider = by_pigeonholes(query) if depth == 0 else None
        if wider is not None and (counted := self.in_any_form(wider, 16 * effort)).status == "unsat":
            return counted
        unknown, share = self._worth_splitting(query) if depth < DEEPEST else (None, 1)
        if unknown is not None:
            # Cases that are each nearly as large as the whole may well cost more than a longer try.
            if share > 0.5 and (cases := unknown.high - unknown.low + 1) > 3:
                answer = self.in_any_form(query, min(cases, 8) * effort)
            return self._case_by_case(query, unknown, depth + 1) if answer.status == "unknown" else answer
        # Half of what is left stays for the other cases.
        while answer.status == "unknown" and 0 < 8 * effort < self.left:
            answer = self.in_any_form(query, effort := 4 * effort)
        return answer

    def _case_by_case(self, query: Bool, unknown: Term, depth: int) -> Answer:
        size = _size(query)
        for value in range(unknown.low, unknown.high + 1):
            self.left -= PER_TERM * size
            with scratch():
                answer = self.decide(substituted(query, {unknown: value}), depth)
            if answer.values:
                return answer._replace(values=Assignment({**answer.values.values, unknown.data: value}))
            if answer.status != "unsat":
                return answer
        return answer

    def in_any_form(self, query: Bool, effort: int) -> Answer:
        if query is False:
            return Answer("unsat")
        for form in self.forms:
            seconds_left()
            timeout = self.end and self.end - time.monotonic()
            if timeout is not None and timeout <= 0:
                self.reason, self.left = OUT_OF_TIME, 0
            if self.left <= 0:
                break
            if (made := form(query)) is not None:
                answer = check(*made, timeout, min(effort, self.left))
                self.left -= answer.spent + PER_TERM * _size(made[0])
                self.is_cached |= answer.is_cached
                if answer.status != "unknown":
                    self.forms.sort(key=lambda it: it is not form)
                    if answer.status == "unsat":
                        self.proofs += answer.asked
                    return answer
        return Answer("unknown")

    def _worth_splitting(self, query: Bool) -> tuple[Term | None, float]:
        """The unknown whose values make the query smallest, and the share of the query that one leaves."""
        size, best, most, share = _size(query), None, 0.0, 1.0
        for unknown in islice(_by_influence(query), 3):
            values = range(unknown.low, unknown.high + 1)
            self.left -= 2 * PER_TERM * size
            with scratch():
                # The values at the ends are often refused at once.
                rest = max(_size(substituted(query, {unknown: values[len(values) * n // 5]})) for n in (2, 3))
            gain = log(size / (rest + 1)) / log(len(values))
            if rest < (0.95 if len(values) <= 3 else 0.8) * size and gain > most:
                best, most, share = unknown, gain, rest / size
        return best, share


def _size(query: Bool) -> int:
    return sum(1 for _ in walk([query]))


def _by_influence(query: Bool) -> Iterator[Term]:
    """The unknown numbers of a small range, by how many terms join what they alone decide with the rest."""
    alone: dict[Term, Term] = {}
    joins: Counter[Term] = Counter()
    for term in walk([query]):
        deciders = {alone.get(it) for it in term.args if isinstance(it, Term)}
        known = [it for it in deciders if it is not None]
        if term.op == "var" or len(deciders) == len(known) == 1:
            alone[term] = known[0] if known else term
        else:
            joins.update(known)
    ranked = sorted(joins, key=lambda it: (-joins[it], it.data))
    return (it for it in ranked if not it.is_bool and it.high - it.low < MOST_CASES)
