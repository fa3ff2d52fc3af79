"""A USB or built-in webcam, through OpenCV."""

from __future__ import annotations

import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from hardware.cameras import mains
from hardware.cameras.camera import STALL_SECONDS, Frame, NoCamera, is_picture, not_a_picture, not_open
from hardware.cameras.exposure import Exposure, flicker_free
from hardware.faults import DeviceFault

# Otherwise a stalled read blocks for 10 s. It must be set before OpenCV first looks.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(STALL_SECONDS))

import cv2

# Not /dev/video0: on a Pi that may be the ribbon camera or a codec, whose reads only time out.
BY_ID = Path("/dev/v4l/by-id")
QUEUED_FRAMES = 2
STALE_SECONDS = 0.25  # after a longer pause between reads, the queued frames show the past
WAKING_READS = 3  # some webcams miss their first frames
FOCUS_FRAMES = 45
AS_SHARP = 0.7  # noise alone moves the measure by less
V4L2_MANUAL, V4L2_AUTOMATIC = 1, 3
V4L2_MICROSECONDS = 100  # the unit of its exposure
FIRST_MICROSECONDS = 20_000  # about right for a lit room
ROUNDING = 0.05  # a time just short of two flickers is better made two than one
PERMISSIONS = {
    "linux": "Close other programs that use it, and join the video group.",
    "darwin": "Allow your terminal the camera in System Settings, under Privacy & Security, then Camera.",
}


class Webcam:
    """`device` is a number or a path; with none, the first webcam found. Those found beside it never stand in."""

    def __init__(
        self, device: int | str | None = None, size: tuple[int, int] = (1920, 1080), mains_hz: int = 50
    ) -> None:
        self._mains_hz = mains_hz
        self._borrowed = ExitStack()
        self._device = device
        self._size = size
        self._capture: Any = None
        self._exposure: Exposure | None = None
        self._last_read = 0.0
        self._others: set[int | str] = set()  # that were there when this one was opened
        self._passed_over: set[int | str] = set()  # such as a laptop's own, which sees the players and not the table

    def open(self) -> None:
        self.close()
        self._capture = self._connect()
        # MJPG first: uncompressed, USB 2 carries this size at a few frames a second or not at all.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, QUEUED_FRAMES)
        if not any(self._capture.grab() for _ in range(WAKING_READS)):
            raise self._lost()
        self._passed_over |= self._others
        # Only V4L2 gives the exposure controls one meaning; elsewhere the webcam keeps its own.
        if sys.platform == "linux" and self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_AUTOMATIC):
            self._exposure = Exposure(self)
        self.settle()

    def read(self) -> Frame:
        if self._capture is None:
            raise not_open()
        stale = QUEUED_FRAMES if time.monotonic() - self._last_read > STALE_SECONDS else 0
        self._skip(stale)
        frame = self._next_frame()
        self._last_read = time.monotonic()
        if self._exposure:
            self._exposure.see(frame)
        return frame

    def settle(self) -> None:
        if self._capture is None:
            raise not_open()
        self._focus()
        if self._exposure:
            self._exposure.restart()
        while self._exposure and not self._exposure.settled:
            self.read()

    def meter(self, white: float) -> None:
        if self._exposure:
            self._exposure.meter(white)

    def close(self) -> None:
        if self._capture is not None:
            # A webcam remembers its controls, and the next video call wants them automatic.
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
            if self._exposure:
                self.automatic()
            self._capture.release()
        self._borrowed.close()
        self._capture = self._exposure = None

    def automatic(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_AUTOMATIC)

    def guess(self) -> float:
        return FIRST_MICROSECONDS

    def hold(self, amount: float) -> float:
        units = max(1, round(flicker_free(amount * (1 + ROUNDING), self._mains_hz) / V4L2_MICROSECONDS))
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_MANUAL)
        self._capture.set(cv2.CAP_PROP_EXPOSURE, units)
        return units * V4L2_MICROSECONDS

    def _connect(self) -> Any:
        if sys.platform != "linux":
            devices: list[int | str] = [self._device or 0]
        elif self._device is None:
            present = {*map(str, BY_ID.glob("*-video-index0"))}
            self._passed_over &= present  # one that is plugged in anew is meant
            devices = [*sorted(present - self._passed_over)]
        else:
            node = f"/dev/video{self._device}" if isinstance(self._device, int) else self._device
            devices = [node] if Path(node).exists() else []
        if not devices:
            raise NoCamera("Plug in a USB webcam or a Pi camera, and check camera.device if the settings name one.")
        for device in devices:
            capture = cv2.VideoCapture(device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
            if capture.isOpened():
                self._others = {other for other in devices if other != device}
                if sys.platform == "linux":
                    self._borrowed.enter_context(mains.told(str(device), self._mains_hz))
                return capture
        advice = PERMISSIONS.get(sys.platform, "Close other programs that use it, and allow this one the camera.")
        raise DeviceFault("The webcam will not open.", advice)

    def _next_frame(self) -> Frame:
        for _ in range(2):  # one frame may be torn
            delivered, frame = self._capture.read()
            if delivered and is_picture(frame := self._in_rows(frame)):
                return frame
        if not delivered:
            raise self._lost()
        self.close()
        raise not_a_picture(frame)

    def _in_rows(self, frame: Frame) -> Frame:
        """OpenCV hands V4L2's BGR24 over as the driver's buffer: one row of bytes, with any padding."""
        if frame.ndim == 3 or self._capture.get(cv2.CAP_PROP_FOURCC) != cv2.VideoWriter.fourcc(*"BGR3"):
            return frame
        width, height = (int(self._capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        if frame.size % height or frame.size < 3 * width * height:
            return frame
        return frame.reshape(height, -1)[:, : 3 * width].reshape(height, width, 3).copy()

    def _focus(self) -> None:
        if not self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1):
            return
        self._skip(FOCUS_FRAMES)
        sharp, position = _sharpness(self.read()), self._capture.get(cv2.CAP_PROP_FOCUS)
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        self._capture.set(cv2.CAP_PROP_FOCUS, position)
        self._skip(FOCUS_FRAMES // 3)
        if _sharpness(self.read()) < AS_SHARP * sharp:  # not every webcam tells where its own focusing ended
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)

    def _skip(self, frames: int) -> None:
        if not all(self._capture.grab() for _ in range(frames)):
            raise self._lost()

    def _lost(self) -> DeviceFault:
        self.close()
        return DeviceFault("The camera has stopped.", "Plug the webcam in again, straight into the computer.")


def ask_permission(device: int | str | None) -> None:
    """Call it from the main thread: on macOS, only from there can OpenCV put up the system's question."""
    cv2.VideoCapture(device or 0, cv2.CAP_ANY).release()


def _sharpness(frame: Frame) -> float:
    return float(cv2.Laplacian(frame[::2, ::2, 1], cv2.CV_32F).std())
