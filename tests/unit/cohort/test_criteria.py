"""Each criterion, and the bootstrap, against a slow search written from the definitions."""

from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from statsmodels.stats.proportion import proportion_confint

import youden
from youden.cohort.bootstrap import Resamples
from youden.cohort.criteria import CRITERIA
from youden.wording.criteria import CRITERION_WORDS

PREVALENCE, TARGET, WEIGHT = Fraction(1, 5), Fraction(3, 5), Fraction(7, 10)
COSTS = {"fn": 6, "fp": 2, "tp": 1, "tn": -1}


def options(criterion):
    """Those that it uses."""
    needs = CRITERIA[criterion].needs
    given = {"prevalence": 0.2, "target": 0.6, "weight": 0.7}
    costs = {outcome: cost for outcome, cost in COSTS.items() if f"cost_{outcome}" in needs}
    return {"criterion": criterion, "costs": costs} | {x: given[x] for x in given if x in needs}


def rows(result):
    return [(best.cutoff, *best.table) for best in result.cutoffs]


def merit(criterion, a, b, c, d, auc):
    """None where the cut-off is not allowed."""
    se, sp, p = Fraction(a, a + c), Fraction(d, b + d), PREVALENCE
    tp, fp, fn, tn = p * se, (1 - p) * (1 - sp), p * (1 - se), (1 - p) * sp
    useful = se + sp > 1
    half = [x + Fraction(1, 2) for x in (a, b, c, d)]

    def ratio(empty, formula):
        return formula(*(half if empty else map(Fraction, (a, b, c, d)))) if useful else None

    def assured(x, n):
        return useful and proportion_confint(x, n, method="wilson")[0] >= TARGET

    return {
        "youden": lambda: se + sp,
        "weighted-youden": lambda: 2 * (WEIGHT * se + (1 - WEIGHT) * sp) - 1,
        "closest": lambda: -((1 - se) ** 2) - (1 - sp) ** 2,
        "product": lambda: se * sp,
        "se-equals-sp": lambda: -abs(se - sp),
        "union": lambda: -abs(se - auc) - abs(sp - auc),
        "cost": lambda: -(6 * fn + 2 * fp + tp - tn),
        "accuracy": lambda: tp + tn,
        "misdiagnose": lambda: 1 / (fn + fp) if fn + fp else np.inf,
        "weighted-misdiagnose": lambda: 1 / (6 * fn + 2 * fp) if fn + fp else np.inf,
        "psi": lambda: tp / (tp + fp) + tn / (tn + fn) if tn + fn else None,
        "lr-positive": lambda: ratio(b == 0, lambda a, b, c, d: a / (a + c) / (b / (b + d))),
        "lr-negative": lambda: ratio(c == 0, lambda a, b, c, d: -c / (a + c) / (d / (b + d))),
        "odds-ratio": lambda: ratio(b * c == 0, lambda a, b, c, d: a * d / (b * c)),
        "min-p": lambda: ratio(False, lambda a, b, c, d: (a * d - b * c) ** 2 / (a + b) / (c + d)),
        "sp-at-se": lambda: sp if se >= TARGET else None,
        "se-at-sp": lambda: se if sp >= TARGET else None,
        "rule-out": lambda: (sp, se) if assured(a, a + c) else None,
        "rule-in": lambda: (se, sp) if assured(d, b + d) else None,
    }[criterion]()


def every_cutoff(ill, well):
    for cutoff in sorted({*ill, *well}):
        a, b = (sum(x >= cutoff for x in group) for group in (ill, well))
        yield cutoff, a, b, len(ill) - a, len(well) - b


def unified(rows):
    """Of the cut-offs nearest to each place where J = PSI, those with the greatest J."""
    rows = [row for row in rows if row[3] + row[4]]
    j = {row: Fraction(row[1], row[1] + row[3]) - Fraction(row[2], row[2] + row[4]) for row in rows}
    share = {row: PREVALENCE * j[row] + Fraction(row[2], row[2] + row[4]) for row in rows}
    near = set()
    for goal in (PREVALENCE, 1 - PREVALENCE):
        if rows and min(share.values()) <= goal <= max(share.values()):
            least = min(abs(x - goal) for x in share.values())
            near |= {row for row in rows if abs(share[row] - goal) == least and j[row] > 0}
    return sorted(row for row in near if j[row] == max(map(j.get, near)))


def slow_optima(criterion, ill, well):
    rows = list(every_cutoff(ill, well))
    if criterion == "unified":
        return unified(rows)
    auc = Fraction(sum(2 * (x > y) + (x == y) for x in ill for y in well), 2 * len(ill) * len(well))
    merits = {row: m for row in rows if (m := merit(criterion, *row[1:], auc)) is not None}
    return [row for row, m in merits.items() if m == max(merits.values())]


def sample(seed):
    rng = np.random.default_rng(seed)
    n1, n0 = rng.choice([4, 10, 12, 30], 2)
    return [np.round(rng.normal(shift, 3, n)).tolist() for shift, n in ((seed % 8, n1), (0, n0))]


def test_every_criterion_has_words():
    assert list(CRITERION_WORDS) == list(CRITERIA)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_all_tied_optima_in_both_directions(criterion):
    found = 0
    for seed in range(60):
        ill, well = sample(seed)
        useful = any(a * d > b * c for _, a, b, c, d in every_cutoff(ill, well))
        expected = slow_optima(criterion, ill, well) if useful else []
        values, status = np.array(ill + well), np.arange(len(ill + well)) < len(ill)
        higher = youden.roc(values, status, 0, **options(criterion))
        lower = youden.roc(-values, status, 0, direction="lower", **options(criterion))
        assert rows(higher) == expected
        assert rows(lower) == [(-cutoff, *cells) for cutoff, *cells in reversed(expected)]
        found += bool(expected)
    assert found > 20


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_correction_is_harrells(criterion):
    """The same resamples, written out patient by patient and searched afresh."""
    ill, well = (
        np.round(np.random.default_rng(n).normal(mean, 3, n)) for mean, n in ((5, 22), (0, 27))
    )
    result = youden.roc([*ill, *well], [1] * 22 + [0] * 27, 40, seed=7, **options(criterion))
    chosen, optimism = [], []
    for positives in zip(*Resamples(result.curve, 40, 7).batch(0).counts[:2], strict=True):
        bags = [result.curve.values.repeat(-np.diff(x, append=0).astype(int)) for x in positives]
        assert [len(bag) for bag in bags] == [22, 27]
        if best := slow_optima(criterion, *(bag.tolist() for bag in bags)):
            chosen.append(cut := best[-1 if criterion == "se-at-sp" else 0][0])
            se = np.mean(bags[0] >= cut) - np.mean(ill >= cut)
            optimism.append([se, np.mean(bags[1] < cut) - np.mean(well < cut)])
    for best in result.cutoffs:
        apparent = np.mean(ill >= best.cutoff), np.mean(well < best.cutoff)
        se, sp = np.minimum(apparent - np.mean(optimism, axis=0), [21.5 / 22, 26.5 / 27])
        check = best.validation
        assert (check.used, check.sensitivity.value, check.specificity.value) == approx(
            (len(chosen), se, sp)
        )
        assert (check.j.value, check.lr_positive.value) == approx((se + sp - 1, se / (1 - sp)))
        assert check.sensitivity.low == approx(proportion_confint(22 * se, 22, method="wilson")[0])
        tail = len(chosen) // 40
        assert check.cutoff_low <= min(best.cutoff, sorted(chosen)[tail])
        assert check.cutoff_high >= max(best.cutoff, sorted(chosen)[-1 - tail])
    assert result.cutoffs


@pytest.mark.parametrize(
    ("criterion", "given", "advice"),
    [
        ("youden", {"prevalence": 0.1}, "`prevalence`.*cost, accuracy"),
        ("closest", {"costs": {"fp": 3}}, r'costs\["fp"\].*cost, weighted-misdiagnose'),
        ("weighted-misdiagnose", {"costs": {"tn": -1}}, "does: cost"),
        ("cost", {"target": 0.9}, "rule-out"),
        ("rule-in", {"weight": 0.5}, "weighted-youden"),
    ],
)
def test_a_setting_that_would_be_ignored_is_refused(criterion, given, advice):
    with pytest.raises(youden.InputError, match=advice):
        youden.roc([1, 2], [0, 1], criterion=criterion, **given)
