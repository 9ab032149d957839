"""Which Dyade positions are valid."""

from regelwerk.vocabulary import condition, no_two

from .pieces import DYADES_A_SIDE, Dyade, Position, Setting
from .terms import (
    are_diagonal_neighbours,
    chains_cross,
    colour_of,
    feet,
    is_on_board,
    opponent,
)


# The count comes first, so that no later question is asked about a horde.
@condition(kept_by=())
def dyade_count(setting: Setting, position: Position) -> bool:
    """A side has at most eight dyades, and there is at least one in all."""
    own, enemy = len(position.own), len(position.enemy)
    return own <= DYADES_A_SIDE and enemy <= DYADES_A_SIDE and (own > 0 or enemy > 0)


@condition(kept_by=())
def on_board(setting: Setting, position: Position) -> bool:
    """Every foot stands on the board."""
    return all(is_on_board(foot) for dyade in position.own + position.enemy for foot in feet(dyade))


@condition(kept_by=("own-colour",))
def on_own_colour(setting: Setting, position: Position) -> bool:
    """Every foot stands on its side's colour."""
    return all(colour_of(foot) == position.turn for dyade in position.own for foot in feet(dyade)) and all(
        colour_of(foot) == opponent(position.turn) for dyade in position.enemy for foot in feet(dyade)
    )


@condition(kept_by=("chain",))
def chained(setting: Setting, position: Position) -> bool:
    """The feet of a dyade are diagonal neighbours."""
    return all(are_diagonal_neighbours(dyade.low, dyade.high) for dyade in position.own + position.enemy)


@condition(kept_by=("free-square",))
def feet_apart(setting: Setting, position: Position) -> bool:
    """No two feet share a square."""
    everyone = position.own + position.enemy
    return all(dyade.low != dyade.high for dyade in everyone) and no_two(share_a_square, everyone)


def share_a_square(one: Dyade, other: Dyade) -> bool:
    return one.low in feet(other) or one.high in feet(other)


@condition(kept_by=("capture", "chain"))
def uncrossed(setting: Setting, position: Position) -> bool:
    """No two chains cross."""
    return no_two(chains_cross, position.own + position.enemy)


@condition(kept_by=("gold-supply",))
def gold_count(setting: Setting, position: Position) -> bool:
    """Unless gold is unlimited, a side has at most one gold dyade, counting its spare."""
    return setting.readings.gold_supply == "unlimited" or (
        has_one_gold_at_most(position.own, position.own_spare)
        and has_one_gold_at_most(position.enemy, position.enemy_spare)
    )


def has_one_gold_at_most(side: tuple[Dyade, ...], spare: bool) -> bool:
    return not (spare and any(dyade.gold for dyade in side)) and no_two(both_gold, side)


def both_gold(one: Dyade, other: Dyade) -> bool:
    return one.gold and other.gold
