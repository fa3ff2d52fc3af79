"""The faults that the screen is telling of."""

from __future__ import annotations

# A fault that mends at once is still there long enough to read; several take turns at this pace.
READING_SECONDS = 4.0


class Notices:
    """One message for each part that is in trouble."""

    def __init__(self) -> None:
        self._standing: dict[str, str] = {}
        self._fading: dict[str, tuple[str, float]] = {}

    def __contains__(self, part: str) -> bool:
        return part in self._standing

    def set(self, part: str, message: str | None, now: float, *, linger: bool = False) -> None:
        if message is not None:
            self._standing[part] = message
            self._fading.pop(part, None)
        elif (mended := self._standing.pop(part, None)) and linger:
            self._fading[part] = mended, now + READING_SECONDS

    def text(self, now: float) -> str:
        fading = [message for message, until in self._fading.values() if now < until]
        messages = [message for message in self._standing.values() if message] + fading
        return messages[int(now / READING_SECONDS) % len(messages)] if messages else ""
