"""A race with a die, for two to four players."""

from typing import Annotated, Literal, NamedTuple

from regelwerk.vocabulary import Between, Row, can_move, condition, replace_at

COLOURS = ("red", "green", "blue", "yellow")
GOAL = 12
PLACES = {field: (field % 5 if field // 5 != 1 else 9 - field, field // 5) for field in range(GOAL + 1)}
LINES = (tuple(PLACES),)

Field = Annotated[int, Between(0, GOAL)]


class Position(NamedTuple):
    """`runners` go by colour, and one that does not play has None. `pips` is None until the die is thrown."""

    runners: Annotated[tuple[Field | None, ...], Row(4)]
    turn: Literal[COLOURS]
    pips: Annotated[int, Between(1, 6)] | None = None


class Throw(NamedTuple):
    pips: Annotated[int, Between(1, 6)]


class Run(NamedTuple):
    pass


class Pass(NamedTuple):
    pass


Action = Throw | Run | Pass


def runner(position, colour):
    return position.runners[COLOURS.index(colour)]


def playing(setting, position):
    return tuple(colour for colour in COLOURS if runner(position, colour) is not None)


def pieces(position):
    return tuple((runner(position, it), it) for it in COLOURS if runner(position, it) is not None)


def start(setting, colours, first):
    return Position(tuple(0 if colour in colours else None for colour in COLOURS), first)


def is_chance(setting, position):
    return position.pips is None


def turn(setting, position, action):
    return isinstance(action, Throw) == (position.pips is None)


def exact_throw(setting, position, action: Run):
    return setting.readings.goal == "any" or runner(position, position.turn) + position.pips <= GOAL


def pass_(setting, position, action: Pass):
    return not can_move(setting, position, Run)


def bump(field, target):
    return field == target


def successor(setting, position, action):
    if isinstance(action, Throw):
        return position._replace(pips=action.pips)
    runners, seats = position.runners, playing(setting, position)
    if isinstance(action, Run):
        target = min(runner(position, position.turn) + position.pips, GOAL)
        runners = tuple(0 if bump(field, target) else field for field in runners)
        runners = replace_at(runners, COLOURS.index(position.turn), target)
    return Position(runners, seats[(seats.index(position.turn) + 1) % len(seats)])


def winner(setting, position):
    return next((colour for colour in COLOURS if runner(position, colour) == GOAL), None)


@condition
def runners_apart(setting, position):
    """Only the start holds more than one runner."""
    return all(field in (None, 0) or position.runners.count(field) == 1 for field in position.runners)
