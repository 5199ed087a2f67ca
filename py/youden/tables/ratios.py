"""Likelihood ratios and the odds ratio."""

import math
from typing import Any

from youden.estimate import UNDEFINED, Estimate
from youden.numerics.distributions import critical_z
from youden.numerics.roots import solve_rising
from youden.tables.posttest import ratio_of
from youden.tables.table import Table


def likelihood_ratio(x1: float, n1: float, x0: float, n0: float, level: float) -> Estimate:
    """Give (x1/n1) / (x0/n0), with Koopman's (1984) score interval.

    >>> round(likelihood_ratio(8, 10, 0, 10, 0.95).low, 2)
    2.78
    """
    if x1 == 0 and x0 == 0:
        return UNDEFINED
    z = critical_z(level)
    value = (x1 * n0) / (x0 * n1) if x0 else math.inf
    high = _upper_limit(x1, n1, x0, n0, z) if x0 else math.inf
    low = 1 / _upper_limit(x0, n0, x1, n1, z) if x1 else 0.0
    return Estimate(value, min(low, value), max(high, value))


def likelihood_ratios(table: Table, level: float) -> tuple[Estimate, Estimate]:
    """Give a table's LR+ and LR−."""
    (a, b, c, d), n1, n0 = table, table.n1, table.n0
    return likelihood_ratio(a, n1, b, n0, level), likelihood_ratio(c, n1, d, n0, level)


def ratio_z(x1: Any, n1: Any, x0: Any, n0: Any, ratio: Any) -> Any:
    """Give the score statistic for p1 − ratio·p0 = 0: `score.z_statistic`, solved in closed form.

    It is plain arithmetic, so that it also takes arrays.
    """
    first, second = ratio * (n1 + x0), x1 + n0
    radical = ((first - second) ** 2 + 4 * ratio * (n1 - x1) * (n0 - x0)) ** 0.5
    p0 = 2 * (x1 + x0) / (first + second + radical)
    p1 = ratio * p0
    variance = p1 * abs(1 - p1) / n1 + ratio**2 * p0 * abs(1 - p0) / n0
    return (x1 / n1 - ratio * x0 / n0) / (variance**0.5 + 1e-300)


def _upper_limit(x1: float, n1: float, x0: float, n0: float, z: float) -> float:
    value = (x1 * n0) / (x0 * n1)
    return value + solve_rising(
        lambda above: -ratio_z(x1, n1, x0, n0, value + above), z, value or n0 / (x0 * n1)
    )


def ratio_of_rates(top: Estimate, bottom: Estimate) -> Estimate:
    """Divide two independent rates, with limits from theirs (MOVER-R; Donner and Zou 2012).

    It has no limits unless both do. A rate of 0 is the exception, since its limit is then all
    that can be said: the other rate is taken as exact.

    >>> f"{ratio_of_rates(Estimate(0.97, 0.96, 0.98), Estimate(0.59, 0.54, 0.64)):.3f}"
    '1.644 (1.515 to 1.797)'
    """
    assert top.value is not None and bottom.value is not None
    bare = ratio_of(top.value, bottom.value)
    if bare.value is None or any(x.low is None and x.value == 0 for x in (top, bottom)):
        return bare
    if 0 < bare.value < math.inf and None in (top.low, bottom.low):
        return bare
    low, inverse = _mover_low(top, bottom), _mover_low(bottom, top)
    high = 1 / inverse if inverse else math.inf
    return Estimate(bare.value, min(low, bare.value), max(high, bare.value))


def _mover_low(top: Estimate, bottom: Estimate) -> float:
    """Give the published root, rationalised so as not to be 0/0 at a limit of twice its rate."""
    p, q = top.value or 0.0, bottom.value or 0.0
    p_low, q_high = p if top.low is None else top.low, q if bottom.high is None else bottom.high
    above, below = p_low * (2 * p - p_low), q_high * (2 * q - q_high)
    divisor = p * q + math.sqrt(max(0.0, (p * q) ** 2 - above * below))
    return above / divisor if divisor else 0.0


def odds_ratio(a: float, b: float, c: float, d: float, level: float) -> Estimate:
    """Give ad/bc with the log interval, in which alone a zero cell adds ½ to all four."""
    if a * d == 0 and b * c == 0:
        return UNDEFINED
    value = a * d / (b * c) if b * c else math.inf
    if 0 in (a, b, c, d):
        a, b, c, d = a + 0.5, b + 0.5, c + 0.5, d + 0.5
    centre = a * d / (b * c)
    spread = math.exp(min(700.0, critical_z(level) * math.sqrt(1 / a + 1 / b + 1 / c + 1 / d)))
    return Estimate(value, min(value, centre / spread), max(value, centre * spread))
