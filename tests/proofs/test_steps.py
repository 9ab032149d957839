"""A proof in steps cannot use what it has not shown."""

from functools import partial

import pytest

from regelwerk.game.registry import find_game
from regelwerk_proofs.games.dyade.theorems.symmetry import turned_move
from regelwerk_proofs.games.dyade.world import lifted_comes_first
from regelwerk_proofs.prover.obligations import Obligation
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.proof import Proof
from regelwerk_proofs.prover.theorem import Theorem
from regelwerk_proofs.symbolic.arithmetic import at_most, multiply
from regelwerk_proofs.symbolic.terms import and_, integer, not_

DYADE = Problem(find_game("dyade"))
DIGIT = integer("digit", 0, 9)


def has_a_spare(position):
    return position.own_spare


def obligation(about="positions", case="position", **options):
    return Obligation(DYADE, Theorem("trial", has_a_spare, about, **options), case, ())


def status_of(queries):
    return {DYADE.session.solve(query).status for query in queries}


def test_steps_that_stop_short_leave_the_theorem_to_be_shown():
    assert "sat" in status_of(obligation(proof=lambda proof: [proof.have(at_most(DIGIT, 9))]).queries())


def test_a_step_cannot_assume_the_theorem():
    with pytest.raises(ValueError, match="has not been shown"):
        obligation(proof=lambda proof: [proof.obligation.claim]).queries()


def test_an_instance_needs_its_lemma_and_keeps_to_its_bounds():
    proof, wide = Proof(obligation()), integer("wide", 0, 99)
    made = proof.instances(lambda n: at_most(multiply(n, n), 81), (DIGIT,), [(wide,)])
    assert status_of([[made, not_(at_most(wide, 9))]]) == {"sat"}
    with pytest.raises(ValueError, match="has not been shown"):
        proof.instances(lambda n: at_most(n, 5), (DIGIT,), [(7,)])


def test_what_a_premise_says_of_an_unknown_is_not_said_of_all():
    proof = Proof(obligation(when=has_a_spare))
    with pytest.raises(ValueError, match="no premise mentions"):
        proof.instances(lambda spare: spare, (proof.world.position.own_spare,), [(False,)])


def test_an_instance_may_not_keep_the_unknown():
    with pytest.raises(ValueError, match="everywhere"):
        Proof(obligation()).instances(lambda n: and_(at_most(n, DIGIT), at_most(DIGIT, n)), (DIGIT,), [(3,)])


def test_only_the_pass_may_use_the_other_cases():
    for wrong in (obligation("actions", "one-step"), obligation("actions", "pass", on=("pass",))):
        with pytest.raises(ValueError, match="only the pass"):
            Proof(wrong).of_moves()


def without_exchange(move):
    return move._replace(exchange=False)


def test_searches_are_alike_only_through_a_mirror_that_their_tests_follow():
    proof = Proof(obligation("actions", "pass"))
    search = proof.session.call(
        DYADE.rules.written["has_move"], proof.world.setting, proof.world.position
    ).value
    using = dict.fromkeys(proof.world.searched, ())
    with pytest.raises(ValueError, match="undo itself"):
        proof.alike(search, search, using, via=without_exchange)
    proof.alike(search, search, using, via=turned_move)
    assert "sat" in status_of(proof.queries[:2])


def test_the_order_of_slots_is_not_said_of_every_square():
    proof = Proof(obligation())
    own, lifted = proof.world.position.own, proof.world.actions["one-step"].steps[0].lifted
    with pytest.raises(ValueError, match="order of slots"):
        proof.instances(partial(lifted_comes_first, own), (lifted,), [(it.low,) for _, it in own.slots])
