"""The engine against published special cases, SciPy and statsmodels."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, stats
from statsmodels.stats import proportion

from support import cells, reference, tables
from youden.numerics import score
from youden.numerics.distributions import beta_cdf, critical_z
from youden.numerics.score import Group
from youden.tables.comparison import Difference
from youden.tables.pairing import Cross, Pairing
from youden.tables.proportions import clopper_pearson, wilson
from youden.tables.ratios import likelihood_ratio, ratio_z
from youden.tables.table import Table

PUBLISHED = reference("comparisons")["published_special_cases"]


def limits(estimate):
    return [estimate.low, estimate.high]


def test_published_special_cases():
    for case in PUBLISHED["wilson"]:
        group = Group((case["x"], case["n"] - case["x"]), (1, 0))
        assert limits(score.interval([group], 0.95)) == approx(case["interval"], abs=5e-5)
    for case in PUBLISHED["tango"]:
        plus, minus = case["plus"], case["minus"]
        group = Group((plus, minus, case["n"] - plus - minus), (1, -1, 0))
        assert limits(score.interval([group], 0.95)) == approx(case["interval"], abs=2e-7)
    koopman = PUBLISHED["koopman"][0]["interval"]
    assert limits(likelihood_ratio(7, 34, 1, 34, 0.95)) == approx(koopman, abs=5e-5)


def optimised_z(groups, null):
    """The score statistic at the constrained maximum that SciPy's SLSQP finds."""
    counts, weights = (np.concatenate(part).astype(float) for part in zip(*groups, strict=True))
    member = np.array(
        [
            [g == n for g, group in enumerate(groups) for _ in group.counts]
            for n in range(len(groups))
        ],
        float,
    )
    sizes = member @ counts
    fit = optimize.minimize(
        lambda p: -(counts * np.log(p)).sum() / counts.sum(),
        (counts + 1) / ((member @ (counts + 1)) @ member),
        jac=lambda p: -counts / p / counts.sum(),
        method="SLSQP",
        bounds=[(1e-12, 1)] * len(counts),
        constraints=[
            optimize.LinearConstraint(member, 1, 1),
            optimize.LinearConstraint(weights, null, null),
        ],
        options={"ftol": 1e-15, "maxiter": 1000},
    )
    variance = ((member @ (weights**2 * fit.x) - (member @ (weights * fit.x)) ** 2) / sizes).sum()
    return ((weights * counts / (sizes @ member)).sum() - null) / math.sqrt(variance)


@pytest.mark.parametrize(
    "groups",
    [
        Table(41, 12, 13, 24).j_groups(),
        Table(17, 0, 3, 48).j_groups(),
        Difference.independent(Table(85, 51, 16, 182), Table(41, 12, 13, 24)).j,
        Difference.independent(Table(61, 93, 8, 126), Table(17, 0, 3, 48)).j,
        Difference.paired(Pairing(Cross(30, 2, 9, 4), Cross(5, 12, 3, 60))).j,
        Difference.paired(Pairing(Cross(61, 0, 0, 8), Cross(74, 19, 0, 126))).j,
        Difference.paired(Pairing(Cross(53, 8, 8, 0), Cross(0, 93, 74, 52))).j,
    ],
)
def test_a_general_optimiser_gives_the_same_z(groups):
    for null in (0, 0.2, -0.15):
        assert score.z_statistic(groups, null) == approx(optimised_z(groups, null), abs=1e-4)
    at_limits = [optimised_z(groups, end) for end in limits(score.interval(groups, 0.95))]
    assert at_limits == approx([1.959964, -1.959964], abs=1e-4)


@given(cells, cells, st.sampled_from([0.5, 0.95, 0.999]))
def test_proportions_agree_with_statsmodels_and_the_engine(x, y, level):
    assume(x + y)
    theirs = proportion.proportion_confint(x, x + y, 1 - level, "wilson")
    assert limits(wilson(x, x + y, level)) == approx(theirs, abs=1e-12)
    assert limits(score.interval([Group((x, y), (1, 0))], level)) == approx(theirs, abs=1e-11)
    exact = proportion.proportion_confint(x, x + y, 1 - level, "beta")
    assert limits(clopper_pearson(x, x + y, level)) == approx(exact, rel=1e-4, abs=1e-15)


@given(tables, st.floats(0.05, 20))
def test_the_ratio_test_is_the_engine_in_closed_form(table, ratio):
    a, b, c, d = table
    groups = [Group((a, c), (1, 0)), Group((b, d), (-ratio, 0))]
    assert ratio_z(a, a + c, b, b + d, ratio) == approx(
        score.z_statistic(groups), rel=1e-5, abs=1e-4
    )


@given(st.floats(0.001, 0.999), st.floats(0.5, 500), st.floats(0.5, 500))
def test_distributions_agree_with_scipy(x, a, b):
    assert beta_cdf(x, a, b) == approx(stats.beta.cdf(x, a, b), abs=1e-11)
    assert critical_z(x) == approx(stats.norm.ppf(0.5 + x / 2), abs=1e-11)
