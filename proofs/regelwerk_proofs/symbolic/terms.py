"""Formulas over truth values and bounded integers. Equal terms are one object; constants are Python's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, ClassVar, TypeAlias
from zlib import crc32


class Term:
    """A node of a formula. An integer term always lies within `low..high`; a truth value has no bounds.

    `line` is the file and line of an author's code that first made it, if any did.
    """

    __slots__ = ("args", "data", "digest", "high", "is_bool", "line", "low", "op")
    at: ClassVar[tuple[str, int] | None] = None  # the line that is being evaluated

    def __init__(self, op: str, args: tuple[Any, ...], data: Any, bounds: tuple[int, int] | None) -> None:
        self.op, self.args, self.data, self.line = op, args, data, Term.at
        self.is_bool = bounds is None
        self.low, self.high = bounds or (0, 1)
        # Depends on structure alone, so that a query reads the same in every process.
        label = crc32(f"{op}{data}".encode())
        self.digest: int = hash((label, *[a.digest if type(a) is Term else digest_of(a) for a in args]))

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value until it is solved")

    def __repr__(self) -> str:
        return f"<{self.data}>" if self.op == "var" else f"<{self.op} of {len(self.args)}>"


Bool: TypeAlias = Term | bool
Int: TypeAlias = Term | int

_TERMS: dict[tuple[Any, ...], Term] = {}
# All tables that remember terms. Each only grows, at its end.
MEMOS: list[dict[Any, Any]] = [_TERMS]
_digest = attrgetter("digest")


def digest_of(value: Int) -> int:
    """Python gives -1 and -2 one hash, and 1 and 2**61 too."""
    if isinstance(value, Term):
        return value.digest
    return value if value != -2 and abs(value) < 2**60 else crc32(str(value).encode())


@contextmanager
def scratch() -> Iterator[None]:
    """Forgets the terms that are made in this block, so that their memory can be freed."""
    sizes = [*map(len, MEMOS)]
    try:
        yield
    finally:
        for memo, size in zip(MEMOS, sizes, strict=False):
            while len(memo) > size:
                memo.popitem()


def node(op: str, args: tuple[Any, ...], data: Any = None, bounds: tuple[int, int] | None = None) -> Term:
    key = (op, args, data, bounds)
    term = _TERMS.get(key)
    if term is None:
        term = _TERMS[key] = Term(op, args, data, bounds)
    return term


def terms_made() -> int:
    return len(_TERMS)


def boolean(name: str) -> Term:
    """An unknown truth value."""
    return node("var", (), name)


def integer(name: str, low: int, high: int) -> Int:
    """An unknown integer from `low` to `high`, both included."""
    return low if low == high else node("var", (), name, (low, high))


def application(name: str, args: Iterable[Int], bounds: tuple[int, int] | None = None) -> Term:
    """An unknown function's value: an integer within `bounds`, or without them a truth value."""
    return node("apply", tuple(args), name, bounds)


def membership(test: Bool, name: str, args: Iterable[Int]) -> Bool:
    """Means just `test`, which asks whether the known set `name` holds `args`.

    The solver can be told that equal arguments get equal answers, and need not go through the set.
    """
    return node("member", (test, *args), name) if isinstance(test, Term) else test


def bounds(value: Int) -> tuple[int, int]:
    return (value.low, value.high) if isinstance(value, Term) else (value, value)


def not_(a: Bool) -> Bool:
    if not isinstance(a, Term):
        return not a
    return a.args[0] if a.op == "not" else node("not", (a,))


def _junction(op: str, decisive: bool, parts: Iterable[Bool]) -> Bool:
    found: set[Term] = set()
    for part in parts:
        if not isinstance(part, Term):
            if part is decisive:
                return decisive
        elif part.op == op:
            found.update(part.args)
        else:
            found.add(part)
    if len(found) < 2:
        return found.pop() if found else not decisive
    for term in found:
        if term.op == "not" and term.args[0] in found:
            return decisive
    return node(op, tuple(sorted(found, key=_digest)))


def all_of(parts: Iterable[Bool]) -> Bool:
    return _junction("and", False, parts)


def any_of(parts: Iterable[Bool]) -> Bool:
    return _junction("or", True, parts)


def and_(a: Bool, b: Bool) -> Bool:
    return b if a is True else a if b is True else _junction("and", False, (a, b))


def or_(a: Bool, b: Bool) -> Bool:
    return b if a is False else a if b is False else _junction("or", True, (a, b))


def implies(a: Bool, b: Bool) -> Bool:
    return or_(not_(a), b)


def iff(a: Bool, b: Bool) -> Bool:
    if a is b:
        return True
    if not isinstance(a, Term):
        return b if a else not_(b)
    if not isinstance(b, Term):
        return a if b else not_(a)
    return node("iff", tuple(sorted((a, b), key=_digest)))


def pick_bool(test: Bool, a: Bool, b: Bool) -> Bool:
    if a is b or test is True:
        return a
    if test is False:
        return b
    if not isinstance(a, Term):
        return or_(test, b) if a else and_(not_(test), b)
    if not isinstance(b, Term):
        return implies(test, a) if b else and_(test, a)
    return node("if", (test, a, b))


def pick_int(test: Bool, a: Int, b: Int) -> Int:
    if not isinstance(test, Term):
        return a if test else b
    if test.op == "not":
        test, a, b = test.args[0], b, a
    if isinstance(a, Term) and a.op == "if" and a.args[0] is test:
        a = a.args[1]
    if isinstance(b, Term) and b.op == "if" and b.args[0] is test:
        b = b.args[2]
    if a == b:
        return a
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    return node("if", (test, a, b), None, (min(a_low, b_low), max(a_high, b_high)))


def conjuncts(formula: Bool) -> list[Bool]:
    """Parts that all hold exactly when the formula does."""
    if not isinstance(formula, Term):
        return [] if formula else [False]
    if formula.op == "and":
        return [part for arg in formula.args for part in conjuncts(arg)]
    if formula.op == "not" and formula.args[0].op == "or":
        return [part for arg in formula.args[0].args for part in conjuncts(not_(arg))]
    return [formula]


def walk(roots: Iterable[Bool | Int], seen: set[Term] | None = None) -> Iterator[Term]:
    """Each term under the roots that is not yet in `seen`, once, after its arguments."""
    seen = set() if seen is None else seen
    stack: list[tuple[Term | None, Iterator[Any]]] = [(None, iter([*roots]))]
    while stack:
        for arg in stack[-1][1]:
            if type(arg) is Term and arg not in seen:
                seen.add(arg)
                stack.append((arg, reversed(arg.args)))
                break
        else:
            if (term := stack.pop()[0]) is not None:
                yield term
