"""The hosted copy, under a sub-path."""

import os
import re
import time

from playwright.sync_api import expect
from pytest import approx

from driver import FIXTURES
from serving import serve
from support import cli

LINK = (FIXTURES / "link-v1.txt").read_text().strip()


def test_one_visit_is_enough_to_work_offline(visit, tmp_path, page_file):
    assert cli("page", "--site", tmp_path / "clinic" / "tools").status == 0
    with serve(tmp_path) as server:
        address = f"{server.url}clinic/tools/"
        app = visit(url=address, offline=False)
        app.shows("Ready for offline use")
        session = app.page.context.new_cdp_session(app.page)
        assert session.send("Page.getAppManifest")["errors"] == []
        # A test's profile is private, and nothing else may keep Chromium from installing it.
        obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
    app.page.reload()
    app.counts(9, 2, 1, 8, prior=1)
    assert app.answer() == approx(1 / 23)
    assert app.downloaded(app.page.get_by_role("link", name="Download")) == page_file.read_bytes()

    linked = visit(LINK, url=address, beside=app)
    linked.shows("D-dímero")
    linked.go("Cut-off")
    linked.press("Example: breast cancer")
    linked.shows("0.938 (0.914 to 0.955)")


def test_an_update_keeps_saved_tests(visit, tmp_path):
    site = tmp_path / "app"
    cli("page", "--site", site)
    with serve(tmp_path) as server:
        app = visit(url=f"{server.url}app/", offline=False)
        app.shows("Ready for offline use")
        app.counts(9, 2, 1, 8)
        app.save_test("Mine")
        next_edition = {
            "index.html": ("<body>", '<body id="next">'),
            "service-worker.js": ('EDITION = "', 'EDITION = "next'),
        }
        for name, (old, new) in next_edition.items():
            (site / name).write_text((site / name).read_text("utf-8").replace(old, new, 1), "utf-8")
            os.utime(site / name, (time.time() + 60,) * 2)
        app.page.reload()
        app.shows("A new version is ready")
    app.press("Reload")
    expect(app.page.locator("body")).to_have_id("next")
    app.select("Choose a test", "Mine")
    app.fill({"Pre-test probability": 1})
    assert app.answer() == approx(1 / 23)
    (cache,) = app.page.evaluate("caches.keys()")
    assert re.search(" next", cache)
