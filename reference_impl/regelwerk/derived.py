"""Checks the functions of a game's `rules.py`, and adds those that follow from them."""

from collections.abc import Callable
from types import FunctionType, SimpleNamespace
from typing import Any

from regelwerk.plugin import Plugin
from regelwerk.text import nearest

_REQUIRED = {
    "start": "setting",
    "actions_to_try": "setting, position",
    "successor": "setting, position, action",
    "winner": "setting, position",
    "parse_position": "text",
    "format_position": "position",
    "parse_action": "text",
    "format_action": "action",
}
_OPTIONAL = dict.fromkeys(("is_valid", "is_chance", "playing"), "setting, position")
_DERIVED = {
    "end": "the rule end follows from winner",
    "refusal": "refusal follows from the rules in rules.toml",
}


def checked_functions(plugin: Plugin, module: dict[str, Any]) -> dict[str, Callable[..., Any]]:
    """Gives a module's functions, imported ones too, and `end`. Raises InvalidGame if one is amiss."""

    def end(setting: Any, position: Any, action: Any) -> bool:
        """Once the game is won, no action is legal."""
        if (winner := module["winner"](setting, position)) not in [None, *spec.colours]:
            raise plugin.wrong_result(module["winner"], winner, "a colour or None")
        return winner is None

    spec, functions = plugin.spec, {name: it for name, it in module.items() if isinstance(it, FunctionType)}
    for name in sorted(_DERIVED.keys() & functions.keys()):
        raise plugin.error("rules.py", f"{_DERIVED[name]}, so no function may have that name")
    wanted = _REQUIRED | {name: it for name, it in _OPTIONAL.items() if name in functions}
    wanted |= {"start": "setting, colours, first"} if spec.all_seatings()[0] else {}
    wanted |= {"playing": _OPTIONAL["playing"]} if len(spec.seatings) > 1 else {}
    for name in (rule.function_name for rule in spec.rules.values() if rule.refuses):
        if name in (*_REQUIRED, *_OPTIONAL, "refusal") or not name.isidentifier():
            raise plugin.error("rules.toml", f"no rule's function can be called {name}; choose another id")
        wanted |= {} if name == "end" else {name: "setting, position, action"}
    for name, parameters in wanted.items():
        if name not in functions or functions[name].__code__.co_argcount != len(parameters.split(",")):
            raise plugin.error("rules.py", f"it needs a function {name}({parameters})")
    for name in sorted(_OPTIONAL.keys() - functions.keys()):
        if misspelt := nearest(name, functions.keys() - wanted.keys(), 0.88):
            raise plugin.error("rules.py", f"is {misspelt} meant to be {name}? If not, rename it")
    return functions | {"end": end}


def derived_refusal(plugin: Plugin, code: SimpleNamespace) -> Callable[[Any, Any, Any], str | None]:
    """Gives a `refusal` that asks the rules in the order of `rules.toml`, but `end` first."""
    rules = sorted(plugin.spec.rules.values(), key=lambda rule: rule.function_name != "end")
    asked = [(rule.id, getattr(code, rule.function_name)) for rule in rules if rule.refuses]

    def refusal(setting: Any, position: Any, action: Any) -> str | None:
        for id, is_kept in asked:
            answer = is_kept(setting, position, action)
            if not isinstance(answer, bool):
                raise plugin.wrong_result(is_kept, answer, "True or False")
            if not answer:
                return id
        return None

    return refusal
