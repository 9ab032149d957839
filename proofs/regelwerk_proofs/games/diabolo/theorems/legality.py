"""The rules once more, in other words. Invariants survive a rule that is too strict; these do not."""

from collections.abc import Iterator
from itertools import pairwise

from regelwerk.games.diabolo.pieces import START, Action, Board, Field, Move, Position, Setting
from regelwerk.language.subset import exists
from regelwerk_proofs.games.diabolo.theorems.predicates import follows, is_on_ring, is_vacant
from regelwerk_proofs.prover.theorem import theorem


@theorem("actions", on=("roll",), assumes=("centre-ends-game",))
def legal_roll(position: Position, action: Action, refusal: str | None) -> bool:
    """A throw is legal exactly when one is due and it shows a face of the die."""
    return (refusal is None) == (position.phase == "roll" and action.throw in (1, 2, 3, 4, 5, 6))


def leads_to(board: Board, position: Position, here: Field, there: Field) -> bool:
    if there not in board.fields:
        return False
    if here == START:
        return (position.turn, there) in board.entries
    return (here, there) in board.links or follows(board, here, there) or follows(board, there, here)


def keeps_course(setting: Setting, path: tuple[Field, ...]) -> bool:
    """Of the three directions, `straight` allows one, and `one-sense` one way round besides inward."""
    forth = any(follows(setting.board, here, there) for here, there in pairwise(path))
    back = any(follows(setting.board, there, here) for here, there in pairwise(path))
    inward = any(here != START and here.ring != there.ring for here, there in pairwise(path))
    if setting.readings.turning == "straight":
        return sum((forth, back, inward)) <= 1
    return setting.readings.turning == "free" or sum((forth, back)) <= 1


def is_fair_move(setting: Setting, position: Position, action: Action) -> bool:
    board, path, own = setting.board, action.path, position.figures[position.turn]
    return (
        path[0] in own
        and path[0] in board.fields
        and len(path) == position.throw + 1
        and all(leads_to(board, position, here, there) for here, there in pairwise(path))
        and not any(field in path[n + 1 :] for n, field in enumerate(path))
        and keeps_course(setting, path)
        and all((field in board.greens) == (field in position.stones) for field in path[1:-1])
        and (path[-1] in position.stones or path[-1] not in board.greens)
        and (path[-1] not in own or setting.readings.own_figure == "stacks")
    )


@theorem("actions", on=("move",), assumes=("centre-ends-game",))
def legal_move(setting: Setting, position: Position, action: Action, refusal: str | None) -> bool:
    """A move is legal exactly when one is due and it takes a figure of the mover's as many fields on as the
    throw: in by an entry, round a ring or in along a link, to no field twice, turning no more than the
    reading allows, over bare yellow and bridges only, and ending neither on bare green nor, unless figures
    stack, on an own figure."""
    return (refusal is None) == (position.phase == "move" and is_fair_move(setting, position, action))


def takes_a_stone(setting: Setting, position: Position, field: Field) -> bool:
    ban_is_lifted = setting.readings.outer_ring != "always" and position.phase != "setup"
    return (
        is_on_ring(setting.board, field) and is_vacant(position, field) and (field.ring > 1 or ban_is_lifted)
    )


@theorem("actions", on=("put",), assumes=("hands-fit-phase", "centre-ends-game"))
def legal_put(setting: Setting, position: Position, action: Action, refusal: str | None) -> bool:
    """A put is legal exactly when the mover holds a stone and the field is an empty one of a ring, and not of
    the outer ring while that is banned."""
    holds_one = position.hands[position.turn] > 0
    return (refusal is None) == (holds_one and takes_a_stone(setting, position, action.target))


@theorem(
    "actions", on=("shift",), assumes=("crossed-are-free-bridges", "stones-on-rings", "centre-ends-game")
)
def legal_shift(setting: Setting, position: Position, action: Action, refusal: str | None) -> bool:
    """A shift is legal exactly when shifts are due, the stone is listed as crossed, and it goes to an empty
    field of a ring, and not of the outer ring while that is banned."""
    is_earned = position.phase == "shift" and action.source in position.crossed
    return (refusal is None) == (is_earned and takes_a_stone(setting, position, action.target))


def walks(setting: Setting, position: Position) -> Iterator[Action]:
    """Every walk of the throw's length. Only the replay of an example runs this."""
    board = setting.board
    fields = sorted(board.fields)
    paths: list[tuple[Field, ...]] = [(field,) for field in position.figures[position.turn]]
    for _ in range(position.throw):
        paths = [(*path, f) for path in paths for f in fields if leads_to(board, position, path[-1], f)]
    return map(Move, paths)


def has_few_moves(position: Position) -> bool:
    return position.throw <= 2 and len(position.figures[position.turn]) == 1


@theorem("actions", on=("pass",), assumes=("centre-ends-game",), suspects=has_few_moves)
def legal_pass(setting: Setting, position: Position, refusal: str | None) -> bool:
    """A pass is legal exactly when shifts are due, or when a move is due and either moving is optional or no
    path meets the conditions of diabolo.legal-move."""
    if position.phase != "move":
        return (refusal is None) == (position.phase == "shift")
    is_optional = setting.readings.move_duty != "must"
    return (refusal is None) == (is_optional or not exists(is_fair_move, walks, setting, position))
