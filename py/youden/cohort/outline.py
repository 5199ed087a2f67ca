"""A curve and its two distributions, cut down to what a plot can show."""

import numpy as np

from youden.cohort.curve import SIGNS, Curve, Floats, Positions, dot, quantiles

MAX_POINTS = 500
MAX_DOTS = 400
_GRID = 256


def drawn_positions(curve: Curve) -> Positions:
    """Give all cut-offs; or, of many, some spaced evenly along the ROC curve and some by value."""
    size = len(curve.scores)
    if size <= MAX_POINTS:
        return np.arange(size)
    counts, half = curve.counts, MAX_POINTS // 2
    travelled = 1 - counts.se + counts.sp
    along = [
        axis.searchsorted(np.linspace(axis[0], axis[-1], half))
        for axis in (travelled, curve.scores)
    ]
    drawn = np.zeros(size, bool)  # np.unique would bring numpy.ma into the page.
    drawn.put(np.concatenate([*along, [curve.best.positions[0]]]), True, mode="clip")
    return np.flatnonzero(drawn)


def dots(curve: Curve, group: Floats) -> Floats:
    """Give every patient's value, or evenly spaced quantiles of a larger group."""
    return quantiles(curve.values, group, min(int(group.sum()), MAX_DOTS))


def quartiles(curve: Curve, group: Floats) -> list[float]:
    """Find the least observed values with a quarter, a half and three quarters up to them."""
    order = slice(None, None, SIGNS[curve.direction])
    outer: list[float] = quantiles(curve.values[order], group[order], 2).tolist()
    return [outer[0], float(quantiles(curve.values[order], group[order], 1)[0]), outer[1]]


def skewed(curve: Curve) -> bool:
    """Tell whether a marker is best drawn on a log axis: all positive, with a skewness above 1."""
    values, weights = curve.values, curve.diseased + curve.healthy
    if values.min() <= 0:
        return False
    centred = values / values.max()
    centred -= np.average(centred, weights=weights)
    squares, n = weights * centred * centred, weights.sum()
    return bool(dot(squares, centred) / n > (squares.sum() / n) ** 1.5)


def densities(curve: Curve, log: bool) -> tuple[Floats, list[Floats]]:
    """Give a grid of values, and each group's kernel density on it (Silverman's bandwidth)."""
    values = np.log10(curve.values) if log else curve.values
    low, span = float(values.min()), float(np.ptp(values)) or 1.0
    places = np.rint((values - low) / span * (_GRID - 1)).astype(np.intp)
    grid, smoothed = np.arange(_GRID), []
    for group in (curve.diseased, curve.healthy):
        n, binned = group.sum(), np.bincount(places, group, _GRID).astype(np.float64)
        spread = np.sqrt((binned * (grid - (binned * grid).sum() / n) ** 2).sum() / n)
        lower, upper = quantiles(grid.astype(np.float64), binned, 2)
        width = max(1.0, 0.9 * min(spread, (upper - lower) / 1.34 or spread) * n**-0.2)
        kernel = np.exp(-0.5 * ((grid[:, None] - grid) / width) ** 2) / (width * np.sqrt(2 * np.pi))
        smoothed.append((kernel * binned).sum(1) / n * (_GRID - 1) / span)
    axis = low + span * grid / (_GRID - 1)
    return 10**axis if log else axis, smoothed
