"""Writes formulas as SMT-LIB. The solver reads this very text, so what is exported is what was solved."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from .terms import Bool, Int, Term, bounds, walk

Encoding = Literal["bits", "integers"]
_CONNECTIVES = {"not": "not", "and": "and", "or": "or", "iff": "=", "if": "ite"}


class Script:
    """Declarations and one assertion, in which `let` names each term once. Z3 is slower with `define-fun`."""

    def __init__(self, formulas: Sequence[Bool]) -> None:
        self.terms = list(walk(formulas))
        self.unknowns = [term for term in self.terms if term.op == "var"]
        if len({term.data for term in self.unknowns}) < len(self.unknowns):
            raise ValueError("two unknowns of different ranges share a name")
        self.has_functions = any(term.op == "apply" for term in self.terms)
        self.names: dict[Term, str] = {}
        self.lines, self.facts = list[str](), list[str]()
        # The terms by their depth, so that the `let`s are nested no deeper than the terms are.
        self.depths: dict[Bool | Int, int] = {}
        self.bindings: dict[int, list[str]] = defaultdict(list)
        self.declared: set[str] = set()
        self.points: dict[tuple[Int, ...], str] = {}
        for number, term in enumerate(self.terms):
            self._introduce(term, f"t{number}")
        self.facts += map(self.truth, formulas)

    def text(self) -> str:
        lets = ["(let (" + "\n  ".join(self.bindings[depth]) + ")" for depth in sorted(self.bindings)]
        body = "\n  ".join(("(and true true", *self.facts)) + ")" * (len(lets) + 2)
        return "\n".join([f"(set-logic {self.logic()})", *self.lines, "(assert", *lets, body, ""])

    def bind(self, name: str, body: str, args: Sequence[Bool | Int], above: int) -> int:
        """Names a body so many levels `above` its arguments, and gives its depth."""
        depth = above + max([self.depths.get(it, 0) for it in args])
        self.bindings[depth].append(f"({name} {body})")
        return depth

    def truth(self, value: Bool) -> str:
        return self.names[value] if isinstance(value, Term) else str(value).lower()

    def _introduce(self, term: Term, name: str) -> None:
        sort = "Bool" if term.is_bool else self.sort(term)
        if term.op == "var":
            name = f"|{term.data}|"
            self.lines.append(f"(declare-fun {name} () {sort})")
        else:
            self.depths[term] = self.bind(name, self._body(term, sort), term.args, 2)
        self.names[term] = name
        if term.op in ("var", "apply") and not term.is_bool:
            limits = self.compare("at-most", term.low, term), self.compare("at-most", term, term.high)
            self.facts += limits

    def _body(self, term: Term, sort: str) -> str:
        if term.op == "apply":
            sorts, args = zip(*self.arguments(term), strict=True)
            if term.data not in self.declared:
                self.declared.add(term.data)
                self.lines.append(f"(declare-fun |{term.data}| ({' '.join(sorts)}) {sort})")
            return f"(|{term.data}| {' '.join(args)})"
        if term.op == "member":
            return self.member(term)
        if term.op in ("equal", "at-most"):
            return self.compare(term.op, *term.args)
        if term.op == "same":
            return self.same(term.args[:2], term.args[2:])
        if term.is_bool:
            return f"({_CONNECTIVES[term.op]} {' '.join([self.names[arg] for arg in term.args])})"
        return self.names[term.args[0]] if term.op == "count" else self.compute(term)

    def same(self, a: tuple[Int, ...], b: tuple[Int, ...]) -> str:
        return f"(and {self.compare('equal', a[0], b[0])} {self.compare('equal', a[1], b[1])})"

    def member(self, term: Term) -> str:
        return self.truth(term.args[0])

    def logic(self) -> str:
        raise NotImplementedError

    def sort(self, term: Term) -> str:
        raise NotImplementedError

    def arguments(self, term: Term) -> list[tuple[str, str]]:
        raise NotImplementedError

    def compare(self, op: str, a: Int, b: Int) -> str:
        raise NotImplementedError

    def compute(self, term: Term) -> str:
        raise NotImplementedError


class Integers(Script):
    """Integers as they are: best where they are mostly told apart, and seldom added."""

    def logic(self) -> str:
        linear = not any(
            term.op in ("multiply", "divide", "modulo") and isinstance(term.args[1], Term)
            for term in self.terms
        )
        return "QF_UFLIA" if linear else "QF_UFNIA"

    def sort(self, term: Term) -> str:
        return "Int"

    def number(self, value: Int) -> str:
        if isinstance(value, Term):
            return self.names[value]
        return str(value) if value >= 0 else f"(- {-value})"

    def point(self, numbers: tuple[Int, ...]) -> str:
        """A pair as one value, equal to another exactly if both numbers are. Most proofs then need no
        arithmetic."""
        if not self.points:
            self.lines += [
                "(declare-sort Point 0)",
                "(declare-fun point (Int Int) Point)",
                "(declare-fun first (Point) Int)",
                "(declare-fun second (Point) Int)",
            ]
        if numbers not in self.points:
            name = self.points[numbers] = f"p{len(self.points)}"
            x, y = map(self.number, numbers)
            self.bind(name, f"(point {x} {y})", numbers, 1)
            self.facts += (f"(= (first {name}) {x})", f"(= (second {name}) {y})")
        return self.points[numbers]

    def same(self, a: tuple[Int, ...], b: tuple[Int, ...]) -> str:
        return f"(= {self.point(a)} {self.point(b)})"

    def member(self, term: Term) -> str:
        """Ties the test to a function of the point. The set itself is such a function, so nothing is lost."""
        applied = f"(|set.{term.data}| {self.point(term.args[1:])})"
        if term.data not in self.declared:
            self.declared.add(term.data)
            self.lines.append(f"(declare-fun |set.{term.data}| (Point) Bool)")
        self.facts.append(f"(= {applied} {self.truth(term.args[0])})")
        return applied

    def arguments(self, term: Term) -> list[tuple[str, str]]:
        if len(term.args) == 2:
            return [("Point", self.point(term.args))]
        return [("Int", self.number(arg)) for arg in term.args]

    def compare(self, op: str, a: Int, b: Int) -> str:
        return f"({'=' if op == 'equal' else '<='} {self.number(a)} {self.number(b)})"

    def compute(self, term: Term) -> str:
        if term.op == "if":
            return f"(ite {self.truth(term.args[0])} {self.number(term.args[1])} {self.number(term.args[2])})"
        args = [self.number(arg) for arg in term.args]
        if term.op == "sum":
            factors, constant = term.data
            parts = [a if f == 1 else f"(* {self.number(f)} {a})" for f, a in zip(factors, args, strict=True)]
            return f"(+ {' '.join(parts)} {self.number(constant)})"
        return f"({ {'multiply': '*', 'divide': 'div', 'modulo': 'mod'}[term.op] } {' '.join(args)})"


def width(*values: Int) -> int:
    """The bits that hold every one of the values in two's complement."""
    return 1 + max((end if end >= 0 else ~end).bit_length() for value in values for end in bounds(value))


class Bits(Script):
    """Each integer as a signed bit-vector just wide enough for its bounds: best for geometry on a small
    board."""

    def logic(self) -> str:
        return "QF_UFBV" if self.has_functions else "QF_BV"

    def sort(self, term: Term) -> str:
        return f"(_ BitVec {width(term)})"

    def number(self, value: Int, bits: int) -> str:
        if not isinstance(value, Term):
            return f"(_ bv{value % (1 << bits)} {bits})"
        return _resized(self.names[value], width(value), bits)

    def arguments(self, term: Term) -> list[tuple[str, str]]:
        bits = width(*[a for other in self.terms if other.op == "apply" for a in other.args])
        return [(f"(_ BitVec {bits})", self.number(arg, bits)) for arg in term.args]

    def compare(self, op: str, a: Int, b: Int) -> str:
        bits = width(a, b)
        return f"({'=' if op == 'equal' else 'bvsle'} {self.number(a, bits)} {self.number(b, bits)})"

    def compute(self, term: Term) -> str:
        # Sums and products are exact modulo 2**bits, and the true result fits, so arguments may be cut.
        bits = width(term)
        if term.op == "if":
            test, a, b = term.args
            return f"(ite {self.truth(test)} {self.number(a, bits)} {self.number(b, bits)})"
        if term.op == "sum":
            factors, constant = term.data
            text = self.number(constant, bits)
            for factor, arg in zip(factors, term.args, strict=True):
                part = self.number(arg, bits)
                if abs(factor) != 1:
                    part = f"(bvmul {self.number(abs(factor), bits)} {part})"
                text = f"({'bvadd' if factor > 0 else 'bvsub'} {text} {part})"
            return text
        a, b = term.args
        if term.op == "multiply":
            return f"(bvmul {self.number(a, bits)} {self.number(b, bits)})"
        wide = width(a, b) + 1
        x, y = self.number(a, wide), self.number(b, wide)
        if not isinstance(b, Term) and b & (b - 1) == 0:
            rest = f"(bvand {x} {self.number(b - 1, wide)})"
        else:
            rest = f"(bvsmod {x} {y})"
        return _resized(rest if term.op == "modulo" else f"(bvsdiv (bvsub {x} {rest}) {y})", wide, bits)


def _resized(text: str, bits: int, wanted: int) -> str:
    if wanted > bits:
        return f"((_ sign_extend {wanted - bits}) {text})"
    return text if wanted == bits else f"((_ extract {wanted - 1} 0) {text})"


def script(formulas: Sequence[Bool], encoding: Encoding) -> Script:
    return Bits(formulas) if encoding == "bits" else Integers(formulas)
