"""Actions that are nearly legal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk.language.chance import Chance

_TRIES = 8


def attempt(game: AnyGame, state: Any, legal: Sequence[Any], chance: Chance) -> Any:
    """Looks for an action that breaks one chosen rule alone. It settles for any other."""
    kinds = [*game.rules.game.kinds.values()]
    wanted, judged, _ = chance.pick([*game.rules.code.judges, (None, [it.type for it in kinds], None)])
    kinds, best = [it for it in kinds if it.type in judged], None
    for _ in range(_TRIES):
        kind = chance.pick(kinds)
        action = kind.drawn(chance)
        if legal and type(near := chance.pick(legal)) is kind.type and not chance.one_in(4):
            action = kind.changed(near, chance)
        broken = [*broken_rules(game, game.setting, state, action)]
        if broken == [wanted] or not (broken or legal):
            return action
        best = action if best is None or len(broken) == 1 else best
    return best


def broken_rules(game: AnyGame, setting: Any, state: Any, action: Any) -> Iterator[str]:
    """Every rule that an action breaks, `end` aside, whatever the order of refusals."""
    for id, kinds, allows in game.rules.code.judges:
        with suppress(Exception):  # a rule may rely on those before it
            if isinstance(action, kinds) and not allows(setting, state, action):
                yield id
