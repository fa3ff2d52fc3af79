import shutil

import pytest

from tests.web.client import PATIENCE


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on the PATH (apt install chromium)")
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=1000 * PATIENCE)
    with playwright.sync_playwright() as driver:
        # The browser's own look-ups get nowhere: these pages need nothing but their server.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = driver.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", offline], timeout=1000 * PATIENCE
        )
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens pages, and fails the test if a script of theirs does."""
    contexts, errors = [], []

    def open_page(url, width=1280, height=800, touch=False, clock=False):
        size = {"width": width, "height": height}
        # With no graphics card, fading each frame in would cost more than the game does.
        contexts.append(browser.new_context(viewport=size, has_touch=touch, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        if clock:
            page.clock.install()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
