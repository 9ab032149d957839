"""The theorems' own words for what a player sees. None of them calls the model's rules or terms, so a fault
there cannot hide in both."""

from regelwerk.games.diabolo.pieces import CENTRE, START, Action, Board, Field, Position, Setting
from regelwerk_proofs.games.diabolo.world import any_field
from regelwerk_proofs.prover.world import World
from regelwerk_proofs.symbolic.values import Value


def each_field(world: World) -> dict[str, Value]:
    """Makes a theorem speak of every `field`."""
    return {"field": any_field("field")}


def is_on_ring(board: Board, field: Field) -> bool:
    return field in board.fields and START.ring < field.ring < CENTRE.ring


def is_innermost(board: Board, field: Field) -> bool:
    return is_on_ring(board, field) and board.sizes[field.ring + 1] == 0


def follows(board: Board, one: Field, other: Field) -> bool:
    """Whether `other` is one place further round the same ring than `one`."""
    return one.ring == other.ring and other.number - one.number in (1, 1 - board.sizes[one.ring])


def is_occupied(position: Position, field: Field) -> bool:
    return any(figure == field for fields in position.figures for figure in fields)


def is_vacant(position: Position, field: Field) -> bool:
    return not (field in position.stones or is_occupied(position, field))


def sets_out_from(action: Action, field: Field) -> bool:
    return action.kind == "move" and action.path[0] == field


def lands_on(action: Action, field: Field) -> bool:
    return action.kind == "move" and action.path[-1] == field


def takes_barrier(setting: Setting, position: Position, action: Action) -> bool:
    """The move ends on a barrier."""
    return (
        action.kind == "move"
        and action.path[-1] in position.stones
        and action.path[-1] not in setting.board.greens
    )
