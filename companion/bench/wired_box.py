"""What the box's benchmark runs: a box wired as `play` wires it, on a fake bus, and a crowd of phones."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from companion.appliance import running
from companion.storage.settings.values import CameraSettings, Settings
from companion.ui.events import Key
from hardware.oled import Oled

PATIENCE_SECONDS = 5.0
# Ten times as often as the page asks.
POLL_SECONDS = 0.1


class WiredBox:
    """The real box, with this as its panel's bus, to note when each picture arrives."""

    def __init__(self, state: Path) -> None:
        self._arrived = threading.Event()
        self._at = 0.0
        settings = Settings(state_dir=state, camera=CameraSettings(kind="none"))
        self.box = running.build(settings, False, Oled(lambda: self), lambda: None)

    def press(self) -> float:
        """The seconds from a key's edge to the next picture on the wire."""
        self._arrived.clear()
        began = time.perf_counter()
        self.box.on_key(Key.NEXT, True)
        took = self._at - began if self._arrived.wait(PATIENCE_SECONDS) else PATIENCE_SECONDS
        self.box.on_key(Key.NEXT, False)
        return took

    def data(self, data: Sequence[int]) -> None:
        self._at = time.perf_counter()
        self._arrived.set()

    def command(self, *cmd: int) -> None:
        """Takes no time."""

    def cleanup(self) -> None:
        """Has nothing to close."""


def _start(state: Path) -> None:
    import click  # noqa: F401 (`play` pays for its command line too)

    WiredBox(state).box.panel.paint()
    print("OpenCV was imported first" if "cv2" in sys.modules else "lit", flush=True)


def _phones(port: int, count: int) -> None:
    import http.client
    import socket

    def poll(delay: float) -> None:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        time.sleep(delay)
        while True:
            connection.request("GET", "/state")
            connection.getresponse().read()
            answered.release()
            time.sleep(POLL_SECONDS)

    answered = threading.Semaphore(0)
    with socket.create_connection(("127.0.0.1", port)) as stalled:
        stalled.sendall(b"GET /state HTTP/1.1\r\nHost: ")
        for index in range(count):
            threading.Thread(target=poll, args=(index * POLL_SECONDS / count,), daemon=True).start()
        if all(answered.acquire(timeout=PATIENCE_SECONDS) for _ in range(count)):
            print("polling", flush=True)
            threading.Event().wait()


if __name__ == "__main__":
    if sys.argv[1] == "start":
        _start(Path(sys.argv[2]))
    else:
        _phones(int(sys.argv[2]), int(sys.argv[3]))
