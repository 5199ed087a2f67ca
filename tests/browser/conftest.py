"""Each test opens the built file, alone in an empty folder, offline, in a fresh profile."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from bundler.tools import chromium
from driver import DESKTOP, PHONE, Driver
from support import ROOT

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def page_file(tmp_path_factory):
    return shutil.copy(
        ROOT / "dist" / "youden.html", tmp_path_factory.mktemp("alone") / "youden.html"
    )


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def device(request):
    return request.param


@pytest.fixture
def visit(browser, page_file):
    """Opens the page. Afterwards, no request may have left it and no error have been logged."""
    contexts, trouble = [], []

    def open_page(
        fragment="", *, url=None, script=None, beside=None, ready=True, faulty=False, **options
    ):
        context = (
            beside.page.context
            if beside
            else browser.new_context(**{"offline": True, **DESKTOP, **options})
        )
        address = url or page_file.as_uri()
        if not beside:
            contexts.append(context)
            own = (address.partition("#")[0], "data:", "blob:")
            context.on(
                "request",
                lambda request: request.url.startswith(own) or trouble.append(request.url),
            )
        page = context.new_page()
        if script:
            page.add_init_script(script)
        if not faulty:
            page.on("pageerror", lambda error: trouble.append(error.stack))
            page.on(
                "console",
                lambda line: line.type in ("error", "warning") and trouble.append(line.text),
            )
        page.goto(address + fragment)
        driver = Driver(page)
        if ready:
            driver.expect_state("ready")
        return driver

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
