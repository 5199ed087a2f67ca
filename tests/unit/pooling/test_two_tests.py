"""Two tests compared across studies: against JAGS, lme4 and brute force, and on awkward sets."""

import itertools
import math

import numpy as np
import pytest
from scipy import special

import youden
from support import reference
from youden import InputError
from youden.pooling.comparison import NOT_DONE, compare_tests
from youden.pooling.likelihood import Trials
from youden.pooling.two_tests import TwoTestModel
from youden.steps import finish
from youden.tables.table import Table

SMEARS = reference("two-tests")
CYTOLOGY, HC2 = SMEARS["cytology"], SMEARS["hc2"]
DIFFERENCES = ("sensitivity_difference", "specificity_difference", "difference")
GOOD, NONE = [(90, 10, 10, 90)] * 6, [NOT_DONE]


def compared(first, second, seed=1):
    pairs = [(Table(*x), Table(*y)) for x, y in zip(first, second, strict=True)]
    return finish(compare_tests(("first", "second"), pairs, 0.95, seed))


@pytest.mark.parametrize("seed", range(3))
def test_a_cochrane_review_agrees_with_jags_and_lme4(seed):
    found = compared(CYTOLOGY, HC2, seed).to_dict()
    for name, expected in SMEARS["jags"].items():
        assert found[name] == pytest.approx(expected, abs=0.01)
    for name, expected in SMEARS["lme4"].items():
        assert found[name]["value"] == pytest.approx(expected, abs=0.004)
    assert (found["verdict"], found["all_studies"]) == ("sensitivity_differs", None)


def test_the_studies_that_did_both_lead_and_all_come_second():
    found = compared(CYTOLOGY[:7] + NONE * 3, NONE * 3 + HC2[3:])
    assert found.difference == compared(CYTOLOGY[3:7], HC2[3:7]).difference
    assert (found.studies, found.indirect, found.all_studies.single) == (4, False, 6)
    for name, expected in SMEARS["jags_partly_paired"].items():
        assert found.all_studies.to_dict()[name] == pytest.approx(expected, abs=0.015)


def test_each_test_keeps_its_own_spread_and_the_ratios_agree_with_lme4():
    found = compared(CYTOLOGY, HC2)
    assert found.alone == (youden.pool(CYTOLOGY), youden.pool(HC2))
    for name, expected in SMEARS["lme4_ratios"].items():
        assert getattr(found, name).value == pytest.approx(expected, abs=0.015)


def test_with_too_few_studies_of_both_tests_it_is_indirect_and_with_too_few_of_one_refused():
    found = compared(CYTOLOGY[:6] + NONE * 4, NONE * 4 + HC2[4:])
    assert (found.indirect, found.studies, found.single, found.all_studies) == (True, 2, 8, None)
    with pytest.raises(InputError, match="three studies of each test"):
        compared(CYTOLOGY, NONE * 8 + HC2[8:])


def test_each_studys_likelihood_agrees_with_a_sum_over_a_grid():
    """Zero cells and a test not done. Likelihoods are known but for a constant for each study."""
    first = np.array([(20, 0, 0, 50), (9, 4, 2, 30), (3, 1, 0, 8)], float)
    second = np.array([(18, 3, 2, 47), (0, 0, 0, 0), (1, 0, 2, 9)], float)
    trials = Trials.of(first), Trials.of(second)
    model = TwoTestModel(*trials)
    points = model.start.centre + np.random.default_rng(0).normal(0, 0.25, (10, 12))
    draws, _, ours = finish(model.evaluate(points[:, model.allows(points)]))
    right, total = map(np.vstack, zip(*trials, strict=True))
    nodes, weights = special.roots_hermitenorm(20)
    grid = np.array(list(itertools.product(nodes, repeat=4))).T
    weight = np.prod(list(itertools.product(weights, repeat=4)), axis=1)
    expected = []
    for mean, (a, b, c, d), (shared, own) in zip(*(each.T for each in draws), strict=True):
        effect = np.array([a * grid[0], b * (shared * grid[0] + (1 - shared**2) ** 0.5 * grid[1])])
        gap = np.array([c * grid[2], d * (own * grid[2] + (1 - own**2) ** 0.5 * grid[3])])
        rate = special.expit(mean[:, None] + np.vstack([effect - gap / 2, effect + gap / 2]))
        logs = right.T @ np.log(rate) + (total - right).T @ np.log1p(-rate)
        expected.append(np.log(np.exp(logs) @ weight))
    assert len(expected) > 6
    assert np.ptp(ours - np.array(expected).T, axis=1).max() < 0.03


@pytest.mark.parametrize("seed", range(4))
def test_swapping_the_tests_turns_the_signs_and_the_order_of_studies_changes_nothing(seed):
    rng = np.random.default_rng(seed)
    first, second = rng.poisson([30, 3, 2, 60], (2, 4 + 2 * seed, 4)).tolist()
    one, other = compared(first, second), compared(second, first)
    for name in DIFFERENCES:
        x, y = getattr(one, name), getattr(other, name)
        assert (x.low, x.value, x.high) == pytest.approx((-y.high, -y.value, -y.low), abs=1e-9)
    assert compared(first[::-1], second[::-1]).difference == one.difference


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        ((90, 10, 10, 90), "no_difference_shown"),
        ((98, 2, 2, 98), "better"),
        ((70, 30, 30, 70), "worse"),
        ((98, 20, 2, 80), "trade_off"),
    ],
)
def test_verdicts(second, verdict):
    assert compared(GOOD, [second] * 6).verdict == verdict


def test_differences_that_vary_between_studies_widen_the_limits():
    """Both sets have a mean gain of 5 points, but the second's comes and goes."""
    base = [(800, 100, 200, 900)] * 6
    steady = compared(base, [(850, 100, 150, 900)] * 6).sensitivity_difference
    varied = compared(base, [(750, 100, 250, 900), (950, 100, 50, 900)] * 3).sensitivity_difference
    assert steady.low > 0 > varied.low


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([(50, 0, 0, 50)] * 4, [(50, 0, 0, 50)] * 4),
        ([(50, 0, 0, 50)] * 4, [(0, 50, 50, 0)] * 4),
        (
            [(9 * 10**8, 10**8, 10**8, 9 * 10**8)] * 3,
            [(8 * 10**8, 10**8, 2 * 10**8, 9 * 10**8)] * 3,
        ),
        ([(5, 90, 95, 10), (50, 50, 50, 50), (95, 5, 5, 95)], [(95, 5, 5, 95)] * 3),
        ([(1, 0, 0, 1), (0, 1, 1, 0), (1, 1, 1, 1)], [(1, 0, 0, 1)] * 3),
        ([*GOOD, (9, 0, 1, 0)], [*GOOD, (0, 2, 0, 8)]),
        ([(900, 100, 100, 900)] * 20 + [(1, 9, 9, 1)], [(900, 100, 100, 900)] * 21),
    ],
    ids=["no errors", "opposite", "a billion", "wild", "tiny", "empty groups", "an outlier"],
)
def test_awkward_sets_get_an_answer_that_the_seed_hardly_moves(first, second):
    runs = [compared(first, second, seed) for seed in range(2)]
    for name in DIFFERENCES:
        x, y = (getattr(run, name) for run in runs)
        assert -2 <= x.low < x.value < x.high <= 2 and math.isclose(x.value, y.value, abs_tol=0.015)
    assert min(run.effective_draws for run in runs) >= 1500
