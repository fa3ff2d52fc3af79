"""The buttons of a page. It says which are down, again and again while any is, so a lost page holds none for long."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Set

import msgspec
from flask import Flask

from companion.ui.events import Key
from companion.web.server import posted

LEASE_SECONDS = 1.5  # the page repeats itself three times a second


class _Held(msgspec.Struct):
    held: set[Key]
    page: float = 0.0  # tells one page from another
    serial: int = 0  # a closing page's last word can overtake the one before


class Keys:
    def __init__(
        self, app: Flask, on_key: Callable[[Key, bool], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._on_key = on_key
        self._clock = clock
        self._lock = threading.RLock()
        self._held: Set[Key] = set()
        self._heard = clock()
        self._latest = _Held(set())
        app.add_url_rule("/keys", "keys", self._receive, methods=["POST"])

    def expire(self) -> None:
        with self._lock:
            if self._clock() - self._heard > LEASE_SECONDS:
                self._hold(set())

    def _receive(self) -> tuple[str, int]:
        word = posted(_Held)
        with self._lock:
            if word.page != self._latest.page or word.serial >= self._latest.serial:
                self._latest = word
                self._hold(word.held)
        return "", 204

    def _hold(self, keys: Set[Key]) -> None:
        with self._lock:
            before, self._held, self._heard = self._held, keys, self._clock()
            for key in sorted(before - keys):
                self._on_key(key, False)
            for key in sorted(keys - before):
                self._on_key(key, True)
