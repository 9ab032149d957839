"""The arithmetic of mixes, against plain enumeration."""

from functools import partial
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk.language.chance import Chance
from regelwerk_tools.suites.oracle import Oracle
from regelwerk_tools.suites.stored import stored_suite


@given(st.integers(0, 2**144 - 1))
def test_any_set_is_cut_into_true_products_that_share_no_mix(some):
    mixes = find_game("dyade").mixes
    listed = [values for box in mixes.products(some) for values in product(*mixes.lists(box).values())]
    assert sorted(listed) == sorted(tuple(mix.values()) for mix in mixes.members(some))


def test_a_product_stays_in_one_piece():
    mixes = find_game("dyade").mixes
    box = mixes.product({"gold-steps": ["both", "any-two"], "gold-supply": ["once", "none"]})
    assert list(mixes.products(box)) == [box]
    assert box.bit_count() == 2 * 2 * 3 * 2 * 2


@pytest.mark.parametrize("game", regelwerk.GAMES)
def test_watching_the_readings_gives_what_asking_under_each_mix_does(game):
    oracle, chance, split = Oracle(regelwerk.load(game), None), Chance("watching"), 0
    mixes = oracle.mixes
    games = [oracle.game.with_readings(mix) for mix in mixes.all]
    stored = [it for it in stored_suite(oracle.game.plugin).vectors if it.action and not it.is_study]
    for vector in chance.shuffled([it for it in stored if it.board in (None, "labyrinth")])[:25]:
        state, action = oracle.game.read_position(vector.position), oracle.game.parse_action(vector.action)
        found = mixes.outcomes(
            oracle.game.setting, partial(oracle.examine, state=state, action=action), mixes.every
        )
        split += len(found) > 1
        for at, one in enumerate(games):
            assert found[oracle.examine(one.setting, state, action)] >> at & 1
    assert split > 5


def test_chance_is_pinned():
    """If this changes with a Python release, so would every vector."""
    chance = Chance("dyade", 0)
    assert (chance.pick(range(1000)), chance.shuffled("abcde")) == (363, ["d", "e", "b", "a", "c"])
