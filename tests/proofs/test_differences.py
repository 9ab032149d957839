"""The Python side of comparisons. The command's tests cover all the readings."""

import pytest

import regelwerk
from regelwerk import load
from regelwerk.game.registry import find_game
from regelwerk.games.dyade import play
from regelwerk.games.dyade.terms import is_pass
from regelwerk_proofs.compare import compare
from regelwerk_proofs.compare.difference import EquivalenceCheck, Play
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.prover.world import world_of

refusal = regelwerk.load("dyade").rules.code.refusal
OURS = Play(refusal, play.successor)


def find_difference(plugin, left, right, readings=None, board=None, by_rule=False):
    session = SolverSession(world_of([load(plugin)], readings or {}, board))
    return EquivalenceCheck(session, left, right).decide(smallest=False, by_rule=by_rule)


def keeps_the_spare(setting, position, move):
    return play.successor(setting, position, move)._replace(enemy_spare=position.own_spare)


def fails_on_a_pass(setting, position, move):
    return None if move.steps[0].lifted.rank == 0 else refusal(setting, position, move)


def blames_another_rule(setting, position, move):
    rule = refusal(setting, position, move)
    return "dyade.board" if rule == "dyade.chain" else rule


def stops_at_seven(setting, position, move):
    if len(position.own) == 7 and not is_pass(move):
        return "dyade.turn"
    return refusal(setting, position, move)


def play_without(game, *rules):
    code = regelwerk.load(game, without=rules).rules.code
    return Play(code.refusal, code.successor)


def test_a_wrong_successor_is_found_under_the_readings_where_it_is_wrong():
    wrong = Play(refusal, keeps_the_spare)
    witness = find_difference(find_game("dyade"), OURS, wrong).witness
    assert (witness.kind, witness.action.exchange) == ("outcome", True)
    assert witness.setting.readings.gold_supply in ("reusable", "once")
    assert (
        find_difference(find_game("dyade"), OURS, wrong, readings={"gold-supply": "unlimited"}).differ
        is False
    )


def test_a_fault_is_a_difference():
    witness = find_difference(find_game("dyade"), OURS, Play(fails_on_a_pass, play.successor)).witness
    assert witness.action.steps == ()


@pytest.mark.slow
def test_another_rule_is_a_difference_only_on_request():
    other = Play(blames_another_rule, play.successor)
    assert find_difference(find_game("dyade"), OURS, other).differ is False
    assert find_difference(find_game("dyade"), OURS, other, by_rule=True).witness.kind == "rule"


def test_a_difference_that_needs_many_pieces_is_not_missed():
    assert (
        len(
            find_difference(
                find_game("dyade"), OURS, Play(stops_at_seven, play.successor)
            ).witness.position.own
        )
        == 7
    )


def test_dropping_a_rule_that_follows_from_others_changes_nothing():
    assert find_difference(find_game("dyade"), OURS, play_without("dyade", "own-colour")).differ is False


def test_a_difference_is_claimed_only_with_an_example_on_a_real_board():
    sides = (find_game("diabolo"), play_without("diabolo"), play_without("diabolo", "turning"))
    assert find_difference(*sides).differ is None
    witness = find_difference(*sides, board=regelwerk.load("diabolo", board="mini").board).witness
    assert witness.setting.readings.turning != "free"


@pytest.mark.slow
def test_a_proof_on_one_board_is_not_claimed_for_all():
    rings = ["YYYY", "YYYY", "YYYY"]
    board = regelwerk.load("diabolo").board_content() | {"name": "yellow", "figures": 1, "stones": 1}
    del board["inward"]
    board |= {"rings": rings, "entries": {colour: ["a1"] for colour in board["entries"]}}
    game = regelwerk.load("diabolo", board=board)
    found = compare(game, game.with_readings({"bridge-crossed": "passed"})).difference
    assert (found.differ, found.scope) == (False, "2 to 4 players, the board yellow")


@pytest.mark.slow
def test_never_is_not_claimed_where_only_one_side_lacks_gold():
    game = regelwerk.load("dyade", {"gold-supply": "none"})
    found = compare(game, game.with_readings({"gold-supply": "once", "gold-steps": "both"}))
    assert found.never is None
    assert found.divergence.line.actions[-1].exchange


@pytest.mark.slow
def test_two_bridges_are_crossed_under_strict_readings():
    game = regelwerk.load("diabolo", {"turning": "straight", "bridge-crossed": "passed"})
    assert compare(game, game.with_readings({"bridges-per-move": "one"})).divergence.kind == "legality"
