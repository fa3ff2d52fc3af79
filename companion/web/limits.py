"""What keeps strangers and crowds on the network from troubling the table."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

FREE_GUESSES = 5  # old tabs and slips of the thumb
GUESS_SECONDS = 10.0  # at this rate, trying half of all tokens takes over a century
ADDRESSES = 256  # a home network's worth
REST = 9  # times the work just done: answers take a tenth of one core at most
BURST_SECONDS = 0.5  # rest may be put off for this long, so that one phone loading a page never waits


class Guesses:
    """Wrong tokens, by address. One that has used up its guesses is not even told when it is right."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._forgiven_at: dict[str, float] = {}

    def allowed(self, address: str) -> bool:
        owed = self._forgiven_at.get(self._account(address), 0.0) - self._clock()
        return owed <= (FREE_GUESSES - 1) * GUESS_SECONDS

    def wrong(self, address: str) -> None:
        account = self._account(address)
        self._forgiven_at[account] = max(self._clock(), self._forgiven_at.get(account, 0.0)) + GUESS_SECONDS

    def _account(self, address: str) -> str:
        """Once the book is full, all further addresses share one account."""
        if len(self._forgiven_at) >= ADDRESSES:
            self._forgiven_at = {known: at for known, at in self._forgiven_at.items() if at > self._clock()}
        return address if address in self._forgiven_at or len(self._forgiven_at) < ADDRESSES else "others"


class Unhurried:
    """Makes a one-threaded application rest between requests, since it shares its interpreter with the referee."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._rested_at = 0.0
        self._worked = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # The thread's own clock also counts what the server did with the last answer.
        before, self._worked = self._worked, time.thread_time()
        now = time.monotonic()
        self._rested_at = max(self._rested_at, now - BURST_SECONDS) + (REST + 1) * (self._worked - before)
        if self._rested_at > now:
            time.sleep(self._rested_at - now)
        return self._app(environ, start_response)
