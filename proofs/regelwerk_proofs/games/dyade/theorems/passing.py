"""How a theorem about all actions is shown of the pass, which asks whether any move exists.

Its other cases show that two tests agree on each move. So the searches that use them agree too, and the
solver need not go through the moves again.
"""

from collections.abc import Callable

from regelwerk.games.dyade.pieces import PASS
from regelwerk_proofs.prover.proof import Proof
from regelwerk_proofs.prover.theorem import Function
from regelwerk_proofs.symbolic.terms import Bool


def pass_from_moves(other_search: Function, via: Function | None = None) -> Callable[[Proof], list[Bool]]:
    """Shows that, while the game goes on, the model's search for a move agrees with another."""

    def steps(proof: Proof) -> list[Bool]:
        if proof.obligation.case != "pass":
            return []
        code, setting, position = proof.obligation.rules.code, proof.world.setting, proof.world.position
        ours, theirs = (
            proof.session.call(code.has_move, setting, position),
            proof.obligation.ask(other_search),
        )
        using = {kind: [shown] for kind, shown in proof.of_moves().items()}
        return [
            proof.alike(
                ours.value, theirs.value, using, where=proof.holds(code.end, setting, position, PASS), via=via
            )
        ]

    return steps
