"""`youden.pool`: reference figures, closed forms, and awkward sets of studies."""

import itertools
import math
import random

import numpy as np
import pandas
import pytest
from scipy import integrate, special, stats

import youden
from support import reference
from youden.pooling.analysis import pool_studies
from youden.tables.table import Table

SETS = reference("pooling")["sets"]
TELOMERASE, THREE, AUDIT = (each["studies"] for each in SETS)
RATES = ("sensitivity", "specificity")
AWKWARD = {
    "no wrong result": [(50, 0, 0, 50)] * 4,
    "no right result": [(0, 9, 9, 0), (0, 5, 20, 0), (0, 3, 3, 0)],
    "identical": [(40, 10, 10, 40)] * 10,
    "from 5% to 95%": [(5, 90, 95, 10), (50, 50, 50, 50), (95, 5, 5, 95)],
    "a billion each": [(9 * 10**8, 10**8, 10**8, 9 * 10**8)] * 3,
    "two giants": [(900_000, 100_000, 100_000, 900_000)] * 2 + [(9, 1, 1, 9), (5, 3, 4, 6)],
    "one outlier": [(900, 100, 100, 900)] * 20 + [(1, 9, 9, 1)],
}


def three(estimate):
    return estimate.low, estimate.value, estimate.high


@pytest.mark.parametrize("expected", SETS, ids=lambda each: each["source"])
def test_reference_figures(expected):
    for seed in range(4):
        pooled = youden.pool(expected["studies"], seed=seed).to_dict()
        for part, tolerance in (("average", 0.02), ("new_setting", 0.04)):
            ours, theirs = pooled[part], expected[part]
            for rate in RATES:
                assert ours[rate] == pytest.approx(theirs[rate], abs=tolerance)
                assert ours[rate]["value"] == pytest.approx(theirs[rate]["value"], abs=0.01)
            for ratio in ("lr_positive", "lr_negative"):
                assert ours[ratio] == pytest.approx(theirs[ratio], rel=0.2)
                assert ours[ratio]["value"] == pytest.approx(theirs[ratio]["value"], rel=0.03)


@pytest.mark.parametrize("name", [*AWKWARD, "three", "audit"])
def test_every_set_gets_an_answer_that_the_seed_hardly_moves(name):
    tables = (AWKWARD | {"three": THREE, "audit": AUDIT})[name]
    runs = [youden.pool(tables, seed=seed) for seed in range(3)]
    for rate in RATES:
        assert np.ptp([getattr(run.average, rate).value for run in runs]) < 0.005
    for run in runs:
        assert run.effective_draws >= 1500
        for estimate in (*vars(run.average).values(), *vars(run.new_setting).values()):
            assert -1 <= estimate.low < estimate.value < estimate.high < math.inf


@pytest.mark.parametrize("seed", range(6))
def test_swapping_the_groups_swaps_the_rates(seed):
    """The model is symmetric, though our nodes and coordinates take sensitivity first."""
    tables = np.random.default_rng(seed).poisson([[30], [2], [1], [15]], (4, 3 + seed)).T
    first, second = youden.pool(tables).average, youden.pool(tables[:, ::-1]).average
    assert three(first.sensitivity) == pytest.approx(three(second.specificity), abs=0.012)
    assert three(first.j) == pytest.approx(three(second.j), abs=0.015)


def one_rate_by_scipy(counts):
    """Quantiles of one rate's average, summing its posterior over a grid of mean and deviation."""
    mean, tau = np.linspace(-5, 20, 501), np.linspace(0, 3.5, 60) ** 2
    z = np.linspace(-6, 6, 241)
    rate = special.expit(mean[:, None, None] + tau[:, None] * z)
    density = stats.norm.pdf(mean, 0, 5)[:, None] * stats.t.pdf(tau, 3)
    for right, total in counts:
        density *= (rate**right * (1 - rate) ** (total - right)) @ stats.norm.pdf(z)
    below = integrate.cumulative_trapezoid(integrate.trapezoid(density, tau), initial=0)
    return special.expit(np.interp([0.025, 0.5, 0.975], below / below[-1], mean))


def test_studies_with_an_empty_group_inform_one_rate():
    """With no study of both groups the rates are independent, so each is a smaller integral."""
    diseased, healthy = [(10, 12), (20, 25), (7, 8)], [(30, 30), (20, 20), (11, 12)]
    tables = [(x, 0, n - x, 0) for x, n in diseased] + [(0, n - x, 0, x) for x, n in healthy]
    average = youden.pool(tables).average
    assert three(average.sensitivity) == pytest.approx(one_rate_by_scipy(diseased), abs=0.008)
    assert three(average.specificity) == pytest.approx(one_rate_by_scipy(healthy), abs=0.004)


def test_hundreds_of_large_studies_give_the_normal_theory_limits():
    rng = np.random.default_rng(5)
    logits = rng.multivariate_normal([2, 1], [[0.64, -0.2], [-0.2, 0.25]], 300).T
    a, d = np.rint(100_000 * special.expit(logits))
    pooled = youden.pool(np.array([a, 100_000 - d, 100_000 - a, d]).T)
    for rate, own in zip(RATES, logits, strict=True):
        quantiles = own.std(ddof=1) * stats.t.ppf([0.025, 0.5, 0.975], 299)
        for part, share, error in (
            (pooled.average, 1 / 300, 0.001),
            (pooled.new_setting, 301 / 300, 0.004),
        ):
            expected = special.expit(own.mean() + quantiles * share**0.5)
            assert three(getattr(part, rate)) == pytest.approx(expected, abs=error)
        spread = getattr(pooled.heterogeneity, rate)
        assert spread.tau.value == pytest.approx(own.std(ddof=1), rel=0.01)
        assert spread.agreement == "differ"
    assert pooled.heterogeneity.correlation.value == pytest.approx(
        np.corrcoef(logits)[0, 1], abs=0.01
    )

    # With a known covariance, a 95% ellipse lies at the χ² quantile's distance all the way round.
    for outline, count in zip(pooled.regions(), (300, 1), strict=True):
        offsets = special.logit(outline) - logits.mean(axis=1, keepdims=True)
        distance = (offsets * np.linalg.solve(np.cov(logits) / count, offsets)).sum(axis=0)
        assert distance == pytest.approx(stats.chi2.ppf(0.95, 2), rel=0.1)


def test_identical_studies_agree_at_their_own_rates():
    pooled = youden.pool([(400, 50, 100, 450)] * 8)
    assert pooled.average.sensitivity.value == pytest.approx(0.8, abs=0.002)
    assert pooled.average.specificity.value == pytest.approx(0.9, abs=0.002)
    assert pooled.heterogeneity.specificity.agreement == "close"


def test_the_order_of_rows_changes_nothing():
    order = random.Random(1).sample(range(10), 10)
    labels = ["x", "y"] * 5
    first = youden.pool(TELOMERASE, by=labels)
    second = youden.pool([TELOMERASE[n] for n in order], by=[labels[n] for n in order])
    assert first.to_dict() | {"tables": 0} == second.to_dict() | {"tables": 0}
    without = first.leave_one_out()
    assert second.leave_one_out() == [without[n] for n in order]


@pytest.mark.parametrize(
    "tables", [AUDIT, TELOMERASE[:4], [(90, 10, 10, 90)] * 6 + [(9, 90, 90, 9)]]
)
def test_leaving_one_out_agrees_with_pooling_the_rest(tables):
    for n, found in enumerate(youden.pool(tables).leave_one_out()):
        rest = youden.pool(tables[:n] + tables[n + 1 :]).average
        for rate in RATES:
            ours, theirs = getattr(found, rate), getattr(rest, rate)
            assert ours.value == pytest.approx(theirs.value, abs=0.003)
            assert three(ours) == pytest.approx(three(theirs), abs=0.02)


def test_three_studies_have_none_to_spare():
    assert youden.pool(THREE).leave_one_out() == [None] * 3


def test_groups_are_pooled_alone_and_compared():
    rng = np.random.default_rng(2)
    sens = special.expit(rng.normal([[2], [1]], 0.3, (2, 60)))
    tables = [(a, 2000, 10_000 - a, 8000) for a in np.rint(10_000 * sens).ravel()]
    labels = ["ward"] * 60 + ["clinic"] * 60 + ["home", None, math.nan, pandas.NA]
    pooled = youden.pool(tables + TELOMERASE[:4], by=labels)
    clinic, home, ward = pooled.groups
    assert (pooled.studies, home.label, home.studies, home.average) == (124, "home", 1, None)
    assert ward.average == youden.pool(tables[:60]).average
    (gap,) = pooled.group_differences
    assert (gap.first, gap.second) == ("clinic", "ward")
    # Independent and nearly normal, so the half-widths add in quadrature.
    low, high = clinic.average.sensitivity, ward.average.sensitivity
    reach = math.hypot(low.high - low.low, high.high - high.low) / 2
    expected = high.value - low.value + np.array([-reach, 0, reach])
    assert three(gap.sensitivity) == pytest.approx(expected, abs=0.001)
    assert gap.specificity.low < 0 < gap.specificity.high
    assert list(pooled.to_frame()["group"][2:]) == ["clinic", "clinic", "ward", "ward"]


def test_a_lower_level_narrows_the_limits():
    wide, narrow = (youden.pool(AUDIT, level=x).average.specificity for x in (0.95, 0.8))
    assert wide.low < narrow.low < narrow.value == wide.value < narrow.high < wide.high


def test_progress_only_rises():
    shares = list(pool_studies([Table(*each) for each in THREE], 0.95, 1))
    assert len(shares) > 5 and shares[0] >= 0 and shares[-1] == 1
    assert all(a <= b for a, b in itertools.pairwise(shares))


@pytest.mark.parametrize(
    ("tables", "options", "message"),
    [
        (THREE[:2], {}, "at least three studies"),
        ([], {}, "at least three studies"),
        ([*THREE[:2], (5, 0, 1, 0)], {}, "three with other patients"),
        ([*THREE, (0, 0, 0, 0)], {}, "Study 4: It has no patients"),
        ([*THREE, (1, 2, 3)], {}, "Study 4 needs four counts"),
        ([*THREE, (1, -2, 3, 4)], {}, "Study 4: False positives cannot be negative"),
        ([*THREE, (1.5, 2, 3, 4)], {}, "whole number"),
        (THREE * 334, {}, "at most 1,000 studies"),
        (pandas.DataFrame(THREE), {}, "Choose the columns in order"),
        (THREE, {"level": 0.9999}, "from 50% to 99%"),
        (THREE, {"by": "ab"}, "2 labels for 3 studies"),
        (THREE * 11, {"by": list(range(11)) * 3}, "11 groups"),
    ],
)
def test_what_cannot_be_pooled(tables, options, message):
    with pytest.raises(youden.InputError, match=message):
        youden.pool(tables, **options)
