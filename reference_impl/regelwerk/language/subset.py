"""The few words that rules, house rules and claims use beyond plain Python."""

from collections.abc import Callable, Iterable, Iterator
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

from regelwerk.language.runtime import in_order

Item = TypeVar("Item")
Setting = TypeVar("Setting")
Position = TypeVar("Position")
Function = TypeVar("Function", bound=Callable[..., Any])


class AddedRule(NamedTuple):
    """A house rule with an id of its own, and the kinds of action that it judges."""

    id: str
    kinds: tuple[str, ...]
    allows: Callable[[Any, Any, Any], bool]


class Between(NamedTuple):
    """Bounds a whole number, both ends included: `Annotated[int, Between(0, 9)]`."""

    low: int
    high: int


class Row(NamedTuple):
    """Gives a tuple a fixed length: `Annotated[tuple[Cell, ...], Row(9)]`."""

    length: int


class Bag(NamedTuple):
    """Makes a tuple sorted, and no longer than `most`: `Annotated[tuple[Field, ...], Bag(4)]`."""

    most: int


class Path(NamedTuple):
    """Keeps a tuple in order, with `least` to `most` items: `Annotated[tuple[Square, ...], Path(2, 5)]`."""

    least: int
    most: int


def replace_at(items: tuple[Item, ...], index: int, new: Item) -> tuple[Item, ...]:
    """The row with `new` at this index, which counts from 0."""
    if not 0 <= index < len(items):
        raise IndexError(f"a row of {len(items)} has no index {index}")
    return tuple(new if at == index else old for at, old in enumerate(items))


def is_exactly(value: object, wanted: type) -> bool:
    """Like `isinstance` of a tuple, but false of a subclass: a plain pair is no square, nor the reverse."""
    return type(value) is wanted


def is_sorted(items: tuple[Any, ...]) -> bool:
    return list(items) == sorted(items)


def remove_one(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """The sorted items less one that equals `item`, if there is one."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def replace_one(items: tuple[Item, ...], old: Item, new: Item) -> tuple[Item, ...]:
    """The items, sorted, with `new` in place of one that equals `old`, if there is one."""
    if old not in items:
        return items
    changed: list[Any] = list(items)
    changed[items.index(old)] = new
    changed.sort()
    return tuple(changed)


def paths_from(
    start: Item, most: int, onward: Callable[[tuple[Item, ...]], Iterable[Item]]
) -> Iterator[tuple[Item, ...]]:
    """Each path of 1 to `most` steps, the shorter first. `onward(path)` gives what may come next."""
    paths: list[tuple[Item, ...]] = [(start,)]
    for _ in range(most):
        paths = [(*path, place) for path in paths for place in in_order(onward(path))]
        yield from paths


class Asked(NamedTuple):
    """What a search for a move is given in place of the setting. Without a `test`, any legal move will do."""

    setting: Any
    kind: Any
    test: Any = None


def offers(candidates: Callable[..., Iterable[Item]], setting: Any, position: Any, action: Item) -> bool:
    """Whether the action is among the candidates. The prover shows that without listing them all."""
    return action in candidates(setting, position)


def offers_only(
    candidates: Callable[..., Iterable[Item]], setting: Any, position: Any, fits: Callable[[Item], bool]
) -> bool:
    """Whether all the candidates fit. The prover shows that without listing them all."""
    return all(fits(it) for it in candidates(setting, position))


def exists(
    test: Callable[[Setting, Position, Item], bool],
    candidates: Callable[[Setting, Position], Iterable[Item]],
    setting: Setting,
    position: Position,
) -> bool:
    """Whether any action passes the test. `candidates` must offer every action that could.

    This is a search when the code runs. The prover uses a witness instead, and never reads `candidates`.
    """
    return any(test(setting, position, candidate) for candidate in candidates(setting, position))


def no_two(clash: Callable[[Item, Item], bool], items: tuple[Item, ...]) -> bool:
    """Whether no two of the items clash, taken in either order."""
    return not any(clash(one, other) for one, other in permutations(items, 2))


def are_distinct(items: Iterable[Item]) -> bool:
    """Whether no two of the items are equal."""
    items = tuple(items)
    return len(set(items)) == len(items)


class Condition(NamedTuple):
    """A condition of validity. `holds` is in the language, so the parser and the prover ask the same.

    `kept_by` names the rules that make play keep it; None means all. Once one of them is changed, play may
    lead to positions that break the condition, so these are accepted as input too. `restates` names rules
    that act, whose usual effect the condition spells out. It falls away when one of them is redefined.
    """

    id: str
    holds: Callable[[Any, Any], bool]
    kept_by: tuple[str, ...] | None = ()
    restates: tuple[str, ...] = ()

    @property
    def statement(self) -> str:
        return " ".join((self.holds.__doc__ or self.id).split())


def rule(id: str, on: str | tuple[str, ...] = "move") -> Callable[[Function], Function]:
    """Adds a rule that refuses, under `id`, the actions of the kinds `on` for which the function is false."""
    if not isinstance(id, str):
        raise TypeError('@rule needs an id, as in @rule("house.safe-bridge")')

    def mark(function: Function) -> Function:
        vars(function)["added_as"] = (id, (on,) if isinstance(on, str) else tuple(on))
        return function

    return mark


def claim(function: Function) -> Function:
    """Marks a claim about `(setting, position)`, or about a move: `(setting, position, action, after)`."""
    vars(function)["is_claim"] = True
    return function


def state(values: range | tuple[Any, ...]) -> Callable[[Function], Function]:
    """Adds a field to the position, named after the function, which gives its value after an action."""
    if not isinstance(values, range | tuple):
        raise TypeError(
            "@state needs its values, the first one first: @state(range(3)) or @state((False, True))"
        )

    def mark(function: Function) -> Function:
        vars(function)["state_values"] = values
        return function

    return mark


def any_move(setting: Any, position: Any, test: Callable[[Any, Any, Any], bool]) -> bool:
    """Whether `test(setting, position, move)` is true of any legal move. Each set of rules gets its own."""
    raise RuntimeError("any_move works only in a rule or a claim that regelwerk has loaded")
