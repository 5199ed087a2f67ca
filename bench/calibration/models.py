"""What a marker adds: false gains, odds ratios, corrected AUCs, calibration and a model's risk."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import expit, ndtri

from bench.calibration.frame import Kind, Rate, Trial, covers, simulated
from youden.cohort.added_value import (
    added_value,
    allow_for_fitting,
    calibration,
    cross_validated_risk,
    model_risks,
)
from youden.cohort.bootstrap import SEED, Resamples
from youden.cohort.criteria import Settings
from youden.cohort.curve import Floats
from youden.cohort.roc import analyse_marker
from youden.cohort.rows import Cohort, Grouping, MarkerValues, Variable
from youden.errors import InputError
from youden.steps import finish

SIZES = [(10, 100), (30, 30), (6, 40), (20, 400), (150, 350)]
NEW_PATIENTS = 4_000  # Of each group, in whom a fitted model's true AUC is found.
CORRELATION = 0.7
RESAMPLES = 50


class Population(NamedTuple):
    """A clinical variable that is `shift` deviations higher in the disease, and a marker that
    follows it and is `gain` higher still. Both are normal, or log-normal with this `skew`.

    Beside them are a category that matters a little, and so many `idle` variables. A `floor` is
    the share of the healthy whose clinical variable is recorded as 0.
    """

    name: str
    shift: float = 1.0
    gain: float = 0.0
    skew: float = 0.0
    idle: int = 1
    missing: float = 0.0
    floor: float = 0.0
    categories: int = 2

    def draw(self, rng: np.random.Generator, n1: int, n0: int) -> tuple[Cohort, Floats]:
        """The patients, and each one's true risk. Many more follow them, held out."""
        status = np.repeat([1.0, 0.0, 1.0, 0.0], [n1, n0, NEW_PATIENTS, NEW_PATIENTS])
        n = len(status)
        clinical, own = rng.normal(size=(2, n)) + np.outer([self.shift, self.gain], status)
        marker = CORRELATION * clinical + (1 - CORRELATION**2) ** 0.5 * own
        first = rng.random(n) < np.where(status, 0.5 if self.shift else 0.4, 0.4)
        codes = np.where(first, 0, rng.integers(1, self.categories, n))
        log_odds = np.log(n1 / n0) + np.log(np.where(first, 5 / 4, 5 / 6)) * bool(self.shift)
        log_odds += self.shift * (clinical - self.shift / 2) + self.gain * (own - self.gain / 2)
        if self.skew:
            least = ndtri(self.floor)
            clinical = np.where(clinical < least, 0, np.exp(self.skew * clinical))
            marker = np.exp(self.skew * marker)
        marker[rng.random(n) < self.missing * (1 + (clinical > np.median(clinical)))] = np.nan
        covariates: tuple[Variable, ...] = (
            MarkerValues("clinical", clinical),
            Grouping(codes, tuple("abcdef"[: self.categories]), "category"),
            *(MarkerValues(str(k), rng.normal(size=n)) for k in range(self.idle)),
        )
        markers, new = (MarkerValues("marker", marker),), np.arange(n) >= n1 + n0
        cohort = Cohort(status, markers, held_out=new, covariates=covariates)
        return cohort, expit(log_odds)


AWKWARD = [
    Population("normal"),
    Population("skewed", skew=1.0),
    Population("mildly skewed", 1.5, skew=0.4),
    Population("very skewed", 1.5, skew=2.0),
    Population("skewed with zeros", 1.5, skew=1.0, floor=0.2),
    Population("separated", 4.0),
    Population("missing values", missing=0.15),
    Population("many variables", idle=4, categories=5),
    Population("noise", 0.0),
]
POPULATIONS = [
    *AWKWARD,
    *(x._replace(name=f"{x.name}, with a gain", gain=0.9) for x in AWKWARD[1::2]),
]


def checks(quick: bool) -> Iterator[Rate]:
    for n1, n0 in SIZES[:1] if quick else SIZES:
        for population in POPULATIONS[1::2] if quick else POPULATIONS:
            trial = partial(_model, population, n1, n0)
            yield from simulated(f"{n1}/{n0}, {population.name}", 30 if quick else 150, trial)


def _model(population: Population, n1: int, n0: int, rng: np.random.Generator) -> Trial:
    cohort, true_risks = population.draw(rng, n1, n0)
    try:
        found = finish(added_value(cohort, 0, 0.95, RESAMPLES))
    except InputError:
        return {}
    assert found
    outcomes: dict[tuple[Kind, str], bool] = {}
    for name, model in (("without", found.model_without), ("with", found.model_with)):
        assert model.held_out_auc and model.held_out_auc.value
        truth = model.held_out_auc.value
        outcomes["coverage", f"corrected AUC {name} the marker"] = covers(model.auc, truth)
    if not population.gain:
        outcomes["null", "a marker adds"] = found.adds
    true_form = len(found.logged) == 2 * bool(population.skew) and not population.floor
    if true_form or not population.gain:
        per = np.log(2) / population.skew if population.skew else 1
        ratio = np.exp(per * population.gain / (1 - CORRELATION**2) ** 0.5)
        outcomes["coverage", "a marker's odds ratio"] = covers(found.odds_ratio, ratio)

    risks, later = np.split(finish(cross_validated_risk(cohort, 0)), [n1 + n0])
    groups = calibration(finish(model_risks(cohort, 0, False, SEED))[1], 0.95)
    at, order = rng.integers(len(groups)), risks.argsort()
    start, group = sum(x.n for x in groups[:at]), groups[at]
    mean = true_risks[order[start : start + group.n]].mean()
    outcomes["coverage", "observed risk in a calibration group"] = covers(group.observed, mean)
    alone = Cohort(cohort.status[: n1 + n0], (MarkerValues("risk", risks, modelled=True),))
    marker = alone.marker(0)
    roc = finish(analyse_marker(marker, "youden", Settings(), Resamples(marker.curve, RESAMPLES)))
    roc, new = allow_for_fitting(roc), cohort.status[n1 + n0 :][~np.isnan(later)] == 1
    if population.shift and roc.validation:
        positive = later[~np.isnan(later)] >= roc.cutoffs[0].cutoff
        j = positive[new].mean() - positive[~new].mean()
        outcomes["coverage", "corrected J of a model's risk"] = covers(roc.validation.j, j)
    outcomes["coverage", "AUC of a model's risk"] = covers(roc.auc, truth)
    if not population.shift and not population.gain:
        outcomes["null", "a model's risk beats chance"] = roc.beats_chance
        outcomes["null", "the AUC of a model's risk is not one half"] = (roc.auc_p or 0) < 0.05
    return outcomes
