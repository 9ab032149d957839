"""A stone in hand can always be put. docs/manual/lemmas-diabolo.md tells how the queries add up."""

from collections.abc import Iterator
from typing import Any

from regelwerk.diabolo.pieces import (
    COLOURS,
    MOST_FIGURES,
    MOST_STONES,
    OUTER_RING,
    Action,
    Field,
    Position,
    Setting,
)
from regelwerk.rules_in_force import RulesInForce
from regelwerk_proofs.diabolo.boards import AnyBoard
from regelwerk_proofs.diabolo.theorems.pigeonhole import count, no_more, one_piece_queries, piece_by_piece
from regelwerk_proofs.diabolo.theorems.predicates import is_on_ring, is_vacant
from regelwerk_proofs.diabolo.world import any_field
from regelwerk_proofs.prover.obligations import Obligation
from regelwerk_proofs.prover.theorem import theorem
from regelwerk_proofs.symbolic.arithmetic import add, multiply
from regelwerk_proofs.symbolic.terms import Bool, all_of, and_, any_of, not_

SEATS = len(COLOURS)
MOST_ROOM = SEATS * (MOST_FIGURES + MOST_STONES)


def room(setting: Setting) -> tuple[bool, ...]:
    """A true mark for each ring field that a board must have off its outer ring, to be valid."""
    return tuple(n // SEATS < setting.board.figures + setting.board.stones for n in range(MOST_ROOM))


def is_vacant_inner(setting: Setting, position: Position, field: Field) -> bool:
    return is_on_ring(setting.board, field) and field.ring > OUTER_RING and is_vacant(position, field)


def can_put(setting: Setting, position: Position, rules: RulesInForce, field: Field) -> bool:
    return rules.code.refusal(setting, position, Action("put", target=field)) is None


def _vacancy_queries(obligation: Obligation) -> Iterator[list[Bool]]:
    """Among as many distinct fields as `room` counts, one is vacant."""
    position, board = obligation.world.position, obligation.world.setting.board
    fields = [any_field(f"inner.{n}") for n in range(MOST_ROOM)]
    if "diabolo.deal" in obligation.world.redefined:  # a valid board has room for what it deals itself
        own: Any = obligation.world.board or AnyBoard()
        inner = (
            sum(own.sizes[OUTER_RING + 1 :]) // SEATS
            if obligation.world.board
            else add(own.figures, own.stones)
        )
        yield [
            not_(all_of(no_more(add(board.figures, board.stones), it) for it in (inner, MOST_ROOM // SEATS)))
        ]
    yield from one_piece_queries(fields)
    few = [no_more(count([there for there, _ in some.slots]), board.figures) for some in position.figures]
    stones = count([there for there, _ in position.stones.slots])
    few.append(no_more(add(stones, 1), multiply(SEATS, board.stones)))
    yield from ([*obligation.premises, not_(bound)] for bound in few)
    promised = obligation.ask(room).value
    pieces = [piece for some in (*position.figures, position.stones) for piece in some.slots]
    vacant = [obligation.ask(is_vacant, field=field).holds for field in fields]
    yield [*few, *piece_by_piece(fields, promised, pieces), not_(any_of(map(and_, promised, vacant)))]


def by_counting(obligation: Obligation) -> Iterator[list[Bool]]:
    """The rules in force let the stone go on any vacant field off the outer ring, and there is one."""
    field = any_field("field")
    vacant, legal = (obligation.ask(test, field=field).holds for test in (is_vacant_inner, can_put))
    yield [*obligation.premises, vacant, not_(legal)]
    yield from _vacancy_queries(obligation)


def holds_a_stone(position: Position) -> bool:
    return position.hands[position.turn] > 0


@theorem(
    "positions",
    when=holds_a_stone,
    assumes=("figure-count", "stone-count", "hands-fit-phase"),
    proof=by_counting,
)
def can_always_put(setting: Setting, position: Position, rules: RulesInForce) -> bool:
    """A stone in the mover's hand can always be put somewhere."""
    return any(can_put(setting, position, rules, field) for field in setting.board.fields)
