"""Estimates with 95% confidence intervals. The game is the unit: events within one are not independent."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import TypedDict

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2

# For each game: a count, and what it is counted among.
Sample = Sequence[tuple[int, int]]


class Estimate(TypedDict):
    """A value and its interval, from `n` games. None stands where those games give no answer."""

    value: float | None
    low: float | None
    high: float | None
    n: int


def share(sample: Sample) -> Estimate:
    """Clopper and Pearson's interval, which holds also for none and for all."""
    hits, n = map(sum, zip(*sample, strict=True))
    if not n:
        return _estimate(0)
    from scipy.special import betaincinv  # the site draws stored estimates, and does without SciPy

    low = betaincinv(hits, n - hits + 1, _TAIL) if hits else 0
    high = betaincinv(hits + 1, n - hits, 1 - _TAIL) if hits < n else 1
    return _estimate(n, hits / n, low, high)


def ratio(sample: Sample, at_most: float = float("inf")) -> Estimate:
    """A ratio of sums, by the delta method. For a mean, that is Student's interval."""
    sample = [pair for pair in sample if any(pair)]
    if not any(per for _, per in sample):
        return _estimate(0)
    value, pulls = _linearised(sample)
    margin = _margin(pulls, len(sample))
    if margin is None:
        return _estimate(len(sample), value)
    return _estimate(len(sample), value, max(0, value - margin), min(at_most, value + margin))


def difference(sample: Sample, base: Sample, *, of_shares: bool = False) -> Estimate:
    """How much greater a ratio is than in `base`. Games of one number share their luck, and so are paired."""
    n = min(sum(per > 0 for _, per in each) for each in (sample, base))
    if not n:
        return _estimate(0)
    (value, pulls), (base_value, base_pulls) = _linearised(sample), _linearised(base)
    pulls = [pull - other for pull, other in zip(pulls, base_pulls, strict=True)]
    # After Agresti and Min, half a game more each way: shares that agree in every game are still uncertain.
    margin = _margin(pulls, n, spread=1 / (n + 2) ** 2 if of_shares else 0)
    value -= base_value
    if margin is None:
        return _estimate(n, value)
    bound = 1 if of_shares else float("inf")
    return _estimate(n, value, max(-bound, value - margin), min(bound, value + margin))


def _linearised(sample: Sample) -> tuple[float, list[float]]:
    """The ratio, and how far each game pulls it."""
    counts, pers = map(sum, zip(*sample, strict=True))
    return counts / pers, [(count * pers - counts * per) / pers**2 for count, per in sample]


def _margin(pulls: Sequence[float], n: int, spread: float = 0) -> float | None:
    """Half the interval's width. None if the games do not vary, since then the error cannot be estimated."""
    variance = fsum(pull * pull for pull in pulls) + spread
    if n < 2 or not variance:
        return None
    from scipy.special import stdtrit

    return float(stdtrit(n - 1, 1 - _TAIL)) * sqrt(variance * n / (n - 1))


def _estimate(
    n: int, value: float | None = None, low: float | None = None, high: float | None = None
) -> Estimate:
    def rounded(number: float | None) -> float | None:
        return None if number is None else round(float(number), 5) + 0.0

    return Estimate(value=rounded(value), low=rounded(low), high=rounded(high), n=n)
