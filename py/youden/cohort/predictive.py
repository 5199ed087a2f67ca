"""A marker's predictive values and summary indices along its cut-offs, at one prevalence."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from youden.cohort.area import area_between
from youden.cohort.curve import SIGNS, Curve, CutoffCounts, Floats
from youden.estimate import Estimate
from youden.tables import posttest
from youden.tables.proportions import wilson
from youden.tables.ratios import likelihood_ratios
from youden.tables.table import Table


@dataclass(frozen=True, eq=False)
class Profile:
    """Each measure at each cut-off; NaN where it is undefined.

    `nnd` is 1/J and `nnp` is 1/PSI, which mean something only where the index is above zero.
    """

    sensitivity: Floats
    specificity: Floats
    ppv: Floats
    npv: Floats
    j: Floats
    psi: Floats
    nnd: Floats
    nnp: Floats

    @classmethod
    def of(cls, counts: CutoffCounts, prevalence: float) -> "Profile":
        with np.errstate(divide="ignore", invalid="ignore"):
            j, ppv, npv = counts.j, counts.ppv(prevalence), counts.npv(prevalence)
            psi = ppv + npv - 1
            # PSI has J's sign, and J's is free of rounding.
            nnd, nnp = (np.where(j > 0, 1 / index, np.nan) for index in (j, psi))
        return cls(counts.se, counts.sp, ppv, npv, j, psi, nnd, nnp)

    @classmethod
    def of_rates(cls, sensitivity: float, specificity: float, prevalence: float) -> "Profile":
        """Make one point, such as a yes/no test's."""
        return cls.of(
            CutoffCounts(np.float64(sensitivity), np.float64(1 - specificity), 1, 1), prevalence
        )


class PredictiveValues(NamedTuple):
    ppv: Estimate
    npv: Estimate

    @classmethod
    def of(
        cls, lr_positive: Estimate, lr_negative: Estimate, prevalence: float
    ) -> "PredictiveValues":
        """Work them out from the two ratios, with those ratios' limits."""
        npv = posttest.after(prevalence, lr_negative).subtracted_from(1)
        return cls(posttest.after(prevalence, lr_positive), npv)


class Equivalent(NamedTuple):
    """The positions at which a marker is most like a yes/no test, in the ROC and PV-ROC plots."""

    by_rates: int
    by_predictive_values: int | None


class CurveArea(NamedTuple):
    """The area over the x-axis, and the width of the x that the curve covers."""

    area: float
    covered: float

    @property
    def mean_height(self) -> float | None:
        """The area as a share of the range covered, rather than of the full axis."""
        return self.area / self.covered if self.covered else None


def predictive_values(table: Table, prevalence: float | None, level: float) -> PredictiveValues:
    """Give PPV and NPV at a known prevalence or, with None, at the table's own.

    The table's own is an estimate too. The ratios' limits would take it as known, and be too
    narrow; there the two are plain proportions.
    """
    a, b, c, d = table
    if prevalence is None:
        return PredictiveValues(wilson(a, a + b, level), wilson(d, c + d, level))
    return PredictiveValues.of(*likelihood_ratios(table, level), prevalence)


def equivalent(
    curve: Curve, sensitivity: float, specificity: float, prevalence: float
) -> Equivalent:
    """Give the cut-offs nearest to a yes/no test that has these rates."""
    test = Profile.of_rates(sensitivity, specificity, prevalence)
    marker = Profile.of(curve.counts, prevalence)
    by_rates = _nearest(marker.sensitivity, marker.specificity, (sensitivity, specificity))
    assert by_rates is not None
    return Equivalent(
        by_rates, _nearest(marker.ppv, marker.npv, (float(test.ppv), float(test.npv)))
    )


def index_areas(profile: Profile) -> dict[str, CurveArea]:
    """Integrate J against 1 − specificity, from the origin, and PSI against 1 − NPV.

    1 − NPV can double back as the cut-off rises; such a stretch subtracts, so none counts twice.
    """
    x, y = (np.concatenate([[0], z[::-1]]) for z in (1 - profile.specificity, profile.j))
    missed, psi = 1 - profile.npv[1:], profile.psi[1:]  # No one is negative at the first cut-off.
    covered = float(missed[-1] - missed[0]) if len(missed) else 0.0
    area = float(np.trapezoid(psi, missed)) * (-1 if covered < 0 else 1)
    return {"j": CurveArea(float(np.trapezoid(y, x)), 1.0), "psi": CurveArea(area, abs(covered))}


def cutoff_areas(curve: Curve, profile: Profile, low: float, high: float) -> dict[str, CurveArea]:
    """Integrate J, PSI and their reciprocals against the cut-off, between two cut-offs."""
    order = slice(None, None, SIGNS[curve.direction])
    x, areas = curve.values[order], {}
    for name in ("j", "psi", "nnd", "nnp"):
        y = getattr(profile, name)[order]
        areas[name] = CurveArea(
            area_between(x, y, low, high), area_between(x, y * 0 + 1, low, high)
        )
    return areas


def _nearest(first: Floats, second: Floats, point: tuple[float, float]) -> int | None:
    """Give the position whose two measures are closest to `point`; the first of any that tie."""
    distance = (first - point[0]) ** 2 + (second - point[1]) ** 2
    return None if np.isnan(distance).all() else int(np.nanargmin(distance))
