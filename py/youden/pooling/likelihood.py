"""The bivariate binomial model's likelihood, for many populations and studies at once.

A study's logit sensitivity and logit specificity are bivariate normal (Chu and Cole 2006). They
are integrated out by Gauss-Hermite nodes about the integrand's mode, so a zero cell needs no
correction, and a study with an empty group informs only the other rate.
"""

import math
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from youden.numerics.roots import root

Floats = NDArray[np.float64]

_MOST_STEPS = 40
# Nodes need to be centred only to within a fraction of the integrand's width.
_NEAR_ENOUGH = 0.3


class Populations(NamedTuple):
    """One column for each. `mean` and `deviation` have a row for each rate, in logits."""

    mean: Floats
    deviation: Floats
    correlation: Floats

    def loadings(self) -> tuple[Floats, Floats, Floats]:
        """Give p, q, r: a study's logits are mean + (p·u, q·u + r·v), for standard normals."""
        first, second = self.deviation
        return first, second * self.correlation, second * np.sqrt(1 - self.correlation**2)


class Trials(NamedTuple):
    """The right results and the patients: a row for each rate, and a column for each study."""

    right: Floats
    total: Floats

    @classmethod
    def of(cls, tables: Floats) -> "Trials":
        a, b, c, d = tables.T
        return cls(np.array([a, d]), np.array([a + c, b + d]))

    def logits(self) -> tuple[Floats, Floats]:
        """Give rough logits and their precisions, to start a search from."""
        right, wrong = self.right + 0.5, self.total - self.right + 0.5
        return np.log(right / wrong), (self.total > 0) * right * wrong / (right + wrong)

    def orders(self) -> NDArray[np.int_]:
        """Count the nodes for each rate: the smaller a cell, the less normal the integrand."""
        fewest = np.minimum(self.right, self.total - self.right)
        return np.where(fewest < 1, 9, np.where(fewest < 3, 5, 3))


def expit(logit: Floats) -> Floats:
    odds_against: Floats = np.exp(np.minimum(-logit, 700))
    return 1 / (1 + odds_against)


def log_likelihoods(trials: Trials, populations: Populations) -> Floats:
    """Give log-likelihoods by study (rows) and population, without binomial coefficients."""
    right, total = trials.right[..., None], trials.total[..., None]
    p, q, r = populations.loadings()
    u, v, weight = _modes(trials, populations)
    # The integrand's curvature, as the spread of u, and of v given u.
    vv, uv = 1 + r * r * weight[1], q * r * weight[1]
    spread_u, spread_v = (1 + p * p * weight[0] + q * q * weight[1] / vv) ** -0.5, vv**-0.5
    lean = -uv / vv * spread_u

    orders = trials.orders()
    result: Floats = np.log(spread_u * spread_v)
    for order_u, order_v in set(zip(*orders.tolist(), strict=True)):
        rows = (orders[0] == order_u) & (orders[1] == order_v)
        (nodes_u, weights_u), (nodes_v, weights_v) = hermite_nodes(order_u), hermite_nodes(order_v)
        at_u = u[rows] + spread_u[rows] * nodes_u
        at_v = v[rows] + lean[rows] * nodes_u + (spread_v[rows] * nodes_v)[:, None]
        first = log_binomial(populations.mean[0] + p * at_u, right[0, rows], total[0, rows])
        # These arrays are the largest, so they are changed in place.
        second = r * at_v
        second += populations.mean[1] + q * at_u
        terms = log_binomial(second, right[1, rows], total[1, rows])
        terms += first - at_u * at_u / 2 + weights_u
        terms += weights_v[:, None]
        at_v *= at_v
        at_v /= 2
        terms -= at_v
        top = terms.max(axis=(0, 1))
        terms -= top
        result[rows] += top + np.log(np.exp(terms, out=terms).sum(axis=(0, 1)))
    return result


def _modes(trials: Trials, populations: Populations) -> tuple[Floats, Floats, Floats]:
    """Give the most likely u and v of each study, by Newton's method, and the information there."""
    right, total = trials.right[..., None], trials.total[..., None]
    mean, (p, q, r) = populations.mean[:, None], populations.loadings()

    def solved(weight: Floats, along_u: Floats, along_v: Floats) -> tuple[Floats, Floats]:
        vv, uv = 1 + r * r * weight[1], q * r * weight[1]
        u = (along_u - uv / vv * along_v) / (1 + p * p * weight[0] + q * q * weight[1] / vv)
        return u, (along_v - uv * u) / vv

    rough, weight = (each[..., None] for each in trials.logits())
    slope = weight * (rough - mean)
    u, v = solved(weight, p * slope[0] + q * slope[1], r * slope[1])
    for _ in range(_MOST_STEPS):
        rate = expit(mean + np.array([p * u, q * u + r * v]))
        slope, weight = right - total * rate, total * rate * (1 - rate)
        along_u, along_v = p * slope[0] + q * slope[1] - u, r * slope[1] - v
        step_u, step_v = solved(weight, along_u, along_v)
        # Shortened so, a step on a logistic likelihood never overshoots.
        reach = np.maximum(np.abs(p * step_u), np.abs(q * step_u + r * step_v)) + 1e-12
        share = np.log1p(reach) / reach
        u, v = u + share * step_u, v + share * step_v
        if max((step_u * along_u + step_v * along_v).max(), reach.max() ** 2) < _NEAR_ENOUGH**2:
            break
    return u, v, weight


def log_binomial(logit: Floats, right: Floats, total: Floats) -> Floats:
    """Work out right · logit − total · ln(1 + e^logit), far faster than `logaddexp` would."""
    result: Floats = np.minimum(logit, 40)
    np.exp(result, out=result)
    result += 1
    np.log(result, out=result)
    np.maximum(result, logit, out=result)
    result *= -total
    result += right * logit
    return result


@cache
def hermite_nodes(order: int) -> tuple[Floats, Floats]:
    """Find Gauss-Hermite nodes, and their log weights for a standard normal's shape."""

    def hermite(degree: int, x: float) -> float:
        """Evaluate the polynomial that is orthonormal under the standard normal."""
        before, value = 0.0, 1.0
        for n in range(degree):
            before, value = value, (x * value - n**0.5 * before) / (n + 1) ** 0.5
        return value

    # The roots of each degree lie between those of the last.
    nodes: list[float] = []
    for degree in range(1, order + 1):
        ends = pairwise([-float(order), *nodes, float(order)])
        nodes = [root(partial(hermite, degree), low, high) for low, high in ends]
    weights = [x * x / 2 - math.log(order * hermite(order - 1, x) ** 2) for x in nodes]
    return np.array(nodes)[:, None, None], np.array(weights)[:, None, None]
