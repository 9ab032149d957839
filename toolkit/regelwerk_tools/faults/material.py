"""What a game may say about its pieces, beyond its types and its conditions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, get_type_hints

from regelwerk.game.plugin import Plugin
from regelwerk.game.rules_in_force import rules_in_force
from regelwerk.game.values import Position, Setting
from regelwerk.language.domains import Tuples


def is_real(setting: Setting, position: Position) -> bool:
    return True


class Material(NamedTuple):
    # Pairs of attributes that are easily taken for each other.
    twins: Sequence[tuple[str, str]]
    # Whether a valid position has the pieces that a real game could have. It is in the language.
    is_real: Callable[[Any, Any], bool] = is_real
    # Simpler positions, besides those with an item less in one collection. They need not be valid.
    simpler: Callable[[Any, Any], Iterable[Any]] = lambda setting, position: ()
    # Conditions of validity that most proofs of equivalence can make do with.
    usually_enough: Sequence[str] = ()
    # Changes to the usual board that between them give every start.
    boards: Sequence[Mapping[str, Any]] = ()


@cache
def material_of(plugin: Plugin) -> Material:
    """If the game says nothing, two fields of one type that follow each other are twins."""
    if plugin.has("material"):
        material: Material = plugin.part("material")
        material = material._replace(boards=()) if plugin.terms.board else material
        return material._replace(is_real=is_real) if starts_otherwise(plugin) else material
    types = dict.fromkeys(it.type for it in plugin.definition.domains if isinstance(it, Tuples))
    fields = (pairwise(get_type_hints(it, include_extras=True).items()) for it in types)
    return Material([(a, b) for pairs in fields for (a, hint), (b, same) in pairs if hint == same])


def starts_otherwise(plugin: Plugin) -> bool:
    """Whether house rules change the first position, or the pieces that are dealt."""
    rules = rules_in_force(plugin, (), ())
    return not rules.redefined.isdisjoint(rules.game.sets_up)
