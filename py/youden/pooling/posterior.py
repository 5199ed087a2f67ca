"""Weighted draws from a model's posterior, by adaptive importance sampling.

There is no chain to mix and no maximum to find. A few small rounds fit a proposal to the
posterior; draws are then taken from it until they are worth enough.
"""

import math
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from youden.pooling.halton import Halton
from youden.pooling.likelihood import Floats, Populations, expit
from youden.steps import Steps, portion

LEAST_EFFECTIVE = 1500

# The standard error of an average rate's median, were the draws random.
_PRECISION = 0.0015
_MOST_DRAWS = 60_000
_MOST_TERMS = 6_000_000
_PILOT_A_DIMENSION, _MOST_PILOTS = 50, 25
_WIDER = 1.2


class Posterior(NamedTuple):
    """Weighted draws. `terms` has each study's log-likelihood, in a row, at each draw."""

    draws: Populations
    log_weights: Floats
    terms: Floats

    def weights(self) -> Floats:
        return _normalised(self.log_weights)

    def effective(self) -> float:
        """Give the number of unweighted draws that these are worth."""
        return _effective(self.log_weights)

    def without(self, study: int) -> "Posterior":
        """Give the same draws, weighted as though one study had not been done."""
        return self._replace(log_weights=self.log_weights - self.terms[study])

    def needed(self) -> float:
        """Give the effective size at which the seed no longer matters: more if it is wide."""
        rates, weights = expit(self.draws.mean), self.weights()
        variance = (rates - (rates @ weights)[:, None]) ** 2 @ weights
        return max(LEAST_EFFECTIVE, math.pi / 2 * float(variance.max()) / _PRECISION**2)


class Proposal(NamedTuple):
    """Logistic variables, whose tails are heavier than the posterior's, mixed by `factor`."""

    centre: Floats
    factor: Floats

    def draw(self, uniform: Floats) -> tuple[Floats, Floats]:
        """Draw points, with their log density but for a constant."""
        unit = np.log(uniform / (1 - uniform)) * (_WIDER * math.sqrt(3) / math.pi)
        return self.centre + self.factor @ unit, np.log(uniform * (1 - uniform)).sum(axis=0)


class Model(Protocol):
    """A posterior, in coordinates in which it is nearly normal. A point is a column.

    `start` is a first guess at it, and `block` the number of points to evaluate at once.
    """

    studies: int
    block: int
    start: Proposal

    def allows(self, points: Floats) -> NDArray[np.bool_]:
        """Say which points stand for a population."""

    def evaluate(self, points: Floats) -> Steps[Posterior]:
        """Weight the points' populations by the posterior's density in these coordinates."""


def sample(model: Model, seed: int) -> Steps[Posterior]:
    sequence = Halton(seed, len(model.start.centre))
    proposal = yield from portion(_adapted(model, sequence), 0, 0.25)
    most = min(_MOST_DRAWS, _MOST_TERMS // model.studies)
    parts: list[Posterior] = []
    drawn, wanted, done = 0, round(1.4 * LEAST_EFFECTIVE), 0.25
    while True:
        until = done + 0.8 * (1 - done)
        drawing = _weighted(model, proposal, sequence.take(wanted - drawn))
        part, _ = yield from portion(drawing, done, until)
        parts.append(part)
        drawn, done, found = wanted, until, _joined(parts)
        short = found.needed() / found.effective()
        if short <= 1 or drawn >= most:
            return found
        wanted = min(most, round(drawn * min(3, 1.1 * short)))


def cholesky(covariance: Floats) -> Floats:
    """Factor each matrix on the first two axes. NumPy's own would enlarge the page."""
    factor = np.zeros_like(covariance)
    for k in range(len(factor)):
        rest = covariance[k:, k] - (factor[k:] * factor[k]).sum(axis=1)
        factor[k:, k] = rest / np.sqrt(rest[0])
    return factor


def _weighted(model: Model, proposal: Proposal, uniform: Floats) -> Steps[tuple[Posterior, Floats]]:
    """Draw from the proposal, and give the allowed points both weighted and as they came."""
    points, log_density = proposal.draw(uniform)
    allowed = model.allows(points)
    points, log_density, parts = points[:, allowed], log_density[allowed], []
    count = len(log_density)
    for first in range(0, count, model.block):
        last = min(count, first + model.block)
        part = yield from portion(
            model.evaluate(points[:, first:last]), first / count, last / count
        )
        parts.append(part)
    found = _joined(parts)
    return found._replace(log_weights=found.log_weights - log_density), points


def _adapted(model: Model, sequence: Halton) -> Steps[Proposal]:
    """Move the proposal to the weighted draws' mean and covariance, until it fits them."""
    proposal = model.start
    dimensions = len(proposal.centre)
    for turn in range(_MOST_PILOTS):
        drawing = _weighted(model, proposal, sequence.take(_PILOT_A_DIMENSION * dimensions))
        pilot, points = yield from portion(drawing, 1 - 0.6**turn, 1 - 0.6 ** (turn + 1))
        log_weights, count = pilot.log_weights, points.shape[1]
        # While a few draws have all the weight, flatten it, and widen towards where they lie.
        far = _effective(log_weights) < count / 8
        while _effective(log_weights) < count / 8:
            log_weights = 0.7 * log_weights
        weights = _normalised(log_weights)
        centre = (points @ weights)[:, None]
        offsets = points - (proposal.centre if far else centre)
        proposal = Proposal(centre, cholesky(offsets * weights @ offsets.T))
        # Each dimension costs a share of the draws' worth, however well the proposal fits.
        if turn and pilot.effective() > count * (0.55 - 0.05 * min(turn, 7)) ** (dimensions / 5):
            break
    return proposal


def _normalised(log_weights: Floats) -> Floats:
    weights: Floats = np.exp(log_weights - log_weights.max())
    weights /= weights.sum()
    return weights


def _effective(log_weights: Floats) -> float:
    return 1 / float((_normalised(log_weights) ** 2).sum())


def _joined(parts: list[Posterior]) -> Posterior:
    draws = zip(*(part.draws for part in parts), strict=True)
    return Posterior(
        Populations(*(np.concatenate(each, axis=-1) for each in draws)),
        np.concatenate([part.log_weights for part in parts]),
        np.concatenate([part.terms for part in parts], axis=1),
    )
