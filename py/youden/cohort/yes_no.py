"""Counting a study's yes/no results."""

from typing import Any, NamedTuple

import numpy as np

from youden.cohort.rows import INDETERMINATE, MISSING, NEGATIVE, POSITIVE, Cohort, YesNoResults
from youden.tables.pairing import Cross, Pairing
from youden.tables.table import Table

_CODES = INDETERMINATE - MISSING + 1


class CrossTable(NamedTuple):
    """A 2×2 table, and the indeterminate results that stand beside it."""

    determinate: Table
    indeterminate_diseased: int
    indeterminate_healthy: int

    @property
    def worst_case(self) -> Table:
        """The table with each indeterminate result as an error."""
        a, b, c, d = self.determinate
        return Table(a, b + self.indeterminate_healthy, c + self.indeterminate_diseased, d)


def cross_table(cohort: Cohort, test: YesNoResults) -> CrossTable:
    sick, well = (
        dict(enumerate(group, MISSING)) for group in _counts(cohort, test.codes - MISSING, _CODES)
    )
    table = Table(sick[POSITIVE], well[POSITIVE], sick[NEGATIVE], well[NEGATIVE])
    return CrossTable(table, sick[INDETERMINATE], well[INDETERMINATE])


def pairing(cohort: Cohort, first: YesNoResults, second: YesNoResults) -> Pairing:
    """Give the patients with a positive or a negative on both tests."""
    cells = [(x, y) for y in (POSITIVE, NEGATIVE) for x in (POSITIVE, NEGATIVE)]
    both, only_second, only_first, neither = (
        (x - MISSING) * _CODES + y - MISSING for x, y in cells
    )
    codes = (first.codes - MISSING) * _CODES + second.codes - MISSING
    return Pairing(
        *(
            Cross(group[both], group[only_first], group[only_second], group[neither])
            for group in _counts(cohort, codes, _CODES**2)
        )
    )


def _counts(cohort: Cohort, codes: Any, size: int) -> list[list[int]]:
    """Give the patients with each code from 0, among the diseased and among the healthy."""
    group = (cohort.status != 1).astype(np.int8) + np.isnan(cohort.status)
    found = np.bincount(group * size + codes, cohort.counts, 3 * size)
    tallies: list[list[int]] = found.astype(np.int64).reshape(3, size)[:2].tolist()
    return tallies
