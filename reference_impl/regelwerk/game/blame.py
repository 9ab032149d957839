"""Makes a failure in a user's code a message with its line, its position and its action."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from regelwerk.errors import BadInput, InvalidGame, InvalidHouseRules
from regelwerk.game.definition import Definition
from regelwerk.game.values import Function
from regelwerk.text import blamed

_REMEDY = "Mend that line, or let an earlier rule or a @condition exclude this."


def blaming(game: Definition, house_files: Sequence[str], function: Function) -> Function:
    """The prover and the compiler read the function itself, as the `meaning` of what this gives."""

    def guarded(*arguments: Any) -> object:
        try:
            return function(*arguments)
        except Exception as failure:
            if isinstance(failure, BadInput) and type(failure) is not InvalidGame:
                raise
            where = _where(game, arguments)
            if isinstance(failure, InvalidGame):
                raise (failure if "\n" in str(failure) else InvalidGame(f"{failure}{where}")) from None
            with game.plugin.blamed(f"{where}\n{_REMEDY}"), blamed(house_files, InvalidHouseRules, where):
                raise

    guarded.__doc__, guarded.__name__, vars(guarded)["meaning"] = (
        function.__doc__,
        function.__name__,
        function,
    )
    return guarded


def _where(game: Definition, arguments: tuple[Any, ...]) -> str:
    said = ""
    for value in arguments:
        with suppress(Exception):  # the notation may be what has failed
            if type(value).__name__ == "Position":
                said += f"\nPosition: {game.write_position(arguments[0], value)}"
            elif game.actions.contains(value):
                said += f"\nAction:   {game.write_action(value)}"
    return said
