"""Fewer pieces than fields leave a field clear, in steps small enough for a solver."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, combinations

from regelwerk_proofs.games.diabolo.world import any_field
from regelwerk_proofs.prover.proof import Proof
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


def _still_clear(fields: Sequence[Value], clear: Sequence[Bool], piece: Slot) -> tuple[Bool, ...]:
    return tuple(and_(was, not_(hit)) for was, hit in zip(clear, _covered(fields, piece), strict=True))


def _takes_one_at_most(fields: Sequence[Value], clear: Sequence[Bool], piece: Slot) -> Bool:
    return no_more(count(clear), add(count(_still_clear(fields, clear, piece)), as_int(piece[0])))


def piece_by_piece(
    proof: Proof, fields: Sequence[Value], clear: Sequence[Bool], pieces: Sequence[Slot]
) -> Bool:
    """Shows that each piece, as they are laid down in turn, covers at most one clear field."""
    any_clear = tuple(boolean(f"clear.{n}") for n in range(len(fields)))
    any_piece = boolean("piece.present"), any_field("piece")
    covered, left = _covered(fields, any_piece), _still_clear(fields, any_clear, any_piece)
    distinct = all_of(not_(equal(a, b)) for a, b in combinations(fields, 2))
    covers_one = proof.have(no_more(count(covered), as_int(any_piece[0])), distinct)
    accounted_for = all_of(
        no_more(as_int(was), count(now)) for was, *now in zip(any_clear, left, covered, strict=True)
    )
    proof.have(_takes_one_at_most(fields, any_clear, any_piece), covers_one, proof.have(accounted_for))
    before = accumulate(pieces, partial(_still_clear, fields), initial=tuple(clear))
    return proof.instances(
        partial(_takes_one_at_most, fields), (any_clear, any_piece), zip(before, pieces, strict=False)
    )
