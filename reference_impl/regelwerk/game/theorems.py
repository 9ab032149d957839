"""Reads a game's `theorems.py`."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

from regelwerk.errors import InvalidGame
from regelwerk.game.definition import Definition
from regelwerk.game.linking import members_of
from regelwerk.game.mistakes import refusals_in
from regelwerk.game.plugin import Plugin
from regelwerk.game.rule_files import RuleFiles
from regelwerk.game.typecheck import Types
from regelwerk.game.values import Function
from regelwerk.language.runtime import MEMBERS
from regelwerk.language.source import misplaces

_SIGNATURES = ("setting, position", "setting, position, action, after", "setting, position, action, refusal")


class Rules(Protocol):
    """The rules in force, which check the theorems as they are loaded."""

    plugin: Plugin

    @property
    def names(self) -> Mapping[str, Any]: ...

    @property
    def types(self) -> Types: ...

    def bind(self, names: dict[str, Any], /) -> None: ...


def written_theorems(rules: Rules) -> Iterator[tuple[Function, Function | None, tuple[type, ...]]]:
    """Each theorem as it speaks of these rules, with its premise, and the kinds of action it is about."""
    plugin, game = rules.plugin, rules.plugin.definition
    if (module := plugin.theorems_module(rules.names)) is None:
        return
    file = RuleFiles(plugin, {"theorems.py": module})
    refusals = refusals_in(game, file)
    own = dict(members_of(vars(module)))
    rules.bind(vars(module))
    vars(module)[MEMBERS] = vars(module)[MEMBERS] | own
    with refusals.before_other_errors(InvalidGame):
        found = [*_theorems_in(game, file)]
    rules.types.check_more(((it, kinds) for *both, kinds in found for it in both if it), refusals)
    refusals.raise_as(InvalidGame)
    yield from found


def _theorems_in(
    game: Definition, file: RuleFiles
) -> Iterator[tuple[Function, Function | None, tuple[type, ...]]]:
    for name, value in file.names.items():
        if hasattr(value, "theorem_when") and value not in file.functions.values():
            raise file.error(name, f"{name} would not be proved; write it here, with def and @theorem")
    for name, function in file.functions.items():
        if hasattr(function, "is_condition"):
            raise file.error(name, f"{name} is a condition, so it belongs in rules.py")
        if not hasattr(function, "theorem_when"):
            if name not in file.used:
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
