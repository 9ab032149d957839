"""All the rules that a Diabolo action breaks, where the model names only the first."""

from collections.abc import Callable, Iterator

from regelwerk.game.registry import printed
from regelwerk.games.diabolo import rules
from regelwerk.games.diabolo.pieces import HIGHEST_THROW, Action, Position, Setting
from regelwerk.games.diabolo.terms import step_count
from regelwerk_tools.suites.hints import broken_among

_FOR_A_PATH = (rules.board, rules.distance, rules.steps, rules.no_return, rules.turning)
_BY_KIND: dict[str, tuple[Callable[..., bool], ...]] = {
    "roll": (rules.die,),
    "move": (*_FOR_A_PATH, rules.green, rules.barrier, rules.own_figure),
    "put": (rules.board, rules.free_field, rules.outer_ring),
    "shift": (rules.board, rules.free_field, rules.outer_ring, rules.shift),
    "pass": (),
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
    elif (
        action.kind == "pass"
        and position.phase == "move"
        and not printed("diabolo").forfeit(setting, position, action)
    ):
        yield "diabolo.forfeit"
    yield from broken_among("diabolo", _BY_KIND[action.kind], setting, position, action)


def companions(setting: Setting, rule: str) -> tuple[str, ...]:
    return _COMPANIONS.get(rule, ())
