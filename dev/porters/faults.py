"""Faults as porters make them: misreadings and short cuts, where a mutant is a slip of the pen."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from regelwerk.game.play import Code
from regelwerk.game.plugin import Plugin
from regelwerk_tools.faults.mutants import model_with

Function = TypeVar("Function", bound=Callable[..., Any])


class PorterFault(NamedTuple):
    """A port under `readings`, with functions of the model, `legal_actions` or `refusal` replaced."""

    id: str
    sentence: str
    replaced: Mapping[str, Callable[..., Any]]
    readings: Mapping[str, str] = {}

    def code(self, plugin: Plugin) -> Code:
        own = {name: it for name, it in self.replaced.items() if name not in ("legal_actions", "refusal")}
        code = model_with(plugin, own)
        vars(code).update(
            {"own_" + name if name == "legal_actions" else name: it for name, it in self.replaced.items()}
        )
        return code


class PorterFaults(list[PorterFault]):
    def instead_of(
        self, name: str, readings: Mapping[str, str] | None = None
    ) -> Callable[[Function], Function]:
        """Registers a function as a fault. Its docstring says what the porter got wrong."""

        def register(function: Function) -> Function:
            id = f"{function.__module__.rpartition('.')[2]}.{function.__name__.replace('_', '-')}"
            self.append(PorterFault(id, function.__doc__ or "", {name: function}, readings or {}))
            return function

        return register
