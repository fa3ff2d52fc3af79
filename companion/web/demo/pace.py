"""Holds a simulated game back to what a person can follow."""

from __future__ import annotations

import time
from collections.abc import Callable

UNWATCHED_SECONDS = 3.0  # with no page asking for this long, the crew waits for one
READING_SECONDS = 3.0  # a page with a dialog open says so every second: one that has not for this long has gone
GLANCE_SECONDS = 0.03  # how soon a change of pace is noticed


class Pace:
    """Any thread may set it; the game's own thread calls `linger` and `told`."""

    def __init__(self) -> None:
        self.speed = 1.0
        self.paused = False
        self._stepping = False
        self._watched = self._read = float("-inf")
        self._resumed = time.monotonic()

    def watched(self) -> None:
        self._watched = time.monotonic()

    def reading(self, reading: bool) -> None:
        self._read = time.monotonic() if reading else float("-inf")

    @property
    def unattended(self) -> bool:
        """No page is in view, or the visitor is reading something that lies over the table."""
        now = time.monotonic()
        return now - self._watched > UNWATCHED_SECONDS or now - self._read < READING_SECONDS

    def pause(self, paused: bool) -> None:
        self._stepping, self.paused = False, paused

    def step(self) -> None:
        """Run up to the next sentence."""
        self._stepping = self.paused = True

    def told(self) -> None:
        self._stepping = False

    def linger(self, seconds: float, meanwhile: Callable[[], None]) -> None:
        """Let so much of the game's time pass, counting what the work since the last call took."""
        while True:
            meanwhile()
            now = time.monotonic()
            left = self._resumed + seconds / self.speed - now
            held = (self.paused and not self._stepping) or self.unattended
            if left <= 0 and not held:
                break
            time.sleep(GLANCE_SECONDS if held else min(left, GLANCE_SECONDS))
        self._resumed = now
