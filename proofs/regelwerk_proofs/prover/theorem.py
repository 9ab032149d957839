"""How a theorem is written down: a small function in the language, whose docstring says it in words."""

import ast
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from typing import Any, Literal

from regelwerk import InvalidGame
from regelwerk.game.plugin import Plugin
from regelwerk.game.rules_in_force import RulesInForce, rules_in_force
from regelwerk.game.theorems import written_theorems
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.source import definition
from regelwerk.text import choose, dashed, located
from regelwerk_proofs.prover.basics import basics
from regelwerk_proofs.prover.world import World
from regelwerk_proofs.symbolic.evaluator import same_slots
from regelwerk_proofs.symbolic.terms import Bool

__all__ = ["Function", "Theorem", "by_name", "same_slots", "theorem", "theorems_of"]

About = Literal["invariant", "legal actions", "actions", "positions", "start", "validity", "exhaustive"]


@dataclass(frozen=True, eq=False)
class Theorem:
    """A statement about a game, with hints for its proof.

    Its functions ask by parameter name for what they need: `setting`, `position`, `rules`, `world`, and where
    there are such, `action`, `after` (legal actions only), `refusal` (a rule's id, or None), the names of
    `unknowns`, and at a start the number of `players` and the colour that is `first`.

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
    # The premise in words, for the scope. A `when` that only brings in proved facts has none.
    premise: str = ""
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
    # Takes steps in a `Proof`, and gives those facts that the last query needs beside the premises.
    proof: Callable[[Any], Sequence[Bool]] | None = None
    # Where to look for a counterexample first, if one is hard to find. No proof depends on this.
    suspects: Function | None = None
    # If some valid position breaks it, it may still hold of every game.
    tries_induction: bool = False
    # Its heading on the site, and the function to show there if that is not `holds`.
    topic: str = ""
    source: Function | None = None

    @property
    def statement(self) -> str:
        return " ".join((self.holds.__doc__ or self.id).split())


_WRITTEN: list[Theorem] = []


def theorem(about: About, **options: Any) -> Callable[[Function], Function]:
    """Marks a theorem, whose id is its game's name and its own, with dashes. The options are `Theorem`'s."""

    def mark(holds: Function) -> Function:
        when = options.get("when")
        if not holds.__doc__ or (when and not when.__doc__):
            raise ValueError(f"the theorem {holds.__name__} and its premise each need a docstring")
        topic = holds.__module__.rpartition(".")[2]
        premise = when.__doc__[0].lower() + when.__doc__[1:].removesuffix(".") if when else ""
        _WRITTEN.append(
            Theorem(dashed(holds.__name__), holds, about, premise=premise, topic=topic, **options)
        )
        return holds

    return mark


def _in_words(premise: Function | None) -> str:
    """Names an author's premise, with its docstring, or else its code."""
    if premise is None:
        return ""
    code = "; ".join(map(ast.unparse, definition(premise).body))  # type: ignore[arg-type]
    said = premise.__doc__ or code.removeprefix("return ")
    return f"{premise.__name__} holds (“{' '.join(said.split()).removesuffix('.')}”)"


def theorems_of(plugin: Plugin, rules: RulesInForce | None = None) -> dict[str, Theorem]:
    """Every theorem of a game. They speak of `rules`, or else of the usual ones."""
    return _theorems(plugin, rules or rules_in_force(plugin, (), ()))


@lru_cache(maxsize=64)
def _theorems(plugin: Plugin, rules: RulesInForce) -> dict[str, Theorem]:
    found = [
        Theorem(dashed(holds.__name__), holds, topic="basics", **options) for holds, options in basics(rules)
    ]
    if not plugin.has("theorems"):  # a package takes the place of `theorems.py`
        found += (_of_an_author(plugin, *it) for it in written_theorems(rules))
    else:
        # All modules of the package are imported, so that no theorem can be left out.
        package = plugin.part("theorems")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
        ours = [t for t in _WRITTEN if t.holds.__module__.startswith(f"{package.__name__}.")]
        found = [it for it in found if it.id not in (own.id for own in ours)]  # it may say one in other words
        found += sorted(ours, key=lambda t: (t.topic != "basics", t.topic, t.holds.__code__.co_firstlineno))
    if len({t.id for t in found}) < len(found):
        raise InvalidGame(
            f"two theorems of {plugin.name} have one name; every game has {found[0].id} and its like"
        )
    return {(id := plugin.id(t.id)): replace(t, id=id) for t in found}


def _of_an_author(
    plugin: Plugin, function: Function, when: Function | None, kinds: tuple[type, ...]
) -> Theorem:
    """Makes a theorem of a function that takes its values by their order."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    about: About = "actions" if names[-1] == "refusal" else "legal actions"
    about = about if kinds else "positions"
    on = tuple(kind.__name__ for kind in kinds) or None
    holds, premise = (it and by_name(_answering_yes_or_no(plugin, it), about) for it in (function, when))
    assert holds
    return Theorem(
        dashed(function.__name__),
        holds,
        about,
        when=premise,
        premise=_in_words(when),
        on=on,
        tries_induction=about == "positions" and when is None,
        topic="theorems",
        source=function,
    )


def _answering_yes_or_no(plugin: Plugin, function: Function) -> Function:
    """A tuple, as a stray comma makes one, would count as true."""

    def checked(*arguments: Any) -> bool:
        answer = function(*arguments)
        if not isinstance(answer, bool):
            raise plugin.wrong_result(function, answer, "True or False")
        return answer

    checked.__doc__ = function.__doc__
    return checked


def by_name(function: Function, about: About) -> Function:
    """Gives a user's function the parameter names by which a theorem asks for its values."""

    def of_position(setting: Setting, position: Position) -> object:
        return function(setting, position)

    def of_action(setting: Setting, position: Position, action: Action, refusal: str | None) -> object:
        return function(setting, position, action, refusal)

    def of_legal_action(setting: Setting, position: Position, action: Action, after: Position) -> object:
        return function(setting, position, action, after)

    forms: dict[About, Function] = {"actions": of_action, "legal actions": of_legal_action}
    renamed = forms.get(about, of_position)
    renamed.__doc__, vars(renamed)["written"] = function.__doc__, function
    return renamed


def given_up(plugin: Plugin) -> tuple[str, ...]:
    """The theorems that an edition breaks on purpose. Raises InvalidGame if it names none of the game's."""
    with located(f"{plugin.terms.file}: gives-up", InvalidGame):
        return tuple(choose("theorem", id, theorems_of(plugin)) for id in plugin.terms.gives_up)
