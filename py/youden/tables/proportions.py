"""Intervals for one proportion."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from youden.estimate import UNDEFINED, Estimate
from youden.numerics.distributions import beta_cdf, critical_z
from youden.numerics.roots import root
from youden.tables.table import Table

Counts = TypeVar("Counts", bound=Any)


def wilson(x: float, n: float, level: float) -> Estimate:
    """Give the score interval (Wilson 1927), whose coverage is close to `level` on average."""
    if not n:
        return UNDEFINED
    low, high = wilson_low(x, n, level), 1 - wilson_low(n - x, n, level)
    return Estimate(x / n, min(low, x / n), max(high, x / n))


def rates_of(table: Table, level: float) -> tuple[Estimate, Estimate]:
    """Give a table's sensitivity and specificity. That of an empty group is undefined."""
    return wilson(table.a, table.n1, level), wilson(table.d, table.n0, level)


def wilson_low(x: Counts, n: float, level: float) -> Counts:
    """Give Wilson's lower limit, in a closed form that also takes arrays."""
    z = critical_z(level)
    return cast(
        Counts, 2 * x * (x / n) / (2 * x + z * z + z * (z * z + 4 * x * (1 - x / n)) ** 0.5)
    )


def clopper_pearson(x: float, n: float, level: float) -> Estimate:
    """Give the exact interval (Clopper and Pearson 1934), whose coverage is never under `level`."""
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
