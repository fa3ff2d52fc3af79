"""Does a recording's steps to a match: the real recogniser and dialogs, with no device and no disk."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import cv2

from companion.recording.script import Script, Step
from companion.ui import roles
from companion.ui.events import ACTION_KEYS, Key, Press, Release
from companion.ui.screen import RoleScreen, Screen
from companion.ui.stepper import Stepper
from companion.ui.widgets import HOLD_SECONDS, LONGEST_LIST, way_to
from vision import pictures

if TYPE_CHECKING:
    from companion.recording.picture import Frame
    from vision.watcher import Watcher

FRAME_SECONDS = 0.2
# After each typed step the box has this long to look and answer, as it would from unhurried players.
PAUSE_SECONDS = 1.0
# What the box's camera gives. A phone's picture is shrunk to it; one that the box recorded is left alone.
LONG_SIDE = 2304
SUITS = str.maketrans("♠♥♦♣\t", "SHDC ")


class Astray(Exception):
    """The screen is not one on which this step can be done."""


class Player:
    def __init__(self, script: Script, stepper: Stepper, watcher: Watcher) -> None:
        self._script = script
        self._stepper = stepper
        self._watcher = watcher
        self._frame: Frame | None = None

    @property
    def screen(self) -> Screen:
        shown = self._stepper.prompt.screen
        return Screen(f"{shown.name}'s role") if isinstance(shown, RoleScreen) else shown

    def do(self, step: Step) -> None:
        self._hand_over()
        self._do(step)
        self._hand_over()

    def _hand_over(self) -> None:
        """Unless the recording has the presses that pass the handset on, one hold of OK is all of a player's look."""
        while "handover" not in self._script.settings and (event := roles.shortcut(self.screen, self._stepper.now)):
            self._stepper.send(event)

    def _do(self, step: Step) -> None:
        if step.at is None:
            typed: dict[str, Callable[[Step], None]] = {
                "picture": self._picture,
                "press": self._press,
                "hold": self._hold,
                "pick": self._pick,
                "wait": lambda step: self._wait(float(step.what)),
                "expect": self._expect,
            }
            typed[step.verb](step)
            return
        stepper = self._stepper
        stepper.advance(step.at)
        self._hand_over()
        if step.verb in ("down", "up"):
            stepper.send((Press if step.verb == "down" else Release)(Key(step.what.casefold()), step.at))
        elif step.verb in ("frame", "blur") and (look := stepper.prompt.look):
            stepper.send(replace(self._watcher.read(self._load(step), look, step.at), still=step.verb == "frame"))
        elif step.verb == "menu":
            stepper.signal("menu")
        elif step.verb == "camera":
            stepper.signal("camera on" if step.what.casefold() == "on" else "camera off")

    def _picture(self, step: Step) -> None:
        frame = self._load(step)
        if (scale := LONG_SIDE / max(frame.shape)) < 1:
            frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if self._frame is not None and self._frame.shape != frame.shape:
            raise self._script.error(step, f"{step.what!r} has another size or lies another way than the one before")
        self._frame = frame
        self._wait(PAUSE_SECONDS)

    def _press(self, step: Step) -> None:
        labels = {_plain(label): key for label, key in zip(self.screen.keys, ACTION_KEYS, strict=False) if label}
        key = {**{str(key): key for key in Key}, **labels}.get(_plain(step.what))
        if key is None:
            raise Astray(f"no key is called {step.what[:30]!r}")
        self._tap(key)
        self._wait(PAUSE_SECONDS)

    def _hold(self, step: Step) -> None:
        key = Key(step.what.casefold())
        if key is Key.BACK:
            self._stepper.signal("menu")
        else:
            self._tap(key, 2 * HOLD_SECONDS)
            self._hand_over()
        self._wait(PAUSE_SECONDS)

    def _pick(self, step: Step) -> None:
        for _ in range(LONGEST_LIST):
            if self.screen.selected is None:
                break
            key = way_to(_plain(step.what), replace(self.screen, lines=tuple(map(_plain, self.screen.lines))))
            self._tap(key)
            if key is Key.OK:
                self._wait(PAUSE_SECONDS)
                return
        raise Astray(f"no list has {step.what[:30]!r}")

    def _expect(self, step: Step) -> None:
        if _plain(step.what) not in _plain(" ".join((self.screen.title, *self.screen.lines))):
            raise Astray(f"the screen does not say {step.what[:60]!r}")

    def _tap(self, key: Key, seconds: float = 0.0) -> None:
        self._stepper.send(Press(key, self._stepper.now))
        self._stepper.send(Release(key, self._stepper.now + seconds))

    def _wait(self, seconds: float) -> None:
        stepper = self._stepper
        for _ in range(round(seconds / FRAME_SECONDS)):
            stepper.advance(stepper.now + FRAME_SECONDS)
            look = stepper.prompt.look
            if look and self._frame is not None and (scene := self._watcher.feed(self._frame, look, stepper.now)):
                stepper.send(scene)

    def _load(self, step: Step) -> Frame:
        try:
            return pictures.load(self._script.picture(step))
        except pictures.PictureError as error:
            raise self._script.error(step, f"the picture {step.what!r} is unusable: {str(error).rstrip('.')}") from None


def _plain(text: str) -> str:
    """As a person would type it: 6♦ is 6d."""
    return " ".join(text.translate(SUITS).casefold().split())
