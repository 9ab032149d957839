"""Fewer pieces than fields leave a field clear, in steps small enough for a solver.

A `*_queries` function yields lists of formulas. If none can be satisfied, its docstring is true.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from regelwerk_proofs.diabolo.world import any_field
from regelwerk_proofs.symbolic.arithmetic import add, as_int, total
from regelwerk_proofs.symbolic.terms import Bool, Int, Term, all_of, and_, boolean, node, not_
from regelwerk_proofs.symbolic.values import Slot, Value, equal


def count(marks: Sequence[Bool]) -> Int:
    return total(map(as_int, marks))


def no_more(a: Int, b: Int) -> Bool:
    """`a <= b`, left as linear arithmetic. The evaluator would count in unary, where sums do not cancel."""
    return node("at-most", (a, b)) if isinstance(a, Term) or isinstance(b, Term) else a <= b


def _covered(fields: Sequence[Value], piece: Slot) -> list[Bool]:
    is_there, place = piece
    return [and_(is_there, equal(place, field)) for field in fields]


def _still_clear(fields: Sequence[Value], clear: Sequence[Bool], piece: Slot) -> list[Bool]:
    return [and_(was, not_(hit)) for was, hit in zip(clear, _covered(fields, piece), strict=True)]


def _takes_one_at_most(fields: Sequence[Value], clear: Sequence[Bool], piece: Slot) -> Bool:
    return no_more(count(clear), add(count(_still_clear(fields, clear, piece)), as_int(piece[0])))


def one_piece_queries(fields: Sequence[Value]) -> Iterator[list[Bool]]:
    """Whichever of some distinct fields are clear, one more piece covers at most one of them."""
    clear = [boolean(f"clear.{n}") for n in range(len(fields))]
    piece = boolean("piece.present"), any_field("piece")
    covered, left = _covered(fields, piece), _still_clear(fields, clear, piece)
    distinct = all_of(not_(equal(a, b)) for a, b in combinations(fields, 2))
    covers_one = no_more(count(covered), as_int(piece[0]))
    yield [distinct, not_(covers_one)]
    accounted_for = all_of(
        no_more(as_int(was), count(now)) for was, *now in zip(clear, left, covered, strict=True)
    )
    yield [not_(accounted_for)]
    yield [covers_one, accounted_for, not_(_takes_one_at_most(fields, clear, piece))]


def piece_by_piece(fields: Sequence[Value], clear: Sequence[Bool], pieces: Sequence[Slot]) -> Iterator[Bool]:
    """What `one_piece_queries` shows, said of each of these pieces as they are laid down in turn."""
    for piece in pieces:
        yield _takes_one_at_most(fields, clear, piece)
        clear = _still_clear(fields, clear, piece)
