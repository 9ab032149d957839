"""A condition that every valid position meets."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Condition(NamedTuple):
    """A condition of validity. `holds` is in the subset, so the parser and the prover ask the same.

    `kept_by` names the rules that make play keep it. Once one of them is changed, play may lead to positions
    that break the condition, so these are accepted as input too.
    """

    id: str
    holds: Callable[[Any, Any], bool]
    kept_by: tuple[str, ...] = ()

    @property
    def statement(self) -> str:
        return " ".join((self.holds.__doc__ or self.id).split())
