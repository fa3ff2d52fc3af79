"""The box's own Wi-Fi network. Root describes it to NetworkManager, and the service only switches it on and off."""

from __future__ import annotations

import logging
import os
import queue
import secrets
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from hardware.faults import DeviceFault, in_full

PROFILE = "5d1c0e52-7b0a-4c57-9d0e-6a3f0c1e8b42"  # its UUID in NetworkManager
SECRET_FILE = Path("/var/lib/companion-hotspot/credentials")  # only root and the service may read it
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # none can be taken for another, or needs escaping in a code
# A code that the OLED can draw at two pixels a module has 14 bytes for the name and the password together.
NAME, PASSWORD_LENGTH = "AHOY", 9
START_SECONDS = 25
ANSWER_SECONDS = 4  # so that stopping fits in the time that systemd gives the service to end
WATCH_SECONDS = 15
IDLE_SECONDS = 30 * 60  # longer than phones sleep during a game
SET_UP = "Wait a minute. If it stays so, run the installer again."

State = Literal["off", "starting", "on", "stopping"]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Credentials:
    """What a phone needs to join."""

    name: str
    password: str = field(repr=False)

    @classmethod
    def new(cls) -> Credentials:
        # The name's last letter keeps two boxes in one room apart.
        return cls(NAME + secrets.choice(LETTERS), "".join(secrets.choice(LETTERS) for _ in range(PASSWORD_LENGTH)))

    @classmethod
    def stored(cls) -> Credentials:
        try:
            name, password = SECRET_FILE.read_text("ascii").split()
        except (OSError, ValueError):
            raise DeviceFault("It is not set up.", SET_UP) from None
        if len(password) < PASSWORD_LENGTH:
            raise DeviceFault("It is not set up.", SET_UP)
        return cls(name, password)

    @property
    def code(self) -> str:
        """The text of the QR code that a phone's camera joins by."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"


class Hotspot:
    """`start` and `stop` return at once, and `state` follows. Left with no phone on it, it stops by itself."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.state: State = "off"
        self.credentials: Credentials | None = None  # while it is on
        self.fault: DeviceFault | None = None  # why it last failed to start or stop
        self._clock = clock
        self._used = clock()
        self._asked = False  # whether NetworkManager has said if it was left on
        self._closing = False
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._jobs.put(self._take_over)
        self._worker = threading.Thread(target=self._work, name="hotspot", daemon=True)
        self._worker.start()

    def start(self) -> None:
        self.state, self.fault = "starting", None
        self._jobs.put(self._start)

    def stop(self) -> None:
        self.state, self.fault = "stopping", None
        self._jobs.put(self._stop)

    def close(self) -> None:
        self._closing = True
        self._jobs.put(None)
        if self.state == "starting":  # NetworkManager would go on with it after the service has ended
            _abort()
        self._worker.join(2 * ANSWER_SECONDS)

    def _work(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=WATCH_SECONDS if self.state == "on" or not self._asked else None)
            except queue.Empty:
                job = self._watch if self.state == "on" else self._take_over
            if job is None:
                break
            job()
        if self.state != "off":
            self._stop()

    def _take_over(self) -> None:
        """A service that was killed has left it on."""
        with suppress(DeviceFault):
            if _radio_in_use() and self.state == "off":
                self.credentials, self.state = Credentials.stored(), "on"
            self._asked = True

    def _start(self) -> None:
        try:
            check()
            credentials = Credentials.stored()
            if not self._closing:
                _nmcli("connection", "up", "uuid", PROFILE, seconds=START_SECONDS)
        except DeviceFault as fault:
            log.warning("hotspot: %s", in_full(fault))
            _abort()  # NetworkManager may still be trying
            self.fault, self.state = fault, "off"
        else:
            self._used, self.credentials, self.state = self._clock(), credentials, "on"

    def _stop(self) -> None:
        """NetworkManager then joins a network that it knows, if there is one."""
        try:
            if _radio_in_use():
                _nmcli("connection", "down", "uuid", PROFILE)
        except DeviceFault as fault:
            log.warning("hotspot: %s", in_full(fault))
            self.fault, self.state = fault, "on"
        else:
            self.fault, self.state = None, "off"

    def _watch(self) -> None:
        now = self._clock()
        try:
            if (radio := _radio_in_use()) and _run(["iw", "dev", radio, "station", "dump"], ANSWER_SECONDS):
                self._used = now
        except DeviceFault:
            return  # nobody is cut off on a guess
        if not radio or now - self._used >= IDLE_SECONDS:
            self._stop()


def check() -> None:
    """Raises DeviceFault unless it could be started now, with a password."""
    if "wifi" not in _nmcli("--get-values", "TYPE", "device").split():
        raise DeviceFault("This box has no Wi-Fi.", "Plug in a network cable.")
    if _nmcli("radio", "wifi") != "enabled":
        raise DeviceFault("Wi-Fi is off.", "Set wifi_country and restart, or run: nmcli radio wifi on")
    if PROFILE not in _nmcli("--get-values", "UUID", "connection", "show").split():
        raise DeviceFault("It is not set up.", SET_UP)
    if _nmcli("--get-values", "802-11-wireless-security.key-mgmt", "connection", "show", "uuid", PROFILE) != "wpa-psk":
        raise DeviceFault("It would have no password.", "Restart the box, which sets it up afresh.")


def describe(credentials: Credentials, file: Path) -> None:
    """For root: gives NetworkManager the profile, by a file, since any user can read a command's arguments."""
    profile = {
        "connection": {"id": "companion-hotspot", "uuid": PROFILE, "type": "wifi", "autoconnect": "false"},
        "wifi": {"mode": "ap", "band": "bg", "channel": "6", "ssid": credentials.name},
        # WPA2 alone, with protected management frames off (1): the mix that most radios and phones agree on.
        "wifi-security": {"key-mgmt": "wpa-psk", "proto": "rsn;", "pairwise": "ccmp;", "group": "ccmp;", "pmf": "1"}
        | {"psk": credentials.password},
        "ipv4": {"method": "shared"},
        "ipv6": {"method": "disabled"},
    }
    file.parent.mkdir(parents=True, exist_ok=True)
    with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="ascii") as keyfile:
        for section, values in profile.items():
            print(f"[{section}]", *(f"{key}={value}" for key, value in values.items()), "", sep="\n", file=keyfile)
    _nmcli("connection", "load", str(file), seconds=START_SECONDS)


def _abort() -> None:
    with suppress(DeviceFault):
        _nmcli("connection", "down", "uuid", PROFILE)


def _radio_in_use() -> str | None:
    """The device that carries the hotspot now."""
    active = (
        line.partition(":") for line in _nmcli("--get-values", "UUID,DEVICE", "connection", "show", "--active").split()
    )
    return next((device for uuid, _, device in active if uuid == PROFILE), None)


def _nmcli(*arguments: str, seconds: int = ANSWER_SECONDS) -> str:
    return _run(["nmcli", *arguments], seconds)


def _run(command: list[str], seconds: int) -> str:
    english = os.environ | {"LC_ALL": "C"}
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=seconds, env=english, check=False
        )
    except FileNotFoundError as error:
        raise DeviceFault(f"{command[0]} is not installed.", "Run the installer again.") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceFault("The Wi-Fi does not answer.", "Try again, or restart the box.") from error
    if done.returncode:
        raise DeviceFault("The Wi-Fi refused.", "Try again, or restart the box.") from OSError(done.stderr.strip())
    return done.stdout.strip()
