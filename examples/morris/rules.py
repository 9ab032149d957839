"""The rules of Nine Men's Morris. `rules.toml` says them in words."""

from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from regelwerk.vocabulary import Between, can_move, condition

MEN = 9
LAST_TURN = 200

# Three men on one of these lines are a mill.
LINES = (
    *(("a1", "d1", "g1"), ("b2", "d2", "f2"), ("c3", "d3", "e3"), ("a4", "b4", "c4")),
    *(("e4", "f4", "g4"), ("c5", "d5", "e5"), ("b6", "d6", "f6"), ("a7", "d7", "g7")),
    *(("a1", "a4", "a7"), ("b2", "b4", "b6"), ("c3", "c4", "c5"), ("d1", "d2", "d3")),
    *(("d5", "d6", "d7"), ("e3", "e4", "e5"), ("f2", "f4", "f6"), ("g1", "g4", "g7")),
)
POINTS = tuple(sorted({point for line in LINES for point in line}))
PLACES = {point: ("abcdefg".index(point[0]), int(point[1])) for point in POINTS}
MILLS = tuple(frozenset(line) for line in LINES)
STEPS = frozenset(step for line in LINES for way in (line, line[::-1]) for step in pairwise(way))
ENEMY = {"white": "black", "black": "white"}

Point = Literal[POINTS]
Hand = Annotated[int, Between(0, MEN)]


class Position(NamedTuple):
    """The side on turn still has `removals` to make. `turns` counts the complete ones, up to 200."""

    white: frozenset[Point]
    black: frozenset[Point]
    white_hand: Hand = 0
    black_hand: Hand = 0
    turn: Literal["white", "black"] = "white"
    removals: Annotated[int, Between(0, 2)] = 0
    turns: Annotated[int, Between(0, LAST_TURN)] = 0


class Place(NamedTuple):
    target: Point


class Move(NamedTuple):
    source: Point
    target: Point


class Remove(NamedTuple):
    point: Point


Action = Place | Move | Remove


def men(position, side):
    return position.white if side == "white" else position.black


def hand(position, side):
    return position.white_hand if side == "white" else position.black_hand


def men_left(position, side):
    return len(men(position, side)) + hand(position, side)


def mills_at(point, own):
    return sum(point in line and line <= own for line in MILLS)


def pieces(position):
    return tuple((point, side) for side in ENEMY for point in men(position, side))


def start(setting):
    """The board is empty, each side has nine men in hand, and White begins."""
    return Position(white=frozenset(), black=frozenset(), white_hand=MEN, black_hand=MEN, turn="white")


def turn(setting, position, action):
    """A removal that is due comes first. Otherwise a side places while it has men in hand, and then moves."""
    if position.removals > 0:
        return isinstance(action, Remove)
    return isinstance(action, Place if hand(position, position.turn) > 0 else Move)


def own_man(setting, position, move: Move):
    """A side moves only its own men."""
    return move.source in men(position, position.turn)


def free_point(setting, position, action: Place | Move):
    """A man goes only to a free point."""
    return action.target not in position.white and action.target not in position.black


def along_line(setting, position, move: Move):
    """A man moves along a line to the next point, unless its side flies."""
    if (move.source, move.target) in STEPS:
        return True
    return setting.readings.flying == "three" and len(men(position, position.turn)) == 3


def enemy_man(setting, position, removal: Remove):
    """Only an enemy man is removed."""
    return removal.point in men(position, ENEMY[position.turn])


def safe_in_mill(setting, position, removal: Remove):
    """A man in a mill is safe while its side has one outside a mill."""
    enemies = men(position, ENEMY[position.turn])
    if not is_in_mill(removal.point, enemies):
        return True
    return setting.readings.all_in_mills == "take" and are_all_in_mills(enemies)


def is_in_mill(point, own):
    return any(line <= own for line in MILLS if point in line)


def are_all_in_mills(own):
    return all(is_in_mill(point, own) for point in own)


def mill(setting, position, target):
    """How many removals the man on `target` has earned: one for a mill, and by agreement two for two."""
    closed = mills_at(target, men(position, position.turn))
    return min(closed, 2 if setting.readings.double_mill == "two" else 1)


def successor(setting, position, action):
    side, own = position.turn, men(position, position.turn)
    if isinstance(action, Remove):
        left = men(position, ENEMY[side]) - {action.point}
        return go_on(setting, with_men(position, ENEMY[side], left), position.removals - 1)
    if isinstance(action, Move):
        own = own - {action.source}
    elif side == "white":
        position = position._replace(white_hand=position.white_hand - 1)
    else:
        position = position._replace(black_hand=position.black_hand - 1)
    position = with_men(position, side, own | {action.target})
    return go_on(setting, position, mill(setting, position, action.target))


def with_men(position, side, points):
    return position._replace(white=points) if side == "white" else position._replace(black=points)


def go_on(setting, position, removals):
    """The side stays on turn while it has earned a removal and can make it."""
    if removals > 0 and can_remove(setting, position):
        return position._replace(removals=removals)
    return position._replace(turn=ENEMY[position.turn], removals=0, turns=min(position.turns + 1, LAST_TURN))


def can_remove(setting, position):
    enemies = men(position, ENEMY[position.turn])
    if not enemies or men_left(position, ENEMY[position.turn]) < 3:
        return False
    return setting.readings.all_in_mills == "take" or not are_all_in_mills(enemies)


def winner(setting, position):
    """The side on turn loses with two men left, hand included, or with no move."""
    if men_left(position, position.turn) < 3 or not can_move(setting, position):
        return ENEMY[position.turn]
    return None


def is_draw(setting, position):
    return setting.readings.limit == "200" and position.turns == LAST_TURN


@condition
def men_apart(setting, position):
    """No point holds two men."""
    return not position.white & position.black


@condition
def nine_men(setting, position):
    """A side has at most nine men, hand included, and only the side on turn can be down to two."""
    own, enemy = men_left(position, position.turn), men_left(position, ENEMY[position.turn])
    return 2 <= own <= MEN and 3 <= enemy <= MEN


@condition
def removal_is_earned(setting, position):
    """A removal is due only to a side that has a mill, and that can make it."""
    own = men(position, position.turn)
    return position.removals == 0 or (any(line <= own for line in MILLS) and can_remove(setting, position))
