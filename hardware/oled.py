"""The 128×64 panel, driven by luma.oled over any link that takes commands and data."""

from __future__ import annotations

import atexit
import contextlib
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, Protocol

from luma.core.error import Error as LumaError
from luma.oled import device
from PIL import Image

from hardware.faults import DeviceFault

CONTROLLERS = ("ssd1306", "sh1106", "ssd1309")
SIZE = (128, 64)
BRIGHT = 0xCF  # luma's own level for the SSD1306
DIM = 0x01  # some panels go dark at 0

# luma wraps a failed command in an error of its own, but lets a failed data write out as an OSError.
_WRITE_ERRORS = (LumaError, OSError)
_Writes = list[tuple[bool, Sequence[int]]]  # whether it is data, and the bytes


class Serial(Protocol):
    """What luma calls a serial interface."""

    def command(self, *cmd: int) -> None: ...
    def data(self, data: Sequence[int]) -> None: ...
    def cleanup(self) -> None: ...


class _Driver:
    """A luma driver that writes to a list instead of a bus.

    luma keeps every driver that it ever built alive in an exit hook, with about 0.3 MB of tables, so building
    one for each attempt on an unplugged panel would eat the memory. One is built, and its set-up is replayed.
    """

    def __init__(self, controller: str, rotate: int) -> None:
        self._lock = threading.Lock()
        self._writes: _Writes = []
        self._device = getattr(device, controller)(self, rotate=rotate)
        self.set_up = self._writes
        # Its first command switches the panel off, and then fills the registers.
        self.registers: _Writes = [(False, self.set_up[0][1][1:])]

    def writes(self, method: str, *arguments: Any) -> _Writes:
        with self._lock:
            self._writes = []
            getattr(self._device, method)(*arguments)
            writes, self._writes = self._writes, []
        return writes

    def command(self, *cmd: int) -> None:
        self._writes.append((False, cmd))

    def data(self, data: Sequence[int]) -> None:
        self._writes.append((True, data))

    def cleanup(self) -> None:
        pass


_driver = cache(_Driver)


class Oled:
    """Connects on first use. After a write error it connects afresh and tries once more, then raises DeviceFault."""

    def __init__(self, connect: Callable[[], Serial], controller: str = "ssd1306", rotate: int = 0) -> None:
        if controller not in CONTROLLERS:
            raise ValueError(f"{controller} is not one of {', '.join(CONTROLLERS)}")
        self._connect = connect
        self._driver = _driver(controller, rotate)
        self._lock = threading.RLock()
        self._serial: Serial | None = None
        self._image: Image.Image | None = None
        self._contrast = BRIGHT

    def show(self, image: Image.Image) -> None:
        if (image.mode, image.size) != ("1", SIZE):
            raise ValueError(f"The OLED takes mode 1 at {SIZE}, not mode {image.mode} at {image.size}")
        with self._lock:
            self._image, driver = image, self._driver
            # A panel that has lost power between two pictures cannot say so, and comes back switched off.
            lit = driver.writes("contrast", self._contrast) + driver.writes("display", image) + driver.writes("show")
            self._send(driver.registers + lit)

    def dim(self, on: bool) -> None:
        with self._lock:
            self._contrast = DIM if on else BRIGHT
            self._send(self._driver.writes("contrast", self._contrast))

    def blank(self) -> None:
        """Switches off and clears the panel's memory, so that no later waking can show the old picture."""
        with self._lock:
            self._image = None
            self._send(self._driver.writes("hide") + self._driver.writes("clear"))

    def close(self) -> None:
        """Leaves the panel dark if it can be reached, and never raises."""
        with self._lock:
            if self._serial is not None or self._image is not None:
                with contextlib.suppress(DeviceFault):
                    self.blank()
            self._disconnect()

    def _everything(self) -> _Writes:
        """The writes that bring a panel in any state to the one wanted. Set-up leaves it clear and switched on."""
        driver = self._driver
        picture = driver.writes("hide") if self._image is None else driver.writes("display", self._image)
        return driver.set_up + driver.writes("contrast", self._contrast) + picture

    def _send(self, change: _Writes) -> None:
        for last_try in (False, True):
            try:
                if self._serial is None:
                    self._serial, change = self._connect(), self._everything()
                    atexit.register(self.close)
                _write(self._serial, change)
                return
            except _WRITE_ERRORS as error:
                self._disconnect()
                if last_try:
                    raise DeviceFault(
                        "The OLED does not answer.",
                        "Check its wires, its 3.3 V supply, and oled.reset if it has a RES pin. "
                        "On I2C, `i2cdetect -y 1` should list the address of a panel that has none.",
                    ) from error

    def _disconnect(self) -> None:
        serial, self._serial = self._serial, None
        atexit.unregister(self.close)
        if serial is not None:
            with contextlib.suppress(*_WRITE_ERRORS):
                serial.cleanup()


def _write(serial: Serial, writes: Iterable[tuple[bool, Sequence[int]]]) -> None:
    for is_data, values in writes:
        if is_data:
            serial.data(values)
        else:
            serial.command(*values)
