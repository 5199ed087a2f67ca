"""The Compare view on each path. Expected values are those of tests/reference/comparisons.json."""

import csv
import io

from playwright.sync_api import expect
from pytest import approx

import youden
from driver import FIXTURES
from support import EXAMPLES, cli_json


def test_different_patients(visit, device):
    app = visit("#compare", **device)
    app.choose("No, different patients")
    app.counts(85, 51, 16, 182, table=", test 1")
    app.counts(41, 12, 13, 24, table=", test 2")
    app.shows("No difference shown", "−0.418 to 0.00008", "p = 0.0501", "Both do", "indirect")
    app.unfold("As published")
    app.shows("Chen 2015", "p = 0.014")
    paragraph = app.copied("Copy the paragraph")
    assert "does not show that the tests are equal" in paragraph and "score test" in paragraph
    app.press("Test 2 at the bedside")
    app.fill({"Pre-test probability": 60})
    assert app.answer() == approx(41 / 53)


def test_the_same_patients_with_the_overlap_unknown(visit, device):
    app = visit("#compare", **device)
    app.press("Example: same patients")
    app.shows("It depends on the overlap", "p from 0.011 to 0.30", "−0.444 to 0.836")
    expect(app.figure("Every feasible overlap")).to_contain_text("p < 0.05: better")
    app.fill({"True positives, test 2": 62})
    app.shows("cannot be the same patients")
    app.lacks("It depends on the overlap")
    app.counts(3000, 2000, 2000, 6000, table=", test 1")
    app.counts(3100, 1990, 1900, 6010, table=", test 2")
    expect(app.figure("Every feasible overlap")).to_contain_text("3,000")


def test_the_same_patients_from_cross_tables(visit, device):
    app = visit("#compare", **device)
    app.choose("Yes, the same")
    app.choose("Yes, I know")
    names = ("both", "test 1 only", "test 2 only", "neither")
    for group, cells in (("with the", (30, 2, 9, 4)), ("without", (5, 12, 3, 60))):
        app.fill(
            {
                f"Positive on {name}, patients {group}": x
                for name, x in zip(names, cells, strict=True)
            }
        )
    app.shows("Test 2 is better than Test 1", "0.102 to 0.445", "p = 0.0028", "Gwet's AC1")


def test_many_tests_match_the_command_line(visit, device):
    app = visit("#compare/many", **device)
    app.press("Example: 33")
    app.select("Reference test", "PHI (Saidi 2017)")
    app.shows("The reference, PHI", "over 32 comparisons", "same patients")
    theirs = cli_json("rank", EXAMPLES / "biomarkers.csv", "--reference", "PHI (Saidi 2017)")[
        "rows"
    ]
    ours = list(csv.DictReader(io.StringIO(app.downloaded("Save as CSV").decode("utf-8-sig"))))
    assert [(row["name"], row["verdict"]) for row in ours] == [
        (row["name"], row["verdict"]) for row in theirs
    ]
    assert [float(row["p_adjusted"]) for row in ours] == approx(
        [row["p_adjusted"] for row in theirs]
    )
    app.press("Difference in J")
    expect(app.view.get_by_role("rowheader").first).to_contain_text("DLX1 (Van Neste 2016)")
    app.page.get_by_label("Plot 4KScore").check()
    expect(app.figure("Post-test curves")).to_contain_text("4KScore")
    app.page.get_by_label("Show as published").check()
    app.unfold("Every pair")
    app.shows("Chen 2015", "All 528 pairs")


def test_a_bad_row_is_named_and_names_stay_text(visit):
    app = visit("#compare/many")
    app.upload(
        "Open a file", "Name;A;B;C;D\n\nref;9;2;1;8\nbad;9;x;1;8\n=1+1;8;3;2;7\n<img src=x>;5;5;5;5"
    )
    app.shows("Row 4 (bad): False positives must be a number", "over 2 comparisons")
    assert "\n'=1+1," in app.downloaded("Save as CSV").decode()
    assert b"&lt;img src=x&gt;" in app.downloaded("Save SVG: Against")
    expect(app.page.locator("img")).to_have_count(0)


def test_a_broken_reference_is_never_silently_replaced(visit):
    app = visit("#compare/many")
    rows = "first,{},2,1,8\nsecond,8,3,2,7\nthird,7,3,3,7"
    app.fill({"One test a row": rows.format(9)})
    app.shows("The reference, first")
    app.fill({"One test a row": rows.format("x")})
    app.shows("Row 1 (first)", "choose a reference")
    app.lacks("The reference,")


def test_saved_tests_can_be_compared(visit):
    app = visit("#tests")
    app.upload("Import", FIXTURES / "tests-v1.json")
    app.go("Compare")
    app.press("Example: different patients")
    app.select("Saved test 2", "D-dímero")
    app.shows("D-dímero minus immunoCyt")
    app.go("Many tests")
    app.fill({"One test a row": "ref,85,51,16,182"})
    app.select("Add a saved test", "D-dímero")
    expect(app.view.get_by_role("rowheader", name="D-dímero")).to_be_visible()


def test_planning(visit, device):
    app = visit("#compare/plan", **device)
    app.shows("1,550 patients", "1,255")  # By hand: 1.96² × 0.73 × 0.27 / 0.07² is 154.5 diseased.
    app.choose("Show that J > 0")
    app.shows("simulated studies of this size showed J > 0")
    app.choose("Show that two J differ")
    app.shows("patients for each test")
    app.choose("The same patients")
    app.shows("err independently")
    app.fill({"Power": 100})
    app.shows("must be from 51% to 99%")


def test_learning(visit, device):
    app = visit("#learn", **device)
    app.shows("500,000 tables of 500 patients", "1,000 studies")
    expect(app.view.locator("figure svg")).to_have_count(7)
    app.press("Numbers: PPV")
    app.press("Numbers: Skewed")
    first = app.figure("PPV rises").get_by_role("cell").first
    assert float(first.inner_text()) == approx(
        youden.simulate_prevalence().means["ppv"][0, 0], rel=1e-3
    )
    spread = app.figure("Skewed").get_by_role("cell").last
    assert float(spread.inner_text()) == approx(youden.simulate_criteria()[-1].spread, rel=5e-3)


def test_a_restart_keeps_what_was_typed_over_a_file(visit):
    app = visit("#compare/many", faulty=True)
    app.upload("Open a file", "ref,9,2,1,8\nold,8,3,2,7")
    app.shows("The reference, ref")
    app.fill({"One test a row": "mine,9,2,1,8\nnew,8,3,2,7"})
    app.page.workers[0].evaluate("setTimeout(() => { throw new Error('crash') })")
    app.press("Try again")
    app.expect_state("ready")
    app.settle()
    expect(app.box("One test a row")).to_have_value("mine,9,2,1,8\nnew,8,3,2,7")
    app.shows("The reference, mine")
