"""One text file for a bug report. It is built from a list of what may go in, and opens no game, vault or picture."""

from __future__ import annotations

import dataclasses
import platform
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from companion.appliance import logs
from companion.appliance.doctor import Finding
from companion.storage.settings import Settings, played_in
from hardware import board

HEADING = "# Pirate Companion: doctor's report\n\n"
PACKAGE = "pirate-companion"
SYSTEM_LIBRARIES = ("picamera2", "lgpio", "spidev")
DEVICES = ("gpiochip*", "i2c-*", "spidev*", "video*")
# Each is a file of the kernel's, and the lines to take from it.
READINGS = {
    "memory": ("/proc/meminfo", r"(?m)^(?:MemTotal|MemAvailable|CmaFree):.*"),
    "load": ("/proc/loadavg", r"^\S+ \S+ \S+"),
    "seconds since boot": ("/proc/uptime", r"^\S+"),
    "temperature, m°C": ("/sys/class/thermal/thermal_zone0/temp", r"\d+"),
}
SERVICE = ["systemctl", "show", "--property=ActiveState,Result,NRestarts,ActiveEnterTimestampMonotonic", "companion"]
ANSWER_SECONDS = 5


def report(settings: Settings, findings: Sequence[Finding]) -> str:
    sections = {
        "Versions": _versions(),
        "Devices": _devices(),
        "Settings": _settings(dataclasses.replace(settings, players=(f"{len(settings.players)} names",))),
        "Checks": (f"{'ok' if f.ok else 'FAILED':<6} {f.check:<10} {f.detail} {f.advice}".strip() for f in findings),
        "Causes": [f"{finding.check}: {finding.cause}" for finding in findings if finding.cause] or ["None."],
        "Timings": _timings(findings),
        "Log": [logs.read(played_in(settings)).strip() or "It is empty."],
    }
    return HEADING + "\n".join("\n".join((f"## {title}", *lines, "")) for title, lines in sections.items())


def _versions() -> Iterator[str]:
    yield f"Python {platform.python_version()} on {platform.platform()}"
    with suppress(OSError):
        yield platform.freedesktop_os_release()["PRETTY_NAME"]
    with suppress(OSError):  # two checkouts may have one version number
        yield f"installed from the source {(Path(sys.prefix) / 'fingerprint').read_text()[:12]}"
    required = []
    with suppress(metadata.PackageNotFoundError):
        required = [re.split(r"[^\w.-]", line)[0] for line in metadata.requires(PACKAGE) or () if "extra" not in line]
    for name in (PACKAGE, *required, *SYSTEM_LIBRARIES):
        try:
            yield f"{name} {metadata.version(name)}"
        except metadata.PackageNotFoundError:
            yield f"{name} is not installed"


def _devices() -> Iterator[str]:
    yield board.model() or f"Not a Raspberry Pi: {platform.machine()}"
    for pattern in DEVICES:
        yield f"/dev/{pattern}: {' '.join(sorted(path.name for path in Path('/dev').glob(pattern))) or 'none'}"
    # By the kernel's names for them, since those under /dev/v4l hold serial numbers.
    for name in sorted(Path("/sys/class/video4linux").glob("*/name")):
        yield f"{name.parent.name}: {name.read_text(errors='replace').strip()}"
    for title, (file, pattern) in READINGS.items():
        with suppress(OSError):
            found = ", ".join(re.findall(pattern, Path(file).read_text()))
            yield f"{title}: {' '.join(found.split())}"
    with suppress(OSError, subprocess.SubprocessError):
        shown = subprocess.run(SERVICE, capture_output=True, text=True, timeout=ANSWER_SECONDS, check=True).stdout
        yield f"service: {' '.join(shown.split())}"


def _settings(values: object, prefix: str = "") -> Iterator[str]:
    """Those in force, and not the file, whose comments could hold anything."""
    for key, value in (values if isinstance(values, Mapping) else vars(values)).items():
        if isinstance(value, Mapping) or dataclasses.is_dataclass(value):
            yield from _settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {', '.join(map(str, value)) if isinstance(value, tuple) else value}"


def _timings(findings: Iterable[Finding]) -> Iterator[str]:
    return (f"{finding.check:<10} {finding.seconds:6.2f} s" for finding in findings)
