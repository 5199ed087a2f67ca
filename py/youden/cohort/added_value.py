"""What a marker adds to the clinical variables: logistic models with and without it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from youden.cohort import firth, risk_model
from youden.cohort.area import Area
from youden.cohort.bootstrap import SEED
from youden.cohort.curve import Floats, Positions
from youden.cohort.design import Per, Term, design_of
from youden.cohort.risk_model import Model, ModelPerformance, Predictions
from youden.cohort.roc import Roc
from youden.cohort.rows import Cohort, Variable, cached
from youden.errors import InputError
from youden.estimate import Estimate
from youden.language import t
from youden.numerics.distributions import critical_z, two_sided_p
from youden.results import TabularResult
from youden.steps import Steps, portion
from youden.tables.chance import passes
from youden.tables.proportions import wilson
from youden.tables.ranking import holm

CASES_PER_COEFFICIENT = 10
_FEWEST_CASES = 5
_READABLE = 0.25, 25
_MOST_GROUPS, _PATIENTS_A_GROUP = 10, 20


class OddsRatio(NamedTuple):
    """A term's odds ratio, with profile limits and the penalised likelihood ratio's p.

    `per_step` is for `step` units, where one unit is too small or too large a change to read.
    """

    term: Term
    odds_ratio: Estimate
    p: float
    step: float
    per_step: Estimate
    coefficient: float


class RiskGroup(NamedTuple):
    """Patients of like risk: its mean, and the share who have the disease."""

    n: int
    predicted: float
    observed: Estimate


class AddedValue(TabularResult):
    """What one marker adds. As a table, it is the odds ratios of the model with the marker.

    Both models have the same `n` patients, and `dropped` counts those who lack a value. `p` tests
    the marker, and `p_adjusted` is Holm's over the study's markers. `odds_ratio` is `per` unit,
    doubling or grade. The AUCs and their `gain` are corrected for optimism. `too_few` says that the
    smaller group has under ten patients for each coefficient. Covariates that are `redundant` were
    left out. A new patient's log odds are the `intercept` plus each value times its coefficient.
    `calibration` is in the held-out patients if they hold both groups, and else cross-validated.
    """

    name: str
    covariates: tuple[str, ...]
    level: float
    n: int
    n_diseased: int
    dropped: int
    p: float
    p_adjusted: float
    adds: bool
    odds_ratio: Estimate
    per: Per
    logged: tuple[str, ...]
    redundant: tuple[str, ...]
    auc_without: Estimate
    auc_with: Estimate
    gain: float
    model_without: ModelPerformance
    model_with: ModelPerformance
    odds_ratios: tuple[OddsRatio, ...]
    intercept: float
    calibration: tuple[RiskGroup, ...]
    too_few: bool
    resamples: int
    seed: int

    _shown = ("name", "n", "adds", "p", "odds_ratio", "per", "auc_without", "auc_with", "too_few")

    def _rows(self) -> Iterator[Mapping[str, object]]:
        for term, ratio, p, *_ in self.odds_ratios:
            names = {"variable": term.name, "per": term.per, "category": term.category}
            yield names | {"reference": term.reference, "odds_ratio": ratio, "p": p}


def covariates_of(cohort: Cohort, n: int) -> tuple[Variable, ...]:
    """List what the nth marker should add to: never itself, and nothing for a model's risk."""
    marker = cohort.markers[n]
    return tuple(x for x in cohort.covariates if x.name != marker.name and not marker.modelled)


@cached(most=40)
def added_value(
    cohort: Cohort, n: int, level: float, resamples: int | None = None, seed: int = SEED
) -> Steps[AddedValue | None]:
    """Compare the models without and with the nth marker: None where it has no covariates."""
    if not covariates_of(cohort, n):
        return None
    adjusted = yield from portion(_adjusted_ps(cohort), 0, 0.15)
    without, full = yield from portion(_models(cohort, n), 0.15, 0.2)
    design, (matrix, diseased) = full.design, (full.design.matrix, full.design.diseased)
    ps = yield from portion(_ps(full, np.arange(1, len(matrix))), 0.2, 0.25)
    steps = firth.profile_limits(matrix, diseased, full.fit, critical_z(level))
    limits = yield from portion(steps, 0.25, 0.4)
    coefficients = np.column_stack([full.coefficients[1:], limits]).tolist()
    ratios = tuple(map(_odds_ratio, design.terms, design.scales.tolist(), coefficients, ps))
    count = risk_model.default_refits(design) if resamples is None else resamples
    before = yield from portion(risk_model.performance(without, level, count, seed), 0.4, 0.65)
    after = yield from portion(risk_model.performance(full, level, count, seed), 0.65, 0.9)
    _, risks = yield from portion(model_risks(cohort, n, bool(after.held_out_auc), seed), 0.9, 1)
    at_centres = full.coefficients[1:] @ (design.centres / design.scales)
    cases, patients = int(diseased.sum()), len(diseased)
    assert before.auc.value is not None and after.auc.value is not None
    return AddedValue(
        name=cohort.markers[n].name,
        covariates=tuple(dict.fromkeys(term.name for term in without.design.terms)),
        level=level,
        n=patients,
        n_diseased=cases,
        dropped=sum(cohort.derivation().sizes()[:2]) - patients,
        p=ps[-1],
        p_adjusted=adjusted[n],
        adds=passes(adjusted[n]),
        odds_ratio=ratios[-1].odds_ratio,
        per=design.terms[-1].per,
        logged=tuple(term.name for term in design.terms if term.per == "doubling"),
        redundant=design.redundant,
        auc_without=before.auc,
        auc_with=after.auc,
        gain=after.auc.value - before.auc.value,
        model_without=before,
        model_with=after,
        odds_ratios=ratios,
        intercept=float(risk_model.with_refitted_intercept(full)[0] - at_centres),
        calibration=calibration(risks, level),
        too_few=min(cases, patients - cases) < CASES_PER_COEFFICIENT * len(design.terms),
        resamples=count,
        seed=seed,
    )


@cached(most=2)
def model_risks(
    cohort: Cohort, n: int, held_out: bool, seed: int
) -> Steps[tuple[Predictions, Predictions]]:
    """Predict by the models without and with the nth marker."""
    without, full = yield from portion(_models(cohort, n), 0, 0)
    before = yield from portion(risk_model.predictions(without, held_out, seed), 0, 0.5)
    return before, (yield from portion(risk_model.predictions(full, held_out, seed), 0.5, 1))


def cross_validated_risk(cohort: Cohort, n: int, seed: int = SEED) -> Steps[Floats]:
    """Give each row its risk by the model with the nth marker, to be analysed as a marker.

    A held-out row has the risk by the model of all the others. One that lacks a value has NaN.
    """
    if cohort.counts is not None:
        raise InputError("A model's risk needs a row for each patient, not `counts`.")
    _, model = yield from portion(_models(cohort, n), 0, 0.1)
    log_odds = yield from portion(risk_model.cross_validated(model, seed), 0.1, 1)
    risks = np.full(len(cohort.status), np.nan)
    risks[model.design.rows] = firth.risk(log_odds)
    if new := model.design.held_out:
        risks[new.rows] = firth.risk(risk_model.held_out_log_odds(model, new))
    return risks


def risk_name(marker: str) -> str:
    """Name a model's cross-validated risk, for when it is analysed as a marker."""
    return t("Model with {name}", name=marker)


def allow_for_fitting(roc: Roc) -> Roc:
    """Widen the limits and raise the p of a marker that is a model's cross-validated risk.

    Each patient is in the other folds' fits, so the risks are not independent. That multiplies the
    variance of a weak model's AUC, and fades as the model gets stronger. The calibration suite
    holds these allowances to its standard.
    """
    area = Area.of(roc.curve)
    if area.se is None:
        return roc
    z = (area.auc - 0.5) * math.sqrt(12 * area.n1 * area.n0 / (roc.n + 1))
    wider, p = math.sqrt(1 + 3 / (1 + (z / 4) ** 2)), roc.p ** (2 / 3)
    reach = wider * critical_z(roc.level)
    auc = Estimate(area.auc, area.low(reach), 1 - area.mirrored().low(reach))
    return replace(roc, auc=auc, auc_p=two_sided_p(z / wider), p=p, beats_chance=passes(p))


def calibration(risks: Predictions, level: float) -> tuple[RiskGroup, ...]:
    """Group the patients by risk, into tenths if there are enough. Equal risks stay together."""
    order = risks.log_odds.argsort()
    log_odds, diseased, n = risks.log_odds[order], risks.diseased[order], len(order)
    count, edges = min(_MOST_GROUPS, max(2, n // _PATIENTS_A_GROUP)), [0]
    for edge in log_odds.searchsorted(log_odds[n * np.arange(1, count) // count]).tolist():
        if edge - edges[-1] >= n / count / 2:
            edges.append(edge)
    return tuple(
        RiskGroup(
            end - start,
            float(firth.risk(log_odds[start:end]).mean()),
            wilson(int(diseased[start:end].sum()), end - start, level),
        )
        for start, end in pairwise([*edges, n])
    )


@cached(most=2)
def _models(cohort: Cohort, n: int) -> Steps[tuple[Model, Model]]:
    """Fit the models without and with the nth marker."""
    marker = cohort.markers[n]
    design = design_of(cohort, covariates_of(cohort, n), marker)
    if marker.name in design.redundant:
        raise InputError(
            t(
                "“{name}” is constant, or follows exactly from the clinical variables, so it can "
                "add nothing to them.",
                name=marker.name,
            )
        )
    if len(design.terms) == 1:
        raise InputError(t("None of the clinical variables varies in these patients."))
    cases = int(design.diseased.sum())
    smaller, needed = min(cases, len(design.rows) - cases), max(_FEWEST_CASES, len(design.terms))
    if smaller < needed:
        raise InputError(
            t(
                "The model with “{name}” needs at least {needed} patients with the disease and "
                "{needed} without who have every value. The smaller group has {n}.",
                name=marker.name,
                needed=needed,
                n=smaller,
            )
        )
    without = yield from portion(risk_model.fitted(design.without_last()), 0, 0.5)
    return without, (yield from portion(risk_model.fitted(design), 0.5, 1))


@cached()
def _adjusted_ps(cohort: Cohort) -> Steps[dict[int, float]]:
    """Test each marker that has a model, and adjust the p-values by Holm's method."""
    ps, count = {}, len(cohort.markers)
    for n in (n for n in range(count) if covariates_of(cohort, n)):
        try:
            _, model = yield from portion(_models(cohort, n), n / count, n / count)
        except InputError:  # It is raised again when that marker is asked about.
            continue
        steps = _ps(model, np.array([len(model.design.terms)]))
        (ps[n],) = yield from portion(steps, n / count, (n + 1) / count)
    return dict(zip(ps, holm(list(ps.values())), strict=True))


def _ps(model: Model, places: Positions) -> Steps[list[float]]:
    design = model.design
    ratios = yield from firth.likelihood_ratios(design.matrix, design.diseased, model.fit, places)
    return [two_sided_p(math.sqrt(ratio)) for ratio in ratios.tolist()]


def _odds_ratio(term: Term, spread: float, coefficient: list[float], p: float) -> OddsRatio:
    """Make an odds ratio of a coefficient and its limits, which are for a rise of one `spread`."""

    def of(change: float) -> Estimate:
        logs = (x * change / spread for x in coefficient)
        return Estimate(*(math.exp(x) if x < 700 else math.inf for x in logs))

    readable = term.per != "unit" or _READABLE[0] <= spread <= _READABLE[1]
    step = 1.0 if readable else float(f"1e{round(math.log10(spread) - 0.2)}")
    return OddsRatio(term, of(1), p, step, of(step), coefficient[0] / spread)
