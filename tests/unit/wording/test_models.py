"""What the words and tables of a study's models must always say."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest

from youden.cohort.added_value import added_value, cross_validated_risk
from youden.cohort.characteristics import describe
from youden.cohort.criteria import Settings
from youden.cohort.decision_curves import decision_curves
from youden.cohort.rows import Cohort, Grouping, MarkerValues, YesNoResults
from youden.cohort.study import with_risks
from youden.cohort.zones import chosen_zones, typed_zones
from youden.steps import finish
from youden.wording.study import added_value as added_words
from youden.wording.study import characteristics, zones
from youden.wording.study import decision_curves as benefit_words

STATUS = 1.0 * (np.arange(200) % 4 == 0)
NORMAL = np.random.default_rng(0).normal(size=(9, 200))
AGE = MarkerValues("age", 60 + 10 * NORMAL[0], unit="years")
MARKERS = tuple(MarkerValues(f"m{n}", NORMAL[n] + 1.5 * STATUS) for n in range(1, 9))


@pytest.mark.parametrize(("unit", "step"), [(1e-4, "0.0001"), (1, "unit"), (1e5, "100,000")])
def test_an_odds_ratio_reads_the_same_in_any_unit_and_says_for_how_much(unit, step):
    def row(unit):
        marker = replace(MARKERS[0], values=MARKERS[0].values * unit)
        found = finish(added_value(Cohort(STATUS, (marker,), covariates=(AGE,)), 0, 0.95, 0))
        return added_words.odds_ratios_table(found).rows[-1]

    assert row(unit) == [f"m1, per {step}", *row(1)[1:]]


def test_too_few_cases_are_said_in_the_verdict_and_in_the_results():
    cohort = Cohort(STATUS, MARKERS[:1], covariates=(AGE,)).only(np.arange(60))
    found = finish(added_value(cohort, 0, 0.95, 10))
    verdict = added_words.notice(found)
    assert verdict.tone == "caution"
    assert "has 15 patients, and this many coefficients need 20" in verdict.detail
    assert "for m1 are unstable" in added_words.results([found])


def test_the_first_table_counts_the_missing_and_shows_no_small_groups_values():
    ph = MarkerValues("pH", np.array([7.399, 7.4, 7.401, 7.402, 7.403, 7.1, 7.2, np.nan]))
    sex = Grouping(np.array([0, 0, 0, 1, -1, 1, 1, 1]), ("M", "F"), "sex")
    cohort = Cohort(1.0 * (np.arange(8) < 5), described=(ph, sex))
    assert [row[:3] for row in characteristics.table(finish(describe(cohort))).rows] == [
        ["pH", "7.401 (7.4 to 7.402)", "–"],
        ["pH: missing", "0", "1"],
        ["sex: F", "1 (25.0%)", "3 (100%)"],
        ["sex: M", "3 (75.0%)", "0 (0%)"],
        ["sex: missing", "1", "0"],
    ]


def test_each_decision_curve_is_named_once_and_the_plot_keeps_the_marker_asked_about():
    cohort = finish(with_risks(Cohort(STATUS, MARKERS, covariates=(AGE,)), [0]))
    found = finish(decision_curves(cohort, [0.2]))
    assert len(benefit_words.table(found).rows) == 8 + 8 + 1 + 1  # And "Treat all".
    for asked, name in (("m8", "m8"), ("Model with m1", "m1")):
        plot = benefit_words.plot(found, asked)
        labels = [f"Risk by {name} alone", "Clinical variables", f"Clinical variables + {name}"]
        assert [line.label for line in plot.curves] == labels and "Not every" in plot.note


def test_curves_of_different_patients_each_have_their_own_treat_all():
    """By hand, to treat all at 20% gives 50/200 − 150/200 ÷ 4, and 25/175 − 150/175 ÷ 4."""
    perfect = STATUS.astype(np.int8)
    half = np.where(np.arange(200) % 8 == 0, -1, perfect).astype(np.int8)
    tests = YesNoResults("all", perfect), YesNoResults("half", half)
    found = finish(decision_curves(Cohort(STATUS, tests=tests), [0.2]))
    assert benefit_words.table(found).rows == [
        ["all", "200", "0.250 / 0.062"],
        ["half", "175", "0.143 / −0.071"],
    ]
    plot = benefit_words.plot(found, "half")
    assert [line.label for line in plot.curves] == ["half"] and not plot.complete
    assert plot.treat_all.values == found.curves[1].treat_all
    assert benefit_words.plot(
        finish(decision_curves(Cohort(STATUS, tests=tests), [], 0.1))
    ).complete


@pytest.mark.parametrize(
    ("gap", "targets", "reason"),
    [
        (1.5, (0.95, 0.9), "too few patients with the disease to assure 95%"),
        (1.5, (0.8, 0.99), "too few patients without the disease to assure 99%"),
        (6, (0.8, 0.9), "One cut-off meets both targets"),
        (0, (0.8, 0.8), "No cut-off is shown to beat chance"),
    ],
)
def test_the_reason_for_no_zones_stands_in_place_of_the_cut_offs(gap, targets, reason):
    cohort = Cohort(STATUS, (MarkerValues("x", NORMAL[1] + gap * STATUS),))
    found = finish(chosen_zones(cohort, 0, *targets, Settings(), 0))
    detail = zones.notice(found, cohort.scale(0)).detail
    assert reason in detail
    assert ("50 can assure at most 92%" in detail) == (targets[0] == 0.95)  # 50 / (50 + 1.96²)
    assert zones.results([found, replace(found, name="y")]).count("for x and y, because") == 1
    assert zones.table([(found, cohort.scale(0))]) is None


def test_a_marker_raises_net_benefit_only_where_it_beats_the_clinical_variables_too():
    def told(covariate):
        cohort = Cohort(STATUS, MARKERS[:1], covariates=(covariate,))
        return benefit_words.results(finish(decision_curves(cohort, [0.2, 0.3])))

    assert "At 20% and 30%, adding m1 to the clinical variables raised" in told(AGE)
    assert "no further benefit" in told(replace(AGE, values=AGE.values + 200 * STATUS))


def test_the_equation_as_written_gives_a_held_out_patients_risk():
    crp = MarkerValues("crp", np.where(np.arange(200) > 197, 0, np.exp(NORMAL[2] + STATUS)))
    sex = Grouping(np.arange(200) % 3 % 2, ("M", "F"), "sex")
    grades = np.clip(np.round(NORMAL[3] + STATUS), 0, 2)
    dip = MarkerValues("dip", grades, graded=True, labels={0: "neg", 1: "1+", 2: "2+"})
    cohort = Cohort(STATUS, (dip,), held_out=np.arange(200) > 190, covariates=(AGE, sex, crp))
    text = added_words.equation(finish(added_value(cohort, 0, 0.95, 0)))
    assert "For dip, take neg = 0; 1+ = 1; 2+ = 2." in text
    written, zero = re.search(r"L = (.*?)\. For crp, take 0 = (\S+)\.", text).groups()
    for patient, risk in list(enumerate(finish(cross_validated_risk(cohort, 0))))[191:]:
        values = {
            "age": AGE.values[patient],
            "(1 if sex is M)": sex.codes[patient] == 0,
            "log₂(crp)": math.log2(crp.values[patient] or float(zero)),
            "dip": grades[patient],
        }
        start, *terms = re.split(r" (?=[+-] )", written.replace("−", "-"))
        pairs = (term.split(" × ") for term in terms)
        log_odds = float(start) + sum(float(b.replace(" ", "")) * values[x] for b, x in pairs)
        assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(risk, rel=1e-3)


def test_an_outer_zone_that_may_not_move_the_risk_is_a_caution():
    def verdict(marker):
        cohort = Cohort(STATUS, (marker,))
        return zones.notice(typed_zones(cohort, 0, 0, 1, Settings()), cohort.scale(0))

    noise = verdict(MarkerValues("x", NORMAL[1]))
    assert (noise.tone, verdict(MARKERS[0]).tone) == ("caution", "neutral")
    assert "not shown to lower" in noise.detail and "not shown to raise" in noise.detail


def test_a_category_of_one_group_only_is_named():
    def told(codes):
        cohort = Cohort(STATUS, MARKERS[:1], covariates=(Grouping(codes, ("no", "yes"), "htn"),))
        return added_words.results([finish(added_value(cohort, 0, 0.95, 0))])

    assert "category of htn held patients of one group only" in told(1 * (np.arange(200) % 8 == 0))
    assert "htn" not in told(1 * (np.arange(200) % 3 == 0))
