"""Every setting, with its default, and the wiring presets."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any

from hardware.board import on_a_pi

FOLDER = "companion"
RESET_PIN = 25  # of a panel that has a reset line, unless another is named


@dataclass(frozen=True)
class OledSettings:
    """Which panel the box has, and how it is wired."""

    controller: str = "ssd1306"
    bus: str = "i2c"
    upside_down: bool = False
    port: int = 1
    address: int = 0x3C
    device: int = 0
    dc: int = 24
    reset: int | None = None
    dim_after: float = 120  # seconds without a press
    blank_after: float = 600


@dataclass(frozen=True)
class CameraSettings:
    """Where the pictures come from."""

    kind: str = "auto"
    device: int | str | None = None
    size: tuple[int, int] = (1920, 1080)
    folder: Path | None = None
    mains_hz: int = 50


@dataclass(frozen=True)
class BuzzerSettings:
    """How the buzzer is wired, if there is one."""

    pin: int | None = None
    passive: bool = False
    active_low: bool | None = None  # None finds it out


@dataclass(frozen=True)
class VoiceSettings:
    """Whether the game is called aloud, and through what."""

    enabled: bool = True
    speaker: str | None = "auto"  # or ALSA's name for it; None leaves the voice to the pages


@dataclass(frozen=True)
class WebSettings:
    """Where the phone view and the laptop's handset are served."""

    enabled: bool = True
    # The box is there to be reached by phones. A laptop may be on any network, and opens itself only when told.
    host: str = field(default_factory=lambda: "0.0.0.0" if on_a_pi() else "127.0.0.1")
    port: int = 8080
    handset_port: int = 8081


@dataclass(frozen=True)
class Preset:
    """A known way to wire the buttons and the panel."""

    buttons: Mapping[str, int]  # BCM numbers
    oled: OledSettings = OledSettings()


def _pins(**pins: int) -> Mapping[str, int]:
    return MappingProxyType(pins)


PRESETS = {
    "loose": Preset(_pins(a=5, b=6, c=16, previous=17, next=27, ok=22, back=23)),
    # On both boards the stick is up and down for Previous and Next, left for Back, and pressed for OK.
    "bonnet": Preset(_pins(a=5, b=6, c=23, previous=17, next=22, ok=4, back=27)),
    "waveshare": Preset(
        _pins(a=21, b=20, c=16, previous=6, next=19, ok=13, back=5),
        OledSettings(controller="sh1106", bus="spi", port=0, reset=RESET_PIN, upside_down=True),
    ),
}


def default_state_dir() -> Path:
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(":")[0])  # systemd joins several with colons
    return Path(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")).absolute() / FOLDER


@dataclass(frozen=True)
class Settings:
    """All that a settings file can say."""

    source: Path | None = None  # the file that these came from
    wiring: str = "loose"
    wifi_country: str | None = None
    gpio_chip: int | None = None
    buttons: Mapping[str, int] = field(default_factory=lambda: PRESETS["loose"].buttons)
    oled: OledSettings = OledSettings()
    camera: CameraSettings = CameraSettings()
    buzzer: BuzzerSettings = BuzzerSettings()
    voice: VoiceSettings = VoiceSettings()
    web: WebSettings = field(default_factory=WebSettings)
    state_dir: Path = field(default_factory=default_state_dir)
    recordings_mb: int = 200
    hands_free: bool = True
    players: tuple[str, ...] = ()
    house_rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by game; only those that are set
