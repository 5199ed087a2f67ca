"""The bivariate model with the test as a covariate, as the sampler needs it.

A study has four logits: the first test's sensitivity and specificity, then the second's. They are
their means, plus the study's two effects, which both tests share, plus or minus half of the
study's own difference between the tests in each rate. Effects and differences are each bivariate
normal. A test that a study did not do has no patients there.

Quadrature in four dimensions would cost hundreds of nodes, so the logits are integrated out by
expectation propagation (Minka 2001): each count's binomial gives way to the normal curve, its
"site", that leaves the same mean and variance. That takes one dimension at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from youden.pooling.likelihood import (
    Floats,
    Populations,
    Trials,
    expit,
    hermite_nodes,
    log_binomial,
)
from youden.pooling.posterior import Posterior, Proposal, cholesky
from youden.pooling.priors import MEAN_PRIOR, Variation, log_mean_prior, sampling_error
from youden.steps import Steps

_TERMS_A_STEP = 3000
_SITE_ROUNDS = 8
_LEAST_PRECISION = 1e-6
_EYE = np.eye(4)[..., None]


class _Sites(NamedTuple):
    """A normal curve in the place of each count's binomial: four rows, and a column a study."""

    centre: Floats
    precision: Floats


class TwoTestModel:
    """Two tests' model. Its coordinates are four means, in standard errors, and two `Variation`s.

    A draw's `deviation` and `correlation` are the shared effects', and then the differences'.
    """

    def __init__(self, first: Trials, second: Trials) -> None:
        self._trials = Trials(*map(np.vstack, zip(first, second, strict=True)))
        self.studies = first.total.shape[1]
        self.block = max(1, _TERMS_A_STEP // self.studies)
        # The smaller a cell, the less normal its binomial: it takes more nodes, or a second turn.
        right, total = self._trials
        fewest = np.where(total > 0, np.minimum(right, total - right), np.inf).min(axis=1)
        self._turns = [
            (k, 7 if least < 1 else 5 if least < 8 else 3) for k, least in enumerate(fewest)
        ]
        self._turns += [turn for turn, least in zip(self._turns, fewest, strict=True) if least < 1]

        (one, sure_one), (other, sure_other) = first.logits(), second.logits()
        sure = np.maximum(sure_one + sure_other, 1e-300)
        errors = sampling_error(*first), sampling_error(*second)
        self._shared = Variation(
            (sure_one * one + sure_other * other) / sure,
            sure_one + sure_other,
            1 / np.hypot(1 / errors[0], 1 / errors[1]),
        )
        paired = sure_one * sure_other / sure
        # Where few studies did both tests, the differences' deviations are left to their prior.
        few = (paired > 0).sum(axis=1, keepdims=True) < 3
        error = np.where(few, 1, np.minimum(np.hypot(*errors), 1))
        self._differences = Variation(other - one, paired, error)
        centre = [0, 0, 0, 0, *self._shared.centre, *self._differences.centre]
        widths = [1, 1, 1, 1, *self._shared.widths, *self._differences.widths]
        self.start = Proposal(np.array(centre)[:, None], np.diag(widths))
        self._sites = self._fitted_sites()

    def allows(self, points: Floats) -> NDArray[np.bool_]:
        return self._shared.allows(points[4:7]) & self._differences.allows(points[7:])

    def evaluate(self, points: Floats) -> Steps[Posterior]:
        yield 0
        draws, log_prior, studies = self._populations(points, self._sites)
        terms = studies.log_likelihoods(draws.mean, self._trials, self._turns)
        return Posterior(draws, log_prior + terms.sum(axis=0), terms)

    def _populations(self, points: Floats, sites: _Sites) -> tuple[Populations, Floats, "_Studies"]:
        """Give the points' populations, the prior's log density here, and the studies.

        Under the sites, the means' posterior is normal for any given variation.
        """
        shared, differences = self._shared.at(points[4:7]), self._differences.at(points[7:])
        covariance = np.kron(np.ones((2, 2, 1)), _covariance(*shared[:2]))
        covariance += np.kron([[[1], [-1]], [[-1], [1]]], _covariance(*differences[:2]) / 4)
        studies = _Studies(np.asarray(covariance, np.float64), sites)
        variance, log_determinant = _inverse(studies.weight.sum(axis=2) + _EYE / MEAN_PRIOR**2)
        pull = (studies.weight * sites.centre[..., None]).sum(axis=(1, 2))
        mean = (variance * pull + cholesky(variance) * points[:4]).sum(axis=1)
        deviation = np.vstack([shared[0], differences[0]])
        draws = Populations(mean, deviation, np.array([shared[1], differences[1]]))
        log_prior = shared[2] + differences[2] + log_mean_prior(mean) - log_determinant / 2
        return draws, log_prior, studies

    def _fitted_sites(self) -> _Sites:
        """Fit the sites that every draw begins from: Laplace's, by Newton's method."""
        (right, total), (logits, _) = self._trials, self._trials.logits()
        for _ in range(_SITE_ROUNDS):
            rate = expit(logits)
            precision = np.maximum(total * rate * (1 - rate), _LEAST_PRECISION)
            sites = _Sites(logits + (right - total * rate) / precision, precision)
            draws, _, studies = self._populations(self.start.centre, sites)
            step = sites.centre + studies.offsets(draws.mean)[0][..., 0] - logits
            # Shortened so, a step on a logistic likelihood never overshoots.
            logits = logits + np.sign(step) * np.log1p(np.abs(step))
        return sites


class _Studies:
    """Each study's logits under the sites, for each draw's covariance between studies.

    The last two axes of every array are the studies and the draws.
    """

    def __init__(self, covariance: Floats, sites: _Sites) -> None:
        self._between, self._sites = covariance[:, :, None], sites
        self._noise = 1 / sites.precision[..., None]
        self.weight, self._log_determinant = _inverse(self._between + _EYE[..., None] * self._noise)

    def offsets(self, mean: Floats) -> tuple[Floats, Floats]:
        """Give the expected logits less their sites' centres, and the sites' log-likelihood."""
        gap = mean[:, None] - self._sites.centre[..., None]
        pull = np.einsum("ij...,j...->i...", self.weight, gap)
        return self._noise * pull, -((gap * pull).sum(axis=0) + self._log_determinant) / 2

    def log_likelihoods(self, mean: Floats, trials: Trials, turns: list[tuple[int, int]]) -> Floats:
        """Give log-likelihoods by study (rows) and draw, without a constant for each study.

        Each of the `turns` renews one of the four sites, with so many nodes.
        """
        offset, result = self.offsets(mean)
        covariance = np.einsum("ij...,jk...->ik...", self._between, self.weight) * self._noise
        # A site's logarithm is height + slope·x − precision·x²/2, for an offset x.
        height, slope = np.zeros_like(offset), np.zeros_like(offset)
        precision = self._sites.precision[..., None] + height
        right, total, centre = (each[..., None] for each in (*trials, self._sites.centre))
        for k, order in turns:
            nodes, log_weights = hermite_nodes(order)
            powers = nodes.ravel() ** np.arange(3)[:, None]
            now, variance = offset[k].copy(), covariance[k, k].copy()
            spread = np.sqrt(variance)
            at = now + spread * nodes
            terms = log_binomial(at + centre[k], right[k], total[k])
            terms += (precision[k] / 2 * at - slope[k]) * at + (log_weights - nodes * nodes / 2)
            top = terms.max(axis=0)
            terms -= top
            mass, first, second = np.tensordot(powers, np.exp(terms, out=terms), 1)
            gain = top + np.log(mass) - height[k]
            result += gain
            # The binomial's own mean and variance, in units of the present ones. No site may
            # curve upwards, and far from the nodes their variance is not to be trusted.
            shift = first / mass
            widest = 1 / np.maximum(1 - precision[k] * variance, 0.25)
            ratio = np.clip(second / mass - shift * shift, 0.25, widest)
            after, sure = now + spread * shift, 1 / (ratio * variance)
            height[k] += gain + (now * now / variance - after * after * sure - np.log(ratio)) / 2
            slope[k] += after * sure - now / variance
            precision[k] += sure - 1 / variance
            column = covariance[:, k] / spread
            offset += column * shift
            covariance += (column * (ratio - 1))[:, None] * column
        return result


def _covariance(deviation: Floats, correlation: Floats) -> Floats:
    found: Floats = deviation[:, None] * deviation
    found[[0, 1], [1, 0]] *= correlation
    return found


def _inverse(matrices: Floats) -> tuple[Floats, Floats]:
    """Give the inverses and log determinants of the positive matrices on the first two axes.

    Gauss and Jordan's elimination, in place: such matrices need no pivoting.
    """
    determinant = np.ones(matrices.shape[2:])
    for k in range(len(matrices)):
        pivot, column = matrices[k, k].copy(), matrices[:, k].copy()
        row = column / pivot
        matrices -= column[:, None] * row
        matrices[k], matrices[:, k] = row, row
        matrices[k, k] = -1 / pivot
        determinant *= pivot
    return -matrices, np.log(determinant)
