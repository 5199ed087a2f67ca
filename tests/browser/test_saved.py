"""My tests and links. The fixtures are version 1 as released, and must always open."""

import json

import pytest
from playwright.sync_api import expect
from pytest import approx

from driver import CELLS, FIXTURES

PRIOR = "Pre-test probability"
EXPORT = FIXTURES / "tests-v1.json"
LINK = (FIXTURES / "link-v1.txt").read_text().strip()
STORED = json.loads((FIXTURES / "storage-v1.json").read_text("utf-8"))
ABOUT = ["D-dímero", "Pulmonary embolism", "A made-up study", "≥ 500 µg/L", "Fixture"]


def with_storage(app, entries):
    app.page.evaluate("entries => Object.assign(localStorage, entries) && null", entries)
    app.page.reload()
    return app


def listed(app):
    return app.view.locator(".list h3")


def test_save_use_search_edit_delete_and_undo(visit, device):
    app = visit(**device)
    app.counts(9, 2, 1, 8, prior="37.77")
    app.save_test("<img src=x>", **{"Target condition": "Anémie", "Source": "=1+1"})
    assert "37.77" not in json.dumps(app.storage())
    app.page.reload()
    app.select("Choose a test", "<img src=x>")
    expect(app.box(PRIOR)).to_have_value("")  # The example's prior is not this patient's.
    app.fill({PRIOR: 1})
    assert app.answer() == approx(1 / 23)
    app.shows("<img src=x>", "Anémie", "=1+1")
    expect(app.page.locator("img")).to_have_count(0)

    app.go("My tests")
    app.fill({"Search": "anemie"})
    expect(listed(app)).to_have_count(1)
    app.fill({"Search": "other"})
    app.shows("No test matches")
    app.fill({"Search": ""})
    app.press("Edit")
    app.fill({"Name": "Ferritin", CELLS[0]: "x"})
    save = app.page.get_by_role("button", name="Save", exact=True)
    expect(save).to_be_disabled()
    app.fill({CELLS[0]: 19})
    save.click()
    before = app.storage()
    app.press("Delete Ferritin")
    assert app.storage() == {}
    app.press("Undo")
    assert app.storage() == before
    app.press("Use Ferritin")
    assert app.answer() == approx(4.75 / 103.75)


def test_export_then_import_in_a_fresh_profile(visit):
    first = visit("#tests")
    first.upload("Import", EXPORT)
    first.shows("Imported 3 tests")
    exported = first.downloaded("Export").decode()
    assert json.loads(exported) == json.loads(EXPORT.read_text("utf-8"))
    second = visit("#tests")
    second.upload("Import", "\ufeff" + exported)
    expect(listed(second)).to_have_text(["D-dímero", "Rates", "Ratios"])
    second.upload("Import", exported)
    second.shows("Imported 0 tests. 3 already here")
    second.press("Use D-dímero")
    second.fill({PRIOR: 50})
    second.shows(*ABOUT)
    for name, answer in [("D-dímero", 9 / 11), ("Rates", 0.9), ("Ratios", 0.8)]:
        second.select("Choose a test", name)
        assert second.answer() == approx(answer)


def test_stored_tests_open_whole(visit):
    app = with_storage(visit(), STORED)
    app.select("Choose a test", "D-dímero")
    app.fill({PRIOR: 1})
    assert app.answer() == approx(1 / 23)
    app.shows(*ABOUT)


def test_a_link_opens_in_a_fresh_profile_and_holds_no_prior(visit):
    first = visit(LINK)
    first.shows(*ABOUT)
    expect(first.box(PRIOR)).to_have_value("")
    first.fill({PRIOR: "37.77"})
    link = first.copied("Copy link")
    assert link.endswith(LINK)
    second = visit(url=link)
    second.fill({PRIOR: 1})
    assert second.answer() == approx(1 / 23)
    third = visit("#tests")
    third.unfold("Open a link")
    third.fill({"Link": f"https://clinic.example/youden/{LINK}"})
    third.page.get_by_role("button", name="Open", exact=True).click()
    third.shows("From a link D-dímero")


@pytest.mark.parametrize(
    ("link", "cause"), [(LINK[:-6], "cut short"), (LINK.replace("v=1", "v=2"), "newer version")]
)
def test_a_bad_link_gives_no_answer(visit, link, cause):
    app = visit(link)
    app.shows(cause)
    app.expect_no_answer()


def test_back_and_forward_lose_no_input(visit):
    app = visit(LINK)
    app.fill({CELLS[0]: 19, PRIOR: 1})
    app.go("Compare", "Many tests")
    app.fill({"One test a row": "x,1,2"})
    for _ in range(2):
        app.page.go_back()
    assert app.answer() == approx(4.75 / 103.75)
    for _ in range(2):
        app.page.go_forward()
    expect(app.box("One test a row")).to_have_value("x,1,2")


def test_blocked_storage(visit):
    block = """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("", "SecurityError") },
    })"""
    app = visit(script=block)
    app.counts(9, 2, 1, 8)
    app.save_test("Mine")
    app.shows("storage is blocked")
    app.go("My tests")
    assert json.loads(app.downloaded("Export"))["tests"][0]["name"] == "Mine"


def test_full_storage_keeps_the_test_until_there_is_room(visit):
    app = with_storage(visit(), STORED)
    app.page.evaluate("""() => {
        for (let size = 2 ** 22, n = 0; size >= 1; )
            try { localStorage["filler" + n++] = "x".repeat(size) } catch { size /= 2 }
    }""")
    app.fill({"Sensitivity": 90, "Specificity": 80})
    app.save_test("Mine")
    app.shows("storage is full")
    app.go("My tests")
    expect(listed(app)).to_have_text(["D-dímero", "Mine"])
    assert STORED.items() <= app.storage().items()
    app.press("Delete D-dímero")
    app.lacks("storage is full")
    app.page.reload()
    expect(listed(app)).to_have_text(["Mine"])


def test_damaged_and_newer_entries_are_left_alone(visit):
    odd = {
        "youden.test.cut": '{"version":1,"na',
        "youden.test.new": '{"version":2,"title":"Later"}',
    }
    app = with_storage(visit("#tests"), STORED | odd)
    app.shows("damaged", "newer version", "Nothing has been changed")
    app.upload("Import", EXPORT)
    expect(listed(app)).to_have_count(3)
    assert odd.items() <= app.storage().items()
    assert {entry["text"] for entry in json.loads(app.downloaded("Download a copy"))} == set(
        odd.values()
    )


def test_damaged_and_newer_files_change_nothing(visit):
    app, text = with_storage(visit("#tests"), STORED), EXPORT.read_text("utf-8")
    for content, cause in [
        (text[:300], "damaged"),
        (text.replace('"version": 1', '"version": 2'), "newer version"),
        ("{}", "no file of Youden's"),
    ]:
        app.upload("Import", content)
        app.shows(cause, "Your tests are unchanged")
        assert app.storage() == STORED
    app.upload("Import", text.replace('"mode": "rates"', '"mode": 7'))
    app.shows("Test 2 in the file was left out", "Imported 1 test.")


def test_two_tabs_lose_nothing(visit):
    first = with_storage(visit("#tests"), STORED)
    second = visit("#tests", beside=first)
    for app, name in ((first, "From the first"), (second, "From the second")):
        app.press("Edit")
        app.fill({"Name": name})
    for app in (first, second):
        app.page.get_by_role("button", name="Save", exact=True).click()
        app.page.wait_for_timeout(300)
    second.shows("both versions are kept")
    first.shows("Another tab changed your tests")
    for app in (first, second):
        expect(listed(app)).to_have_text(["From the first", "From the second"])
