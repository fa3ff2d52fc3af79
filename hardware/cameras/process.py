"""The Pi camera, kept in a process of its own.

libcamera can hang or abort after a cable fault, and picamera2 looks for its board only once, at import. The sure
cure is a new process; with the camera in its own, that costs the game nothing but a few seconds of keyed entry.
"""

from __future__ import annotations

import contextlib
import json
import signal
import socket
import subprocess
import sys
import traceback
from io import BufferedReader
from typing import Any

import numpy as np

from hardware.cameras.camera import STALL_SECONDS, Frame, NoCamera, not_open
from hardware.cameras.pi import CABLE, PiCamera, a_bug
from hardware.faults import DeviceFault

# Beyond the camera's own time-outs, so these are met only by a process that hangs. Importing from an SD card is slow.
PATIENCE_SECONDS = {"open": 45.0, "settle": 20.0, "read": STALL_SECONDS + 1.0, "meter": 3.0}
EXIT_SECONDS = 2


class InTheCameraProcess(Exception):
    """What went wrong there, in words: a traceback, or how the process ended."""


class PiCameraProcess:
    """A PiCamera in a child process, which can be ended and started afresh."""

    def __init__(self, mains_hz: int = 50) -> None:
        self._mains_hz = mains_hz
        self._process: subprocess.Popen[bytes] | None = None

    def open(self) -> None:
        self.close()
        self._channel, theirs = socket.socketpair()
        self._answers: BufferedReader = self._channel.makefile("rb")
        command = [sys.executable, "-P", "-m", __name__, str(self._mains_hz)]
        with theirs:
            try:
                # Its own session keeps Ctrl-C from reaching it: it ends when the channel closes.
                self._process = subprocess.Popen(command, stdin=theirs.fileno(), start_new_session=True)
            except OSError as error:
                self._hang_up()
                raise DeviceFault("The camera cannot be started.", f"Restart the box ({error}).") from error
        self._ask("open")

    def read(self) -> Frame:
        return self._ask("read")

    def settle(self) -> None:
        self._ask("settle")

    def meter(self, white: float) -> None:
        self._ask("meter", white)

    def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        self._hang_up()
        try:
            process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            with contextlib.suppress(subprocess.TimeoutExpired):  # one stuck in the driver cannot even be killed
                process.wait(EXIT_SECONDS)

    def _hang_up(self) -> None:
        self._answers.close()
        self._channel.close()

    def _ask(self, request: str, *arguments: float) -> Any:
        if (process := self._process) is None:
            raise not_open()
        try:
            self._channel.settimeout(PATIENCE_SECONDS[request])
            self._channel.sendall(json.dumps([request, *arguments]).encode() + b"\n")
            return self._answer()
        except DeviceFault:
            self.close()
            raise
        except TimeoutError:
            self.close()
            silence = f"it did not answer {request!r} in {PATIENCE_SECONDS[request]:g} s"
            raise DeviceFault("The camera has stalled.", CABLE) from InTheCameraProcess(silence)
        except (OSError, ValueError):
            self.close()
            raise _ended(process.returncode) from InTheCameraProcess(f"it ended with status {process.returncode}")

    def _answer(self) -> Frame | None:
        answer = json.loads(self._answers.readline())
        if "fault" in answer:
            fault = NoCamera(answer["advice"]) if answer["absent"] else DeviceFault(answer["fault"], answer["advice"])
            raise fault from InTheCameraProcess(answer["cause"]) if answer["cause"] else None
        if "shape" not in answer:
            return None
        frame = np.empty(answer["shape"], np.uint8)
        if self._answers.readinto(frame.data) != frame.size:
            raise ValueError("the frame was cut short")
        return frame


def _ended(status: int | None) -> DeviceFault:
    if status == -signal.SIGKILL:
        return DeviceFault("The camera's program was killed.", "The Pi may be out of memory: see `journalctl -k`.")
    if status == -signal.SIGABRT:  # as libcamera does when the sensor stops answering
        return DeviceFault("The camera has stalled.", CABLE)
    return a_bug()


def serve(camera: PiCamera, channel: socket.socket) -> None:
    """Answers each line with a line of JSON, and the frame's bytes if there is one, until the channel closes."""

    def send(**answer: object) -> None:
        channel.sendall(json.dumps(answer).encode() + b"\n")

    with contextlib.closing(camera), contextlib.suppress(ConnectionError):
        for request, *arguments in map(json.loads, channel.makefile()):
            try:
                frame = getattr(camera, request)(*arguments)
            except Exception as error:
                fault, cause = (error, error.__cause__) if isinstance(error, DeviceFault) else (a_bug(), error)
                words = "".join(traceback.format_exception(cause)).strip() if cause else ""
                send(fault=str(fault), advice=fault.advice, absent=isinstance(fault, NoCamera), cause=words)
                continue
            if frame is None:
                send()
            else:
                send(shape=frame.shape)
                channel.sendall(np.ascontiguousarray(frame).data)


if __name__ == "__main__":
    serve(PiCamera(int(sys.argv[1])), socket.socket(fileno=sys.stdin.fileno()))
