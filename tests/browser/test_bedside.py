"""One patient's sheet. Expected values are by hand, from the sources' figures."""

import json
import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from driver import CELLS, PHONE, PRIOR

HOLD_PYTHON = """const post = Worker.prototype.postMessage, held = [];
    Worker.prototype.postMessage = function (...message) { held.push([this, message]) };
    window.release = () => {
        Worker.prototype.postMessage = post;
        for (const [worker, message] of held) post.apply(worker, message);
    };"""
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"
MOVABLE_CLOCK = "const now = Date.now; window.minutes = 0; Date.now = () => now() + minutes * 6e4"
UNCOVERED = """target => {
    const { left, top, bottom } = target.getBoundingClientRect();
    const seen = y => target.contains(document.elementFromPoint(left + 10, y));
    return seen(top + 2) && seen(bottom - 2);
}"""


def after(prior, *ratios):
    odds = prior / (1 - prior)
    for ratio in ratios:
        odds *= ratio
    return odds / (1 + odds)


class Phone:
    """A phone whose taps are counted. Only what is in sight can be tapped, unless one scrolls."""

    def __init__(self, visit):
        permissions = ["clipboard-read", "clipboard-write"]
        self.app = visit(script=COUNT_TAPS, permissions=permissions, **PHONE)

    def tap(self, role, name, scroll=False):
        self.app.settle()  # A tap that Playwright repeats, as its target moved, would count twice.
        target = self.app.view.get_by_role(role, name=name).first
        if scroll:
            target.evaluate("target => target.scrollIntoView({ block: 'center' })")
        assert target.evaluate(UNCOVERED), name
        target.tap()

    def search(self, words, match):
        self.tap("combobox", "Find a test or condition")
        self.app.page.keyboard.type(words)
        self.tap("option", match)

    def copy(self, taps):
        self.tap("button", "Copy for the chart")
        self.app.shows("Copied.")
        assert self.app.page.evaluate("taps") == taps
        return self.app.page.evaluate("navigator.clipboard.readText()")


def embolism(app, prior="Wells low"):
    app.find("pulmonary embolism", "Its scores")
    app.press(prior)


def pressed(app):
    return app.view.locator(".outcome[aria-pressed=true]")


def test_five_taps_and_no_scroll_from_opening_to_the_chart(visit):
    phone = Phone(visit)
    phone.search("dim", "D-dimer Pulmonary embolism")
    phone.tap("button", "Wells low")
    phone.app.shows("Patients with suspected PE", "high-sensitivity assay", "Patel 2020")
    phone.tap("button", "Record negative")
    assert phone.app.probability() == (approx(after(0.06, 3 / 41)), None)
    first, second = phone.copy(taps=5).split("\n")
    assert first == (
        "Pulmonary embolism: Wells low (6%), D-dimer negative (LR 0.073): "
        "0.46% (range 0.26% to 0.72%)."
    )
    assert "PMID 32915980" in second and "no clinician has reviewed" in second


def test_embolism_from_wells_through_perc_d_dimer_and_ct_with_one_search(visit):
    phone = Phone(visit)
    app = phone.app
    phone.search("wells pe", "Wells score, three levels")
    phone.tap("checkbox", "Heart rate above 100")
    app.shows("1.5 points", "No answer without a pre-test probability")
    phone.tap("button", "Use this score")
    phone.tap("button", "Stop below 2%", scroll=True)
    for row, zone in [
        ("PERC rule: positive", "between"),
        ("D-dimer: positive", "between"),
        ("CT pulmonary angiography: negative", "stop"),
    ]:
        phone.tap("button", row, scroll=True)
        assert app.probability()[1] == zone
        expect(app.page.locator("output[name=probability]")).to_be_in_viewport(ratio=0.99)
    assert app.probability()[0] == approx(after(0.06, 1.22, 97 / 59, 6 / 98))
    line = phone.copy(taps=9)
    assert "below the 2% threshold" in line and "Heart rate above 100" in line and "Kline" in line


def test_a_sore_throat_from_its_score_to_its_swab(visit):
    phone = Phone(visit)
    phone.search("centor", "Centor score")
    for item in ("Exudate", "No cough", "Fever"):
        phone.tap("checkbox", item)
    phone.tap("button", "Use this score")
    phone.tap("button", "Rapid strep antigen test, adults: positive", scroll=True)
    assert phone.app.probability()[0] == approx(after(0.38, 91 / 7))
    assert "Centor score, 3 points" in phone.copy(taps=8)


def test_a_ferritin_from_its_value_which_counts_only_after_a_tap(visit):
    phone = Phone(visit)
    app = phone.app
    phone.search("ferritin 30", "over age 65 Iron deficiency in anaemia Patient's value: 30 µg/L")
    phone.tap("button", "36%")
    assert app.probability()[0] == 0.36
    expect(app.view.get_by_role("button", name="Record Over 100")).to_be_disabled()
    phone.tap("button", "Record Over 18")
    assert app.probability()[0] == approx(after(0.36, 3.12))
    assert "30 µg/L" in phone.copy(taps=5)


def test_with_a_value_the_cutoffs_of_one_quantity_are_one_match_whatever_their_names(visit):
    app = visit()
    for words, quantity, cutoffs in [
        ("epds 12", "Edinburgh Postnatal Depression Scale", "EPDS, score"),
        ("fib-4 2.1", "FIB-4, hepatitis C", "FIB-4, 1.45"),
    ]:
        app.finder.fill(words)
        expect(app.view.get_by_role("option", name=quantity)).to_have_count(1)
        expect(app.view.get_by_role("option", name=cutoffs)).to_have_count(0)


def test_search_says_what_it_did_not_find_and_works_before_python_has_started(visit):
    app = visit(script=HOLD_PYTHON, ready=False)
    options = app.view.get_by_role("option")
    for words, said, first in [
        ("dmier", "This is a guess", "D-dimer"),
        ("pulmonary embolism xylometry", "no test for “xylometry”", "Pulmonary embolism"),
        ("xylometry", "Not in the library", None),
    ]:
        app.finder.fill(words)
        app.shows(said, "My own numbers")
        expect(options.first).to_contain_text(first) if first else expect(options).to_have_count(0)
    app.find("ctpa")
    app.shows("Pulmonary embolism", "Starting.")
    app.page.evaluate("release()")
    app.press("Wells high")
    assert app.answer() == approx(after(0.49, 94 / 2))


def test_a_score_follows_its_ticks_and_a_typed_total_needs_a_tap(visit):
    app = visit()
    app.find("revised geneva")
    use = app.view.get_by_role("button", name="Use this score")
    app.view.get_by_role("checkbox", name="Pain in one leg").check()
    expect(use).to_be_disabled()
    app.choose("below 75")
    use.click()
    assert app.probability()[0] == 0.09
    app.press("Revised Geneva score")
    app.choose("95 or more")
    assert app.probability()[0] == 0.26
    app.find("wells pe 7", "three levels")
    assert app.probability()[0] == 0.26
    use.click()
    assert app.probability()[0] == 0.49 and "7 points" in app.chart()


def test_a_used_up_row_offers_to_replace_the_result_and_counts_nothing_twice(visit):
    app = visit()
    app.find("phq-2", "score 2 or more")
    app.fill({PRIOR: 10})
    app.view.get_by_role("button", name="Record positive").dblclick()
    expect(pressed(app)).to_have_count(1)
    before = app.probability()
    app.press("PHQ-9, score 10 or more: negative")
    app.shows("Would replace: PHQ-2")
    assert app.probability() == before
    app.record("negative instead")
    expect(pressed(app)).to_have_accessible_name("PHQ-9, score 10 or more: negative")
    app.press("Undo")
    assert app.probability() == before


def test_a_value_picks_among_a_quantitys_cut_offs_and_asks_the_age(visit):
    app = visit(**PHONE)
    app.find("acute heart failure", "Its scores")
    app.fill({PRIOR: 30})
    app.press("NT-proBNP: Enter its value")
    expect(app.box("Measured value")).to_be_focused()
    app.page.keyboard.type("1000")
    app.shows("depends on the patient's age")
    expect(app.view.get_by_role("button", name="Record ")).to_have_count(0)
    app.fill({"Age": 60})
    app.shows("1000 is not recorded yet")
    app.record("positive")
    assert "NT-proBNP 1000 pg/mL (positive at a cut-off of 900)" in app.chart()
    app.view.get_by_role("button", name="NT-proBNP", exact=True).click()
    expect(app.box("Measured value")).to_have_value("1000")
    app.fill({"Age": 80})
    app.shows("No answer until")  # At that age 1000 is between two cut-offs, and has no ratio.
    app.fill({"Age": 40})
    assert "cut-off of 450" in app.chart()
    app.view.get_by_role("button", name="NT-proBNP", exact=True).click()
    app.press("NT-proBNP: positive")
    assert app.probability()[0] == 0.3


def test_the_verdict_the_marks_and_the_path_follow_the_thresholds(visit):
    app = visit()
    embolism(app)
    app.press("D-dimer: positive")
    assert app.probability()[1] is None  # A published threshold applies only when tapped.
    app.fill({"Stop below": 2, "Treat above": 9})
    assert app.probability()[1] is None
    app.shows("Not confirmed")
    expect(app.view.locator(".test-row", has_text="CT pulmonary")).to_contain_text("Could settle")
    app.select("Action", "Image")
    assert app.probability()[1] == "treat"
    app.shows("At or above your 9% threshold to image", "image above 9%")
    expect(app.view.locator(".settles")).to_have_count(0)
    steps = app.view.locator(".path li")
    expect(steps).to_have_text(["Wells low 6%", "D-dimer: positive 9.5%"])
    first, second = (steps.nth(n).locator(".point").bounding_box()["x"] + 7 for n in (0, 1))
    assert first < steps.last.locator(".treat").bounding_box()["x"] < second


@pytest.mark.parametrize("cause", ["copy", "handout", "time"])
def test_a_patient_is_never_inherited_unseen(visit, cause):
    app = visit(script=MOVABLE_CLOCK + "; window.print = () => {}")
    dialog = app.page.get_by_role("dialog", name="Same patient?")
    embolism(app)
    app.press("D-dimer: positive")
    app.unfold("Handout")

    def leave():
        if cause == "time":
            app.page.evaluate("minutes += 15")
        elif cause == "copy":
            app.copied("Copy for the chart")
        else:
            app.press("Print the handout")

    app.page.evaluate("minutes += 14")
    app.press("PERC rule: positive")
    expect(pressed(app)).to_have_count(2)
    leave()
    app.find("ctpa")
    expect(dialog).to_contain_text("D-dimer: positive")
    app.page.keyboard.press("Escape")
    app.box(PRIOR).click()
    app.press("Same patient")
    app.press("PERC rule: positive")
    expect(pressed(app)).to_have_count(1)
    leave()
    app.press("CT pulmonary angiography: negative")
    app.press("New patient")
    expect(pressed(app)).to_have_accessible_name("CT pulmonary angiography: negative")
    expect(app.box(PRIOR)).to_have_value("")


def test_looking_up_the_score_again_asks_whose_it_is(visit):
    app = visit()
    app.find("wells pe", "three levels")
    app.press("Use this score")
    app.press("D-dimer: negative")
    app.find("wells pe", "three levels")
    app.press("New patient")
    app.press("Use this score")
    assert app.probability()[0] == 0.06


def test_the_last_patients_ticks_are_not_used_for_the_next(visit):
    app = visit()
    embolism(app)
    app.press("Wells score, three levels")
    app.view.get_by_role("checkbox", name="Signs of DVT").check()
    app.copied("Copy for the chart")
    app.press("Use this score")
    app.press("New patient")
    expect(app.view.get_by_role("checkbox", checked=True)).to_have_count(0)
    app.shows("No answer without a pre-test probability")


def test_a_new_patient_has_nothing_of_the_last_and_none_of_it_was_stored(visit):
    app = visit()
    embolism(app)
    app.fill({PRIOR: "37.77", "Stop below": 2})
    app.press("D-dimer: negative")
    app.unfold("Handout")
    app.select("Language of the handout", "Español")
    stored = json.dumps(app.storage()) + app.page.url
    assert "37.77" not in stored and "negative" not in stored
    app.press("New patient")
    app.own_numbers()
    app.counts(90, 20, 10, 80, prior=0.1)
    app.record("negative")
    assert app.probability() == (approx(after(0.001, 1 / 8)), None)
    assert "embolism" not in app.chart()
    expect(app.view.locator(".handout")).to_have_attribute("lang", "en")


def test_the_calculator_never_touches_a_patient_unasked(visit):
    app = visit()
    embolism(app)
    app.own_numbers()
    app.counts(90, 20, 10, 80, prior=50)
    assert app.answer() == approx(4.5 / 5.5)
    app.record("positive", "Same")
    assert app.probability()[0] == approx(after(0.06, 4.5))
    app.go("Calculator")
    app.record("positive", "Same")
    app.shows("A repeat tends to err", "No answer until")
    app.press("Count it again")
    assert app.probability()[0] == approx(after(0.06, 4.5, 4.5))
    app.go("Calculator")
    app.record("negative", "New")
    assert app.probability()[0] == approx(1 / 9) and "embolism" not in app.chart()
    app.press("Undo")
    assert app.probability()[0] == approx(after(0.06, 4.5, 4.5))


def test_saving_own_numbers_under_their_condition_keeps_the_result_and_the_thresholds(visit):
    app = visit()
    app.counts(90, 5, 10, 95, prior=6)
    app.record("positive")
    app.fill({"Stop below": 2, "Treat above": 50})
    app.view.locator(".test-row .unfolds").click()
    app.press("Save test")
    app.fill({"Name": "Echo", "Target condition": "PE"})
    app.page.get_by_role("button", name="Save", exact=True).click()
    app.go("Patient")
    assert app.probability() == (approx(after(0.06, 18)), "treat")
    expect(pressed(app)).to_have_accessible_name("Echo: positive")
    app.press("D-dimer: positive")
    assert app.probability()[0] == approx(after(0.06, 18, 97 / 59))
    app.go("Tests")
    app.press("Delete Echo")
    app.go("Patient")
    app.shows("Its result no longer counts")
    assert app.probability()[0] == approx(after(0.06, 97 / 59))


def test_ones_own_test_is_added_from_the_sheet_as_a_row_of_its_kind(visit):
    app = visit(**PHONE)
    embolism(app)
    app.press("Add my own test")
    app.fill({"Name": "Echo", **dict(zip(CELLS, (90, 5, 10, 95), strict=True))})
    app.select("Kind", "Imaging")
    app.select("Fit for", "Confirming only")
    app.page.get_by_role("button", name="Save", exact=True).click()
    app.record("negative")
    app.fill({"Stop below": 2})
    assert app.probability() == (approx(after(0.06, 10 / 95)), None)
    app.press("CT pulmonary angiography: negative")
    assert app.probability() == (approx(after(0.06, 6 / 98, (10 / 95) ** 0.5)), "stop")


def test_a_pool_and_its_group_cannot_both_count(visit):
    app = visit()
    for ratio, patient in ((4, None), (9, "Same")):
        app.open(f"#v=3&name=Pool+{ratio}&measurement=m&mode=ratios&lr_positive={ratio}&end=1")
        app.shows(f"Pool {ratio}")
        app.fill({PRIOR: 50})
        app.record("positive", patient)
    app.shows("are one measurement", "No answer until")
    app.press("Replace the earlier result")
    assert app.probability()[0] == approx(0.9)


def test_a_result_of_the_example_does_not_count_for_the_patient_who_follows(visit):
    app = visit()
    app.record("positive")
    assert app.probability()[0] == approx(after(0.24, (61 / 69) / (93 / 219)))  # Recker 1998
    app.find("prostate cancer", "Its scores")
    app.lacks("(example)")
    expect(app.box(PRIOR)).to_have_value("")


def test_the_handout_prints_alone_on_one_page(visit):
    app = visit(script="window.print = () => {}")
    embolism(app, "Wells intermediate")
    app.press("D-dimer: positive")
    app.unfold("Handout")
    app.press("Print the handout")
    app.page.emulate_media(media="print")
    printed = app.page.locator("body").inner_text()
    assert printed.startswith("Pulmonary embolism") and "33 with the condition" in printed
    assert "threshold" not in printed
    assert len(re.findall(rb"/Type /Page\b", app.page.pdf())) == 1
    app.page.keyboard.press("Shift")
    app.shows("Your thresholds")


def test_the_keyboard_alone_goes_from_search_to_a_recorded_result(visit):
    app = visit()

    def tab_to(target):
        target.wait_for()
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            app.page.keyboard.press("Tab")
        expect(target).to_be_focused()

    tab_to(app.finder)
    app.page.keyboard.type("ctpa\n")
    tab_to(app.box(PRIOR))
    app.page.keyboard.type("23")
    app.answer()
    tab_to(app.view.get_by_role("button", name="Record positive"))
    app.page.keyboard.press("Enter")
    expect(pressed(app)).to_be_focused()
    assert app.probability()[0] == approx(after(0.23, 94 / 2))
    app.page.keyboard.press("Enter")
    assert app.probability()[0] == 0.23


def test_no_figure_of_the_sheet_outlasts_its_input(visit):
    app = visit()
    embolism(app)
    app.shows("0.46%")
    app.page.evaluate("Worker.prototype.postMessage = () => {}; null")  # Python never hears of it.
    app.press("Wells high")
    assert app.page.locator("output[data-value]").count() == 0
    app.lacks("0.46%")
    expect(app.view.get_by_role("button", name="Copy for the chart")).to_be_disabled()
