"""Theorems about where feet stand."""

from regelwerk.games.dyade.pieces import SILVER, Dyade, Move, Position
from regelwerk.language.subset import are_distinct
from regelwerk_proofs.games.dyade.theorems.predicates import ends, handed_over, stands_on
from regelwerk_proofs.prover.theorem import theorem


@theorem("invariant", assumes=("chained",))
def one_colour(position: Position) -> bool:
    """Both feet of every dyade stand on their side's colour."""
    # A square has the colour of a1, silver, when its rank and file add up to an even number.
    own = 0 if position.turn == SILVER else 1
    return all(
        (foot.rank + foot.file) % 2 == parity
        for side, parity in ((position.own, own), (position.enemy, 1 - own))
        for dyade in side
        for foot in (dyade.low, dyade.high)
    )


def is_diagonal(dyade: Dyade) -> bool:
    low, high, _ = dyade
    return high.rank - low.rank == 1 and high.file - low.file in (-1, 1)


@theorem("invariant", assumes=())
def diagonal_feet(position: Position) -> bool:
    """The two feet of a dyade stand on squares that touch at a corner."""
    return all(is_diagonal(dyade) for dyade in position.own + position.enemy)


@theorem("invariant", assumes=())
def distinct_squares(position: Position) -> bool:
    """No square ever holds two feet."""
    return are_distinct(tuple(foot for dyade in position.own + position.enemy for foot in ends(dyade)))


def a_plain_dyade_moves(position: Position, action: Move) -> bool:
    """A plain dyade moves."""
    return any(action.steps[0].lifted in ends(dyade) and not dyade.gold for dyade in position.own)


@theorem(
    "legal actions",
    assumes=("feet-apart",),
    on=("one-step", "two-steps", "more-steps"),
    when=a_plain_dyade_moves,
)
def one_foot_stands(position: Position, action: Move, after: Position) -> bool:
    """When a plain dyade moves, one foot leaves its square. Its other foot stands, like all of its side's."""
    after = handed_over(position, after)
    return all(
        stands_on(after.enemy, foot) == (foot != action.steps[0].lifted)
        for dyade in position.own
        for foot in ends(dyade)
    )
