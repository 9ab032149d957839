"""A bridge moves only when crossed. The shift comes after the move, so the position lists such bridges."""

from regelwerk.games.diabolo.pieces import CENTRE, Action, Field, Position, Setting
from regelwerk_proofs.games.diabolo.theorems.predicates import (
    each_field,
    is_occupied,
    lands_on,
    sets_out_from,
)
from regelwerk_proofs.prover.theorem import same_slots, theorem


def nothing_crossed(position: Position) -> bool:
    return not position.crossed


def was_crossed(setting: Setting, action: Action, after: Position, stone: Field) -> bool:
    is_behind = stone in action.path[1:-1] or (
        sets_out_from(action, stone) and setting.readings.bridge_crossed != "passed"
    )
    return is_behind and stone in setting.board.greens and not is_occupied(after, stone)


@theorem("legal actions", on=("move",), at_start=nothing_crossed, assumes=())
def move_lists_crossed(setting: Setting, position: Position, action: Action, after: Position) -> bool:
    """At first no bridge is listed as crossed. A move lists exactly the bridges that it passed over, and
    under passed-or-left the one that it left, unless a figure now stands on them or it ends on the centre."""
    crossed = tuple(stone for stone in position.stones if was_crossed(setting, action, after, stone))
    if lands_on(action, CENTRE) or not crossed:
        return not after.crossed
    return after.turn == position.turn and same_slots(after.crossed, crossed)


@theorem(
    "legal actions",
    on=("shift", "put", "pass", "roll"),
    unknowns=each_field,
    assumes=("crossed-are-free-bridges", "crossed-fits-phase"),
)
def crossed_only_shrinks(
    setting: Setting, position: Position, action: Action, after: Position, field: Field
) -> bool:
    """Only a move lists a bridge as crossed. It stays listed, with the same player on turn, until that player
    passes or shifts it or, where one shift a move is the limit, shifts any."""
    may_go_on = action.kind == "put" or (
        action.kind == "shift" and action.source != field and setting.readings.bridges_per_move != "one"
    )
    if field in position.crossed and may_go_on:
        return field in after.crossed and (after.turn, after.phase) == (position.turn, "shift")
    return field not in after.crossed


def bridge_leaves(setting: Setting, position: Position, after: Position, field: Field) -> bool:
    """A bridge leaves its field."""
    return field in setting.board.greens and field in position.stones and field not in after.stones


@theorem("legal actions", unknowns=each_field, when=bridge_leaves, assumes=())
def bridge_only_when_crossed(position: Position, action: Action, field: Field) -> bool:
    """A bridge leaves its field only when it is listed as crossed and the mover shifts it."""
    return action.kind == "shift" and action.source == field and field in position.crossed


def is_earned_after(
    setting: Setting, position: Position, action: Action, after: Position, field: Field, was: bool
) -> bool:
    """Whether the player on turn has crossed the field since their throw. `was` says it of `position`."""
    if after.turn != position.turn or action.kind == "roll":
        return False
    return was or (action.kind == "move" and was_crossed(setting, action, after, field))


@theorem("legal actions", unknowns=each_field, at_start=nothing_crossed, assumes=("crossed-fits-phase",))
def shift_is_earned(
    setting: Setting, position: Position, action: Action, after: Position, field: Field
) -> bool:
    """In any game, a bridge leaves its field only if the same player has crossed it since their throw."""
    # By induction, with a memory of whether that is so. The invariant: it is so while the field is listed.
    return all(
        (is_earned or not bridge_leaves(setting, position, after, field))
        and (
            field not in after.crossed or is_earned_after(setting, position, action, after, field, is_earned)
        )
        for is_earned in (False, True)
        if is_earned or field not in position.crossed
    )
