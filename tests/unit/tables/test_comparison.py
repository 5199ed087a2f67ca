import itertools
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.proportion import proportion_confint

from support import reference, tables
from youden import InputError, compare, compare_paired
from youden.steps import finish
from youden.tables.comparison import Difference
from youden.tables.overlap_map import map_verdicts, overlap_map
from youden.tables.pairing import Cross, Pairing, margins
from youden.tables.rules import combined
from youden.tables.table import Table

PROTOTYPE, PAPER = reference("comparisons"), reference("paper")
MIRROR = {"better": "worse", "worse": "better"}


def assert_matches(result, expected):
    gap = result.difference
    assert [gap.value, gap.low, gap.high] == approx(
        [expected["difference"], *expected["interval"]], abs=2e-8
    )
    assert result.p == approx(expected["p"], rel=1e-7)


def extreme(first, second, end):
    return [group.cross(group.overlaps[end]) for group in margins(Table(*first), Table(*second))]


@pytest.mark.parametrize("case", PROTOTYPE["independent"])
def test_independent(case):
    assert_matches(compare(case["first"], case["second"]), case)


@pytest.mark.parametrize("case", PROTOTYPE["paired"])
def test_paired(case):
    assert_matches(compare_paired(case["diseased"], case["healthy"]), case)


@pytest.mark.parametrize("case", PROTOTYPE["paired_unknown_overlap"])
def test_unknown_overlap(case):
    result = compare(case["first"], case["second"], paired=True)
    assert_matches(result, case["least_overlap"])
    assert result.p_range == approx((case["most_overlap"]["p"], case["least_overlap"]["p"]))
    assert_matches(
        compare_paired(*extreme(case["first"], case["second"], -1)), case["most_overlap"]
    )


def to_printed_digits(value, printed):
    places = len(f"{printed:.12f}".rstrip("0").partition(".")[2])
    return abs(value - printed) <= 0.5 * 10 ** -max(places, 3) + 1e-12


@pytest.mark.parametrize("row", PAPER["independent"]["rows"])
def test_published_methods_reproduce_the_paper(row):
    default = compare(row["first"], row["second"])
    for method in {"youden1950", "chen2015"} & row.keys():
        result = compare(row["first"], row["second"], method=method)
        ours = result.difference.low, result.difference.high, result.p
        assert all(map(to_printed_digits, ours, row[method])), (ours, row[method])
        assert (result.verdict, result.score_p) == (default.verdict, default.p)


@pytest.mark.parametrize("row", PAPER["ac1_range_over_feasible_overlaps"])
def test_ac1_ranges_reproduce_the_paper(row):
    for group, ends in compare(row["first"], row["second"], paired=True).agreement.items():
        assert [end.ac1 for end in ends] == approx(row[group], abs=5e-4)


def test_kappa_is_scikit_learns_and_g_is_by_hand():
    counts = (30, 2, 9, 4)
    raters = [np.repeat(calls, counts) for calls in ([1, 1, 0, 0], [1, 0, 1, 0])]
    agreement = Cross(*counts).agreement()
    assert (agreement.kappa, agreement.g) == approx((cohen_kappa_score(*raters), 2 * 34 / 45 - 1))
    assert Cross(7, 0, 0, 0).agreement() == (1, 1, None)


def test_differences_in_sensitivity_and_specificity_are_tangos():
    plus, minus = PROTOTYPE["published_special_cases"]["tango"]
    result = compare_paired((20, 0, 14, 16), (6, 2, 12, 30))
    for gap, case in (
        (result.sensitivity_difference, plus),
        (result.specificity_difference, minus),
    ):
        assert [gap.low, gap.high] == approx(case["interval"], abs=2e-7)


@pytest.mark.parametrize(
    ("first", "second", "paired", "verdict"),
    [
        ((61, 93, 8, 126), (17, 0, 3, 48), False, "better"),
        ((61, 93, 8, 126), (23, 21, 5, 87), False, "no_difference_shown"),
        ((61, 93, 8, 126), (61, 74, 8, 145), True, "depends_on_overlap"),
        ((61, 93, 8, 126), (50, 50, 50, 50), False, "worse"),  # The loser need not beat chance.
        ((20, 80, 80, 20), (50, 50, 50, 50), False, "not_comparable"),  # The winner must.
        ((61, 93, 8, 126), (3, 2, 1, 4), False, "not_comparable"),
        # With the most overlap the second is better, though the first does not beat chance.
        ((12, 8, 8, 12), (15, 6, 5, 14), True, "depends_on_overlap"),
        ((24, 9, 6, 21), (18, 13, 12, 17), True, "depends_on_overlap"),
    ],
)
def test_verdicts(first, second, paired, verdict):
    assert compare(first, second, paired).verdict == verdict


def test_the_level_moves_the_verdict():
    pair = (85, 51, 16, 182), (41, 12, 13, 24)  # p = 0.0501
    assert [compare(*pair, level=level).verdict for level in (0.95, 0.9)] == [
        "no_difference_shown",
        "worse",
    ]


def test_refusals_give_the_reason():
    with pytest.raises(InputError, match=r"cannot be the same patients.*69 .*219.* 28 and 108"):
        compare((61, 93, 8, 126), (23, 21, 5, 87), paired=True)
    with pytest.raises(InputError, match="not for a paired design"):
        compare((9, 2, 1, 8), (8, 2, 2, 8), paired=True, method="chen2015")
    with pytest.raises(InputError, match="second test needs four counts"):
        compare((9, 2, 1, 8), (8, 2, 2))


@st.composite
def same_patients(draw, most=14):
    n1, n0 = draw(st.integers(1, most)), draw(st.integers(1, most))
    positives = [(draw(st.integers(0, n1)), draw(st.integers(0, n0))) for _ in range(2)]
    return [(a, b, n1 - a, n0 - b) for a, b in positives]


designs = st.one_of(
    st.tuples(tables, tables, st.just(False)),
    st.one_of(same_patients(60), same_patients(10**8)).map(lambda pair: (*pair, True)),
)


@settings(max_examples=300)
@given(designs)
def test_swapping_mirrors_and_the_interval_agrees_with_p(design):
    first, second, paired = design
    result, swapped = compare(first, second, paired), compare(second, first, paired)
    gap, mirror = result.difference, swapped.difference
    assert [gap.low, gap.value, gap.high] == approx(
        [-mirror.high, -mirror.value, -mirror.low], abs=1e-9
    )
    assert swapped.p == approx(result.p, rel=1e-6, abs=1e-300)
    assert swapped.verdict == MIRROR.get(result.verdict, result.verdict)
    assert (gap.low > 0 or gap.high < 0) == (result.p < 0.05)


@given(same_patients())
def test_every_feasible_overlap_lies_within_what_is_reported(pair):
    bounded = compare(*pair, paired=True)
    diseased, healthy = margins(*(Table(*table) for table in pair))
    strips = dict(finish(overlap_map(*(Table(*table) for table in pair), 0.95)))
    significant, otherwise = map_verdicts(*(Table(*table) for table in pair), 0.95)
    verdicts = set()
    for x, y in itertools.product(diseased.overlaps, healthy.overlaps):
        known = compare_paired(diseased.cross(x), healthy.cross(y))
        assert bounded.p_range[0] - 1e-9 <= known.p <= bounded.p_range[1] + 1e-9
        assert bounded.difference.low - 1e-9 <= known.difference.low
        assert known.difference.high <= bounded.difference.high + 1e-9
        assert (y >= strips[x]) == (known.p < 0.05)
        assert known.verdict == (significant if y >= strips[x] else otherwise)
        verdicts.add(known.verdict)
    assert bounded.verdict == (verdicts.pop() if len(verdicts) == 1 else "depends_on_overlap")


def test_cross_tables_give_each_rule_its_own_table():
    both, either = compare_paired((30, 2, 9, 4), (5, 12, 3, 60)).rules.values()
    assert (both.table, either.table) == ((30, 5, 15, 75), (41, 20, 4, 60))
    wilson = proportion_confint(41, 45, method="wilson")
    assert (either.sensitivity.low, either.sensitivity.high) == approx(wilson)
    assert both.j.value == approx(30 / 45 - 5 / 80)


def test_without_cross_tables_a_rule_has_its_value_under_independence():
    both, either = compare((90, 30, 10, 70), (40, 5, 10, 45)).rules.values()
    assert both.table is None
    assert (both.sensitivity.value, both.specificity.value) == approx((0.72, 0.97))  # By hand.
    assert (either.sensitivity.value, either.specificity.value) == approx((0.98, 0.63))


@given(same_patients(8))
def test_a_rules_range_is_that_of_every_feasible_overlap(pair):
    diseased, healthy = margins(*(Table(*table) for table in pair))
    known = [
        combined(*pair, Pairing(diseased.cross(x), healthy.cross(y)), 0.95)
        for x, y in itertools.product(diseased.overlaps, healthy.overlaps)
    ]
    for rule, bounded in compare(*pair, paired=True).rules.items():
        for measure in ("sensitivity", "specificity", "j"):
            values = [getattr(each[rule], measure).value for each in known]
            span = getattr(bounded, measure)
            assert (span.low, span.high) == approx((min(values), max(values)), abs=1e-12)


def test_a_comparison_shows_itself_briefly():
    result = compare((61, 93, 8, 126), (17, 0, 3, 48))
    assert "verdict='better'" in repr(result) and len(repr(result)) < 300
    assert result.to_dict()["difference"]["value"] == approx(17 / 20 - (61 / 69 - 93 / 219))


def test_the_map_of_thousands_samples_its_strips_and_finds_each_edge():
    first, second = Table(3000, 2000, 2000, 6000), Table(3100, 1990, 1900, 6010)
    diseased, healthy = margins(first, second)
    strips = finish(overlap_map(first, second, 0.95))
    assert (len(strips), strips[0].diseased, strips[-1].diseased) == (60, 1100, 3000)
    inner = [strip for strip in strips if strip.significant_from in healthy.overlaps[1:]]
    assert inner
    for x, y in inner:
        ps = [compare_paired(diseased.cross(x), healthy.cross(n)).p for n in (y - 1, y)]
        assert ps[0] >= 0.05 > ps[1]


@pytest.mark.parametrize(("n1", "n0"), [(20, 20), (69, 219)])
@pytest.mark.parametrize("design", ["independent", "paired"])
def test_with_no_true_difference_about_five_percent_reject(design, n1, n0):
    rng, runs = np.random.default_rng(n1), 4000
    if design == "paired":
        shares = [(n1, [0.75, 0.13, 0.03, 0.09]), (n0, [0.15, 0.15, 0.05, 0.65])]
        draws = np.hstack([rng.multinomial(n, p, runs) for n, p in shares])
        p = cache(lambda x: Difference.paired(Pairing(Cross(*x[:4]), Cross(*x[4:]))).p())
    else:
        rates = [(n1, 0.9), (n0, 0.3), (n1, 0.8), (n0, 0.2)]
        draws = np.column_stack([rng.binomial(n, rate, runs) for n, rate in rates])
        p = cache(
            lambda x: Difference.independent(
                *(Table(a, b, n1 - a, n0 - b) for a, b in (x[:2], x[2:]))
            ).p()
        )
    assert 0.035 <= np.mean([p(tuple(draw)) < 0.05 for draw in draws.tolist()]) <= 0.065
