"""A stone in hand can always be put: the board has more fields off its outer ring than there are pieces."""

from collections.abc import Iterable
from typing import Any

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.diabolo.pieces import (
    COLOURS,
    OUTER_RING,
    Field,
    Position,
    Put,
    Setting,
)
from regelwerk_proofs.games.diabolo.boards import AnyBoard
from regelwerk_proofs.games.diabolo.theorems.pigeonhole import count, no_more, piece_by_piece
from regelwerk_proofs.games.diabolo.theorems.predicates import is_on_ring, is_vacant
from regelwerk_proofs.games.diabolo.world import any_field
from regelwerk_proofs.prover.proof import Proof
from regelwerk_proofs.prover.theorem import theorem
from regelwerk_proofs.symbolic.arithmetic import add, multiply
from regelwerk_proofs.symbolic.terms import Bool, and_, any_of, implies
from regelwerk_proofs.symbolic.values import Slot, Value


def fields_of(board: Any) -> Any:
    """Of an unknown board, only some fields can be gone through."""
    return board.inner if isinstance(board, AnyBoard) else board.fields


def is_vacant_inner(setting: Setting, position: Position, field: Field) -> bool:
    return is_on_ring(setting.board, field) and field.ring > OUTER_RING and is_vacant(position, field)


def can_put(setting: Setting, position: Position, rules: RulesInForce, field: Field) -> bool:
    return rules.code.refusal(setting, position, Put(field)) is None


def _inner_fields(board: Any) -> Iterable[Slot]:
    if isinstance(board, AnyBoard):
        return board.inner.slots
    inner = (field for field in sorted(board.fields) if is_on_ring(board, field) and field.ring > OUTER_RING)
    return [(True, field) for field in inner][: len(COLOURS) * (board.figures + board.stones)]


def by_counting(proof: Proof) -> list[Bool]:
    """The rules in force let the stone go on any vacant field off the outer ring, and there is one."""
    ask, position, board = proof.obligation.ask, proof.world.position, proof.world.setting.board
    promised, fields = zip(*_inner_fields(board), strict=True)

    def vacant_is_enough(field: Value) -> Bool:
        return implies(ask(is_vacant_inner, field=field).holds, ask(can_put, field=field).holds)

    proof.have(vacant_is_enough(field := any_field("field")), *proof.premises)
    enough = proof.instances(vacant_is_enough, (field,), zip(fields, strict=True))

    few = [no_more(count([there for there, _ in some.slots]), board.figures) for some in position.figures]
    stones = count([there for there, _ in position.stones.slots])
    few.append(no_more(add(stones, 1), multiply(len(COLOURS), board.stones)))
    few = [proof.have(bound, *proof.premises) for bound in few]
    pieces = [piece for some in (*position.figures, position.stones) for piece in some.slots]
    vacant = any_of(
        and_(it, ask(is_vacant, field=field).holds) for it, field in zip(promised, fields, strict=True)
    )
    proof.have(vacant, *few, piece_by_piece(proof, fields, promised, pieces))
    proof.have(proof.obligation.claim, vacant, enough, proof.world.facts)
    return []


def holds_a_stone(position: Position) -> bool:
    """The player on turn holds a stone."""
    return position.hands[position.turn] > 0


@theorem(
    "positions",
    when=holds_a_stone,
    assumes=("figure-count", "stone-count", "hands-fit-phase", "centre-ends-game"),
    proof=by_counting,
)
def can_always_put(setting: Setting, position: Position, rules: RulesInForce) -> bool:
    """A stone in the mover's hand can always be put somewhere."""
    return any(can_put(setting, position, rules, field) for field in fields_of(setting.board))
