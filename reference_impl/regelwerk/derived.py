"""The functions that a game's author need not write, since they follow from the rules."""

from collections.abc import Callable
from types import FunctionType, SimpleNamespace
from typing import Any

from regelwerk.plugin import Plugin


def derived_end(plugin: Plugin, module: dict[str, Any]) -> dict[str, Callable[..., Any]]:
    """Gives the functions of a module, imported ones too, and an `end` if it has none.

    Raises InvalidGame unless each rule that refuses has its function.
    """

    def end(setting: Any, position: Any, action: Any) -> bool:
        """Once the game is won, no action is legal."""
        if (winner := module["winner"](setting, position)) not in [None, *plugin.spec.colours]:
            raise plugin.wrong_result(module["winner"], winner, "a colour or None")
        return winner is None

    functions = {"end": end} | {name: it for name, it in module.items() if isinstance(it, FunctionType)}
    for rule in plugin.spec.rules.values():
        if rule.refuses:
            require_function(plugin, functions, rule.function_name, "setting, position, action")
    return functions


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


def require_function(plugin: Plugin, functions: dict[str, Any], name: str, parameters: str) -> None:
    if name not in functions or functions[name].__code__.co_argcount != len(parameters.split(",")):
        raise plugin.error("rules.py", f"it needs a function {name}({parameters})")
