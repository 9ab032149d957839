"""Words for theorems that say in other words which rule a refusal names."""

from collections.abc import Callable
from typing import Any

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk_proofs.prover.proof import Proof
from regelwerk_proofs.symbolic.terms import Bool, not_
from regelwerk_proofs.symbolic.values import equal


def first_broken(
    rules: RulesInForce, asked: tuple[Any, ...], *verdicts: tuple[str, Callable[..., bool], bool]
) -> str | None:
    """The first rule that is not kept. Each comes with its id, its function, and its verdict in other words.

    Those words speak of the usual rules. Once any is changed, the functions are asked.
    """
    for id, function, is_kept in verdicts:
        if not (function(*asked) if rules.changed else is_kept):
            return id
    return None


def by_house_rules(rules: RulesInForce, asked: tuple[Any, ...], kind: str) -> str | None:
    return next((rule.id for rule in rules.added if kind in rule.kinds and not rule.allows(*asked)), None)


def never_too_long(proof: Proof) -> list[Bool]:
    """Shows, along with the pass, that no move is legal which is longer than those of the other cases."""
    if proof.obligation.case == "pass":
        world, code = proof.world, proof.obligation.rules.code
        for judge in (code.refusal, code.broken_rule):
            refusal = proof.session.call(judge, world.setting, world.position, world.too_long)
            proof.have(not_(equal(refusal.value, None)))
    return []
