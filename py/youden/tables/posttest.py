"""The probability of disease after a result: post-test odds = prior odds × likelihood ratio."""

import math
from typing import Literal, NamedTuple

from youden.estimate import UNDEFINED, Estimate

Bound = Literal["lower", "upper"]


class Leading(NamedTuple):
    """The figure to lead with. With a `bound`, it is that confidence limit, not the estimate."""

    figure: float
    bound: Bound | None = None


def update(prior: float, ratio: float) -> float:
    """Apply Bayes' rule. A prior of 0 or 1 is a certainty that no result moves."""
    if prior in (0, 1):
        return prior
    if math.isinf(ratio):
        return 1.0
    return prior * ratio / (prior * ratio + (1 - prior))


def after(prior: float, ratio: Estimate) -> Estimate:
    """Give the post-test probability, with the ratio's interval carried through.

    It is undefined after a result that cannot occur, as when a test that is never positive in the
    healthy is positive in a patient who is certainly healthy. With an interval it can occur.
    """
    if ratio.low is None and (prior, ratio.value) in ((0, math.inf), (1, 0)):
        return UNDEFINED
    return ratio.through(lambda r: update(prior, r))


def leading(ratio: Estimate) -> Leading | None:
    """Pick the figure to show. A zero cell is not certainty, so 0 or ∞ gives way to its limit."""
    if ratio.value is None:
        return None
    if math.isinf(ratio.value) and ratio.low is not None:
        return Leading(ratio.low, "lower")
    if ratio.value == 0 and ratio.high is not None:
        return Leading(ratio.high, "upper")
    return Leading(ratio.value)


def ratio_of(diseased: float, healthy: float) -> Estimate:
    """Give the bare likelihood ratio of a result with these chances in the two groups."""
    if healthy == 0:
        return Estimate(math.inf) if diseased else UNDEFINED
    return Estimate(diseased / healthy)
