"""Builds the devices that the settings describe. Each library is imported only when its device is wanted."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.storage.settings import Settings
from hardware.board import on_a_pi
from hardware.faults import DeviceFault
from hardware.gpio import pin_factory

if TYPE_CHECKING:
    from hardware.buttons import Buttons
    from hardware.buzzer import Buzzer, Silent
    from hardware.cameras.camera import Camera
    from hardware.oled import Oled, Serial
    from hardware.speaker import Speaker

log = logging.getLogger(__name__)


def oled(settings: Settings) -> Oled:
    """Touches no wire until something is shown."""
    from hardware.buses import connect_i2c, connect_spi
    from hardware.oled import Oled

    panel = settings.oled

    def connect() -> Serial:
        if panel.bus == "i2c":
            return connect_i2c(panel.port, panel.address, panel.reset, lambda: pin_factory(settings.gpio_chip))
        return connect_spi(pin_factory(settings.gpio_chip), panel.port, panel.device, panel.dc, panel.reset)

    return Oled(connect, panel.controller, rotate=2 if panel.upside_down else 0)


def buttons(settings: Settings, on_change: Callable[[str, bool], None]) -> Buttons:
    from hardware.buttons import Buttons

    return Buttons(settings.buttons, on_change, pin_factory(settings.gpio_chip))


def buzzer(settings: Settings, *, required: bool = False) -> Buzzer | Silent:
    """Silent where none is fitted; also where it fails, unless it is `required`."""
    from hardware.buzzer import Buzzer, Silent

    wanted = settings.buzzer
    if wanted.pin is None:
        return Silent()
    try:
        return Buzzer(wanted.pin, wanted.passive, pin_factory(settings.gpio_chip), wanted.active_low)
    except DeviceFault as fault:
        if required:
            raise
        log.warning("No buzzer: %s %s", fault, fault.advice)
        return Silent()


def speaker(settings: Settings) -> Speaker | None:
    """A laptop's pages do the speaking, unless a speaker is named."""
    from hardware.speaker import Speaker

    if (wanted := settings.voice.speaker) == "auto":
        return Speaker() if on_a_pi() else None
    return Speaker(wanted) if wanted else None


def camera(settings: Settings) -> Camera | None:
    """Not yet opened. This imports numpy and OpenCV, so call it after the first screen."""
    wanted = settings.camera
    if wanted.kind == "none":
        return None
    if wanted.kind == "folder" and wanted.folder:
        from hardware.cameras.folder import FolderCamera
        from vision import pictures

        return FolderCamera(wanted.folder, pictures)
    from hardware.cameras.camera import FirstFound
    from hardware.cameras.process import PiCameraProcess
    from hardware.cameras.usb import Webcam

    ribbon, webcam = PiCameraProcess(wanted.mains_hz), Webcam(wanted.device, wanted.size, wanted.mains_hz)
    if wanted.kind == "pi":
        return ribbon
    return FirstFound([ribbon, webcam]) if wanted.kind == "auto" and on_a_pi() else webcam


def ask_for_camera(settings: Settings) -> None:
    """For the main thread, before another opens the camera. Only macOS asks, and no other system waits for OpenCV."""
    if sys.platform == "darwin" and settings.camera.kind in ("auto", "usb"):
        from hardware.cameras.usb import ask_permission

        ask_permission(settings.camera.device)
