"""Runs a box in real time: its own thread for the state, one for the panel and one for the camera."""

from __future__ import annotations

import threading
from collections.abc import Callable

from companion.runtime.box import Box

# A press wakes the loop at once; this is only how late a time-out or a held Back may be noticed.
TICK_SECONDS = 0.05
# A camera in mid-focus or a jammed bus is not waited for longer than this.
PARTING_SECONDS = 2.0


def run(box: Box, stop: threading.Event, each_turn: Callable[[], None] = lambda: None) -> None:
    """Returns once `stop` is set, with the panel dark, however the loop ended."""
    done = threading.Event()
    painter = threading.Thread(target=box.panel.paint_until, args=(done,), name="panel", daemon=True)
    reader = threading.Thread(target=box.eye.step_until, args=(done,), name="eye", daemon=True)
    try:
        box.panel.paint()  # before the eye's thread loads OpenCV, which takes seconds on a Pi
        painter.start()
        reader.start()
        while not stop.is_set():
            box.run_once(TICK_SECONDS)
            each_turn()
    finally:
        done.set()
        box.panel.show(None)
        if painter.is_alive():
            painter.join(PARTING_SECONDS)
        box.close()
        if reader.is_alive():
            reader.join(PARTING_SECONDS)
