"""The two published Wald methods for J, kept to reproduce a publication. They decide nothing."""

import math
from collections.abc import Callable

from youden.estimate import Estimate
from youden.numerics.distributions import critical_z
from youden.tables.table import Table


def _youden1950(table: Table) -> float:
    se, sp = table.sensitivity, table.specificity
    return se * (1 - se) / table.n1 + sp * (1 - sp) / table.n0


def _chen2015(table: Table) -> float:
    """Give the variance of the product se·sp rather than of J, and so too small."""
    se, sp = table.sensitivity, table.specificity
    return sp**2 * se * (1 - se) / table.n1 + se**2 * sp * (1 - sp) / table.n0


VARIANCES: dict[str, Callable[[Table], float]] = {"youden1950": _youden1950, "chen2015": _chen2015}
METHODS = ("score", *VARIANCES)


def wald(value: float, variance: float, level: float) -> tuple[Estimate, float | None]:
    """Give the unclipped Wald interval and its z, which a variance of zero leaves undefined."""
    error = math.sqrt(variance)
    margin = critical_z(level) * error
    return Estimate(value, value - margin, value + margin), value / error if error else None
