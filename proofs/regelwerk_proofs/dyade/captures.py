"""Theorems about crossing and taking. After an action, `own` and `enemy` have changed places."""

from regelwerk.dyade.pieces import Dyade, Move, Position, Setting
from regelwerk.rules_in_force import RulesInForce
from regelwerk.subset import no_two
from regelwerk_proofs.dyade.sight import ends, lies_across
from regelwerk_proofs.theorem import theorem


def cross(one: Dyade, other: Dyade) -> bool:
    return lies_across(ends(one), other)


@theorem("dyade.no-crossed-chains", "invariant", assumes=("chained", "on-own-colour"))
def no_crossed_chains(position: Position) -> bool:
    """No chain stays lying across another."""
    return no_two(cross, position.own + position.enemy)


def something_is_taken(position: Position, after: Position) -> bool:
    return len(after.own) < len(position.enemy)


@theorem(
    "dyade.one-capture-a-step",
    "legal actions",
    assumes=("feet-apart",),
    when=something_is_taken,
)
def one_capture_a_step(
    rules: RulesInForce, setting: Setting, position: Position, action: Move, after: Position
) -> bool:
    """A step takes at most one dyade, and nothing is taken without a step."""
    left = len(position.enemy)
    if len(action.steps) > 1:
        halfway = rules.code.successor(setting, position, Move(action.steps[:1]))
        return len(halfway.own) >= left - 1 and len(after.own) >= len(halfway.own) - 1
    return len(after.own) >= left - len(action.steps)


@theorem("dyade.no-self-capture", "legal actions", assumes=())
def no_self_capture(position: Position, after: Position) -> bool:
    """A side never loses a dyade by its own action."""
    return len(after.enemy) >= len(position.own)


@theorem("dyade.never-more", "legal actions", assumes=())
def never_more(position: Position, after: Position) -> bool:
    """The number of a side's dyades never rises."""
    return len(after.enemy) <= len(position.own) and len(after.own) <= len(position.enemy)
