"""Does a recording's steps to a match: the real recogniser and dialogs, with no device and no disk."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.recording.script import Script, Step
from companion.recording.spelling import plain
from companion.replay.bookmark import Bookmark
from companion.replay.photographs import Photographs
from companion.ui import roles
from companion.ui.events import Key, Press, Release
from companion.ui.screen import RoleScreen, Screen
from companion.ui.stepper import Stepper
from companion.ui.widgets import HOLD_SECONDS, LONGEST_LIST, way_to
from vision.places import SAME_PLACE, place
from vision.scene import Look, Scene

if TYPE_CHECKING:
    from companion.recording.picture import Frame
    from vision.watcher import Watcher

FRAME_SECONDS = 0.2
# After each typed step the box has this long to look and answer, as it would from unhurried players.
PAUSE_SECONDS = 1.0


class Astray(Exception):
    """The screen is not one on which this step can be done."""


class Player:
    """Stands in for the hands at the buttons, and for the camera."""

    def __init__(self, script: Script, watcher: Watcher) -> None:
        self._script = script
        self._stepper = Stepper()
        self._scenes: dict[tuple[int, Look], Scene] = {}  # by line: a second try reads no picture twice
        self._watcher = watcher
        self._photographs = Photographs(script)
        self._frame: Frame | None = None
        self._answered: int | None = None  # the serial of the last look that had a timed picture
        self.late = 0.0  # seconds by which the timed steps have been put off
        self.picture: Step | None = None  # the last

    def sit_at(self, stepper: Stepper, start: Bookmark) -> None:
        self._stepper, self.late, self.picture = stepper, start.late, start.picture

    @property
    def screen(self) -> Screen:
        shown = self._stepper.prompt.screen
        return Screen(f"{shown.name}'s role") if isinstance(shown, RoleScreen) else shown

    def do(self, step: Step) -> None:
        self._hand_over()
        self._do(step)
        self._hand_over()

    def wait_for(self, step: Step) -> None:
        """Let the time of a timed step come."""
        self._stepper.advance((step.at or 0.0) + self.late)
        self._hand_over()

    def delay(self, seconds: float) -> None:
        """Let time pass that the recording does not hold."""
        self._stepper.advance(self._stepper.now + seconds)
        self.late += seconds

    def show_table(self) -> None:
        """Answer a look that the recording does not. Each change made a picture, so the table lies as in the last."""
        look = self._stepper.prompt.look
        if look and look.serial != self._answered and self.picture and self.picture.at is not None:
            self._show(self.picture)

    def _hand_over(self) -> None:
        """Unless the recording has the presses that pass the handset on, one hold of OK is all of a player's look."""
        while "handover" not in self._script.settings and (event := roles.shortcut(self.screen, self._stepper.now)):
            self._stepper.send(event)

    def _do(self, step: Step) -> None:
        if step.verb in ("picture", "frame", "blur"):
            self.picture = step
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
        self.wait_for(step)
        if step.verb in ("down", "up"):
            stepper.send((Press if step.verb == "down" else Release)(Key(step.what), stepper.now))
        elif step.verb in ("frame", "blur"):
            self._show(step)
        elif step.verb == "menu":
            stepper.signal("menu")
        elif step.verb == "camera":
            stepper.signal("camera on" if step.what == "on" else "camera off")

    def _show(self, step: Step) -> None:
        stepper = self._stepper
        if not (look := stepper.prompt.look):
            return
        if (key := (step.line, replace(look, serial=0))) not in self._scenes:
            scene = self._watcher.read(self._photographs.frame(step), look, step.at or 0.0)
            self._scenes[key] = _with_the_held(scene, step) if look.areas else scene
        self._answered = look.serial
        stepper.send(replace(self._scenes[key], serial=look.serial, at=stepper.now, still=step.verb == "frame"))

    def _picture(self, step: Step) -> None:
        if self._photographs.is_video(step):
            self._film(step)
        else:
            self._frame = self._photographs.frame(step)
        self._wait(PAUSE_SECONDS)

    def _film(self, step: Step) -> None:
        """Each frame stands until the next is due, as a camera's would."""
        shown = None
        for moment in self._photographs.film(step, FRAME_SECONDS):
            self._wait(0 if shown is None else max(moment.seconds - shown, FRAME_SECONDS))
            self._frame, shown = moment.frame, moment.seconds

    def _press(self, step: Step) -> None:
        labels = {plain(label): key for key, label in self.screen.labels.items()}
        key = {**{str(key): key for key in Key}, **labels}.get(plain(step.what).strip("[]"))
        if key is None:
            raise Astray(f"no key is called {step.what[:30]!r}")
        self.tap(key)
        self._wait(PAUSE_SECONDS)

    def _hold(self, step: Step) -> None:
        key = Key(step.what)
        if key is Key.BACK:
            self._stepper.signal("menu")
        else:
            self.tap(key, 2 * HOLD_SECONDS)
            self._hand_over()
        self._wait(PAUSE_SECONDS)

    def _pick(self, step: Step) -> None:
        for _ in range(LONGEST_LIST):
            if self.screen.selected is None:
                break
            key = way_to(plain(step.what), replace(self.screen, lines=tuple(map(plain, self.screen.lines))))
            self.tap(key)
            if key is Key.OK:
                self._wait(PAUSE_SECONDS)
                return
        raise Astray(f"no list has {step.what[:30]!r}")

    def _expect(self, step: Step) -> None:
        # With a slash between the lines too, as `--screens` prints them.
        texts = " ".join((self.screen.title, *self.screen.lines)), self.screen.text
        if not any(plain(step.what) in plain(text) for text in texts):
            raise Astray(f"the screen does not say {step.what[:60]!r}")

    def tap(self, key: Key, seconds: float = 0.0) -> None:
        self._stepper.send(Press(key, self._stepper.now))
        self._stepper.send(Release(key, self._stepper.now + seconds))

    def _wait(self, seconds: float) -> None:
        stepper = self._stepper
        for _ in range(round(seconds / FRAME_SECONDS)):
            stepper.advance(stepper.now + FRAME_SECONDS)
            look = stepper.prompt.look
            if look and self._frame is not None and (scene := self._watcher.feed(self._frame, look, stepper.now)):
                stepper.send(scene)


def _with_the_held(scene: Scene, step: Step) -> Scene:
    """The blank round a frame's areas hides the rest of a fan, and may itself pass for one."""
    held = (card for card in scene.sightings if any(abs(place(card) - at) < SAME_PLACE * card.size for at in step.held))
    return replace(scene, held=tuple(held))
