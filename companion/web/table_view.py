"""The table view for a TV, and the calls that any page may speak. Every server has them, from a Window alone."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, abort, render_template

from companion.engine.lesson import YOUR_TURN
from companion.games import GAMES
from companion.runtime.window import Remark, Window
from companion.web.server import as_json

LAST_MOVES = 6  # more than the page has room for


def routes(window: Callable[[], Window | None]) -> Blueprint:
    """Each game of the demo has a box of its own, so the window is asked for every time."""
    view = Blueprint("table_view", __name__)

    @view.get("/table")
    def page() -> str:
        return render_template("table_view.html")

    @view.get("/table/state")
    def state() -> Response:
        return as_json(_state(window() or abort(503, "The table is being laid.")))

    @view.get("/calls")
    def calls() -> Response:
        return as_json(box.calls if (box := window()) else ())

    return view


def _state(window: Window) -> dict[str, object]:
    snapshot = window.snapshot
    current, tip = snapshot.current, window.tip
    return {
        "playing": snapshot.playing,
        "title": GAMES[current.game].title if current else "",
        "current": current and replace(current, story=current.story[-LAST_MOVES:]),
        "remark": window.remark or (Remark("plain", YOUR_TURN, (tip,), ()) if tip else None),
        "tally": snapshot.tally,
    }
