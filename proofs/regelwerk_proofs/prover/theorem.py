"""How a theorem is written down: a small function in the subset, whose docstring says it in plain English."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import Any, Literal

from regelwerk.plugin import Plugin
from regelwerk_proofs.prover.world import World
from regelwerk_proofs.symbolic.evaluator import same_slots
from regelwerk_proofs.symbolic.terms import Bool

__all__ = ["Theorem", "same_slots", "theorem", "theorems_of"]

Function = Callable[..., Any]
About = Literal["invariant", "legal actions", "actions", "positions", "start", "validity", "exhaustive"]


@dataclass(frozen=True, eq=False)
class Theorem:
    """A statement about a game, with hints for its proof.

    Its functions ask by parameter name for what they need: `setting`, `position`, `rules`, and where there
    are such, `action`, `after` (legal actions only), `refusal` (a rule's id, or None) and the names of
    `unknowns`.

    | about | `holds` is shown |
    | --- | --- |
    | invariant | at the start, and after each legal action from a valid position where it held |
    | legal actions | of each legal action in each valid position |
    | actions | of each well-formed action, legal or not, in each valid position |
    | positions | of each valid position |
    | start | of each start |
    | validity | by showing that each condition of validity is an invariant; `holds` is not used |
    | exhaustive | by running it, as plain Python, on the default game's start |
    """

    id: str
    holds: Function
    about: About
    # The conditions of validity that usually suffice; None means all. Only speed depends on this.
    assumes: tuple[str, ...] | None = None
    # The premise: the theorem is vacuous unless a real example meets it.
    when: Function | None = None
    # The kinds of action that it speaks of; None means all.
    on: tuple[str, ...] | None = None
    # The values of readings under which it holds. Each other value gets a counterexample.
    only: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # A further claim about each start.
    at_start: Function | None = None
    # Further values that it holds for, whatever they are.
    unknowns: Callable[[World], Mapping[str, Any]] | None = None
    # One query for each part of the claim's conjunction.
    split: bool = False
    # Given the `Obligation`, gives queries in place of the usual ones: formulas that must be unsatisfiable.
    proof: Callable[[Any], Iterable[Iterable[Bool]]] | None = None
    # Where to look for a counterexample first, if one is hard to find. No proof depends on this.
    suspects: Function | None = None

    @property
    def statement(self) -> str:
        return " ".join((self.holds.__doc__ or self.id).split())


_WRITTEN: list[Theorem] = []


def theorem(about: About, **options: Any) -> Callable[[Function], Function]:
    """Marks a theorem, whose id is its game's name and its own, with dashes. The options are `Theorem`'s."""

    def mark(holds: Function) -> Function:
        if not holds.__doc__:
            raise ValueError(f"the theorem {holds.__name__} needs a docstring")
        _WRITTEN.append(Theorem(holds.__name__.replace("_", "-"), holds, about, **options))
        return holds

    return mark


@cache
def theorems_of(plugin: Plugin) -> dict[str, Theorem]:
    """Every theorem of a game. All modules of their package are imported, so that none can be left out."""
    package = plugin.part("theorems")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    ours = [t for t in _WRITTEN if t.holds.__module__.startswith(f"{package.__name__}.")]
    ours.sort(key=lambda t: (t.holds.__module__, t.holds.__code__.co_firstlineno))
    if len({t.id for t in ours}) < len(ours):
        raise ValueError(f"two theorems of {plugin.name} have one name")
    return {(id := f"{plugin.name}.{t.id}"): replace(t, id=id) for t in ours}
