"""The header's pins, through lgpio, on whichever chip carries them under this kernel."""

from __future__ import annotations

import contextlib
import importlib
import os
import tempfile
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from hardware.faults import DeviceFault

if TYPE_CHECKING:
    from gpiozero import Factory

DEV = Path("/dev")
# Pi 5, Pi 4, and the older boards. The chip's number has been 4, 0 and over 10 on the very same Pi 5.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_opening = threading.Lock()


def pin_factory(chip: int | None = None) -> Factory:
    """The factory that buttons, buzzer and OLED share: gpiozero keeps one table of pins for the whole process."""
    with _opening:
        return _factory(chip)


@contextlib.contextmanager
def claiming(pin: int) -> Iterator[None]:
    """Turns whatever gpiozero or lgpio raises over a pin into a fault that names it."""
    try:
        yield
    except Exception as error:  # lgpio's error shares no narrower base with gpiozero's
        raise DeviceFault(
            f"GPIO {pin} cannot be used.",
            f"Stop whatever else holds it (the companion service, or 1-Wire on GPIO 4), or move it ({error}).",
        ) from error


@cache
def _factory(chip: int | None) -> Factory:
    numbers = sorted(int(path.name.removeprefix("gpiochip")) for path in DEV.glob("gpiochip[0-9]*"))
    if not numbers:
        raise DeviceFault(
            "This machine has no GPIO pins.",
            "Buttons need a Raspberry Pi; elsewhere `companion play` puts the handset in a browser.",
        )
    lgpio = _import_lgpio()
    from gpiozero import GPIOZeroError
    from gpiozero.pins.lgpio import LGPIOFactory

    number = _header_chip(lgpio, numbers) if chip is None else chip
    try:
        return LGPIOFactory(chip=number)
    except (lgpio.error, GPIOZeroError, OSError) as error:
        raise DeviceFault(
            f"GPIO chip {number} cannot be opened.", f"Check gpio_chip in the settings against `gpiodetect` ({error})."
        ) from error


def _import_lgpio() -> ModuleType:
    # Importing lgpio makes a pipe in the working directory, and fails where it cannot.
    with contextlib.ExitStack() as stack:
        if not os.access(".", os.W_OK):
            stack.enter_context(contextlib.chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        advice = "Run `sudo apt install python3-lgpio`. Do not install it with pip: that one is empty on Trixie."
        try:
            lgpio = importlib.import_module("lgpio")
        except (ImportError, OSError) as error:
            raise DeviceFault("The GPIO library will not load.", advice) from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise DeviceFault("The GPIO library is empty.", advice)
    return lgpio


def _header_chip(lgpio: ModuleType, numbers: list[int]) -> int:
    refused = False
    for number in numbers:
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused = True
            continue
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    if refused:
        raise DeviceFault("No permission to use the pins.", "Run `sudo adduser $USER gpio`, then log in again.")
    raise DeviceFault("The Pi's pins were not found.", "Find their chip with `gpiodetect`, and set gpio_chip.")
