"""The intervals, against SciPy's own tests and by how often they cover the truth."""

from random import Random

import pytest
from scipy import stats

from regelwerk_tools.simulation.estimates import difference, ratio, share

LENGTHS = [31, 45, 28, 60, 52, 39, 41]
OTHERS = [35, 44, 37, 66, 51, 47, 49]


def bounds(estimate):
    return pytest.approx((estimate["low"], estimate["high"]), abs=1e-5)


def each_once(values):
    return [(value, 1) for value in values]


@pytest.mark.parametrize("hits", [0, 1, 13, 40])
def test_a_share_has_the_exact_binomial_interval(hits):
    estimate = share(each_once([1] * hits + [0] * (40 - hits)) + [(0, 0)] * 5)
    assert (estimate["value"], estimate["n"]) == (hits / 40, 40)
    assert tuple(stats.binomtest(hits, 40).proportion_ci()) == bounds(estimate)


def test_a_mean_has_students_interval_over_the_games_that_count():
    estimate = ratio([*each_once(LENGTHS), (0, 0)])
    assert estimate["n"] == len(LENGTHS)
    assert tuple(stats.ttest_1samp(LENGTHS, 0).confidence_interval()) == bounds(estimate)


def test_a_difference_of_means_is_paired():
    estimate = difference(each_once(OTHERS), each_once(LENGTHS))
    assert tuple(stats.ttest_rel(OTHERS, LENGTHS).confidence_interval()) == bounds(estimate)


def test_no_certainty_is_claimed_where_games_do_not_vary():
    assert ratio([(0, 0)]) == {"value": None, "low": None, "high": None, "n": 0}
    assert ratio([(7, 1)]) == {"value": 7, "low": None, "high": None, "n": 1}
    assert ratio([(0, 9), (0, 4)]) == {"value": 0, "low": None, "high": None, "n": 2}
    same = each_once([0, 1] * 10)
    agreeing = difference(same, same, of_shares=True)
    assert agreeing["low"] < agreeing["value"] == 0 < agreeing["high"]


def test_intervals_cover_the_truth_though_events_come_in_clusters():
    random = Random(1)

    def game():
        """A game loses all of its throws or none, so an interval over throws would be far too narrow."""
        throws = random.randint(5, 40)
        return (throws if random.random() < 0.3 else 0, throws)

    samples = [[game() for _ in range(100)] for _ in range(400)]
    rates = [ratio(sample, at_most=1) for sample in samples]
    assert 0.92 <= sum(each["low"] <= 0.3 <= each["high"] for each in rates) / 400 <= 0.98
    gaps = [difference(one, other) for one, other in zip(samples[::2], samples[1::2], strict=True)]
    assert 0.91 <= sum(each["low"] <= 0 <= each["high"] for each in gaps) / 200 <= 0.99
