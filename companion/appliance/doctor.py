"""Tries each part of the box the way `play` uses it. A check returns what it saw, or raises a fault with the mend."""

from __future__ import annotations

import errno
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image, ImageDraw

from companion.appliance import wiring
from companion.appliance.network import faces_every_network, is_own, own_address
from companion.errors import cause_of
from companion.storage.settings import Settings, played_in
from hardware import board, hotspot
from hardware.faults import DeviceFault, in_full
from hardware.oled import SIZE

SERVICE_FOLDER = Path("/run/companion")  # systemd keeps it for as long as the service runs
KERNEL_ARGUMENTS = Path("/proc/cmdline")
SENSORS = Path("/sys/class/hwmon")
GREETING = "Ahoy!"
PATTERN_SECONDS = 3
TIMED_FRAMES = 5
NARROWEST_FRAME = 1280  # in fewer pixels, a card's index is too small to read from the mast
DARKEST_WHITE = 40  # of 255: even bare dark cloth under a lamp is brighter
LEAST_FREE_MB = 20  # thousands of games
MB = 1024 * 1024


@dataclass(frozen=True)
class Finding:
    """The result of one check, and how to mend the part if it failed."""

    check: str
    ok: bool
    advice: str
    detail: str
    seconds: float = 0.0
    cause: str = ""  # of a failure, as the log would have it


def examine(settings: Settings) -> Iterator[Finding]:
    devices: dict[str, Callable[[Settings], str]] = {"camera": _camera, "buttons": _buttons, "oled": _oled}
    if settings.buzzer.pin is not None:
        devices["buzzer"] = _buzzer
    if SERVICE_FOLDER.exists():  # trying them now would find them busy, and draw over a game
        devices = {"service": _service}
    checks = {"settings": _settings, **devices, "recogniser": _recogniser, "tags": _tags, "storage": _storage}
    checks |= {"network": _network, "voice": _voice}
    if board.on_a_pi():
        checks["power"] = _power
    for name, check in checks.items():
        began = time.monotonic()
        yield replace(_finding(name, check, settings), seconds=round(time.monotonic() - began, 3))


def _finding(name: str, check: Callable[[Settings], str], settings: Settings) -> Finding:
    try:
        return Finding(name, True, "", check(settings))
    except DeviceFault as fault:
        return Finding(name, False, fault.advice, str(fault), cause=in_full(fault) if fault.__cause__ else "")
    except Exception as error:  # a broken library must not hide the checks after it
        advice = "Install again: sudo systemd/install.sh on the box; elsewhere remove .venv and use ./run."
        return Finding(name, False, advice, f"It failed with {type(error).__name__}: {error}", cause=in_full(error))


def pattern() -> Image.Image:
    """A border, which the wrong controller shifts or fills with noise, round an arrow that should point up."""
    image = Image.new("1", SIZE)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), outline=255)
    draw.polygon([(64, 8), (86, 32), (72, 32), (72, 55), (56, 55), (56, 32), (42, 32)], fill=255)
    return image


def _settings(settings: Settings) -> str:
    return f"{settings.source or 'No file, so the defaults'}; {settings.wiring} wiring."


def _service(settings: Settings) -> str:
    raise DeviceFault(
        "The service holds the camera, buttons and OLED, so they were not tried.",
        "Run `sudo systemctl stop companion`, then this again, then `sudo systemctl start companion`.",
    )


def _camera(settings: Settings) -> str:
    from hardware.cameras.exposure import white_level

    camera = wiring.camera(settings)
    if camera is None:
        return "Switched off in the settings: moves are keyed in."
    with closing(camera):
        camera.open()
        began = time.monotonic()
        for _ in range(TIMED_FRAMES):
            frame = camera.read()
        each = (time.monotonic() - began) / TIMED_FRAMES
    height, width = frame.shape[:2]
    if max(width, height) < NARROWEST_FRAME:
        raise DeviceFault(f"Its pictures are only {width}×{height}.", "Use a camera that gives 1920×1080 or more.")
    if white_level(frame) < DARKEST_WHITE:
        raise DeviceFault("Its picture is black.", "Uncover the lens, light the table, and lay a card on it.")
    return f"It gives {width}×{height} pictures, one in {1000 * each:.0f} ms."


def _buttons(settings: Settings) -> str:
    with closing(wiring.buttons(settings, lambda name, is_down: None)) as buttons:
        down = buttons.down
    if down:
        raise DeviceFault(
            f"Stuck down: {', '.join(f'{name} (GPIO {settings.buttons[name]})' for name in down)}.",
            "Let go of it, or check its wires: use diagonally opposite legs of a four-legged switch.",
        )
    return f"{len(settings.buttons)} pins are free and none is held. The box's menu tests each press."


def _oled(settings: Settings) -> str:
    with closing(wiring.oled(settings)) as oled:
        oled.show(pattern())
        time.sleep(PATTERN_SECONDS)
    heard = "It answers." if settings.oled.bus == "i2c" else "An SPI panel cannot answer."
    return f"{heard} It should have shown an up arrow in a border; if not, change oled.controller or oled.upside_down."


def _buzzer(settings: Settings) -> str:
    with closing(wiring.buzzer(settings, required=True)) as buzzer:
        buzzer.sound("attention")
    return (
        "It should have beeped three times. If it only clicked, set buzzer.passive = true; "
        "if it sounded between the beeps, set buzzer.active_low."
    )


def _recogniser(settings: Settings) -> str:
    import numpy as np

    from vision.cards import CardReader

    reader, began = CardReader(), time.monotonic()
    reader.read(np.zeros((480, 640, 3), np.uint8))
    return f"The card models load, and search a small picture in {1000 * (time.monotonic() - began):.0f} ms."


def _tags(settings: Settings) -> str:
    from vision.tags import TagReader, TagReaderFault

    with closing(TagReader()) as reader:
        try:
            reader.check()
        except TagReaderFault as fault:
            raise DeviceFault("The reader of printed tags will not start.", str(fault)) from fault
    return "The tag reader starts."


def _storage(settings: Settings) -> str:
    if KERNEL_ARGUMENTS.exists() and "overlayroot=tmpfs" in KERNEL_ARGUMENTS.read_text():
        raise DeviceFault(
            "The overlay file system is on, so saved games vanish at each reboot.",
            "Switch it off under Performance Options in `sudo raspi-config`.",
        )
    wanted = played_in(settings)
    folder = next(folder for folder in (wanted, *wanted.parents) if os.path.exists(folder))
    try:
        free = shutil.disk_usage(folder).free // MB
        if free < LEAST_FREE_MB:
            raise DeviceFault(f"Only {free} MB are free for saved games.", f"Make room on the disk of {wanted}.")
        if wanted == settings.state_dir:
            with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
                file.write(b"\n")
                os.fsync(file.fileno())
        elif os.statvfs(folder).f_flag & os.ST_RDONLY:  # the service's folder is not ours to write in
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    except OSError as error:
        raise DeviceFault(
            f"Games cannot be saved in {wanted}: {cause_of(error)}.",
            "Check state_dir and its owner. An SD card that has turned read-only is worn out: copy it to a new one.",
        ) from error
    return f"Games are saved in {wanted}, with {free} MB free."


def _network(settings: Settings) -> str:
    """Nothing is sent, and the hotspot is not started."""
    web = settings.web
    if not web.enabled:
        return "The phone view is switched off in the settings."
    if web.host.startswith("127."):
        return 'The phone view is for this machine only. Set web.host = "0.0.0.0" to let phones reach it.'
    if not is_own(web.host):
        raise DeviceFault(f"This machine has no address {web.host}.", 'Set web.host = "0.0.0.0".')
    address = own_address(web.host)
    reach = f"Phones on the same network reach it at {address}." if address else "It is on no network."
    if not (board.on_a_pi() and faces_every_network(web.host)):
        return reach
    try:
        hotspot.check()
    except DeviceFault as fault:
        if address is None:
            raise DeviceFault(f"{reach} There can be no hotspot: {fault}", fault.advice) from fault
        return f"{reach} Away from it there can be no hotspot: {fault} {fault.advice}"
    return f"{reach} The hotspot is ready for when there is none." if address else f"{reach} The hotspot is ready."


def _voice(settings: Settings) -> str:
    """A box needs no speaker, so only one that is there can fail."""
    if (speaker := wiring.speaker(settings)) is None:
        return "The speaking is left to the pages."
    if SERVICE_FOLDER.exists():
        return "The service has the speaker, so it was not tried."
    if (device := speaker.try_to_say(GREETING)) is None:
        return "No USB speaker is plugged in, so only the pages speak."
    if speaker.damage:
        raise speaker.damage
    louder = "If it was too quiet, turn it up with `alsamixer`, where F6 chooses the speaker."
    return f'The speaker {device} should have said "{GREETING}" {louder}'


def _power(settings: Settings) -> str:
    supplies = [name.parent for name in SENSORS.glob("*/name") if name.read_text().strip() == "rpi_volt"]
    if any((supply / "in0_lcrit_alarm").read_text().strip() == "1" for supply in supplies):
        raise DeviceFault("The supply voltage is too low, which stalls cameras.", "Use the official power supply.")
    return "No low voltage is reported."
