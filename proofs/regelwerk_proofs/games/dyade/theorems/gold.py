"""Theorems about gold."""

from regelwerk.games.dyade.pieces import Position
from regelwerk_proofs.games.dyade.theorems.predicates import goal_rank, golds, handed_over
from regelwerk_proofs.prover.theorem import theorem


def gold_arises(position: Position, after: Position) -> bool:
    """The action brings a gold dyade onto the board."""
    after = handed_over(position, after)
    return golds(after.enemy) > golds(position.own) or golds(after.own) > golds(position.enemy)


def has_no_gold(position: Position) -> bool:
    return golds(position.own + position.enemy) == 0


@theorem("legal actions", assumes=(), when=gold_arises, at_start=has_no_gold)
def gold_on_far_rank(position: Position, after: Position) -> bool:
    """The game starts without gold. It arises only for the side that moves, with a foot on its far rank."""
    after = handed_over(position, after)
    return golds(after.own) <= golds(position.enemy) and all(
        goal_rank(position) in (dyade.low.rank, dyade.high.rank)
        for dyade in after.enemy
        if dyade.gold and dyade not in position.own
    )


@theorem("invariant", assumes=("gold-count",), only={"gold-supply": ("reusable", "once", "none")})
def one_gold_a_side(position: Position) -> bool:
    """A side never has two gold dyades on the board."""
    return golds(position.own) <= 1 and golds(position.enemy) <= 1
