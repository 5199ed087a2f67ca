"""The seven measures that a study gives for one set of patients' 2×2 table."""

from collections.abc import Mapping

from youden.cohort.limits import MEASURES, measures
from youden.cohort.predictive import PredictiveValues, predictive_values
from youden.estimate import UNDEFINED, Estimate
from youden.tables.proportions import rates_of
from youden.tables.table import Table

Estimates = Mapping[str, Estimate]
ESTIMATES = (*MEASURES, *PredictiveValues._fields)


def estimates_of(table: Table, prevalence: float | None, level: float) -> dict[str, Estimate]:
    """Work out `ESTIMATES` from plain counts. With an empty group there is only the other's rate.

    A `prevalence` of None is this table's own.
    """
    if table.n1 and table.n0:
        return measures([table], level)[0] | predictive_values(table, prevalence, level)._asdict()
    se, sp = rates_of(table, level)
    return dict.fromkeys(ESTIMATES, UNDEFINED) | {"sensitivity": se, "specificity": sp}
