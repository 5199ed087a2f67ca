"""The measures of many 2×2 tables at once, with the same intervals that one table gets."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from youden.cohort.curve import SIGNS, Curve, CutoffCounts, Floats
from youden.estimate import UNDEFINED, Estimate
from youden.numerics import score
from youden.numerics.distributions import critical_z
from youden.tables.proportions import rates_of, wilson_low
from youden.tables.ratios import likelihood_ratios, ratio_z
from youden.tables.table import Table

MEASURES = ("sensitivity", "specificity", "j", "lr_positive", "lr_negative")
_ENDS = ("", "_low", "_high")
EVERY_CUTOFF = ("cutoff", *"abcd", *(name + end for name in MEASURES for end in _ENDS))
_FEW = 8
_TOLERANCE = 1e-11


def every_cutoff(
    curve: Curve, level: float, start: int = 0, stop: int | None = None, size: int = 2048
) -> Iterator[dict[str, Any]]:
    """Yield the columns `EVERY_CUTOFF` by value, `size` rows at a time. NaN is undefined."""
    order = range(len(curve.scores))[:: SIGNS[curve.direction]][start:stop]
    for first in range(0, len(order), size):
        part = order[first : first + size]
        positions = np.arange(part.start, part.stop, part.step)
        k = curve.counts_at(positions)
        cells = (x.astype(np.int64) for x in (k.a, k.b, k.c, k.d))
        columns = [curve.values[positions], *cells, *_columns(k, level)]
        yield dict(zip(EVERY_CUTOFF, columns, strict=True))


def measures(tables: Sequence[Table], level: float) -> list[dict[str, Estimate]]:
    """Work out `MEASURES` for each of some tables of the same two groups."""
    if len(tables) <= _FEW:  # Arrays would take longer to set up.
        return [dict(zip(MEASURES, _of_one(table, level), strict=True)) for table in tables]
    a, b, _, _ = np.array(tables, np.float64).T
    columns = np.array(_columns(CutoffCounts(a, b, tables[0].n1, tables[0].n0), level))
    return [
        {
            name: Estimate(*x) if x[0] == x[0] else UNDEFINED
            for name, x in zip(MEASURES, row, strict=True)
        }
        for row in columns.T.reshape(len(tables), -1, len(_ENDS)).tolist()
    ]


def _of_one(table: Table, level: float) -> list[Estimate]:
    return [*rates_of(table, level), table.j_estimate(level), *likelihood_ratios(table, level)]


def _columns(k: CutoffCounts, level: float) -> list[Floats]:
    (a, b, n1, n0), c, d, z = k, k.c, k.d, critical_z(level)
    found = [
        (x / n, wilson_low(x, n, level), 1 - wilson_low(n - x, n, level))
        for x, n in ((a, n1), (d, n0))
    ]
    with np.errstate(divide="ignore", invalid="ignore"):
        found.append((k.j, _j_low(a, n1, b, n0, z), -_j_low(b, n0, a, n1, z)))
        for x1, x0 in ((a, b), (c, d)):
            limits = 1 / _ratio_high(x0, n0, x1, n1, z), _ratio_high(x1, n1, x0, n0, z)
            found.append((x1 * n0 / (x0 * n1), *limits))
    return [
        x for mid, low, high in found for x in (mid, np.minimum(low, mid), np.maximum(high, mid))
    ]


def _j_low(x1: Floats, n1: int, x0: Floats, n0: int, z: float) -> Floats:
    """Find Mee's lower limit, along the score engine's path."""
    low = np.full(len(x1), -1.0)
    free = (x1 > 0) | (x0 < n0)
    x1, x0 = x1[free], x0[free]

    def fit(pull: Floats, rows: Any) -> tuple[Floats, Floats]:
        first, second = x1[rows], x0[rows]
        return score.constrained_share(first, n1 - first, pull), score.constrained_share(
            second, n0 - second, -pull
        )

    def statistic(pull: Floats, rows: Any) -> Any:
        p1, p0 = fit(pull, rows)
        return pull * np.sqrt(abs(p1 * (1 - p1)) / n1 + abs(p0 * (1 - p0)) / n0)

    variance = sum((x + 1) * (n - x + 1) / (n + 2) ** 3 for x, n in ((x1, n1), (x0, n0)))
    p1, p0 = fit(_solve_rising(statistic, z, z / np.sqrt(variance)), slice(None))
    low[free] = p1 - p0
    return low


def _ratio_high(x1: Floats, n1: int, x0: Floats, n0: int, z: float) -> Floats:
    """Find Koopman's upper limit."""
    high, finite = np.full(len(x1), np.inf), x0 > 0
    x1, x0 = x1[finite], x0[finite]
    value = x1 * n0 / (x0 * n1)

    def statistic(above: Floats, rows: Any) -> Any:
        return -ratio_z(x1[rows], n1, x0[rows], n0, value[rows] + above)

    error = np.sqrt(sum((n - x + 1) / (n * (x + 1)) for x, n in ((x1, n1), (x0, n0))))
    high[finite] = value + _solve_rising(statistic, z, z * error * (x1 + 1) * n0 / (x0 * n1))
    return high


def _solve_rising(rising: Callable[[Floats, Any], Floats], target: float, guess: Floats) -> Floats:
    """Solve `roots.solve_rising` for each of an array's rows.

    It takes secant steps from the origin and the guess, and halves the bracket where one would
    leave it. Rows drop out as they settle.
    """
    found, x = guess.copy(), guess
    rows: Any = np.arange(len(x))
    low: Floats = np.zeros(len(x))
    high: Floats = np.full(len(x), np.inf)
    last, last_gap = low, low - target
    while len(rows):
        gap = rising(x, rows) - target
        low, high = np.where(gap < 0, x, low), np.where(gap < 0, high, x)
        step = x - gap * (x - last) / (gap - last_gap)
        sound = (low <= step) & (step <= np.minimum(high, 4 * x)) & (abs(gap) < abs(last_gap))
        step = np.where(sound, step, np.minimum((low + high) / 2, 4 * x))
        found[rows] = step
        last, last_gap, x = x, gap, step
        going = abs(x - last) > _TOLERANCE * x
        if not going.all():
            rows, x, last, last_gap, low, high = (
                y[going] for y in (rows, x, last, last_gap, low, high)
            )
    return found
