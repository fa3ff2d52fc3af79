"""The OLED in a page. Every page gets a public screen; a private one is lent, for a moment at a time, to one page."""

from __future__ import annotations

import time
from collections.abc import Callable

from flask import Flask, Response, request

from companion.runtime.display import Display
from companion.ui.screen import Option
from companion.web.keys import Keys
from companion.web.server import as_json

# A private screen stays lit this long after the box last stood by it: many polls, but little time to turn round.
LIT_SECONDS = 1.0
COVER = "Only the page that opened this screen shows it."


def public(display: Display, cover: str = "") -> dict[str, object]:
    """What any page may know of the screen. With a `cover`, that sentence stands in its place."""
    screen = display.screen
    if cover or screen.private:
        return {"oled": "", "text": cover or COVER, "covered": True, "private": screen.private, "keys": (), "ids": ()}
    ids = [key.id if isinstance(key, Option) else "" for key in screen.keys]
    return {**_shown(display), "covered": False, "private": False, "keys": list(map(str, screen.keys)), "ids": ids}


def lend_private(app: Flask, keys: Keys, latest: Callable[[], Display | None]) -> None:
    """Adds the one route by which a private screen leaves the box. `latest` is timed by `time.monotonic`."""

    @app.get("/private")
    def private() -> Response:
        display, page = latest(), request.args.get("page", type=float)
        if not (display and display.screen.private and page is not None and keys.owns(page)):
            return Response(status=204)
        seconds, while_held = display.at + LIT_SECONDS - time.monotonic(), display.role_of is not None
        if seconds <= 0 or (while_held and not keys.holds(page)):
            return Response(status=204)
        return as_json({**_shown(display), "seconds": seconds, "while_held": while_held})


def _shown(display: Display) -> dict[str, object]:
    """The bitmap has a bit a pixel, row by row."""
    return {"oled": display.image.convert("1").tobytes(), "text": display.screen.text}
