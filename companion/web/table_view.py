"""The table view, for a TV or a tablet. Every server has it, and gives it a Window and nothing else of the box."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, abort, render_template

from companion.engine.lesson import YOUR_TURN
from companion.games import GAMES
from companion.runtime.window import Remark, Window
from companion.web.server import Answer

LAST_MOVES = 6  # more than the page has room for


def routes(window: Callable[[], Window | None]) -> Blueprint:
    """Each game of the demo has a box of its own, so the window is asked for every time."""
    view = Blueprint("table_view", __name__, url_prefix="/table")

    @view.get("")
    def page() -> str:
        return render_template("table_view.html")

    @view.get("/state")
    def state() -> Response:
        return Answer.of(_state(window() or abort(503, "The table is being laid."))).send()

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
