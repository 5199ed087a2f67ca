"""Intervals for one proportion."""

from collections.abc import Callable

from youden.estimate import UNDEFINED, Estimate
from youden.tables import score
from youden.tables.numerics import beta_cdf, root


def wilson(x: float, n: float, level: float) -> Estimate:
    """The score interval (Wilson 1927), whose coverage is close to `level` on average."""
    return score.interval([score.Group((x, n - x), (1, 0))], level) if n else UNDEFINED


def clopper_pearson(x: float, n: float, level: float) -> Estimate:
    """The exact interval (Clopper and Pearson 1934), whose coverage is never under `level`."""
    if not n:
        return UNDEFINED
    tail = (1 - level) / 2
    low = root(lambda p: beta_cdf(p, x, n - x + 1) - tail, 0, 1) if x else 0.0
    high = root(lambda p: beta_cdf(p, x + 1, n - x) - (1 - tail), 0, 1) if x < n else 1.0
    return Estimate(x / n, min(low, x / n), max(high, x / n))


INTERVALS: dict[str, Callable[[float, float, float], Estimate]] = {
    "wilson": wilson,
    "clopper-pearson": clopper_pearson,
}
