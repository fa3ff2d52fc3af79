"""The camera and the recogniser, as one worker. Picture libraries load here, after the first screen."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion.ui.events import Telling, Trouble
from companion.ui.layout import HEIGHT, WIDTH
from hardware.cameras.camera import Metered
from hardware.faults import in_full
from vision.scene import JOKER, Look, Scene, Sets

if TYPE_CHECKING:
    from companion.recording.picture import Frame, Picture
    from hardware.cameras.camera import Camera

log = logging.getLogger(__name__)

RETRY_SECONDS = 2.0
# Looking for a Pi camera starts a process, so one that stays away is looked for less and less often.
LONGEST_RETRY_SECONDS = 30.0
# A tag reader that crashed once is restarted unnoticed by the game; one that fails this often is given a rest.
MOST_FAILURES = 3
# Frames a second while a look stands, and otherwise, when they only serve aiming and noticing a fault.
BUSY_RATE, IDLE_RATE = 10, 3
PREVIEW_WIDTH = 960


@dataclass(frozen=True)
class Shot:
    """A scene, with what it was read from."""

    scene: Scene
    picture: Picture
    joker: bytes | None  # where this picture taught the watcher a Joker


class Eye:
    """Takes frames from the camera, and posts what the recogniser reads in them for the standing look."""

    def __init__(
        self,
        camera: Callable[[], Camera | None],
        post: Callable[[Shot | Trouble], None],
        clock: Callable[[], float],
        joker: bytes | None = None,
        watcher: Any = None,
    ) -> None:
        self.look: Look | None = None
        self.sets: Sets = {}  # that have been taught
        self._find_camera = camera
        self._camera: Camera | None = None
        self._post = post
        self._clock = clock
        self._joker = joker
        self._watcher = watcher
        self._frame: Frame | None = None
        self._unsettled = False
        self._white: float | None = None  # of the cards in the last frame, for the camera's exposure
        self._failures = 0
        self._retry = RETRY_SECONDS
        self._resting_until = float("-inf")
        self._troubles: dict[str, str] = {}  # each part that is failing, with its cause
        self._wake = threading.Event()

    @property
    def troubled(self) -> bool:
        return bool(self._troubles)

    def watch(self, look: Look | None) -> None:
        if look != self.look:
            self.look = look
            self._wake.set()

    def settle(self) -> None:
        """Set focus and exposure for the table as it is now."""
        self._unsettled = True

    def thumbnail(self) -> bytes:
        """The whole view as a dithered bitmap for the OLED, or nothing."""
        from PIL import Image, ImageOps

        if (frame := self._frame) is None:
            return b""
        grey = ImageOps.autocontrast(Image.fromarray(frame[::4, ::4, 1].copy()))
        return ImageOps.pad(grey, (WIDTH, HEIGHT)).convert("1").tobytes()

    def preview(self) -> bytes | None:
        """The camera's whole view as a JPEG. Pages get it through `Window.picture` alone."""
        import cv2

        if (frame := self._frame) is None:
            return None
        scale = min(1.0, PREVIEW_WIDTH / frame.shape[1])
        return cv2.imencode(".jpg", cv2.resize(frame, None, fx=scale, fy=scale))[1].tobytes()

    def step(self) -> Shot | None:
        """Take one frame, and read it if a look stands."""
        # Both are taken before the frame, so that a look is never answered from a picture older than itself.
        look, at = self.look, self._clock()
        if at < self._resting_until or (frame := self._capture()) is None:
            return None
        self._mended("reader")
        if look is None:
            self._mended("tags")
            return None
        try:
            shot = self._read(frame, look, at)
        except Exception as error:
            self._reader_failed(look, error)
            return None
        if shot:
            self._failures = 0
            self._mended("tags")
            self._post(shot)
        return shot

    def step_until(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._wake.clear()
            began = self._clock()
            if shot := self.step():
                shot.picture.pack()
            self._wake.wait(began + 1 / (BUSY_RATE if self.look else IDLE_RATE) - self._clock())
        self.close()

    def close(self) -> None:
        camera, self._camera, self._frame = self._camera, None, None
        if camera:
            camera.close()

    def _capture(self) -> Frame | None:
        try:
            if self._camera is None:
                self._camera = self._find_camera()
                if self._camera is None:
                    self._resting_until = float("inf")
                    self._fail("camera", "", "The settings ask for no camera")
                    return None
                self._unsettled = False  # a camera settles as it opens
                self._camera.open()
            white, self._white = self._white, None
            if self._unsettled:
                self._unsettled = False
                self._camera.settle()
            elif white and isinstance(self._camera, Metered):
                self._camera.meter(white)
            self._frame = self._camera.read()
        except Exception as error:  # a driver's own errors are as many as the drivers
            self.close()
            self._resting_until = self._clock() + self._retry
            self._retry = min(2 * self._retry, LONGEST_RETRY_SECONDS)
            self._fail("camera", "No camera: key in moves", error)
            return None
        self._retry = RETRY_SECONDS
        self._mended("camera", Telling.WHILE_IT_LASTS)
        return self._frame

    def _read(self, frame: Frame, look: Look, at: float) -> Shot | None:
        from companion.recording.picture import Picture
        from hardware.cameras.exposure import card_white

        if self._watcher is None:
            self._watcher = make_watcher(self._joker)
        self._watcher.sets = self.sets
        if (scene := self._watcher.feed(frame, look, at)) is None:
            return None
        if scene.still and isinstance(self._camera, Metered):
            cards = (card.carried(scene.plane, None) for card in scene.sightings if card.sure)
            self._white = card_white(frame, ((card.x, card.y, card.size) for card in cards))
        learnt = look.what == "joker" and any(sighting.label == JOKER for sighting in scene.sightings)
        return Shot(scene, Picture(frame, look), self._watcher.joker if learnt else None)

    def _reader_failed(self, look: Look, error: Exception) -> None:
        self._failures += 1
        reader = "Tag" if look.what == "tags" else "Card"
        self._fail("tags", f"{reader} reader crashed", error)
        if self._failures >= MOST_FAILURES:
            self._failures = 0
            self._resting_until = self._clock() + RETRY_SECONDS
            self._fail("reader", f"No {reader.lower()} reader: use keys", error)

    def _fail(self, part: str, message: str, cause: Exception | str) -> None:
        before, self._troubles[part] = self._troubles.get(part), str(cause)
        if before != str(cause):  # a cable that is mended may uncover another fault
            words = cause if isinstance(cause, str) else in_full(cause)
            log.log(logging.WARNING if message else logging.INFO, "%s: %s", part, words)
        if before is None:
            self._post(Trouble(part, message, self._clock()))

    def _mended(self, part: str, telling: Telling = Telling.UNTIL_READ) -> None:
        if part in self._troubles:
            del self._troubles[part]
            self._post(Trouble(part, None, self._clock(), telling))


def make_watcher(joker: bytes | None) -> Any:
    from vision.watcher import Watcher

    try:
        return Watcher(joker)
    except Exception as error:
        if joker is None:
            raise
        log.warning("The learnt Joker is unusable, and must be shown again: %s", error)
        return Watcher()
