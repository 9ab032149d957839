"""How a theorem about all actions is shown of the pass, which asks whether any move exists.

Its other cases show that two tests agree on each move. So the searches that use them agree too, and the
solver need not go through the moves again.
"""

from collections.abc import Callable, Iterator

from regelwerk.dyade.pieces import PASS, Position, Setting
from regelwerk.rules_in_force import RulesInForce
from regelwerk_proofs.prover.obligations import Obligation
from regelwerk_proofs.prover.theorem import Function
from regelwerk_proofs.symbolic.terms import Bool, implies, not_


def goes_on(rules: RulesInForce, setting: Setting, position: Position) -> bool:
    return bool(rules.code.end(setting, position, PASS))


def pass_from_moves(
    tests_agree: Function, searches_agree: Function
) -> Callable[[Obligation], Iterator[list[Bool]]]:
    """A proof, for a theorem in which `searches_agree` holds wherever `tests_agree` does of every move."""

    def proof(obligation: Obligation) -> Iterator[list[Bool]]:
        premises = obligation.premises
        if obligation.case == "pass":
            running = obligation.ask(goes_on).holds
            # A search looks at moves of one or two steps.
            for kind in ("one-step", "two-steps"):
                moved = Obligation(obligation.problem, obligation.theorem, kind, ())
                yield [moved.claim, running, not_(moved.ask(tests_agree).holds)]
            premises.append(implies(running, obligation.ask(searches_agree).holds))
        yield [*premises, not_(obligation.claim)]

    return proof
