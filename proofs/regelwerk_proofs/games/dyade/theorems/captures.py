"""Theorems about crossing and taking."""

from collections.abc import Iterable
from functools import partial
from itertools import combinations, permutations

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.dyade.pieces import Dyade, Move, Position, Setting
from regelwerk.games.dyade.terms import chains_cross, placements
from regelwerk.games.dyade.validity import uncrossed
from regelwerk.language.domains import domain_of
from regelwerk.language.subset import no_two
from regelwerk_proofs.games.dyade.theorems.feet import diagonal_feet, is_diagonal
from regelwerk_proofs.games.dyade.theorems.predicates import handed_over
from regelwerk_proofs.games.dyade.world import NAMEABLE
from regelwerk_proofs.prover.proof import Proof
from regelwerk_proofs.prover.theorem import Function, theorem
from regelwerk_proofs.symbolic.terms import Bool
from regelwerk_proofs.symbolic.unknowns import unknown
from regelwerk_proofs.symbolic.values import Value, as_seq

# Any three dyades on squares that an action can name.
ANY = tuple(unknown(domain_of(Dyade, **NAMEABLE), name) for name in ("one", "other", "third"))


def middle(dyade: Dyade) -> tuple[int, int]:
    """Twice the coordinates of the chain's midpoint."""
    return (dyade.low.rank + dyade.high.rank, dyade.low.file + dyade.high.file)


def cross(one: Dyade, other: Dyade) -> bool:
    return middle(one) == middle(other) and one.low != other.low


def rules_see_crossing(one: Dyade, other: Dyade) -> bool:
    return chains_cross(one, other) or not (is_diagonal(one) and is_diagonal(other) and cross(one, other))


def shown_of_all(proof: Proof, fact: Function, cases: Iterable[tuple[Value, ...]]) -> Bool:
    """Shows a fact of any dyades, and gives what it says in these cases."""
    said, dyades = partial(proof.holds, fact), ANY[: fact.__code__.co_argcount]
    proof.have(said(*dyades))
    return proof.instances(said, dyades, cases)


def by_the_rules_terms(proof: Proof) -> list[Bool]:
    """Chains stay diagonal, and uncrossed as the rules see it; and they see any diagonal chains cross."""
    obligation, after = proof.obligation, proof.obligation.values["after"]
    kept = (obligation.ask(fact, position=after).holds for fact in (diagonal_feet, uncrossed))
    facts = [proof.have(fact, *obligation.context) for fact in kept]
    dyades = [dyade for army in after[:2] for _, dyade in as_seq(army).slots]
    proof.have(obligation.claim, *facts, shown_of_all(proof, rules_see_crossing, permutations(dyades, 2)))
    return []


@theorem("invariant", assumes=("chained", "on-own-colour", "uncrossed"), proof=by_the_rules_terms)
def no_crossed_chains(position: Position) -> bool:
    """No two chains stay crossed: none passes over the middle of another."""
    return no_two(cross, position.own + position.enemy)


def crosses_in_one_place(dyade: Dyade, one: Dyade, other: Dyade) -> bool:
    return one.low == other.low or not (chains_cross(dyade, one) and chains_cross(dyade, other))


def by_crossings(proof: Proof) -> list[Bool]:
    """Two dyades that one chain crosses share a square. Told so, the solver need only count."""
    if proof.obligation.case == "pass":
        return []
    position = proof.world.position
    placed = proof.session.call(placements, position, proof.obligation.values["action"]).value
    pairs = [*combinations((enemy for _, enemy in position.enemy.slots), 2)]
    return [shown_of_all(proof, crosses_in_one_place, ((dyade, *pair) for dyade in placed for pair in pairs))]


def something_is_taken(position: Position, after: Position) -> bool:
    """The action takes a dyade."""
    return len(handed_over(position, after).own) < len(position.enemy)


@theorem("legal actions", assumes=("feet-apart",), when=something_is_taken, proof=by_crossings)
def one_capture_a_step(
    rules: RulesInForce, setting: Setting, position: Position, action: Move, after: Position
) -> bool:
    """A step takes at most one dyade, and nothing is taken without a step."""
    left, after = len(position.enemy), handed_over(position, after)
    if len(action.steps) > 1:
        halfway = handed_over(position, rules.code.successor(setting, position, Move(action.steps[:1])))
        return len(halfway.own) >= left - 1 and len(after.own) >= len(halfway.own) - 1
    return len(after.own) >= left - len(action.steps)


@theorem("legal actions", assumes=())
def no_self_capture(position: Position, after: Position) -> bool:
    """A side never loses a dyade by its own action."""
    return len(handed_over(position, after).enemy) >= len(position.own)


@theorem("legal actions", assumes=())
def never_more(position: Position, after: Position) -> bool:
    """The number of a side's dyades never rises."""
    after = handed_over(position, after)
    return len(after.enemy) <= len(position.own) and len(after.own) <= len(position.enemy)
