"""The bedside view. Expected values are by hand, from the paper, or from the command line."""

import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from driver import CELLS, PHONE
from support import cli_json, reference

PRIOR = "Pre-test probability"
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_a_first_visit_explains_itself_and_then_answers_like_the_command_line(visit, device):
    app = visit(**device)
    assert app.answer() == approx(0.435, abs=5e-4)  # Cooper 1979
    app.shows("Example Ames test", "Cooper 1979", "Beats chance", "Sensitivity", "Youden's J")
    for cells, prior in [
        ((9, 2, 1, 8), "1"),
        ((17, 0, 3, 48), "0.24"),
        ((10**9, 7, 123_456_789, 10**9), "99"),
    ]:
        app.counts(*cells, prior=prior)
        theirs = cli_json("table", *cells, "--prior", f"{prior}%")
        for outcome in ("positive", "negative"):
            assert app.answer(outcome) == approx(theirs[f"after_{outcome}"]["value"], rel=1e-12)
    app.counts(9, 2, 1, 8, prior=1)
    expect(app.output()).to_have_text("4.35%")
    app.lacks("Cooper 1979")
    expect(app.view.locator(".counts .total")).to_have_text(["11", "9", "10", "10", "20"])


def test_the_examples_give_the_papers_answers(visit):
    app = visit()
    names = [
        "A sensitive test",
        "A specific test",
        "HIV ELISA, general population",
        "HIV ELISA, injecting drug users",
        None,
        *(f"PSA at {x} ng/mL" for x in (4.1, 1.1, 10.1)),
    ]
    for name, row in zip(names, reference("paper")["post_test"]["rows"], strict=True):
        if name:
            app.select("Choose a test", f"Example: {name}")
            assert [100 * app.answer(o) for o in ("positive", "negative")] == approx(
                row[3:], rel=0.02
            )
    app.shows("9 in 1,000", "no interval")
    bands = app.figure("at every prior").locator("[aria-label=area] path")
    expect(bands).to_have_count(0)
    app.press("Assume a study of 250 + 250")
    expect(bands).to_have_count(2)
    app.shows("assumed, not real")


def test_bad_input_gets_a_message_and_no_answer(visit, device):
    app = visit(**device)
    for text, cause in [
        ("12.5", "whole number"),
        ("-3", "negative"),
        ("abc", "must be a number"),
        ("nan", "must be a number"),
        ("", "must be filled in"),
        ("2000000000", "at most"),
    ]:
        app.fill({CELLS[0]: text})
        expect(app.box(CELLS[0])).to_have_accessible_description(re.compile(cause))
        app.expect_no_answer()
        expect(app.box(CELLS[0])).to_have_value(text)
    app.counts(0, 2, 0, 8)
    app.shows("no patients with the disease")
    app.counts("1.234", "1 234", "１２３４", "1,234", prior="0,24")
    assert app.answer() == approx(0.0024)
    app.shows("about 1 in 417")
    app.counts(1, 8, 9, 2)
    expect(app.view.locator(".patient")).to_contain_text("Not shown to beat chance")
    app.counts(8, 0, 2, 10, prior=50)
    expect(app.output()).to_have_text("at least 73%")  # 2.78 / 3.78


def test_an_answer_is_withdrawn_within_the_keystroke(visit):
    app = visit()
    app.answer()
    left = app.box(PRIOR).evaluate("""box => {
        Worker.prototype.postMessage = () => {};  // Python never hears of it.
        box.value = "20";
        box.dispatchEvent(new Event("input", { bubbles: true }));
        return document.querySelectorAll("output[data-value]").length;
    }""")
    assert left == 0
    expect(app.output()).to_be_hidden()
    app.lacks("43.5%")
    app.lacks("2,064")


def test_what_is_typed_while_python_starts_is_answered(visit):
    hold = """const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
            if (message.kind === "start") window.release = () => post.call(this, message);
            else post.call(this, message);
        };"""
    app = visit(script=hold, ready=False)
    app.counts(9, 2, 1, 8, prior=1)
    app.expect_state("loading")
    app.expect_no_answer()
    app.page.evaluate("release()")
    assert app.answer() == approx(1 / 23)


def test_the_other_modes_and_which_one_is_remembered(visit):
    app = visit()
    app.choose("Sensitivity, specificity")
    app.fill({"Sensitivity": "0.98", "Specificity": "0.8", PRIOR: "50"})
    app.shows("look like proportions")
    app.expect_no_answer()
    app.press("Use 98% and 80%")
    assert app.answer() == approx(98 / 118)
    app.choose("Likelihood ratios")
    app.fill({"LR+": "4", "Lower limit of LR+": "2", "Upper limit of LR+": "9"})
    app.shows("80.0%", "66.7% to 90.0%", "Enter LR−")
    app.page.reload()
    expect(app.box("LR+")).to_have_value("")
    expect(app.box(PRIOR)).to_have_value("")
    assert app.storage() == {"youden.mode": "ratios"}


def test_pasted_cells_fill_the_table_as_it_is_laid_out(visit):
    app = visit()

    def cells():
        return [app.box(name).input_value() for name in CELLS]

    app.box(CELLS[3]).evaluate(PASTE, "\tD+\tD-\r\nT+\t85\t51\r\nT-\t16\t1 182\r\n")
    assert cells() == ["85", "51", "16", "1 182"]
    before = app.answer()
    app.press("Transpose")
    assert app.answer() == before
    app.box(CELLS[0]).evaluate(PASTE, "9\t1\n2\t8")
    assert cells() == ["9", "2", "1", "8"]
    app.box(CELLS[0]).evaluate(PASTE, "85\t151")
    app.shows("Paste just the four counts")
    assert cells() == ["9", "2", "1", "8"]


def test_the_prior_by_switch_slider_drag_and_keys(visit):
    app = visit()
    app.counts(9, 2, 1, 8, prior="0.25")
    app.answer()
    app.choose("1 in")
    expect(app.box(PRIOR)).to_have_value("400")
    app.fill({PRIOR: "1,000"})
    assert app.answer() == approx(4.5 / 1003.5)
    app.choose("%")
    app.page.get_by_role("slider", name="Prior, from").press("Home")
    expect(app.box(PRIOR)).to_have_value("0.01")

    figure = app.figure("at every prior")
    plot, ticks = figure.get_by_role("slider"), figure.locator("[aria-label='x-axis tick'] path")
    plot.scroll_into_view_if_needed()
    quarter, half = (ticks.nth(n).bounding_box() for n in (1, 2))
    app.page.mouse.move(quarter["x"], quarter["y"] - 80)
    app.page.mouse.down()
    app.page.mouse.move(half["x"] + half["width"] / 2, half["y"] - 80, steps=5)
    app.page.mouse.up()
    expect(app.box(PRIOR)).to_have_value("50")
    for _ in range(3):
        plot.press("ArrowRight")
    expect(app.box(PRIOR)).to_have_value("53")

    # The patient's point is drawn where the axes say that the answer is.
    after = app.answer()
    bottom, top = (
        figure.locator("[aria-label='y-axis tick'] path").nth(n).bounding_box()["y"] for n in (0, 4)
    )
    point = figure.locator("[aria-label=dot] > *").first.bounding_box()
    assert (bottom - point["y"] - point["height"] / 2) / (bottom - top) == approx(after, abs=0.01)
    app.page.get_by_label("Log-odds axes").check()
    expect(figure).to_contain_text("0.01%")
    app.press("Numbers: Probability")
    expect(figure.get_by_role("row", name="50% 81.8%")).to_be_visible()


def test_a_tap_moves_the_prior_and_a_scroll_does_not(visit):
    app = visit(**PHONE)
    plot = app.figure("at every prior").get_by_role("slider")
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    gesture = {"x": 250, "y": box["y"] + 150, "yDistance": 90, "gestureSourceType": "touch"}
    app.page.context.new_cdp_session(app.page).send("Input.synthesizeScrollGesture", gesture)
    expect(app.box(PRIOR)).to_have_value("10")
    plot.tap(position={"x": 250, "y": 150})
    assert app.answer() > 0.9


@pytest.mark.parametrize("cells", [(157, 14, 18, 94), (17, 0, 3, 48)])
def test_the_prior_and_both_answers_fit_above_a_phones_keyboard(visit, cells):
    app = visit(**PHONE)
    app.counts(*cells, prior="0.24")
    app.page.set_viewport_size({"width": 360, "height": 400})
    for part in (
        app.box(PRIOR),
        app.output(),
        app.output("negative"),
        *app.view.locator(".interval").all(),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_threshold_chain_pictures_and_a_new_patient(visit, device):
    app = visit(**device)
    app.choose("Sensitivity, specificity")
    app.fill({"Sensitivity": 90, "Specificity": 80, PRIOR: 10})
    app.unfold("Will the result change", "Several tests", "Pictures", "More measures")
    app.fill({"I would treat": 50})
    app.shows("from 18.2% to 88.9%", "The result will not change what you do")
    expect(app.figure("at every prior").locator("[aria-label=rect] rect")).to_have_count(1)
    app.fill({"Specificity": 90})
    for _ in range(2):
        app.press("Add a positive")
    app.shows(
        "90.0% if the tests err independently, and 47.1% to 100%",
        "“Both positive”",
        "“Either positive”",
    )
    expect(app.figure("100 such patients")).to_contain_text("9 with the disease, positive")
    expect(app.figure("Fagan")).to_contain_text("After a positive: 50.0% (LR 9.00)")
    app.fill({PRIOR: "0.01"})
    expect(app.figure("Frequency tree")).to_contain_text("100,000")
    app.press("New patient")
    app.expect_no_answer()
    app.lacks("err independently")
    expect(app.box(PRIOR)).to_be_focused()
    expect(app.box("Sensitivity")).to_have_value("90")


def test_more_measures(visit):
    app = visit()
    app.counts(85, 51, 16, 182, prior=5)
    app.unfold("More measures", "J as published")
    app.choose("Clopper-Pearson")
    app.fill({"Weight on sensitivity": 75})
    app.shows("75.6% to 90.7%", "Sample's PPV", "Weighted J", "Chen 2015")  # statsmodels
    app.press("Use its prevalence as the prior")
    assert app.answer() == approx(85 / 136)


def test_awkward_tables_and_priors_draw_without_fault(visit):
    app = visit()
    app.unfold("Will the result change", "Pictures")
    app.fill({"I would treat": 30})
    for log_odds in (False, True):
        app.page.get_by_label("Log-odds axes").set_checked(log_odds)
        for cells, prior, positive in [
            ((9, 2, 1, 8), "0", "0%"),
            ((9, 2, 1, 8), "100", "100%"),
            ((0, 0, 5, 7), "20", "Not known"),
            ((1, 0, 0, 1), "1/1000000000", "<0.000001%"),
            ((10**9, 1, 1, 10**9), "99.999", ">99.9%"),
            ((0, 3, 12, 40), "50", "at most 81%"),  # statsmodels: LR+ is at most 4.01.
        ]:
            app.counts(*cells, prior=prior)
            expect(app.output()).to_contain_text(positive)
            assert "NaN" not in app.view.inner_html()
