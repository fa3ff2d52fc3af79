"""Steering the demo, by its orders or through its page."""

import json
import re

import pytest

from tests.web.client import fetch


def expect(locator):
    """Imported only when used, so that tests which need no browser run without Playwright."""
    return pytest.importorskip("playwright.sync_api").expect(locator)


def order(server, what, **details):
    return fetch(server, "/do", {"do": what, **details})


def state(server):
    return json.loads(fetch(server, "/state")[1])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def screen_says(page, words):
    expect(page.locator("#oled")).to_have_attribute("aria-label", re.compile(words))


def worth(card):
    return 1 if card[0] == "A" else int(card[:-1])


def is_refused(page, rule):
    expect(page.locator("#handset")).to_have_attribute("data-tone", "refusal")
    expect(page.locator("#story li.refusal")).to_contain_text(rule)
