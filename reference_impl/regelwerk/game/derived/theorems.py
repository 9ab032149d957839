"""Reads a game's `theorems.py`."""

from collections.abc import Callable, Iterator
from typing import Any

from regelwerk.game.derived.source import Source
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.language.source import misplaces

Function = Callable[..., Any]
_SIGNATURES = ("setting, position", "setting, position, action, after", "setting, position, action, refusal")


def written_theorems(rules: RulesInForce) -> Iterator[tuple[Function, Function | None, tuple[type, ...]]]:
    """Each theorem as it speaks of these rules, with its premise, and the kinds of action it is about."""
    plugin, game = rules.plugin, rules.plugin.definition
    if (module := plugin.theorems_module(rules.names)) is None:
        return
    file = Source(plugin, {"theorems.py": module})
    game.check(file)
    rules.bind(vars(module))
    for name, value in file.names.items():
        if hasattr(value, "theorem_when") and value not in file.functions.values():
            raise file.error(name, f"{name} would not be proved; write it here, with def and @theorem")
    for name, function in file.functions.items():
        if hasattr(function, "is_condition"):
            raise file.error(name, f"{name} is a condition, so it belongs in rules.py")
        if not hasattr(function, "theorem_when"):
            if not file.is_used(name):
                raise file.error(name, f"nothing uses {name}; to make it a theorem, mark it with @theorem")
            continue
        file.require(function, *_SIGNATURES)
        if function.__code__.co_argcount == 4 and function.__code__.co_varnames[3] not in (
            "after",
            "refusal",
        ):
            raise file.error(
                name, f"the last parameter of {name} says what it is given; call it after or refusal"
            )
        last = function.__code__.co_varnames[function.__code__.co_argcount - 1]
        if misplaces(function, last):
            raise file.error(name, f"{name} must take {' or '.join(f'({it})' for it in _SIGNATURES)}")
        file.require_words(function)
        when, count = vars(function)["theorem_when"], function.__code__.co_argcount
        if when and (
            when not in file.functions.values() or when.__code__.co_argcount != count or misplaces(when, last)
        ):
            raise file.error(name, f"when= takes a function of this file, with the parameters of {name}")
        yield function, when, game.judged_by(function, file) if count > 2 else ()
