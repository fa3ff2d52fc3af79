"""Turns what the switches do into what the players meant: bounces dropped, a held Back seen, a stuck key replaced."""

from __future__ import annotations

from dataclasses import replace

from companion.ui.events import ACTION_KEYS, Key, Press, Release
from companion.ui.screen import Screen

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

    def meant(self, event: Press | Release, screen: Screen) -> Press | Release | None:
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
        key = self._meant[event.key] = self._standing_in(screen, event.at).get(event.key, event.key)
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

    def notice(self, screen: Screen, now: float) -> str | None:
        spares = {stuck: spare for spare, stuck in self._standing_in(screen, now).items()}
        for key in self._stuck(now):
            return f"{key.label} is stuck" + (f": use key {spares[key].label}" if key in spares else "")
        return None

    def labelled(self, screen: Screen, now: float) -> Screen:
        """With the label of a key that stands in for another saying so, unless the focus needs the labels."""
        spares = self._standing_in(screen, now) if screen.focus is None else {}
        labels = zip(ACTION_KEYS, screen.keys, strict=False)
        return replace(screen, keys=tuple(spares[key].label if key in spares else own for key, own in labels))

    def _standing_in(self, screen: Screen, now: float) -> dict[Key, Key]:
        """Each spare key, with the stuck one that it is now."""
        stuck = self._stuck(now)
        spares = {STAND_INS[key]: key for key in stuck if key in STAND_INS}
        # OK is then only a way to press one of the action keys, and would turn C's No into Yes. Without A it is needed.
        if screen.focus is not None and any(screen.keys[ACTION_KEYS.index(Key.C) :]) and Key.A not in (*stuck, *spares):
            spares.pop(Key.C, None)
        return spares

    def _stuck(self, now: float) -> list[Key]:
        return [key for key, since in self._down.items() if now - since >= STUCK_SECONDS]
