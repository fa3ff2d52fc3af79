"""Stands in for an OLED at the end of its wires: it takes the real drivers' bytes and shows what a panel would."""

from __future__ import annotations

import errno
import threading
from collections.abc import Sequence

from luma.core.error import DeviceNotFoundError
from PIL import Image

from hardware.oled import SIZE

WIDTH, PAGES = SIZE[0], SIZE[1] // 8
SH1106_MARGIN = 2  # its memory is 132 columns wide, and the glass shows the middle 128
OFF, ON, CONTRAST, COLUMNS, PAGE_ZERO = 0xAE, 0xAF, 0x81, 0x21, 0xB0


class FakeBus:
    """Use it as `Oled(lambda: bus, controller)`."""

    def __init__(self, controller: str = "ssd1306") -> None:
        self.on = False
        self.contrast = 0
        self._paged = controller == "sh1106"
        self._lock = threading.Lock()
        self._memory = bytearray(WIDTH * PAGES)
        self._cursor = 0
        self._failures: float = 0

    @property
    def image(self) -> Image.Image:
        """What is lit now, in mode 1: black while the panel is off."""
        with self._lock:
            memory = bytes(self._memory) if self.on else bytes(len(self._memory))
        # A byte is eight pixels of a column, lowest bit at the top: so a column is a row of a bit-reversed bitmap.
        columns = b"".join(memory[x::WIDTH] for x in range(WIDTH))
        return Image.frombytes("1", SIZE[::-1], columns, "raw", "1;R").transpose(Image.Transpose.TRANSPOSE)

    def fail(self, writes: float = float("inf")) -> None:
        """Refuses the next writes, as a loose wire would: all of them until `mend`, unless a number is given."""
        self._failures = writes

    def mend(self) -> None:
        self._failures = 0

    def command(self, *cmd: int) -> None:
        with self._lock:
            if self._failing():
                raise DeviceNotFoundError("I2C device not found on address: 0x3C")
            # Only the first byte is looked at: the arguments that follow can look like commands.
            if cmd[0] in (OFF, ON):
                self.on = cmd[0] == ON
            elif cmd[0] == CONTRAST:
                self.contrast = cmd[1]
            elif cmd[0] == COLUMNS and not self._paged:
                self._cursor = cmd[4] * WIDTH + cmd[1]
            elif PAGE_ZERO <= cmd[0] < PAGE_ZERO + PAGES and self._paged:
                self._cursor = (cmd[0] - PAGE_ZERO) * WIDTH + (cmd[2] & 0x0F) * 16 + cmd[1] - SH1106_MARGIN

    def data(self, data: Sequence[int]) -> None:
        with self._lock:
            if self._failing():
                raise OSError(errno.EIO, "Input/output error")
            fits = bytes(data[: len(self._memory) - self._cursor])
            self._memory[self._cursor : self._cursor + len(fits)] = fits
            self._cursor += len(fits)

    def cleanup(self) -> None:
        pass

    def _failing(self) -> bool:
        failing = self._failures > 0
        self._failures -= failing
        return failing
