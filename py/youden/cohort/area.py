"""The area under the ROC curve: DeLong, DeLong and Clarke-Pearson (1988), without the n² sums."""

import math
from typing import Literal, NamedTuple

import numpy as np

from youden.cohort.curve import Curve, Floats, blocks, dot
from youden.estimate import Estimate
from youden.numerics.distributions import critical_z, two_sided_p
from youden.numerics.roots import root

AreaCaveat = Literal["too_few", "no_variance"]
_LEAST_Z, _MOST_Z = 1e-3, 38.0


class Area(NamedTuple):
    """The AUC, with ties as half. `se` is DeLong's, which needs two patients in each group."""

    auc: float
    se: float | None
    n1: int
    n0: int

    @classmethod
    def of(cls, curve: Curve) -> "Area":
        _, _, n1, n0 = curve.counts
        parts = blocks(len(curve.scores))
        won = sum(dot(curve.diseased[part], _beaten(curve, part)) for part in parts)
        if min(n1, n0) < 2:
            return cls(won / (n1 * n0), None, n1, n0)
        variance = 0.0
        for part in parts:
            sick, well = _beaten(curve, part) - won / n1, _beating(curve, part) - won / n0
            variance += dot(curve.diseased[part] * sick, sick) / ((n1 - 1) * n1 * n0**2)
            variance += dot(curve.healthy[part] * well, well) / ((n0 - 1) * n0 * n1**2)
        return cls(won / (n1 * n0), math.sqrt(variance), n1, n0)

    @property
    def caveat(self) -> AreaCaveat | None:
        return "too_few" if self.se is None else None if self.se else "no_variance"

    def estimate(self, level: float) -> Estimate:
        if self.se is None:
            return Estimate(self.auc)
        z = critical_z(level)
        return Estimate(self.auc, self.low(z), 1 - self.mirrored().low(z))

    def mirrored(self) -> "Area":
        return self._replace(auc=1 - self.auc)

    def low(self, z: float) -> float:
        """Return the lower of two limits: DeLong's on the logit scale, and a score limit.

        A few patients can all miss a skewed marker's tail, and DeLong's variance is then far too
        small. The score limit inverts Hanley and McNeil's, in Newcombe's (2006) symmetric form.
        """
        auc, se, n1, n0 = self

        def excess(theta: float) -> float:
            shape = (1 - theta) / (2 - theta) + theta / (1 + theta)
            variance = theta * (1 - theta) * (1 + ((n1 + n0) / 2 - 1) * shape) / (n1 * n0)
            return auc - theta - z * math.sqrt(variance)

        score = root(excess, 0.0, min(auc, 1 - 1e-15))
        if not se or not 0 < auc < 1:
            return score
        logit = math.log(auc / (1 - auc)) - z * se / (auc * (1 - auc))
        return min(score, 0.5 + math.tanh(logit / 2) / 2)


class PartialArea(NamedTuple):
    """Part of the AUC: `raw`, and scaled from 0.5 for chance to 1 (McClish 1989)."""

    raw: float
    mcclish: float


def independent_difference(first: Area, second: Area, level: float) -> tuple[Estimate, float]:
    """Subtract the first area from the second, of other patients, with a two-sided p that agrees.

    Each limit adds the two areas' own margins in squares (MOVER: Zou and Donner 2008).
    """

    def margin(up: Area, down: Area, z: float) -> float:
        return math.hypot(up.auc - up.low(z), 1 - down.auc - down.mirrored().low(z))

    gap, z = second.auc - first.auc, critical_z(level)
    limits = max(-1.0, gap - margin(second, first, z)), min(1.0, gap + margin(first, second, z))

    def excess(z: float) -> float:
        return margin(*((second, first) if gap > 0 else (first, second)), z) - abs(gap)

    if excess(_LEAST_Z) >= 0:
        return Estimate(gap, *limits), 1.0
    reached = _MOST_Z if excess(_MOST_Z) <= 0 else root(excess, _LEAST_Z, _MOST_Z)
    return Estimate(gap, *limits), two_sided_p(reached)


def partial_area(curve: Curve, specificity: tuple[float, float]) -> PartialArea:
    """Measure the area between two specificities."""
    counts = curve.counts
    x, y = (np.concatenate([[0], rate[::-1]]) for rate in (counts.b / counts.n0, counts.se))
    left, right = 1 - specificity[1], 1 - specificity[0]
    raw, chance = area_between(x, y, left, right), (right**2 - left**2) / 2
    return PartialArea(raw, (1 + (raw - chance) / (right - left - chance)) / 2)


def area_between(x: Floats, y: Floats, left: float, right: float) -> float:
    """Integrate the line through the points, for x that never falls. NaN in y is a gap in it."""
    start, end = np.clip(x[:-1], left, right), np.clip(x[1:], left, right)
    inside = np.flatnonzero((end > start) & np.isfinite(y[:-1] + y[1:]))
    along = ((start + end)[inside] / 2 - x[inside]) / (x[inside + 1] - x[inside])
    return dot((end - start)[inside], y[inside] + along * (y[inside + 1] - y[inside]))


def placements(curve: Curve) -> tuple[Floats, Floats]:
    """Count, at each value, the healthy below it and the diseased above it, with ties as half."""
    return _beaten(curve, slice(None)), _beating(curve, slice(None))


def _beaten(curve: Curve, part: slice) -> Floats:
    below: Floats = curve.counts.n0 - curve.counts.b[part] + 0.5 * curve.healthy[part]
    return below


def _beating(curve: Curve, part: slice) -> Floats:
    above: Floats = curve.counts.a[part] - 0.5 * curve.diseased[part]
    return above
