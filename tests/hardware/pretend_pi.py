"""A Raspberry Pi below the libraries: luma's own I2C and SPI code and gpiozero's lgpio factory all run for real."""

import errno
import importlib
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import smbus2
from gpiozero.pins import local

from companion.appliance import hotspot_setup
from hardware import board, buses, gpio, hotspot, speaker
from hardware.cameras import usb as camera_usb
from hardware.fake_bus import FakeBus

FAKES = Path(__file__).parent / "fakes"
REPLACED = ("lgpio", "gpiozero.pins.lgpio", "picamera2", "libcamera")
PI_5 = 0xD04170


class PretendPi:
    def __init__(self, folder):
        self.folder = folder
        self.panel = FakeBus()
        self.address = 0x3C
        self.reset_line = None  # the pin that an I2C panel's RES is wired to, if it has one
        self.bus_error = None  # raised on opening the bus
        self.open_links = 0
        self._world = {}
        self.camera()
        self.wifi = folder / "wifi"  # the state of fakes/bin/nmcli
        if not self.wifi.exists():
            self.wifi.mkdir()
            (self.wifi / "radio").write_text("disabled")  # as Raspberry Pi OS comes

    @property
    def lgpio(self):
        return importlib.import_module("lgpio")

    @property
    def hotspot_is_on(self):
        return (self.wifi / "active").exists() and bool((self.wifi / "active").read_text())

    def set_up_wifi(self):
        (self.wifi / "radio").write_text("enabled")
        hotspot_setup.set_up()

    def chips(self, labels):
        for old in self.folder.glob("gpiochip*"):
            old.unlink()
        for number in labels:
            (self.folder / f"gpiochip{number}").touch()
        self.lgpio.labels = labels

    def camera(self, **changes):
        self._world |= changes
        (self.folder / "next.json").write_text(json.dumps(self._world))
        (self.folder / "next.json").replace(self.folder / "camera.json")

    def smbus(self, port):
        self._open()
        return SimpleNamespace(
            write_i2c_block_data=lambda address, mode, values: self._i2c(address, [mode, *values]),
            i2c_rdwr=lambda message: self._i2c(message.addr, list(message)),
            close=self._close,
        )

    def spidev(self):
        return SimpleNamespace(
            open=lambda port, device: self._open(),
            writebytes=lambda values: self._deliver(self.lgpio.levels[24], values),
            close=self._close,
        )

    def _i2c(self, address, values):
        resets = [level for pin, level in self.lgpio.driven if pin == self.reset_line]
        if address != self.address or (self.reset_line and resets[-2:] != [0, 1]):
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self._deliver(values[0] == 0x40, values[1:])

    def _deliver(self, is_data, values):
        self.panel.data(values) if is_data else self.panel.command(*values)

    def _open(self):
        if self.bus_error:
            raise self.bus_error
        self.open_links += 1

    def _close(self):
        self.open_links -= 1


def become_a_pi(folder, monkeypatch):
    folder.mkdir(exist_ok=True)
    (folder / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    pretend = PretendPi(folder)
    monkeypatch.syspath_prepend(FAKES)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (FAKES, FAKES.parents[2]))))
    monkeypatch.setenv("FAKE_CAMERA", str(folder / "camera.json"))
    monkeypatch.setenv("PATH", str(FAKES / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("FAKE_WIFI", str(pretend.wifi))
    monkeypatch.setattr(hotspot, "SECRET_FILE", pretend.wifi / "credentials")
    monkeypatch.setattr(hotspot_setup, "PROFILE_FILE", pretend.wifi / "run/hotspot.nmconnection")
    monkeypatch.setattr(board, "MODEL", folder / "model")
    monkeypatch.setattr(gpio, "DEV", folder)
    monkeypatch.setattr(camera_usb, "BY_ID", folder / "by-id")
    monkeypatch.setattr(speaker, "SOUND_CARDS", folder / "asound")
    monkeypatch.setattr(buses, "RESET_SECONDS", 0)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.setattr(smbus2, "SMBus", pretend.smbus)
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=pretend.spidev))
    pretend.chips({11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
    return pretend


@pytest.fixture
def pi(tmp_path, monkeypatch):
    yield become_a_pi(tmp_path / "dev", monkeypatch)
    local.LocalPiFactory.pins.clear()
    local.LocalPiFactory._reservations.clear()  # a device that failed keeps its pin until it is collected
    gpio._factory.cache_clear()
    for name in REPLACED:
        sys.modules.pop(name, None)
