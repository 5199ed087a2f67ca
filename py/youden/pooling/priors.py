"""The priors of both models, and the coordinates in which a variation between studies is drawn."""

import math

import numpy as np
from numpy.typing import NDArray

from youden.pooling.likelihood import Floats

MEAN_PRIOR = 5.0  # The standard deviation of a mean logit's normal prior.
DEVIATION_PRIOR = 3  # The degrees of freedom of a deviation's half-t prior, whose scale is 1.

# The prior holds under 0.00002 beyond this.
_MOST_DEVIATION = 50.0


def log_mean_prior(mean: Floats) -> Floats:
    """Give the log density, but for a constant, of each column of mean logits."""
    found: Floats = -((mean / MEAN_PRIOR) ** 2).sum(axis=0) / 2
    return found


class Variation:
    """Three coordinates for how a pair of logits varies: two deviations, and their correlation.

    A deviation is drawn as asinh √(τ / s), where s is one study's sampling `error`, and the
    correlation as its arcsine. The posterior is then nearly normal, however few the studies.
    `centre` and `widths` are a first guess at it, from the moments of the studies' own `logits`.
    """

    def __init__(self, logits: Floats, precision: Floats, error: Floats) -> None:
        self._error = error
        weight = precision / (1 + precision / 4)
        weight /= np.maximum(weight.sum(axis=1, keepdims=True), 1e-300)
        offsets = (logits - (weight * logits).sum(axis=1, keepdims=True)) * np.sqrt(weight)
        moments = offsets @ offsets.T
        variance = moments.diagonal()[:, None]
        deviation = np.sqrt(np.maximum(variance - error**2, error**2 / 4))
        correlation = moments[0, 1] / math.sqrt((variance + error**2 / 4).prod())
        few = 1 / math.sqrt(max(3, (precision > 0).sum(axis=1).min()))
        sizes = np.arcsinh(np.sqrt(deviation / error)).ravel()
        self.centre = [*sizes, (1 - few) * math.asin(correlation)]
        self.widths = [0.7 * few, 0.7 * few, 1.3 * few]

    def allows(self, points: Floats) -> NDArray[np.bool_]:
        size, largest = points[:2], np.arcsinh(np.sqrt(_MOST_DEVIATION / self._error))
        inside: NDArray[np.bool_] = np.abs(points[2]) < math.pi / 2
        return inside & ((size > 0) & (size < largest)).all(axis=0)

    def at(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Give the deviations, correlation and their prior's log density in these coordinates."""
        size, angle = points[:2], points[2]
        deviation = self._error * np.sinh(size) ** 2
        log_prior = -(DEVIATION_PRIOR + 1) / 2 * np.log1p(deviation**2 / DEVIATION_PRIOR)
        stretch = np.sinh(2 * size).prod(axis=0) * np.cos(angle)
        return deviation, np.sin(angle), log_prior.sum(axis=0) + np.log(stretch)


def least_variance(right: Floats, total: Floats) -> Floats:
    """Give the variance of each row's mean logit, were all of its studies alike.

    With no wrong result in any study, what is left is about half of the prior.
    """
    information = right * (total - right) / np.maximum(total, 1)
    found: Floats = 1 / (information.sum(axis=1, keepdims=True) + 4 / MEAN_PRIOR**2)
    return found


def sampling_error(right: Floats, total: Floats) -> Floats:
    """Give the standard error of a typical study's logit in each row, up to 1."""
    studies = (total > 0).sum(axis=1, keepdims=True)
    found: Floats = np.minimum(np.sqrt(least_variance(right, total) * studies), 1)
    return found
