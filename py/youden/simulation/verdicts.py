"""The verdicts of `tables.chance` and `tables.comparison`, for thousands of studies at once.

Only the side of the critical value matters here, which takes far less work than a p-value.
Every group has at least one patient.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from youden.numerics.distributions import critical_z
from youden.tables.chance import ALPHA, SPARSE_BELOW

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
# Beyond this, a count that is expected to be under `SPARSE_BELOW` has a chance under 1e-15.
_LONGEST_WALK = 36
_MOST_ROUNDS = 80


def beats_chance(a: Floats, b: Floats, c: Floats, d: Floats) -> Flags:
    """Test J > 0. At J = 0 the score statistic is the root of Pearson's chi-square."""
    total, lead = a + b + c + d, a * d - b * c
    margins = (a + b) * (c + d) * (a + c) * (b + d)
    passed: Flags = (lead > 0) & (total * lead**2 > critical_z(1 - 2 * ALPHA) ** 2 * margins)
    row, column = np.minimum(a + b, c + d), np.minimum(a + c, b + d)
    sparse = passed & (row * column < SPARSE_BELOW * total)
    passed[sparse] = _fisher_mid_p(a[sparse], b[sparse], c[sparse], d[sparse]) < ALPHA - 1e-12
    return passed


def sum_exceeds(groups: Sequence[Floats], null: float) -> Flags:
    """Test whether θ, the sum of the groups' mean scores, is above `null` (two-sided score).

    A group has a column for each study. Its rows count those who score 1 and 0, or 1, 0 and −1.
    Along the path of `numerics.score` θ falls as z rises, and the test passes if z reaches its
    critical value before θ reaches `null`. So one point of the path settles most studies, and
    only close calls need more.
    """
    z, shown = critical_z(1 - ALPHA), np.zeros(groups[0].shape[1], dtype=bool)
    theta, spread = _fit(groups, None)
    undecided = np.flatnonzero(theta > null + 1e-12)
    floor = sum(1 / group.sum(axis=0) ** 2 for group in groups)
    pull = z / np.sqrt(spread + floor)[undecided]
    low, high = np.zeros(len(pull)), np.full(len(pull), np.inf)
    for _ in range(_MOST_ROUNDS):
        if not len(undecided):
            break
        theta, spread = _fit([group[:, undecided] for group in groups], pull)
        above, reached = theta > null, pull * np.sqrt(spread) > z
        shown[undecided[above & reached]] = True
        low, high = np.where(above, pull, low), np.where(above, high, pull)
        aim = z / np.sqrt(spread + 1e-300)
        halfway = np.minimum(2 * pull, (low + high) / 2)
        pull = np.where((low < aim) & (aim < np.minimum(high, 2 * pull)), aim, halfway)
        keep = above != reached
        undecided, pull, low, high = undecided[keep], pull[keep], low[keep], high[keep]
    return shown


def _fit(groups: Sequence[Floats], pull: Floats | None) -> tuple[Floats, Floats]:
    """Give θ and its variance, in the sample or with the multiplier λ = `pull`."""
    theta, spread = np.zeros((2, groups[0].shape[1]))
    for group in groups:
        n = group.sum(axis=0)
        if pull is None:
            up, down = group[0] / n, group[2:].sum(axis=0) / n
        elif len(group) == 2:
            up, down = _pulled_share(group[0], n, pull), 0.0
        else:
            up, down = _pulled_shares(group, pull)
        theta += up - down
        spread += np.maximum(0, up + down - (up - down) ** 2) / n
    return theta, spread


def _pulled_share(x: Floats, n: Floats, pull: Floats) -> Floats:
    """Give the root in [0, 1] of λp² − (n + λ)p + x."""
    share: Floats = 2 * x / (n + pull + np.sqrt((n - pull) ** 2 + 4 * pull * (n - x)))
    return share


def _pulled_shares(group: Floats, pull: Floats) -> tuple[Floats, Floats]:
    """Give the shares of 1 and of −1. The normaliser is the greatest root of a cubic, or else 0."""
    ups, levels, downs = group
    n = ups + levels + downs
    # With μ = m + λ the shares are ups/(μ + λ), levels/μ and downs/(μ − λ), and they sum to 1.
    third = n / 3
    linear = -pull * (pull + downs - ups)
    radius = np.sqrt(np.maximum(third**2 - linear / 3, 1e-300))
    cosine = (third**3 - (linear * third + levels * pull**2) / 2) / radius**3
    mu = np.maximum(third + 2 * radius * np.cos(np.arccos(np.clip(cosine, -1, 1)) / 3), pull)
    up = ups / (mu + pull)
    return up, np.maximum(0, 1 - up - levels / mu)


def _fisher_mid_p(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """Give the one-sided mid-p, by a walk along the cell with the least expected count."""
    top, left = a + b <= c + d, a + c <= b + d
    seen = np.where(top, np.where(left, a, b), np.where(left, c, d))
    row, column = np.minimum(a + b, c + d), np.minimum(a + c, b + d)
    rest = a + b + c + d - row - column
    weight, whole, below = np.ones(len(a)), np.zeros(len(a)), np.zeros(len(a))
    for k in range(_LONGEST_WALK):
        whole += weight
        below += weight * np.clip(seen - k + 0.5, 0, 1)
        weight *= (row - k) * (column - k) / ((k + 1) * (rest + k + 1))
        if not weight.any():
            break
    return np.where(top == left, 1 - below / whole, below / whole)
