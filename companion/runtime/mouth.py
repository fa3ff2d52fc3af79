"""Says the box's calls through its speaker, from a thread of its own."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence

from companion.voice.caller import Call

# Too short a wait to be heard.
PAUSE_SECONDS = 0.05


class Mouth:
    """Works through the calls that stand. The box never waits for it."""

    def __init__(self, calls: Callable[[], Sequence[Call]], say: Callable[[str, Callable[[], bool]], None]) -> None:
        """`say` is given a sentence, and what tells whether that still stands."""
        self._calls = calls
        self._say = say
        self._said = 0

    def step(self) -> bool:
        """Say the next call, if there is one. Returns whether there was."""
        if call := next((call for call in self._calls() if call.number > self._said), None):
            self._said = call.number
            self._say(call.text, lambda: call in self._calls())
        return call is not None

    def step_until(self, stop: threading.Event) -> None:
        while not stop.is_set():
            if not self.step():
                stop.wait(PAUSE_SECONDS)
