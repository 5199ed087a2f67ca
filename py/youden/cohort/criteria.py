"""Ways to choose a cut-off. Each is a score of the counts, to be made as great as possible.

A score uses only arithmetic that works alike on floats and on exact fractions.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from youden.cohort.curve import CutoffCounts
from youden.tables.proportions import wilson_low


class Settings(NamedTuple):
    """What criteria may need beyond the counts. A `prevalence` of None is the sample's own."""

    prevalence: Any = None
    weight: Any = 0.5
    target: Any = 0.95
    cost_fn: Any = 1
    cost_fp: Any = 1
    cost_tp: Any = 0
    cost_tn: Any = 0
    level: Any = 0.95
    auc: Any = None


Function = Callable[[CutoffCounts, Settings], Any]


@dataclass(frozen=True)
class Criterion:
    """A way to choose a cut-off.

    `allows` picks the cut-offs that may be scored. A `whole` score is exact as a float. A
    resample's tie goes to the higher sensitivity or, where ties share it, to the `strictest`. One
    that any further true result improves, and that never prefers to call nobody positive, is best
    `at_corners` of the ROC curve, so that a resample need not score the rest.
    """

    score: Function
    allows: Function | None = None
    whole: bool = False
    strictest: bool = False
    at_corners: bool = False
    needs: tuple[str, ...] = ()


def _useful(k: CutoffCounts, s: Settings) -> Any:
    return k.whole_j > 0


def _cost(k: CutoffCounts, s: Settings) -> Any:
    diseased = k.se * s.cost_tp + (1 - k.se) * s.cost_fn
    healthy = k.sp * s.cost_tn + (1 - k.sp) * s.cost_fp
    return -(s.prevalence * diseased + (1 - s.prevalence) * healthy)


def _accuracy(k: CutoffCounts, s: Settings) -> Any:
    return s.prevalence * k.se + (1 - s.prevalence) * k.sp


def _continuity_corrected(k: CutoffCounts, empty: Any) -> CutoffCounts:
    """Add ½ to all four cells where a ratio's is `empty`. Here they are doubled, plus one."""
    return CutoffCounts(2 * k.a + empty, 2 * k.b + empty, 2 * (k.n1 + empty), 2 * (k.n0 + empty))


def _lr_positive(k: CutoffCounts, s: Settings) -> Any:
    k = _continuity_corrected(k, 1 * (k.b == 0))
    return k.se / (1 - k.sp)


def _lr_negative(k: CutoffCounts, s: Settings) -> Any:
    k = _continuity_corrected(k, 1 * (k.c == 0))
    return -(1 - k.se) / k.sp


def _odds_ratio(k: CutoffCounts, s: Settings) -> Any:
    k = _continuity_corrected(k, 1 * (k.b * k.c == 0))
    return k.a * k.d / (k.b * k.c)


def _crosses_psi(k: CutoffCounts, s: Settings) -> Any:
    """Mark where J = PSI, which is where the share positive is the prevalence or its complement."""
    share, splits = k.positive_share(s.prevalence), (k.a + k.b > 0) & (k.c + k.d > 0)
    nearest = np.zeros(share.shape, bool)
    for goal in (s.prevalence, 1 - s.prevalence):
        gap = np.where(splits, share - goal, np.nan)
        crossed = (gap >= -1e-12).any(-1, keepdims=True) & (gap <= 1e-12).any(-1, keepdims=True)
        distance = np.where(splits, abs(gap), np.inf)
        nearest |= crossed & (distance <= distance.min(-1, keepdims=True) + 1e-12)
    return nearest & _useful(k, s)


def assured(x: Any, n: Any, s: Settings) -> Any:
    """Say whether the lower confidence limit of x/n meets the target."""
    return x >= _fewest_to_assure(n, s.level, s.target)


@lru_cache(maxsize=16)  # Every resample asks the same.
def _fewest_to_assure(n: int, level: float, target: float) -> int:
    return bisect_left(range(n + 1), target, key=lambda x: wilson_low(x, n, level))


_COSTS = ("prevalence", "cost_fn", "cost_fp")

CRITERIA: dict[str, Criterion] = {
    "youden": Criterion(lambda k, s: k.whole_j, whole=True, at_corners=True),
    "closest": Criterion(lambda k, s: -((k.c / k.n1) ** 2 + (k.b / k.n0) ** 2), at_corners=True),
    "cost": Criterion(_cost, needs=(*_COSTS, "cost_tp", "cost_tn")),
    "rule-out": Criterion(
        lambda k, s: k.d * (k.n1 + 1) + k.a,
        lambda k, s: assured(k.a, k.n1, s) & _useful(k, s),
        whole=True,
        at_corners=True,
        needs=("target",),
    ),
    "rule-in": Criterion(
        lambda k, s: k.a * (k.n0 + 1) + k.d,
        lambda k, s: assured(k.d, k.n0, s) & _useful(k, s),
        whole=True,
        at_corners=True,
        needs=("target",),
    ),
    "weighted-youden": Criterion(
        lambda k, s: s.weight * k.se + (1 - s.weight) * k.sp, needs=("weight",)
    ),
    "product": Criterion(lambda k, s: k.a * k.d, whole=True),
    "se-equals-sp": Criterion(lambda k, s: -abs(k.a * k.n0 - k.d * k.n1), whole=True),
    "union": Criterion(lambda k, s: -(abs(k.se - s.auc) + abs(k.sp - s.auc)), needs=("auc",)),
    "accuracy": Criterion(_accuracy, needs=("prevalence",)),
    "misdiagnose": Criterion(_accuracy, needs=("prevalence",)),  # 1 / (1 − accuracy) rises with it
    "weighted-misdiagnose": Criterion(
        lambda k, s: _cost(k, s._replace(cost_tp=0, cost_tn=0)), needs=_COSTS
    ),
    "psi": Criterion(
        lambda k, s: k.psi(s.prevalence), lambda k, s: k.c + k.d > 0, needs=("prevalence",)
    ),
    "unified": Criterion(lambda k, s: k.whole_j, _crosses_psi, whole=True, needs=("prevalence",)),
    "lr-positive": Criterion(_lr_positive, _useful),
    "lr-negative": Criterion(_lr_negative, _useful),
    "odds-ratio": Criterion(_odds_ratio, _useful),
    "min-p": Criterion(lambda k, s: k.whole_j**2 / ((k.a + k.b) * (k.c + k.d)), _useful),
    "sp-at-se": Criterion(
        lambda k, s: k.d, lambda k, s: k.se >= s.target, whole=True, needs=("target",)
    ),
    "se-at-sp": Criterion(
        lambda k, s: k.a,
        lambda k, s: k.sp >= s.target,
        whole=True,
        strictest=True,
        needs=("target",),
    ),
}
