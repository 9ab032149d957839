"""All the rules that a Diabolo action breaks, where the model names only the first."""

from collections.abc import Iterator

from regelwerk.diabolo import play, rules
from regelwerk.diabolo.pieces import HIGHEST_THROW, Action, Position, Setting
from regelwerk.diabolo.terms import step_count

_FOR_A_STONE = {
    "diabolo.board": rules.board,
    "diabolo.free-field": rules.free_field,
    "diabolo.outer-ring": rules.outer_ring,
}
_BY_KIND = {
    "roll": {"diabolo.die": rules.die},
    "move": {
        "diabolo.board": rules.board,
        "diabolo.distance": rules.distance,
        "diabolo.steps": rules.steps,
        "diabolo.no-return": rules.no_return,
        "diabolo.turning": rules.turning,
        "diabolo.green": rules.green,
        "diabolo.barrier": rules.barrier,
        "diabolo.own-figure": rules.own_figure,
    },
    "put": _FOR_A_STONE,
    "shift": _FOR_A_STONE | {"diabolo.shift": rules.shift},
    "pass": {},
}
# A finished game has no phase for any action, and no rule for fields is kept by a field that does not exist.
_COMPANIONS = {
    "diabolo.end": ("diabolo.turn",),
    "diabolo.board": ("diabolo.steps", "diabolo.distance", "diabolo.free-field", "diabolo.shift"),
}


def broken(setting: Setting, position: Position, action: Action) -> Iterator[str]:
    if not rules.end(setting, position, action):
        yield "diabolo.end"
    if not rules.turn(setting, position, action):
        yield "diabolo.turn"
        # The rest is judged as if it had been the time for it.
        position = position._replace(throw=min(step_count(action), HIGHEST_THROW))
    elif action.kind == "pass" and position.phase == "move" and not play.forfeit(setting, position, action):
        yield "diabolo.forfeit"
    for rule, is_kept in _BY_KIND[action.kind].items():
        if not is_kept(setting, position, action):
            yield rule


def companions(setting: Setting, rule: str) -> tuple[str, ...]:
    return _COMPANIONS.get(rule, ())
