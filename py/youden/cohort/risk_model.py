"""One logistic model: its fit, how well it will do in new patients, and cross-validated risks."""

from typing import NamedTuple

import numpy as np

from youden.cohort import firth
from youden.cohort.area import Area
from youden.cohort.curve import Curve, Floats, Mask
from youden.cohort.design import Design
from youden.estimate import Estimate
from youden.results import Result
from youden.steps import Steps, portion

FOLDS = 10
_MOST_RESAMPLES, _FEWEST_RESAMPLES = 200, 5
_REFIT_TOLERANCE = 1e-4


class ModelPerformance(Result):
    """How well a model does. `auc` is the `apparent` one less the `optimism`.

    `slope` is the calibration slope to expect in new patients: under 1, the risks are too extreme.
    Without resamples nothing is corrected, and the two are None.
    """

    apparent: float
    optimism: float | None
    auc: Estimate
    slope: float | None
    held_out_auc: Estimate | None

    _shown = ("auc", "slope", "held_out_auc")


class Model(NamedTuple):
    design: Design
    fit: firth.Fits

    @property
    def coefficients(self) -> Floats:
        return self.fit.coefficients.ravel()


class Predictions(NamedTuple):
    """Patients' log odds by a model that was fitted without them, and at that `prevalence`."""

    log_odds: Floats
    diseased: Mask
    prevalence: float


def fitted(design: Design) -> Steps[Model]:
    start, cases = np.zeros((1, len(design.matrix))), int(design.diseased.sum())
    start[0, 0] = np.log(cases / (len(design.rows) - cases))
    return Model(design, (yield from firth.fit(design.matrix, design.diseased, start)))


def default_refits(design: Design) -> int:
    """Return 200; fewer past 1,000 patients in each group, where there is next to no optimism."""
    smaller = min(design.diseased.sum(), (~design.diseased).sum())
    return int(np.clip(1_000 * _MOST_RESAMPLES // smaller, _FEWEST_RESAMPLES, _MOST_RESAMPLES))


def performance(model: Model, level: float, resamples: int, seed: int) -> Steps[ModelPerformance]:
    """Correct a model's AUC and calibration by Harrell's bootstrap, refitting in each resample."""
    design, apart = model.design, None
    area = _area(model.coefficients @ design.matrix, design.diseased)
    if (new := design.held_out) and new.has_both_groups:
        apart = _area(model.coefficients @ new.matrix, new.diseased).estimate(level)
    if not resamples:
        return ModelPerformance(area.auc, None, area.estimate(level), None, apart)
    excess, slopes = yield from _bootstrap(model, resamples, seed)
    optimism = float(excess.mean())
    # The median, since a weak model's slopes are ratios whose divisor can be near 0.
    slope = float(np.sort(slopes)[len(slopes) // 2]) if len(slopes) else None
    return ModelPerformance(area.auc, optimism, _corrected(area, optimism, level), slope, apart)


def _corrected(area: Area, optimism: float, level: float) -> Estimate:
    """Take the optimism off the AUC, and give it the limits that an AUC of that size has.

    With few cases the bootstrap finds only about half of the optimism, so the lower limit allows
    for twice as much.
    """
    once, twice = (
        area._replace(auc=min(1.0, max(0.0, area.auc - x))).estimate(level)
        for x in (optimism, optimism + abs(optimism))
    )
    return Estimate(once.value, twice.low, once.high)


def predictions(model: Model, held_out: bool, seed: int) -> Steps[Predictions]:
    """Predict the `held_out` patients, or else cross-validate the model's own."""
    design, prevalence = model.design, float(model.design.diseased.mean())
    if held_out and (new := design.held_out):
        return Predictions(held_out_log_odds(model, new), new.diseased, prevalence)
    return Predictions((yield from cross_validated(model, seed)), design.diseased, prevalence)


def cross_validated(model: Model, seed: int) -> Steps[Floats]:
    """Predict each patient's log odds by a fit without them, in folds within each diagnosis.

    Every fold's intercept is set to the whole sample's prevalence. Its own would be lowest just
    where most cases were left out, and pooling the folds would then understate the model.
    """
    matrix, diseased = model.design.matrix, model.design.diseased
    shuffled = (np.random.default_rng(seed).random(len(diseased)) + diseased).argsort()
    fold, log_odds = np.empty(len(diseased), np.int8), np.empty(len(diseased))
    fold[shuffled] = np.arange(len(diseased)) % FOLDS
    for batch in firth.batches(FOLDS, matrix):
        left_out = fold == np.array(batch)[:, None]
        steps = _refitted(model, 1.0 - left_out, 1e-10)
        found = yield from portion(steps, batch.start / FOLDS, batch.stop / FOLDS)
        found = firth.with_mean_risk(found, 1.0 - left_out, float(diseased.mean()))
        log_odds[left_out.nonzero()[1]] = found[left_out]
    return _tied(log_odds)


def with_refitted_intercept(model: Model) -> Floats:
    """Return the coefficients, with the intercept that makes the mean risk the prevalence."""
    own, prevalence = model.coefficients @ model.design.matrix, model.design.diseased.mean()
    shifted = firth.with_mean_risk(own[None], np.ones((1, len(own))), float(prevalence))
    return np.append(model.coefficients[0] + shifted[0, 0] - own[0], model.coefficients[1:])


def held_out_log_odds(model: Model, new: Design) -> Floats:
    """Predict new patients' log odds by the fit to all who are not held out."""
    return _tied(with_refitted_intercept(model) @ new.matrix)


def _bootstrap(model: Model, resamples: int, seed: int) -> Steps[tuple[Floats, Floats]]:
    """Find each resample's optimism, and its model's calibration slope in the original patients.

    Resamples are drawn within each diagnosis. From the optimism goes the luck of the draw: what
    the original model gains in that resample. That averages 0, and is most of the noise.
    """
    matrix, diseased = model.design.matrix, model.design.diseased
    rng, n, n1 = np.random.default_rng(seed), len(diseased), int(diseased.sum())
    first, size = np.where(diseased, n - n1, 0), np.where(diseased, n1, n - n1)
    original, excess, slopes = _Ranking((model.coefficients @ matrix)[None], diseased), [], []
    apparent = original.auc(np.ones((1, n)))
    for batch in firth.batches(resamples, matrix):
        start, end = batch.start / resamples, batch.stop / resamples
        drawn = (rng.random((len(batch), n)) * size).astype(np.intp) + first
        drawn += n * np.arange(len(batch))[:, None]
        weights = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(-1, n).astype(np.float64)
        log_odds = yield from portion(_refitted(model, weights, _REFIT_TOLERANCE), start, start)
        ranking = _Ranking(log_odds, diseased)
        luck = original.auc(weights) - apparent
        excess.append(ranking.auc(weights) - ranking.auc(np.ones(weights.shape)) - luck)
        slopes.append((yield from portion(_slopes(log_odds, diseased), start, start)))
        yield end
    return np.concatenate(excess), np.concatenate(slopes)


def _refitted(model: Model, weights: Floats, tolerance: float) -> Steps[Floats]:
    """Refit with each row of weights, and return every patient's log odds by that fit."""
    matrix, start = model.design.matrix, np.tile(model.coefficients, (len(weights), 1))
    fits = yield from firth.fit(matrix, model.design.diseased, start, weights, None, tolerance)
    return fits.coefficients @ matrix


def _slopes(log_odds: Floats, diseased: Mask) -> Steps[Floats]:
    """Regress the diagnosis on each row of log odds that varies, and return the slopes."""
    log_odds = log_odds[np.ptp(log_odds, axis=1) > 1e-6]
    designs = np.stack([np.ones(log_odds.shape), log_odds], axis=1)
    start = np.tile([0.0, 1.0], (len(designs), 1))
    fits = yield from firth.fit(designs, diseased, start, tolerance=_REFIT_TOLERANCE)
    return fits.coefficients[:, 1]


class _Ranking:
    """The patients in the order of each row of scores, for the AUC under any weights."""

    def __init__(self, scores: Floats, diseased: Mask) -> None:
        # The healthy come first in a design.
        self.n0, scores = len(diseased) - int(diseased.sum()), _tied(scores)
        self.order = scores[:, : self.n0].argsort(1)
        healthy = np.take_along_axis(scores[:, : self.n0], self.order, 1)
        pairs = list(zip(healthy, scores[:, self.n0 :], strict=True))
        self.ends = [
            np.array([x.searchsorted(y, side) for x, y in pairs]) for side in ("left", "right")
        ]

    def auc(self, weights: Floats) -> Floats:
        below = np.zeros((len(weights), self.n0 + 1))
        np.take_along_axis(weights, self.order, 1).cumsum(1, out=below[:, 1:])
        beaten = sum(np.take_along_axis(below, end, 1) for end in self.ends) / 2
        cases = weights[:, self.n0 :]
        found: Floats = (cases * beaten).sum(1) / (cases.shape[1] * self.n0)
        return found


def _tied(log_odds: Floats) -> Floats:
    """Round off the last bits, in which a matrix product can part patients who are alike."""
    return log_odds.round(9)


def _area(log_odds: Floats, diseased: Mask) -> Area:
    return Area.of(Curve.of(_tied(log_odds), diseased, "higher"))
