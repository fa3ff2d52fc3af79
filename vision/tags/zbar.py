"""zbar at arm's length. It can abort the process that it runs in, so it runs in a small one that can be replaced."""

from __future__ import annotations

import json
import selectors
import subprocess
import sys
import weakref

import numpy as np

from vision.tags import child

# A crop takes a millisecond and a start a tenth of a second; only a hung child uses this up, even on a busy Pi.
PATIENCE_S = 10.0
INSTALL = "brew install zbar" if sys.platform == "darwin" else "sudo apt install libzbar0"
NO_ZBAR = f"Tags need the zbar library: run {INSTALL}."


class TagReaderFault(Exception):
    """Tags cannot be read just now. The message is one plain sentence, and the next reading starts afresh."""


class Zbar:
    """Decodes small grey pictures. The child starts when it is first needed, and ends with this object."""

    def __init__(self) -> None:
        self._child: _Child | None = None

    def start(self) -> _Child:
        if self._child is None:
            try:
                fresh = _Child()
            except OSError as error:
                raise TagReaderFault(f"The tag reader cannot start: {error.strerror}.") from error
            if (greeting := fresh.answer()) != child.READY:
                fresh.end()
                raise TagReaderFault(NO_ZBAR if greeting == child.ABSENT else "The tag reader stopped as it started.")
            self._child = fresh
        return self._child

    def decode(self, picture: np.ndarray) -> list[str]:
        """The texts of the QR codes in a picture, which must fit a pipe (64 kB) so that a hung child blocks nobody."""
        height, width = picture.shape
        request = f"{width} {height}\n".encode() + picture.tobytes()
        for _ in range(2):  # a child may die of something other than this picture
            if answer := self.start().ask(request):
                return json.loads(answer)
            self.close()
        raise TagReaderFault("The tag reader crashed: take any other QR code off the table.")

    def close(self) -> None:
        if self._child is not None:
            self._child.end()
            self._child = None


class _Child:
    def __init__(self) -> None:
        process = subprocess.Popen(
            [sys.executable, "-P", child.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        assert process.stdin and process.stdout
        self._requests, self._answers = process.stdin, process.stdout
        self.end = weakref.finalize(self, _end, process)

    def ask(self, request: bytes) -> bytes:
        try:
            self._requests.write(request)
        except OSError:
            return b""
        return self.answer()

    def answer(self) -> bytes:
        """The child's next line; empty if it has died or hangs."""
        with selectors.DefaultSelector() as selector:
            selector.register(self._answers, selectors.EVENT_READ)
            # A line is far shorter than a pipe's atomic write, so it comes whole.
            return self._answers.read(4096) if selector.select(PATIENCE_S) else b""


def _end(process: subprocess.Popen[bytes]) -> None:
    with process:  # closes the pipes and reaps it
        process.kill()
