"""The faults that the screen is telling of."""

from __future__ import annotations

from dataclasses import replace

from companion.ui.events import Telling, Trouble
from companion.ui.layout import lay_out
from companion.ui.screen import Screen

# A fault that mends at once is still there long enough to read; several take turns at this pace.
READING_SECONDS = 4.0
ONCE_SECONDS = 3 * READING_SECONDS  # so that its turn comes, though two others stand


class Notices:
    """One message for each part that is in trouble."""

    def __init__(self) -> None:
        self._standing: dict[str, str] = {}
        self._fading: dict[str, tuple[str, float]] = {}
        self._once: dict[str, str | None] = {}
        self._due: dict[str, str] = {}

    def __contains__(self, part: str) -> bool:
        return part in self._standing

    def tell(self, trouble: Trouble) -> None:
        if trouble.telling is Telling.ONCE:
            self.once(trouble.part, trouble.message)
        else:
            self.set(trouble.part, trouble.message, trouble.at, linger=trouble.telling is Telling.UNTIL_READ)

    def set(self, part: str, message: str | None, now: float, *, linger: bool = False) -> None:
        if message is not None:
            self._standing[part] = message
            self._fading.pop(part, None)
        elif (mended := self._standing.pop(part, None)) and linger:
            self._fading[part] = mended, now + READING_SECONDS

    def once(self, part: str, message: str | None) -> None:
        """For a part that no game needs. Its fault is told for a few seconds, and not again while it lasts."""
        if message is None:
            self._due.pop(part, None)
            self._fading.pop(part, None)
        elif message != self._once.get(part):
            self._due[part] = message
        self._once[part] = message

    def in_sight(self, screen: Screen, now: float) -> None:
        """What is told only once waits for a lit screen that has room for it."""
        for part, message in list(self._due.items()):
            if lay_out(replace(screen, notice=message)).notice:
                self._fading[part] = self._due.pop(part), now + ONCE_SECONDS

    def text(self, now: float) -> str:
        fading = [message for message, until in self._fading.values() if now < until]
        messages = [message for message in self._standing.values() if message] + fading
        return messages[int(now / READING_SECONDS) % len(messages)] if messages else ""
