"""The predicates in which the theorems speak of a position. They share no code with the rules."""

from regelwerk.games.dyade.pieces import SILVER, Dyade, Move, Position, Square

Army = tuple[Dyade, ...]
Chain = tuple[Square, Square]


def is_square(square: Square) -> bool:
    return 0 < square.rank < 12 and 0 < square.file < 9


def goal_rank(position: Position) -> int:
    """The far rank of the side on turn."""
    return 11 if position.turn == SILVER else 1


def is_running(position: Position) -> bool:
    """Both sides have a dyade."""
    return len(position.own) > 0 and len(position.enemy) > 0


def handed_over(position: Position, after: Position) -> Position:
    """The position after an action, with the side that acted as `enemy`, even if it keeps the turn."""
    if after.turn != position.turn:
        return after
    own, enemy, own_spare, enemy_spare = after[:4]
    return after._replace(own=enemy, enemy=own, own_spare=enemy_spare, enemy_spare=own_spare)


def ends(dyade: Dyade) -> Chain:
    return (dyade.low, dyade.high)


def stands_on(army: Army, square: Square) -> bool:
    return any(square in ends(dyade) for dyade in army)


def golds(army: Army) -> int:
    return sum(dyade.gold for dyade in army)


def lies_across(chain: Chain, dyade: Dyade) -> bool:
    """Whether the dyade stands on the other two corners of the block of squares that the chain spans."""
    one, other = chain
    return all(
        any(foot.rank == rank and foot.file == file for foot in ends(dyade))
        for rank, file in ((one.rank, other.file), (other.rank, one.file))
    )


def lifted_dyade(position: Position, move: Move) -> Dyade:
    """The own dyade on the square that the move names first. There must be one."""
    square = move.steps[0].lifted
    for dyade in position.own:
        if square in ends(dyade):
            return dyade
    return Dyade(square, square, False)


def other_end(chain: Chain, foot: Square) -> Square:
    return chain[1] if foot == chain[0] else chain[0]


def first_chain(position: Position, move: Move) -> Chain:
    """Where the moving dyade is after the first step: the foot that stood, and the one that landed."""
    step = move.steps[0]
    return (other_end(ends(lifted_dyade(position, move)), step.lifted), step.landing)


def last_chain(position: Position, move: Move) -> Chain:
    """The same after the last of one or two steps."""
    chain = first_chain(position, move)
    if len(move.steps) == 1:
        return chain
    return (other_end(chain, move.steps[1].lifted), move.steps[1].landing)
