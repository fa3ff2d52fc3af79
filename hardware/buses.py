"""Links to an OLED, for `Oled(connect=partial(connect_i2c, ...))`."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c, spi

from hardware.faults import DeviceFault
from hardware.gpio import claiming, pin_factory
from hardware.oled import Serial

if TYPE_CHECKING:
    from gpiozero import DigitalOutputDevice, Factory

# Panels are reported to stay blank at luma's 8 MHz with no pause round the reset. A frame still takes only 4 ms.
SPI_HZ = 2_000_000
RESET_SECONDS = 0.1


def connect_i2c(
    port: int = 1, address: int = 0x3C, reset: int | None = None, factory: Callable[[], Factory] = pin_factory
) -> Serial:
    try:
        link = _I2c(port=port, address=address)
    except DeviceNotFoundError as error:
        raise _switched_off("I2C", port) from error
    except DevicePermissionError as error:
        raise _forbidden("I2C") from error
    if reset is not None:
        with contextlib.suppress(DeviceFault):  # some panels reset themselves, so this one is still worth a try
            link.reset(_Pins(factory()), reset)
    return link


def connect_spi(factory: Factory, port: int = 0, device: int = 0, dc: int = 24, reset: int | None = 25) -> Serial:
    with contextlib.ExitStack() as on_failure:
        pins = _Pins(factory)
        on_failure.callback(pins.close)
        try:
            link = _Spi(pins, port=port, device=device, gpio_DC=dc, gpio_RST=reset)
        except DeviceNotFoundError as error:
            raise _switched_off("SPI", port) from error
        except PermissionError as error:
            raise _forbidden("SPI") from error
        except ImportError as error:
            raise DeviceFault("The SPI library is missing.", "Run `sudo apt install python3-spidev`.") from error
        on_failure.pop_all()
        return link


class _Pins:
    """The little of RPi.GPIO that luma uses, over gpiozero: the classic RPi.GPIO fails on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._outputs: dict[int, DigitalOutputDevice] = {}

    def setup(self, pin: int, mode: str) -> None:
        from gpiozero import DigitalOutputDevice

        with claiming(pin):
            self._outputs[pin] = DigitalOutputDevice(pin, pin_factory=self._factory)

    def output(self, pin: int, value: int) -> None:
        with claiming(pin):
            self._outputs[pin].value = value

    def close(self) -> None:
        while self._outputs:
            self._outputs.popitem()[1].close()


class _I2c(i2c):
    """luma knows a reset line only on SPI, but an SSD1309 does not answer on I2C either until it has been reset."""

    _pins: _Pins | None = None

    def reset(self, pins: _Pins, pin: int) -> None:
        """Pulses the line low, and keeps it high for as long as the link lasts."""
        self._pins = pins
        pins.setup(pin, pins.OUT)
        for level in (pins.LOW, pins.HIGH):
            pins.output(pin, level)
            time.sleep(RESET_SECONDS)

    def cleanup(self) -> None:
        try:
            super().cleanup()
        finally:
            if self._pins:
                self._pins.close()


class _Spi(spi):
    """luma releases only the pins that it opened itself."""

    def __init__(self, pins: _Pins, **wiring: Any) -> None:
        self._pins = pins
        super().__init__(
            gpio=pins, bus_speed_hz=SPI_HZ, reset_hold_time=RESET_SECONDS, reset_release_time=RESET_SECONDS, **wiring
        )

    def cleanup(self) -> None:
        try:
            super().cleanup()
        finally:
            self._pins.close()


def _switched_off(bus: str, port: int) -> DeviceFault:
    return DeviceFault(
        f"There is no {bus} bus {port} for the OLED.",
        f"On a Raspberry Pi, run `sudo raspi-config nonint do_{bus.lower()} 0` and reboot; "
        "elsewhere `companion play` puts the OLED in a browser.",
    )


def _forbidden(bus: str) -> DeviceFault:
    return DeviceFault(f"No permission to use {bus}.", f"Run `sudo adduser $USER {bus.lower()}`, then log in again.")
