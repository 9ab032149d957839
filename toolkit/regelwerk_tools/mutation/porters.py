"""Faults as porters make them: misreadings and short cuts, where a mutant is a slip of the pen."""

from collections.abc import Callable, Iterator, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from regelwerk.spec import game_spec, python_name
from regelwerk_tools.mutation.mutants import model_functions, model_with
from regelwerk_tools.per_game import part_for

Function = TypeVar("Function", bound=Callable[..., Any])


class PorterFault(NamedTuple):
    """`replaced` has functions of the model, `legal_actions` or `winner`. The port follows `readings`."""

    id: str
    sentence: str
    replaced: Mapping[str, Callable[..., Any]]
    readings: Mapping[str, str] = {}

    def code(self, game: str) -> SimpleNamespace:
        if strays := self.replaced.keys() - {*model_functions(game), "legal_actions", "winner"}:
            raise LookupError(f"{self.id} replaces what the model does not have: {', '.join(strays)}")
        return SimpleNamespace(**(vars(model_with(game, self.replaced)) | dict(self.replaced)))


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


def porter_faults(game: str) -> list[PorterFault]:
    return [*part_for(__package__, game).FAULTS, *_variants(game)]


def _variants(game: str) -> Iterator[PorterFault]:
    """A variant taken for the rule."""
    for name, reading in game_spec(game).readings.items():
        for value in list(reading.values)[1:]:
            replaced = {
                it: _always(model_functions(game)[it], name, value) for it in ("refusal", "successor")
            }
            yield PorterFault(
                f"{game}.always-{value}", f"Plays by {name}={value}, whatever is asked.", replaced
            )


class _Overridden:
    """Readings, of which one is fixed."""

    def __init__(self, readings: Any, name: str, value: str) -> None:
        vars(self).update({"_readings": readings, python_name(name): value})

    def __getattr__(self, name: str) -> Any:
        return getattr(self._readings, name)


def _always(function: Callable[..., Any], name: str, value: str) -> Callable[..., Any]:
    def fixed(setting: Any, position: Any, action: Any) -> Any:
        return function(
            setting._replace(readings=_Overridden(setting.readings, name, value)), position, action
        )

    return fixed
