import shutil
from contextlib import ExitStack

import pytest

from companion.simulator.rig import Rig
from companion.web import demo, keys, screens
from companion.web.demo import live_game
from companion.web.demo.orders import NewGame
from tests.waiting import PATIENCE, eventually
from tests.web.client import AGES
from tests.web.visiting import order, state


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


@pytest.fixture
def table(monkeypatch):
    """Starts a demo that is paused at its first turn."""

    def stands_still(rig):
        return rig.screen.private and rig.match.history

    # However busy the machine, a held key stays held, and a role stays lit until the key is let go.
    monkeypatch.setattr(keys, "LEASE_SECONDS", AGES)
    monkeypatch.setattr(screens, "LIT_SECONDS", AGES)
    monkeypatch.setattr(live_game, "LONGEST_GAP", 0.1)
    wait = Rig.wait
    monkeypatch.setattr(Rig, "wait", lambda rig, seconds: wait(rig, 0 if stands_still(rig) else seconds))
    with ExitStack() as stack:

        def start(*deal, seed=1, lean=0.0, **how):
            server = stack.enter_context(demo.running(NewGame(*deal, **how), seed, lean=lean))
            order(server, "speed", times=20)
            order(server, "step")
            eventually(lambda: state(server)["story"])
            return server

        yield start
