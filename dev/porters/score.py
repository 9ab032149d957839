"""Measures the vectors against the porters' faults."""

from collections.abc import Callable, Iterator
from typing import Any

from dev.porters import diabolo, dyade
from dev.porters.faults import PorterFault
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import printed
from regelwerk.game.spec import python_name
from regelwerk_tools.conformance.plan import Selection
from regelwerk_tools.mutation.runner import Runner
from regelwerk_tools.mutation.score import FaultResult, Status
from regelwerk_tools.suites.vector import Suite

_WRITTEN = {"dyade": dyade.FAULTS, "diabolo": diabolo.FAULTS}


def porters_results(suite: Suite, boards: list[str] | None = None) -> Iterator[FaultResult]:
    """Runs each fault as a plain `conform` would: one mix, no study positions, and rule ids not looked at."""
    runners: dict[str, Runner] = {}
    for fault in porter_faults(suite.plugin):
        if (key := str(fault.readings)) not in runners:
            runners[key] = Runner(suite, Selection({suite.game: dict(fault.readings)}, boards=boards))
        runner = runners[key]
        found = runner.first_wrong(fault.code(suite.plugin), runner.quick + runner.slow, crashes=False)
        verdict: Status = "caught" if "wrong" in found else "missed"
        yield FaultResult(fault.id, "porters' faults", verdict, found.get("wrong", fault.sentence))


def porter_faults(plugin: Plugin) -> list[PorterFault]:
    return [*_WRITTEN[plugin.name], *_variants(plugin)] if plugin.name in _WRITTEN else []


def _variants(plugin: Plugin) -> Iterator[PorterFault]:
    """A variant taken for the rule."""
    for name, value in plugin.spec.single_changes(plugin.spec.mix({})):
        replaced = {
            it: _always(getattr(printed(plugin.name), it), name, value) for it in ("refusal", "successor")
        }
        sentence = f"Plays by {name}={value}, whatever is asked."
        yield PorterFault(f"{plugin.name}.always-{value}", sentence, replaced)


class _Overridden:
    """Readings, of which one is fixed."""

    def __init__(self, readings: Any, name: str, value: str) -> None:
        vars(self).update({"_readings": readings, python_name(name): value})

    def __getattr__(self, name: str) -> Any:
        return getattr(self._readings, name)


def _always(function: Callable[..., Any], name: str, value: str) -> Callable[..., Any]:
    return lambda at, *rest: function(at._replace(readings=_Overridden(at.readings, name, value)), *rest)
