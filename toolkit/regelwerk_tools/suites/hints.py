"""What a game's package gives the generator and the runner."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from regelwerk.language.chance import Chance


class Feature(NamedTuple):
    """Something remarkable about an action. The suite is chosen so that each turns up under every mix.

    A `told` feature is a phrase for the vector's sentence. It also has to meet each other one, and each
    `context`, in some legal action. A `detail` is neither told nor paired.
    """

    text: str
    rule: str | None = None
    role: Literal["told", "context", "detail"] = "told"


def detail(*words: object) -> Feature:
    return Feature(" ".join(map(str, words)), None, "detail")


def broken_among(game: str, rules: Iterable[Callable[..., bool]], *arguments: Any) -> list[str]:
    """Asks rule functions, and gives the ids of those that refuse."""
    return [f"{game}.{rule.__name__.replace('_', '-')}" for rule in rules if not rule(*arguments)]


class VectorHints(NamedTuple):
    """A game's own knowledge of what is worth testing. A function's first argument is the setting."""

    # How many random situations are looked through.
    tries: int
    # Whether a position has the material that a real game could have. It is in the language.
    is_real: Callable[[Any, Any], bool]
    # A real position and an action, often a rare or a nearly legal one.
    situation: Callable[[Any, Chance], tuple[Any, Any]]
    # Situations that visit the whole board. Where the action is None, the legal set is wanted.
    tour: Callable[[Any, Chance], Iterator[tuple[Any, Any]]]
    # An action that is legal in a position, or nearly so.
    attempt: Callable[[Any, Any, Chance], Any]
    # Every rule that an action breaks in a position, whatever the order of refusals.
    broken: Callable[[Any, Any, Any], Iterable[str]]
    # No action breaks a rule without breaking one of its companions too. Most rules have none.
    companions: Callable[[Any, str], Iterable[str]]
    # Of a position, an action, and its result or None. In the sentence's order, the weightiest last.
    features: Callable[[Any, Any, Any, Any], Iterable[Feature]]
    # The rules that every legal action of this kind keeps. It takes a position and an action alone.
    basic_rules: Callable[[Any, Any], Sequence[str]]
    # Simpler positions, besides those with an item less in one collection. They need not be valid.
    simpler: Callable[[Any, Any], Iterable[Any]] = lambda setting, position: ()
    # The rules that act in a legal action, where no feature names them. It takes position, action and result.
    acting: Callable[[Any, Any, Any], Iterable[str]] = lambda position, action, after: ()
    # The contents of boards to use beside the shipped ones.
    boards: Sequence[dict[str, Any]] = ()
