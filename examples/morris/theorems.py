"""What always holds in Nine Men's Morris.

The theorems find lines and mills from the points' coordinates, so a slip in the rules' LINES cannot hide.
"""

from regelwerk.vocabulary import theorem

from .rules import ENEMY, PLACES, POINTS, Move, Place, Remove, hand, is_draw, men, winner


def in_line(one, other):
    """Whether two points share a file or a rank, and the empty middle of the board is not between them."""
    (x, y), (u, v) = PLACES[one], PLACES[other]
    if x == u and y != v:
        return x != 3 or (y < 4) == (v < 4)
    return y == v and x != u and (y != 4 or (x < 3) == (u < 3))


def is_between(one, middle, other):
    return in_line(one, middle) and in_line(middle, other) and min(one, other) < middle < max(one, other)


ROWS = tuple(
    (a, b, c)
    for a in POINTS
    for b in POINTS
    for c in POINTS
    if in_line(a, c) and a < c and is_between(a, b, c)
)
NEIGHBOURS = frozenset(pair for a, b, c in ROWS for pair in ((a, b), (b, a), (b, c), (c, b)))


def mills(point, own):
    return sum(point in row and all(it in own for it in row) for row in ROWS)


def total(position, side):
    return len(men(position, side)) + hand(position, side)


@theorem
def men_are_conserved(setting, position, action, after):
    """A removal takes exactly one man of the enemy's. Otherwise each side keeps its men, hand included."""
    side, enemy = position.turn, ENEMY[position.turn]
    taken = 1 if isinstance(action, Remove) else 0
    return (
        total(after, side) == total(position, side) and total(after, enemy) == total(position, enemy) - taken
    )


@theorem
def removal_needs_a_mill(setting, position, action, after):
    """A man is removed only while a removal is due. Removals become due only to the side that has just closed
    a mill, no more than it has closed, and each is used up."""
    if isinstance(action, Remove):
        return after.removals < position.removals and (after.removals == 0 or after.turn == position.turn)
    closed = mills(action.target, men(after, position.turn))
    return after.removals <= closed and (after.removals > 0) == (after.turn == position.turn)


def closes_a_mill(setting, position, action, after):
    """The action closes a mill, and some enemy man stands in none."""
    enemies = men(position, ENEMY[position.turn])
    is_exposed = any(mills(point, enemies) == 0 for point in enemies)
    return is_exposed and mills(action.target, men(after, position.turn)) > 0


@theorem(when=closes_a_mill)
def mill_earns_a_removal(setting, position, action: Place | Move, after):
    """Closing a mill earns one removal, if an enemy stands outside the mills. Two mills may earn two."""
    is_double = setting.readings.double_mill == "two" and mills(action.target, men(after, position.turn)) == 2
    return after.removals == (2 if is_double else 1)


def takes_from_a_mill(setting, position, removal, after):
    """The man that is removed stands in a mill."""
    return mills(removal.point, men(position, ENEMY[position.turn])) > 0


@theorem(when=takes_from_a_mill)
def mills_are_safe(setting, position, removal: Remove, after):
    """A man is taken from a mill only if all men of its side are in mills, and only under `take`."""
    enemies = men(position, ENEMY[position.turn])
    return setting.readings.all_in_mills == "take" and all(mills(point, enemies) > 0 for point in enemies)


def flies(setting, position):
    return setting.readings.flying == "three" and total(position, position.turn) == 3


@theorem
def moves_follow_lines(setting, position, move: Move, after):
    """A move takes one man to a neighbouring point on a line, unless its side flies. No other man moves."""
    side, enemy = position.turn, ENEMY[position.turn]
    is_shifted = men(after, side) == (men(position, side) - {move.source}) | {move.target}
    is_near = (move.source, move.target) in NEIGHBOURS or flies(setting, position)
    return is_near and is_shifted and men(after, enemy) == men(position, enemy)


def is_blocked(setting, position):
    """A side that has only to place, to remove or to fly always finds a point."""
    if position.removals > 0 or hand(position, position.turn) > 0 or flies(setting, position):
        return False
    own, taken = men(position, position.turn), position.white | position.black
    return not any(here in own and there not in taken for here, there in NEIGHBOURS)


@theorem
def who_has_won(setting, position):
    """A side has won exactly when the other has two men left, or is to move and is blocked."""
    beaten = tuple(
        side
        for side in ENEMY
        if total(position, side) == 2 or (side == position.turn and is_blocked(setting, position))
    )
    return all((winner(setting, position) == ENEMY[side]) == (side in beaten) for side in ENEMY)


@theorem
def drawn_after_200_turns(setting, position, action, after):
    """Under the limit, an action brings the draw exactly when it completes the 200th turn."""
    is_last = position.turns == 199 and after.turn != position.turn
    return is_draw(setting, after) == (setting.readings.limit == "200" and is_last)
