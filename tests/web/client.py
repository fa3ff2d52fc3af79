"""Reaching a test's own server on loopback, by plain HTTP or through a page."""

import http.client
import json
import os

from tests.waiting import PATIENCE

WHOLE_GAME = 4 * PATIENCE  # for the crew to play one to its end
# A lease of this length outlasts any test.
AGES = 10 * WHOLE_GAME


def fetch(server, path, body=None, headers=None):
    """The status and the body. With a body it is a POST; anything but bytes is sent as JSON."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    try:
        headers = {"Content-Type": "application/json", **(headers or {})}
        connection.request("GET" if body is None else "POST", path, data, headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def oled(page):
    """The page's screen, a byte a pixel; nothing while it is dark."""
    alphas = "canvas => canvas.getContext('2d').getImageData(0, 0, 128, 64).data.filter((_, at) => at % 4 == 3).join()"
    pixels = bytes(map(int, page.locator("#oled").evaluate(alphas).split(",")))
    return pixels if any(pixels) else b""


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def snap(page, name):
    """Keep a screenshot, if SCREENSHOTS names a folder for them."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)
