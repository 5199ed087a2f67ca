"""Does a test beat chance? The one-sided test of J ≤ 0, always at 5%."""

from dataclasses import dataclass

from youden.numerics import score
from youden.numerics.distributions import upper_tail
from youden.tables.table import Table

ALPHA = 0.05
SPARSE_BELOW = 5


@dataclass(frozen=True)
class Chance:
    """The test against chance. In a `sparse` table, Fisher's mid-p had a say."""

    p: float
    beats_chance: bool
    sparse: bool


def against_chance(table: Table) -> Chance:
    """Test by the score; with an expected count under 5, also by Fisher's mid-p."""
    a, b, c, d = table
    p = upper_tail(score.z_statistic(table.j_groups()))
    sparse = min(a + b, c + d) * min(a + c, b + d) < SPARSE_BELOW * (a + b + c + d)
    if sparse:
        p = max(p, _fisher_mid_p(*map(round, table)))
    return Chance(p, passes(p), sparse)


def passes(p: float) -> bool:
    """Tell whether p < 5%. A p of exactly 5% fails whichever way it was rounded."""
    return p < ALPHA - 1e-12


def j_at_least(table: Table) -> float:
    """Give the one-sided 95% lower bound on J."""
    low = table.j_estimate(1 - 2 * ALPHA).low
    assert low is not None
    return low


def _fisher_mid_p(a: int, b: int, c: int, d: int) -> float:
    """Give the one-sided mid-p. It walks the cell with the least expected count, to end soon."""
    top, left = a + b <= c + d, a + c <= b + d
    seen = ((d, c), (b, a))[top][left]
    row, column, total = min(a + b, c + d), min(a + c, b + d), a + b + c + d
    weights = [1.0]
    for k in range(min(row, column)):
        weight = weights[-1] * (row - k) * (column - k) / ((k + 1) * (total - row - column + k + 1))
        if weight == 0:
            break
        weights.append(weight)
    beyond = weights[seen + 1 :] if top == left else weights[:seen]
    return (sum(beyond) + sum(weights[seen : seen + 1]) / 2) / sum(weights)
