"""Actions that are nearly legal."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Position, Setting
from regelwerk.language.chance import Chance

# How many actions are tried against a rule, and against one that nothing has broken yet.
_TRIES, _TRIES_IF_UNMET = 8, 40
# After so many more, the notation is taken to be broken, which is for `test` to report.
_PATIENCE = 100


def attempt(
    game: AnyGame, state: Position, legal: Sequence[Action], chance: Chance, unmet: Container[str] = ()
) -> Any:
    """Looks for an action that breaks one chosen rule alone, often an `unmet` one; or else any other."""
    kinds, judges = [*game.rules.game.kinds.values()], game.rules.code.judges
    choices: list[tuple[str | None, Sequence[type]]] = [(it.id, it.kinds) for it in judges if it.id in unmet]
    if not choices or chance.one_in(2):
        choices = [*((it.id, it.kinds) for it in judges), (None, [it.type for it in kinds])]
    wanted, judged = chance.pick(choices)
    kinds, best, highest = [it for it in kinds if it.type in judged], None, -1
    tries = _TRIES_IF_UNMET if wanted in unmet else _TRIES
    while tries > 0 or best is None:
        kind, tries = chance.pick(kinds), tries - 1
        action = kind.drawn(chance)
        if legal and type(near := chance.pick(legal)) is kind.type and not chance.one_in(4):
            action = kind.changed(near, chance)
        broken = [*broken_rules(game, game.setting, state, action)]
        # Some rules are never broken alone.
        merits = (True, len(broken) == 1, broken[:1] == [wanted], broken == [wanted] or not (broken or legal))
        rank = max(at for at, holds in enumerate(merits) if holds)
        if rank > highest and (tries < -_PATIENCE or can_be_typed(game, action)):
            best, highest = action, rank
            if merits[-1]:
                break
    return best


def can_be_typed(game: AnyGame, action: Action) -> bool:
    """A game's own notation need not have a text for every value of the type."""
    with suppress(Exception):
        return bool(game.parse_action(game.format_action(action)) == action)
    return False


def broken_rules(game: AnyGame, setting: Setting, state: Position, action: Action) -> Iterator[str]:
    """Every rule that an action breaks, `end` aside, whatever the order of refusals."""
    for id, kinds, allows in game.rules.code.judges:
        with suppress(Exception):  # a rule may rely on those before it
            if isinstance(action, kinds) and not allows(setting, state, action):
                yield id
