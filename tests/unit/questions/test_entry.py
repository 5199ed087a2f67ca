"""A test's numbers as typed: reading them, checking them and writing them back."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from support import ask
from youden import Estimate
from youden.language import Locale, in_language
from youden.questions import entry
from youden.questions.bedside.read_test import read_test
from youden.questions.fields import Fields
from youden.tables.table import Table

POINT, COMMA = Locale(), Locale("en", ",", ".")


def describe(locale=(), /, **fields):
    return ask("bedside.description.describe", locale, test={"typed": fields})


def answer(value="", **fields):
    return ask("bedside.calculator.answer", prior="50", test={"typed": fields}, value=value)


def rates(se, sp, **more):
    return {"mode": "rates", "sensitivity": se, "specificity": sp, **more}


def levels(*rows, **more):
    return {"mode": "levels", "levels": rows, **more}


def test_proportions_typed_as_percent_get_a_fix_and_no_answer():
    reply = answer(**rates("0.98", "0.8"))
    assert reply["test"] is None
    assert reply["problems"][0]["fix"]["values"] == {
        "test.sensitivity": "98",
        "test.specificity": "80",
    }
    (fault,) = answer(mode="rebuild", ppv="0.4", npv="0.94", total="9", n1="4")["problems"]
    assert fault["fix"]["values"] == {"test.ppv": "40", "test.npv": "94"}
    assert describe(**rates("0.9", "99.7"))["test"]["echo"]["sensitivity"] == "9 in 1,000"
    assert answer(**rates("0.9", "99.7"))["test"]["results"][0]["words"]["figure"] == "75%"


@pytest.mark.parametrize(
    ("fields", "at"),
    [
        ({"a": "x", "b": "1", "c": "-1", "d": "1"}, ["a", "c"]),
        ({"a": "0", "b": "1", "c": "0", "d": "1"}, ["table"]),
        (rates("90", "80", n1="0", n0="5"), ["n1"]),
        (rates("900", "80"), ["sensitivity"]),
        (rates("90", "80", sensitivity_low="0.8", sensitivity_high="0.95"), ["sensitivity_high"]),
        (rates("90", "80", specificity_low="70"), ["specificity_high"]),
        ({"mode": "ratios"}, ["lr_positive"]),
        ({"mode": "ratios", "lr_positive": "4", "lr_negative": "2"}, ["lr_negative"]),
        (
            {"mode": "ratios", "lr_positive": "4", "lr_positive_low": "5", "lr_positive_high": "9"},
            ["lr_positive_low"],
        ),
        ({"mode": "ratios", "lr_positive": "4", "lr_positive_low": "2"}, ["lr_positive_high"]),
        (levels({}, {}), ["levels"]),
        (
            levels({"label": "a", "lr": "2"}, {}, {"label": "A", "lr": "-1"}),
            ["levels.2.lr", "levels.2.label"],
        ),
        (levels({"lr": "2"}, {"label": "b", "lr": "0.5"}), ["levels.0.label"]),
        (levels({"upto": "5", "lr": "2"}, {"upto": "5", "lr": "1"}), ["levels.1.upto"]),
        (levels({"upto": "5", "lr": "2"}, {"lr": "1"}, {"lr": "0.1"}), ["levels.1.upto"]),
        (levels({"diseased": "5", "healthy": "2"}, level_form="counts"), ["levels"]),
        (levels(*({"upto": str(n), "lr": "1"} for n in range(31))), ["levels"]),
        ({"mode": "rebuild", "total": "50"}, ["rebuild"]),
    ],
)
def test_each_fault_is_at_its_field(fields, at):
    reply = ask("bedside.calculator.answer", test={"typed": fields}, prior="200")
    assert [x["field"] for x in reply["problems"]] == [*(f"test.{x}" for x in at), "prior"]
    assert reply["test"] is describe(**fields)["test"] is None
    faults = ask("bedside.description.check", tests=[rates("90", "80"), fields])["faults"]
    assert faults == ["", reply["problems"][0]["message"]]


def test_limits_outrank_group_sizes_and_say_so():
    limits = {"sensitivity_low": "96", "sensitivity_high": "98"}
    limits |= {"specificity_low": "36", "specificity_high": "46"}
    fields = rates("97", "41", n1="30", n0="30", **limits)
    negative = answer(**fields)["test"]["results"][1]["ratio"]
    assert list(negative.values()) == approx([0.0732, 0.0481, 0.1005], abs=5e-5)
    assert "not from the group sizes" in describe(**fields)["test"]["note"]


@pytest.mark.parametrize(
    ("closed", "labels", "picked"),
    [
        ("upper", ["≤ 2 mm", "> 2 to ≤ 7.5 mm", "> 7.5 mm"], [0, 0, 1, 2]),
        ("lower", ["< 2 mm", "≥ 2 to < 7.5 mm", "≥ 7.5 mm"], [0, 1, 2, 2]),
    ],
)
def test_a_measured_value_picks_its_band(closed, labels, picked):
    test = entry.of_levels([("", 5, 50), ("", 45, 45), ("", 50, 5)], (2, 7.5), closed, "mm")
    fields = msgspec.to_builtins(test)
    results = answer(**fields)["test"]["results"]
    assert [x["label"] for x in results] == labels
    assert [x["estimate"]["value"] for x in results] == approx([1 / 11, 1 / 2, 10 / 11])
    assert [answer(value, **fields)["test"]["picked"] for value in ("-1", "2", "7,5", "9 mm")] == [
        results[n]["key"] for n in picked
    ]
    curves = describe(**fields)["test"]["curves"]
    middle = curves["priors"].index(0.5)
    assert [x["line"][middle] for x in curves["results"]] == approx([1 / 11, 1 / 2, 10 / 11])


@pytest.mark.parametrize("ratio", [0.25, 4])
def test_a_single_finding_may_point_either_way(ratio):
    for fields in (levels({"lr": str(ratio)}), {"mode": "ratios", "lr_positive": str(ratio)}):
        test = answer(**fields)["test"]
        assert test["results"][0]["estimate"]["value"] == approx(ratio / (1 + ratio))
        assert test["warning"] is None
    assert "wrong way" in answer(**rates("20", "30"))["test"]["warning"]["headline"]


def test_a_rebuilt_table_is_shown_or_its_missing_figure_named():
    given = {"mode": "rebuild", "sensitivity": "88.4", "specificity": "57.5", "total": "288"}
    assert "one more figure" in (needed := describe(**given)["problems"][0]["message"])
    assert "Prevalence" in needed
    rebuilt = describe(**given, prevalence="24")["test"]["rebuilt"]
    assert rebuilt["cells"] == ["61", "93", "8", "126"]  # Recker 1998
    (fault,) = describe(**given, prevalence="24", ppv="70")["problems"]
    assert fault["field"] == "test.ppv" and "39.6%" in fault["message"]


@pytest.mark.parametrize("writing", [POINT, COMMA])
@pytest.mark.parametrize("reading", [POINT, COMMA])
@given(st.integers(1001, 999_999), st.integers(1, 999))
def test_what_is_written_reads_back_under_either_decimal_mark(writing, reading, big, small):
    positive, negative = Estimate(big / 1000, 1, 1234), Estimate(small / 1000)
    table = Table(small / 1000 * 2000, 300.5, 2000 - small * 2, 1699.5)
    with in_language(writing):
        tests = entry.of_ratios(positive, negative), entry.of_table(table)
        banded = entry.of_levels([("", positive), ("", negative)], [big / 1000])
    with in_language(reading):
        ratios, rates, bands = (read_test(Fields(), test) for test in (*tests, banded))
    assert ratios.ratio("positive") == positive and ratios.ratio("negative") == negative
    assert rates.study.table == approx(table)
    assert bands.levels[0].band.high == big / 1000


def test_a_saved_test_means_the_same_in_every_language():
    saved = describe(COMMA, mode="ratios", lr_positive="1,234")["test"]["portable"]
    assert answer(**saved)["test"]["results"][0]["ratio"]["value"] == 1.234


def test_a_rate_of_100_percent_is_read_back_as_people():
    echo = describe(**rates("100", "0%"))["test"]["echo"]
    assert echo == {"sensitivity": "100 in 100", "specificity": "0 in 100"}
