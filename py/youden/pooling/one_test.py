"""The bivariate model of one test, as the sampler needs it."""

import numpy as np
from numpy.typing import NDArray

from youden.pooling.likelihood import Floats, Populations, Trials, log_likelihoods
from youden.pooling.posterior import Posterior, Proposal
from youden.pooling.priors import (
    MEAN_PRIOR,
    Variation,
    least_variance,
    log_mean_prior,
    sampling_error,
)
from youden.steps import Steps

_NODES_A_STEP = 60_000
_LEAST_BLOCK = 250


class OneTestModel:
    """One test's model. Its coordinates are two means, in standard errors, and a `Variation`."""

    def __init__(self, trials: Trials) -> None:
        self._trials, self.studies = trials, trials.total.shape[1]
        # A step takes a block of draws through a batch of studies that need like nodes.
        nodes = trials.orders().prod(axis=0)
        order = nodes.argsort(kind="stable")
        self.block = max(_LEAST_BLOCK, _NODES_A_STEP // int(nodes.sum()))
        batch = (nodes[order].cumsum() - 1) // (_NODES_A_STEP // self.block)
        self._batches = [order[batch == n] for n in range(batch[-1] + 1)]

        (logits, precision), least = trials.logits(), least_variance(*trials)
        # Rough logits overstate what zero cells tell; this variance makes up for it.
        self._floor = np.maximum(least - 1 / precision.sum(axis=1, keepdims=True), least / 100)
        self._logits, self._precision = logits[..., None], precision[..., None]
        self._variation = Variation(logits, precision, sampling_error(*trials))
        centre, widths = [0, 0, *self._variation.centre], [1.2, 1.2, *self._variation.widths]
        self.start = Proposal(np.array(centre)[:, None], np.diag(widths))

    def allows(self, points: Floats) -> NDArray[np.bool_]:
        return self._variation.allows(points[2:])

    def evaluate(self, points: Floats) -> Steps[Posterior]:
        draws, log_prior = self._populations(points)
        terms = np.empty((self.studies, len(log_prior)))
        for n, rows in enumerate(self._batches):
            yield n / len(self._batches)
            terms[rows] = log_likelihoods(Trials(*(each[:, rows] for each in self._trials)), draws)
        return Posterior(draws, log_prior + terms.sum(axis=0), terms)

    def _populations(self, points: Floats) -> tuple[Populations, Floats]:
        """Give the points' populations, and the prior's log density in these coordinates."""
        deviation, correlation, log_prior = self._variation.at(points[2:])
        weight = self._precision / (1 + self._precision * deviation[:, None] ** 2)
        total = weight.sum(axis=1) + 1 / MEAN_PRIOR**2
        error = np.sqrt(self._floor + 1 / total)
        overlap = (weight[0] * weight[1]).sum(axis=0)
        link = correlation * overlap * (deviation / total / error).prod(axis=0)
        free = np.sqrt(1 - link**2)
        mean = (weight * self._logits).sum(axis=1) / total
        mean += error * np.array([points[0], link * points[0] + free * points[1]])
        log_prior += log_mean_prior(mean) + np.log(error.prod(axis=0) * free)
        return Populations(mean, deviation, correlation), log_prior
