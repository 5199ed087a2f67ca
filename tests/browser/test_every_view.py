"""What holds in every view: accessibility, fit, saved plots and printing."""

import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from driver import DESKTOP, FIXTURES
from support import ROOT

AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")
VIOLATIONS = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`);
}"""
SMALL_TARGETS = """() =>
    [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .map(element => element.closest(".check") ?? element)
    .filter(element => element.checkVisibility())
    .filter(element => Math.min(element.offsetWidth, element.offsetHeight) < 44)
    .map(element => element.outerHTML.slice(0, 120))"""


def tour(app):
    """Opens each view with everything unfolded, and yields its name."""
    app.select("Choose a test", "Example: HIV ELISA, general population")
    app.press("Assume a study")
    app.unfold("Will the result", "Several tests", "Pictures", "More measures", "J as published")
    app.fill({"I would treat": 20})
    for outcome in ("positive", "negative"):
        app.press(f"Add a {outcome}")
    app.press("Save test")
    app.press("Numbers")
    yield "bedside"
    app.choose("2×2 counts")
    app.counts(1, "x", 3, "")
    yield "bedside with errors"
    app.choose("Likelihood ratios")
    app.fill({"LR+": 5})
    yield "bedside with one ratio"
    app.go("My tests")
    app.upload("Import", FIXTURES / "tests-v1.json")
    app.unfold("Open a link")
    yield "my tests"
    app.press("Edit")
    yield "editing a test"
    app.go("Compare")
    app.press("Example: same patients")
    yield "two tests"
    app.choose("Yes, I know")
    yield "cross-tables"
    app.go("Many tests")
    app.press("Example: 33")
    app.unfold("Every pair")
    yield "many tests"
    app.go("Plan a study")
    yield "planning"
    app.go("Cut-off")
    app.press("Example: breast cancer")
    app.unfold("More criteria", "Binormal", "Predictive values", "Ranges of", "Every cut-off")
    yield "cut-off"
    app.go("Learn")
    app.shows("500,000 tables", "1,000 studies")
    yield "learn"
    app.go("About")
    app.unfold("Licences", "preact")
    yield "about"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "size", [DESKTOP, {"viewport": {"width": 320, "height": 640}}], ids=["1280", "320"]
)
def test_accessible_and_fitting(visit, scheme, size):
    app, faults = visit(color_scheme=scheme, **size), {}
    app.page.evaluate(AXE)
    for view in tour(app):
        app.settle()
        found = app.page.evaluate(VIOLATIONS) + app.page.evaluate(SMALL_TARGETS)
        if app.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append("the page scrolls sideways")
        faults |= {view: found} if found else {}
    assert faults == {}


def test_every_plot_saves_and_gives_its_numbers_and_every_view_prints(visit):
    app, plots = visit(color_scheme="dark"), 0
    for view in tour(app):
        app.settle()
        for figure in app.view.locator("figure:visible").all():
            title = figure.locator("figcaption").inner_text()
            markup = app.downloaded(figure.get_by_role("button", name="Save SVG")).decode()
            svg = ElementTree.fromstring(markup)
            assert title in "".join(svg.itertext()) and len(list(svg.iter())) > 12
            assert not any(word in markup for word in ("var(", "currentColor", "NaN", "#e8edf2"))
            png = app.downloaded(figure.get_by_role("button", name="Save PNG"))
            assert struct.unpack(">I", png[16:20])[0] == int(4 * float(svg.get("width")))
            if not figure.get_by_role("table").count():
                figure.get_by_role("button", name="Numbers:").click()
            expect(figure.get_by_role("cell").first).to_be_visible()
            plots += 1
            app.page.wait_for_timeout(120)  # Chromium drops downloads that come ten to a second.
        app.page.emulate_media(media="print")
        app.shows("Version 0.", "not a certified medical device")
        if view not in ("my tests", "editing a test"):
            app.shows("Methods")
        expect(app.page.locator("nav:visible, .tools button:visible")).to_have_count(0)
        app.page.emulate_media(media="screen")
    assert plots >= 27


def test_the_bedside_works_by_keyboard_alone(visit):
    app = visit()
    reached = []
    for _ in range(17):
        app.page.keyboard.press("Tab")
        reached.append(app.page.evaluate("document.activeElement.ariaLabel"))
        if typed := {
            "True positives": "9",
            "False positives": "2",
            "False negatives": "1",
            "True negatives": "8",
        }.get(reached[-1]):
            app.page.keyboard.type(typed)
    assert "Prior, from 0.01% to 99.99%" in reached
    expect(app.page.get_by_role("status", name="After a positive")).to_have_text("33.3%")
