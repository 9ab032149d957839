"""The conditions of a valid position, under some rules."""

from collections.abc import Iterable, Mapping
from typing import Any

from regelwerk.game.definition import Definition
from regelwerk.game.values import Function, Position, Setting
from regelwerk.language.subset import Condition
from regelwerk.text import dashed


def conditions_of(
    game: Definition, written: Mapping[str, Function], more: Iterable[Function], blaming: Function
) -> list[Condition]:
    """The game's own conditions, and `more` of the house rules. The first says who may sit at the table."""
    plugin, seatings, playing = game.plugin, (*game.spec.seatings.values(),), written.get("playing")
    names = tuple(game.spec.colours)

    def seating(setting: Setting, position: Position) -> bool:
        """The colours are ones that play together, and include the one on turn."""
        colours = seatings[0] if playing is None else playing(setting, position)
        turn = position.turn if isinstance(position.turn, str) else names[position.turn]
        return turn in colours and any(frozenset(colours) == frozenset(it) for it in seatings)

    def checked(function: Function) -> Any:
        def holds(setting: Setting, position: Position) -> bool:
            answer = function(setting, position)
            if not isinstance(answer, bool):
                raise plugin.wrong_result(function, answer, "True or False")
            return answer

        holds.__doc__, holds.__name__ = function.__doc__, f"holds_{function.__name__}"
        return blaming(holds)

    # A game with hooks need not say it where all colours always play, and may say it in its own words.
    is_needless = bool(game.hooks) and len(seatings[0]) == len(names) and playing is None
    is_said = hasattr(game.hooks.get("seating"), "is_condition")
    found = [] if is_needless or is_said else [Condition("colours-at-the-table", checked(seating))]
    for function in (*(written[it.__name__] for it in game.conditions), *more):
        kept_by, restates = (it and tuple(map(plugin.id, it)) for it in vars(function)["is_condition"])
        found.append(Condition(dashed(function.__name__), checked(function), kept_by, restates))
    return found
