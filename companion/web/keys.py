"""The buttons of a page. It says which are down, again and again while any is, so a lost page holds none for long."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Set

import msgspec
from flask import Flask, abort

from companion.runtime.keypad import BOUNCE_SECONDS
from companion.ui.events import Key
from companion.web.server import posted

LEASE_SECONDS = 1.5  # the page repeats itself three times a second


class _Report(msgspec.Struct):
    held: set[Key]
    page: float = 0.0  # tells one page from another
    serial: int = 0  # a closing page's last report can overtake the one before


class Keys:
    """Takes the presses of any number of pages, one page at a time, and knows whose a private screen is."""

    def __init__(self, app: Flask, on_key: Callable[[Key, bool], None], private: Callable[[], bool]) -> None:
        self._on_key = on_key
        self._private = private
        self._lock = threading.RLock()
        self._reports: dict[float, _Report] = {}  # each page's latest
        self._held: Set[Key] = set()
        self._holder: float | None = None
        self._owner: float | None = None
        self._heard = time.monotonic()
        self._released: dict[Key, float] = {}
        app.add_url_rule("/keys", "keys", self._receive, methods=["POST"])

    def owns(self, page: float) -> bool:
        """Whether this page pressed the last key before the screen turned private."""
        return page == self._owner

    def holds(self, page: float) -> bool:
        with self._lock:
            return page == self._holder and bool(self._held)

    def expire(self) -> None:
        with self._lock:
            if time.monotonic() - self._heard > LEASE_SECONDS:
                self._hold(set())

    def _receive(self) -> tuple[str, int]:
        report = posted(_Report)
        self._outwait_bounce(report.held)
        with self._lock:
            before = self._reports.get(report.page, _Report(set()))
            if report.serial >= before.serial:
                self._reports[report.page] = report
                self._follow(report, pressed=report.held - before.held)
        return "", 204

    def _outwait_bounce(self, keys: Set[Key]) -> None:
        """Reports that were held up arrive in a bunch, and the box would take the second tap for a bouncing switch."""
        released = max((self._released.get(key, 0.0) for key in keys), default=0.0)
        time.sleep(max(released + BOUNCE_SECONDS - time.monotonic(), 0.0))

    def _follow(self, report: _Report, pressed: Set[Key]) -> None:
        """A key that was refused or has expired stays up until it is pressed anew: nobody meant a second press."""
        if self._held and report.page != self._holder:
            if pressed:
                abort(409, "Another page is holding a key.")
            return
        if pressed and not self._private():
            self._owner = report.page
        self._holder, self._heard = report.page, time.monotonic()
        self._hold((self._held & report.held) | pressed)

    def _hold(self, keys: Set[Key]) -> None:
        before, self._held = self._held, keys
        for key in sorted(before - keys):
            self._on_key(key, False)
            self._released[key] = time.monotonic()
        for key in sorted(keys - before):
            self._on_key(key, True)
