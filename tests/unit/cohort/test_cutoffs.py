"""What to expect of a cut-off, how it is written, and the table of them all."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

import youden
from youden import InputError
from youden.cohort import bootstrap, limits
from youden.cohort.bootstrap import Resamples
from youden.cohort.criteria import CRITERIA, Settings
from youden.cohort.curve import Limit
from youden.cohort.cutoffs import choose_cutoffs, range_ratios, typed_cutoff
from youden.cohort.rows import Cohort, MarkerValues
from youden.steps import finish


def levels(diseased, healthy, **options):
    """Counts at the values 1, 2, 3 and so on."""
    values = np.tile(np.arange(1, len(diseased) + 1), 2)
    status = np.repeat([1, 0], len(diseased))
    return youden.roc(values, status, counts=[*diseased, *healthy], **options)


def normal(n1, n0, seed=0):
    status = np.repeat([1.0, 0.0], [n1, n0])
    values = np.random.default_rng(seed).normal(1.3 * status)
    return Cohort(status, (MarkerValues("x", values),)).marker(0)


def test_tied_cutoffs_each_keep_their_own_figures():
    """By hand: the two tie, so a resample gains E|difference|/2 = 0.028, half in each rate."""
    result = levels([5, 45, 50], [50, 45, 5])
    rates = [
        (x.validation.sensitivity.value, x.validation.specificity.value) for x in result.cutoffs
    ]
    assert rates == [approx((0.936, 0.486), abs=0.005), approx((0.486, 0.936), abs=0.005)]
    assert result.validation == result.cutoffs[0].validation
    assert [(x.sensitivity, x.specificity) for x in result.cutoffs] == [(0.95, 0.5), (0.5, 0.95)]
    typed = result.at(2)
    assert (typed.table, typed.validation) == ((95, 50, 5, 50), None)
    ppv = result.predictive_values(result.cutoffs[1], 0.5).ppv
    assert ppv.value == approx(0.486 / (0.486 + 0.064), abs=0.005)


def test_an_error_cell_keeps_half_a_patient_and_its_limit_stays_open():
    check = levels([0, 20], [40, 0]).validation
    assert check.table == (19.5, 0.5, 0.5, 39.5)
    assert (check.lr_positive.value, check.lr_positive.high) == (approx(78), math.inf)
    assert (check.sensitivity.high, check.lr_negative.low) == (1, 0)


def test_noise_is_corrected_most_of_the_way():
    rng, status = np.random.default_rng(1), np.arange(60) < 30
    found = [youden.roc(rng.normal(size=60), status, 60, seed=n) for n in range(300)]
    pairs = [(x.cutoffs[0].table.j, x.validation.j.value) for x in found if x.cutoffs]
    apparent, corrected = np.mean(pairs, axis=0)
    assert apparent == approx(0.155, abs=0.015) and corrected < 0.6 * apparent


def test_many_ties_are_all_corrected():
    result = youden.roc(range(60), [0, 1] * 30, 50)
    assert len(result.cutoffs) == 30
    for best in result.cutoffs[5:25]:
        (a, b, _, _), j = best.validation.table, best.validation.j
        assert j.value == approx(result.cutoffs[5].validation.j.value) and j.value < 1 / 30
        expected = limits.measures([best.validation.table], 0.95)[0]["j"]
        assert (j.value, j.low, j.high) == approx(((a - b) / 30, expected.low, expected.high))


@pytest.mark.parametrize("size", [30, 3000])
def test_resampled_counts_are_binomial(size):
    """Few patients are drawn one by one, and many by level."""
    curve = levels(np.array([1, 0, 3, 6]) * size // 10, [size // 3] * 3 + [0], bootstrap=0).curve
    a, b, _, _ = Resamples(curve, 6000).batch(0).counts
    for drawn, shares in ((a, [1, 0.9, 0.9, 0.6]), (b, [1, 2 / 3, 1 / 3, 0])):
        mean, variance = stats.binom.stats(size, shares)
        assert drawn.mean(0) == approx(mean, rel=0.01) and drawn.var(0) == approx(
            variance, rel=0.07
        )


@pytest.mark.parametrize(("n1", "n0"), [(1500, 1500), (40, 4000)])
def test_skipping_candidates_barely_moves_the_correction(monkeypatch, n1, n0):
    curve, criteria = normal(n1, n0).curve, [CRITERIA[x] for x in ("youden", "sp-at-se", "psi")]
    resamples = Resamples(curve, 1500)
    thinned = finish(resamples.optimism(criteria, Settings()))
    assert len(resamples.candidates) < len(curve.scores) / 3
    monkeypatch.setattr(bootstrap, "EVERY_VALUE_UP_TO", 10**6)
    whole = finish(Resamples(curve, 1500).optimism(criteria, Settings()))
    for ours, exact in zip(thinned, whole, strict=True):
        assert ours.sensitivity == approx(exact.sensitivity, abs=0.15 * 0.4 / n1**0.5)
        assert ours.specificity == approx(exact.specificity, abs=0.15 * 0.4 / n0**0.5)
        slack = 0.25 * (exact.high - exact.low)
        assert (ours.low, ours.high) == approx((exact.low, exact.high), abs=slack)


def test_remembered_resamples_give_what_fresh_ones_do():
    marker, names = normal(150, 200), list(CRITERIA)
    kept = Resamples(marker.curve, 300)
    next(x for x in choose_cutoffs(marker, ["youden"], Settings(), kept) if x)  # Left unfinished.
    for settings in (Settings(), Settings(prevalence=0.1, target=0.8), Settings(level=0.8)):
        together = finish(choose_cutoffs(marker, names, settings, kept))
        for name in names:
            alone = choose_cutoffs(marker, [name], settings, Resamples(marker.curve, 300))
            assert finish(alone)[name] == together[name]


def test_the_cutoffs_that_meet_a_target_and_the_reasons_for_no_cutoff():
    def choices(result, target):
        found = choose_cutoffs(result.marker, ["rule-out", "rule-in"], Settings(target=target))
        return finish(found).values()

    result = levels([1, 29, 70], [60, 39, 1], bootstrap=0)
    assert [x.leading.cutoff for x in choices(result, 0.9)] == [2, 3]
    assert [x.lack for x in choices(result, 0.96)] == ["none_meets"] * 2
    assert [x.lack for x in choices(result, 0.99)] == ["too_few_diseased", "too_few_healthy"]
    assert [x.lack for x in choices(levels([9, 1], [1, 9]), 0.5)] == ["none_useful"] * 2


def test_range_ratios_are_koopmans_in_both_directions():
    higher = levels([5, 15, 30], [60, 30, 10], bootstrap=0).ranges([3, 1.5, 3])
    assert [x[:4] for x in higher] == [(None, 1.5, 5, 60), (1.5, 3, 15, 30), (3, None, 30, 10)]
    for each in higher:
        cells = each.diseased, 50, each.healthy, 100
        expected = confint_proportions_2indep(*cells, "score", "ratio", correction=False)
        assert (each.lr.low, each.lr.high) == approx(expected)
    lower = levels([30, 15, 5], [10, 30, 60], bootstrap=0, direction="lower").ranges([1, 2])
    assert [x[:2] for x in lower] == [(None, 2), (2, 1), (1, None)]
    assert [x[2:] for x in lower] == [x[2:] for x in higher]


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("strict", [True, False])
def test_a_cutoff_beyond_a_detection_limit_is_refused(direction, strict):
    least, most = (math.nextafter(2, 0), math.nextafter(40, 99)) if strict else (2.0, 40.0)
    limits = Limit.at(least, "below"), Limit.at(most, "above")
    assert [limit.figure for limit in limits] == [2, 40]
    column = MarkerValues("x", np.array([most, most, 12, 9, least, most]), direction, limits=limits)
    study = Cohort(np.array([1.0, 1, 1, 0, 0, 0]), (column,), held_out=np.arange(6) == 5)
    marker = study.marker(0)
    assert [marker.unclassifiable(x) for x in (1, 3, 39, 41)] == [1, 0, 0, 3]
    # "≤2" may be 2 itself, and "≥40" may be 40.
    on_the_limits = [0, 0] if strict else [1, 0] if direction == "higher" else [0, 3]
    assert [marker.unclassifiable(x) for x in (2, 40)] == on_the_limits
    for ask in (
        typed_cutoff,
        lambda m, x: range_ratios(m, [x], 0.95),
        lambda _, x: study.at_cutoff(0, x),
    ):
        with pytest.raises(InputError, match="3 patients could be on either side"):
            ask(marker, 55)
    assert (marker.shortest(most), marker.binormal()) == (most, None)


@pytest.mark.parametrize(
    ("below", "cutoff", "held", "shortest"),
    [
        (2.17, 2.183098591549296, [], 2.18),
        (2.17, 2.183098591549296, [2.182, 9], 2.183),
        (2.17, 2.183098591549296, [2.183098591549296], 2.18),
        (3, 17.25, [], 17),
        (0.2, 0.1 + 0.2, [], 0.3),
        (15.04, 15.05, [], 15.05),
        (-0.5, -0.123, [], -0.2),
        (1.1e-9, 1.234e-9, [], 1.2e-9),
    ],
)
def test_the_shortest_cutoff_by_hand(below, cutoff, held, shortest):
    values, apart = np.array([below, cutoff, *held]), np.arange(2 + len(held)) >= 2
    for sign, direction in ((1, "higher"), (-1, "lower")):
        result = youden.roc(sign * values, values != below, 0, direction=direction, held_out=apart)
        assert (result.cutoffs[0].cutoff, result.cutoffs[0].shortest) == (
            sign * cutoff,
            sign * shortest,
        )


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=8))
def test_the_shortest_cutoff_sorts_everyone_alike(values):
    rows = np.arange(len(values))
    marker = youden.roc(values, rows % 2, 0, held_out=rows > 3).marker
    for cutoff in marker.curve.values.tolist():
        assert [x >= marker.shortest(cutoff) for x in values] == [x >= cutoff for x in values]


cells = st.lists(st.integers(0, 4) | st.integers(0, 10**7), min_size=4, max_size=4).filter(any)


@given(cells, cells, st.sampled_from(["higher", "lower"]), st.sampled_from([0.5, 0.95, 0.9999]))
def test_every_cutoff_has_the_figures_of_its_own_table(diseased, healthy, direction, level):
    result = levels(diseased, healthy, bootstrap=0, direction=direction, level=level)
    table = pd.DataFrame(result.every_cutoff())
    assert table.cutoff.is_monotonic_increasing and len(table) == len(result.curve.values)
    for row in table.to_dict("records"):
        assert tuple(row[cell] for cell in "abcd") == result.at(row["cutoff"]).table
        one = youden.evaluate(*(row[cell] for cell in "abcd"), level=level)
        for name in limits.MEASURES:
            expected = [math.nan if x is None else x for x in vars(getattr(one, name)).values()]
            found = [row[name + end] for end in ("", "_low", "_high")]
            assert found == approx(expected, rel=1e-7, abs=1e-12, nan_ok=True)


def test_every_cutoff_comes_in_parts_that_join():
    curve = normal(40, 60).curve
    (whole,), parts = limits.every_cutoff(curve, 0.95), limits.every_cutoff(curve, 0.95, 15, 70, 20)
    assert pd.concat(map(pd.DataFrame, parts)).to_numpy() == approx(
        pd.DataFrame(whole)[15:70].to_numpy()
    )
