import math

import numpy as np
from pytest import approx

from youden import simulate_criteria, simulate_prevalence


def test_predictive_values_follow_prevalence_and_rates_do_not():
    run = simulate_prevalence(seed=3)
    assert run.counts["sensitivity"].sum() == 500_000 and run.counts["ppv"].shape[0] == 10
    assert run.prevalence_edges[[0, -1]] == approx([0.01, 0.99])
    for band in range(10):
        # By symmetry, sensitivity and specificity share 1 + J evenly.
        for rate in ("sensitivity", "specificity"):
            assert run.means[rate][band, 3:-3] == approx(0.525 + band / 20, abs=0.025)
        for value in ("ppv", "one_minus_npv"):
            assert (np.diff(run.means[value][band, ::8]) > 0).all()


def test_the_seed_decides_the_run():
    first, again, other = (simulate_prevalence(seed, 1000).counts["ppv"] for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


def test_criteria_against_their_true_optima():
    small, large = ({(r.shape, r.criterion): r for r in simulate_criteria(n)} for n in (20, 200))
    # By hand: the midpoint of the means; and for Youden, where the two densities cross.
    assert small["equal", "closest"].true_cutoff == approx(0.75, abs=1e-3)
    assert small["skewed", "youden"].true_cutoff == approx(math.exp(0.7 * 0.75), abs=2e-3)
    crossing = max(np.roots([3, 4, -4 - 8 * math.log(2)]))
    assert small["unequal", "youden"].true_cutoff == approx(crossing, abs=1e-3)
    assert small["unequal", "se-equals-sp"].true_cutoff == approx(2 / 3, abs=1e-3)
    for key, result in large.items():
        assert result.spread < small[key].spread and abs(result.bias) < result.spread / 2
