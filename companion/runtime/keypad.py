"""Turns what the switches do into what the players meant: bounces dropped, a held Back seen, a stuck key replaced."""

from __future__ import annotations

from companion.ui.events import Key, Press, Release

# No finger presses twice this fast.
BOUNCE_SECONDS = 0.08
# Contacts chatter as they open, too.
REBOUND_SECONDS = 0.03
MENU_SECONDS = 1.2
# Longer than any hold that a screen asks for.
STUCK_SECONDS = 10.0
# The action keys can be reached through the others, so they can be spared.
STAND_INS = {Key.OK: Key.C, Key.BACK: Key.A}


class Keypad:
    """Which keys are down, since when, and what each was taken for."""

    def __init__(self) -> None:
        self._down: dict[Key, float] = {}
        self._meant: dict[Key, Key] = {}
        self._pressed: dict[Key, float] = {}
        self._released: dict[Key, float] = {}
        self._menu_due: float | None = None

    def meant(self, event: Press | Release) -> Press | Release | None:
        if isinstance(event, Release):
            self._down.pop(event.key, None)
            self._released[event.key] = event.at
            key = self._meant.pop(event.key, None)
            if key is Key.BACK:
                self._menu_due = None
            return None if key is None else Release(key, event.at)
        self._down.setdefault(event.key, event.at)
        bounced = event.at - self._pressed.get(event.key, float("-inf")) < BOUNCE_SECONDS
        bounced |= event.at - self._released.get(event.key, float("-inf")) < REBOUND_SECONDS
        self._pressed[event.key] = event.at
        if bounced or event.key in self._meant:
            return None
        replaced = (key for key in self._stuck(event.at) if STAND_INS.get(key) is event.key)
        key = self._meant[event.key] = next(replaced, event.key)
        if key is Key.BACK:
            self._menu_due = event.at + MENU_SECONDS
        return Press(key, event.at)

    def found_down(self, key: Key, now: float) -> None:
        self._down.setdefault(key, now)

    def wants_menu(self, now: float) -> bool:
        """True once for each hold of Back."""
        due = self._menu_due is not None and now >= self._menu_due
        if due:
            self._menu_due = None
        return due

    def notice(self, now: float) -> str | None:
        for key in self._stuck(now):
            return f"{key.label} is stuck" + (f": use key {STAND_INS[key].label}" if key in STAND_INS else "")
        return None

    def _stuck(self, now: float) -> list[Key]:
        return [key for key, since in self._down.items() if now - since >= STUCK_SECONDS]
