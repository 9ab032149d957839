"""Says that fewer pieces than places leave a place free, which a solver needs exponential time to see."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice, permutations

from .arithmetic import tally
from .rewriting import substituted
from .terms import Bool, Int, Term, all_of, any_of, boolean, conjuncts, not_, walk

# A number, or a pair of numbers.
Place = tuple[Int, ...]
# With so few pieces, the solver needs no help.
_FEW = 8
# What says that a place is taken is small.
_MOST_TERMS = 500


def by_pigeonholes(formula: Bool) -> Bool | None:
    """A formula that has a solution if this one has, and perhaps more. None if there is nothing to count.

    Where the same unknown places are compared with more known ones, each comparison becomes an unknown.
    All that is left of them is that an unknown place takes at most one known place.
    """
    places: dict[frozenset[Place], dict[Place, list[Term]]] = defaultdict(dict)
    # Part by part, so that what another part compares with a place does not set that place apart.
    for part in conjuncts(formula):
        for place, by_piece in _comparisons(islice(walk([part]), _MOST_TERMS)).items():
            places[frozenset(by_piece)][place] = [*by_piece.values()]
    limits, freed = list[Bool](), list[Term]()
    for pieces, hits in places.items():
        if len(hits) > len(pieces) > _FEW:
            limits.append(not_(tally([*map(any_of, hits.values())], len(pieces) + 1)[-1]))
            freed += chain.from_iterable(hits.values())
    if not limits:
        return None
    return substituted(all_of((formula, *limits)), {it: boolean(f"taken?{n}") for n, it in enumerate(freed)})


def _comparisons(terms: Iterable[Term]) -> dict[Place, dict[Place, Term]]:
    """The equations among some terms, by their known side and then by the other."""
    found: dict[Place, dict[Place, Term]] = defaultdict(dict)
    for term in (it for it in terms if it.op in ("equal", "same")):
        half = len(term.args) // 2
        for known, other in permutations((term.args[:half], term.args[half:])):
            if not any(isinstance(it, Term) for it in known):
                found[known][other] = term
    return found
