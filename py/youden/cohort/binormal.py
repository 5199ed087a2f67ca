"""The binormal ROC curve: a normal distribution fitted to each group."""

import math
from dataclasses import dataclass

import numpy as np

from youden.cohort.curve import SIGNS, Curve, Floats, quantiles
from youden.numerics.distributions import upper_tail
from youden.numerics.roots import root

_MOST_POWER = 5.0
_FIT_POINTS = 5_000


@dataclass(frozen=True)
class Binormal:
    """A binormal ROC curve.

    Sensitivity is Φ(`a` + `b`·z) where 1 − specificity is Φ(z). `power` is Box and Cox's λ.
    """

    auc: float
    a: float
    b: float
    power: float | None

    def points(self) -> tuple[list[float], list[float]]:
        """List 1 − specificity and sensitivity along the curve."""
        zs = [step / 10 for step in range(-50, 51)]
        x, y = [upper_tail(-z) for z in zs], [upper_tail(-self.a - self.b * z) for z in zs]
        return [0, *x, 1], [0, *y, 1]


def binormal(curve: Curve, box_cox: bool = True) -> Binormal | None:
    """Fit a binormal curve: None where a group has a single value, and so no spread.

    One Box-Cox power serves both groups (Zou and Hall 2000). Values that are not all positive are
    first shifted, to put the least a hundredth of its distance from the median above zero.
    """
    groups = curve.diseased, curve.healthy
    if min(map(np.count_nonzero, groups)) < 2:
        return None
    values, power = curve.values / abs(curve.scores).max(), None
    if box_cox:
        if values.min() <= 0:
            values = values - values.min()
            values += (quantiles(values, groups[0] + groups[1], 1)[0] or values.max()) / 100
        logs = np.log(values)
        logs -= np.average(logs, weights=groups[0] + groups[1])
        power = _best_power(logs, groups)
        values = _transformed(logs, power)
    (mean1, spread1), (mean0, spread0) = (_moments(values, group) for group in groups)
    if not (0 < spread1 < math.inf and 0 < spread0 < math.inf):
        return None
    gap = SIGNS[curve.direction] * (mean1 - mean0)
    auc = upper_tail(-gap / math.hypot(spread1, spread0))
    return Binormal(auc, gap / spread1, spread0 / spread1, power)


def _best_power(logs: Floats, groups: tuple[Floats, Floats]) -> float:
    """Find the Box-Cox power by maximum likelihood.

    Logs centred on their mean make the Jacobian's term vanish.
    """
    samples = [
        (logs[group > 0], group[group > 0])
        if np.count_nonzero(group) <= _FIT_POINTS
        else (quantiles(logs, group, _FIT_POINTS), np.full(_FIT_POINTS, group.sum() / _FIT_POINTS))
        for group in groups
    ]

    def misfit(power: float) -> float:
        spreads = ((n.sum(), _moments(_transformed(x, power), n)[1]) for x, n in samples)
        return float(sum(size * math.log(spread or 1e-300) for size, spread in spreads))

    def slope(power: float) -> float:
        return misfit(power + 1e-4) - misfit(power - 1e-4)

    most = min(_MOST_POWER, 100 / float(abs(logs).max()))
    # Widen from zero: at extreme powers rounding flattens a group, and the slope means nothing.
    side, last = (1 if slope(0) < 0 else -1), 0.0
    for power in (side * most / part for part in (16, 8, 4, 2, 1)):
        if side * slope(power) >= 0:
            return root(slope, last, power)
        last = power
    return last


def _transformed(logs: Floats, power: float) -> Floats:
    return np.expm1(power * logs) / power if power else logs


def _moments(values: Floats, weights: Floats) -> tuple[float, float]:
    """Give the mean and the sample standard deviation."""
    n = float(weights.sum())
    mean = float((weights * values).sum()) / n
    return mean, math.sqrt(float((weights * (values - mean) ** 2).sum()) / (n - 1))
