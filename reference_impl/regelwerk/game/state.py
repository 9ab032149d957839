"""State that house rules add to a game: further fields of its positions, and further words of their text."""

import re
from collections import namedtuple
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from regelwerk.errors import BadInput, MalformedText
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.subset import Between
from regelwerk.text import POSITION, choose, plain, spaced


class State(NamedTuple):
    """One field. It begins with the first of its `values`, and `update` gives the one after an action."""

    name: str
    values: tuple[Any, ...]
    update: Function

    @property
    def key(self) -> str:
        return plain(self.name.replace("_", "-"))

    @property
    def by_text(self) -> dict[str, Any]:
        return {text_of(value): value for value in self.values}


def text_of(value: object) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else "-" if value is None else str(value)


def extended(position_type: type, states: Sequence[State]) -> Any:
    """The type of a position with these further fields."""
    fields: Any = tuple((it.name, it.values, type(it.values[0])) for it in states)
    return _extended(position_type, fields) if states else position_type


@cache
def _extended(base: Any, fields: tuple[tuple[str, tuple[Any, ...], type], ...]) -> Any:
    def hint(values: tuple[Any, ...]) -> Any:
        if isinstance(values[0], bool):
            return bool
        is_run = all(type(it) is int for it in values) and max(values) - min(values) == len(values) - 1
        return Annotated[int, Between(min(values), max(values))] if is_run else literal[values]

    literal: Any = Literal
    names, starts = [it[0] for it in fields], [it[1][0] for it in fields]
    make: Any = namedtuple
    made = make("Position", [*base._fields, *names], defaults=[*base._field_defaults.values(), *starts])
    made.__annotations__ = get_type_hints(base, include_extras=True) | {it[0]: hint(it[1]) for it in fields}
    for name, member in vars(base).items():
        if not name.startswith("_") and name not in base._fields:
            setattr(made, name, member)
    made._without_state = base
    made.__reduce__ = lambda position: (_unpickled, (base, fields, tuple(position)))
    return made


def _unpickled(base: type, fields: Any, values: tuple[Any, ...]) -> Any:
    return _extended(base, fields)(*values)


def starting(start: Function, position_type: Any, count: int) -> Function:
    """Makes a start function give the state its first values. The game's own fields number `count`."""

    def start_with_state(*arguments: Any) -> object:
        return position_type(*start(*arguments)[:count])

    vars(start_with_state)["signature"] = partial(_signature, start, position_type, count)
    vars(start_with_state)["written"] = getattr(start, "written", start)
    return start_with_state


def remembering(successor: Function, position_type: Any, count: int, states: Sequence[State]) -> Function:
    """Makes a successor function update the state."""
    updates = tuple(it.update for it in states)

    def successor_with_state(setting: Setting, position: Position, action: Action) -> object:
        played = successor(setting, position, action)[:count]
        after = position_type(*played, *position[count:])
        return position_type(*played, *tuple(update(setting, position, action, after) for update in updates))

    vars(successor_with_state)["signature"] = partial(_signature, successor, position_type, count)
    vars(successor_with_state)["written"] = getattr(successor, "written", successor)
    return successor_with_state


def _signature(function: Function, position_type: Any, count: int, site: Any, *arguments: Any) -> Any:
    """The type of what `function` gives, with the state."""
    from regelwerk.language.signatures import at_index
    from regelwerk.language.types import fixed, of_hint, of_value

    given, declared = site.called(of_value(function), *arguments), of_hint(position_type)
    fields = range(len(position_type._fields))
    return fixed((at_index(given if at < count else declared, at) for at in fields), position_type)


def words(states: Sequence[State], position: object) -> str:
    """What follows the game's own text of a position."""
    return "".join(f" {it.key}={text_of(getattr(position, it.name))}" for it in states)


def read(states: Sequence[State], text: str, read_rest: Callable[[str], Any]) -> tuple[Any, ...]:
    """Reads the fields of a position. State that is left out has its first value."""
    POSITION.check(text)
    rest, values = spaced(text), []
    for state in states:
        word = re.compile(rf"(?:^| ){re.escape(state.key)} ?= ?([^ ]*)", re.IGNORECASE)
        given, rest = [*map(plain, word.findall(rest))], word.sub("", rest)
        if given[1:]:
            raise MalformedText(f"the position gives {state.key}= twice")
        known = {plain(typed): value for typed, value in state.by_text.items()}
        if given and given[0] not in known and len(known) > 8:
            raise MalformedText(
                f"{state.key}= takes {' to '.join(sorted(known, key=known.__getitem__)[:: len(known) - 1])}"
            )
        values.append(known[choose(f"value of {state.key}", given[0], known)] if given else state.values[0])
    try:
        return (*read_rest(rest), *values)
    except BadInput as failure:
        if "unknown position key" not in str(failure):
            raise
        raise MalformedText(f"{failure} House rules add {', '.join(it.key for it in states)}.") from None


def shared(own: Sequence[State], left: Sequence[State], right: Sequence[State]) -> tuple[State, ...]:
    """The state of two sets of rules, for one of them. What it lacks, it carries along as the other does."""
    states = {it.name: _carried(it) for it in (*left, *right)}
    return tuple((states | {it.name: it for it in own}).values())


def _carried(state: State) -> State:
    update, values = vars(state.update)["unchecked"], state.values

    def carried(setting: Setting, position: Position, action: Action, after: Position) -> object:
        value = update(setting, position, action, after)
        return value if value in values else values[0]

    return state._replace(update=carried)
