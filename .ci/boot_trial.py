"""What .ci/boot runs as root in its virtual machine, once at each boot. It changes that machine's network."""

from __future__ import annotations

import base64
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.request import ProxyHandler, Request, build_opener

from PIL import Image, ImageChops, ImageOps
from pyzbar.pyzbar import ZBarSymbol, decode

from companion.shell.phones import PHONE_VIEW
from companion.shell.playing import UNDO
from companion.ui.draw import draw
from companion.ui.layout import HEIGHT, WIDTH
from companion.ui.screen import Screen
from companion.ui.widgets import LONGEST_LIST

SRV, STATE = Path("/srv"), Path("/var/lib/companion")
BEFORE_THE_CUT = SRV / "before-the-cut.json"
PATIENCE_SECONDS = 300
HOME_PASSWORD = "a made-up home"
HANG = "\nimport time\nBox.run_once = lambda self, wait: time.sleep(9999)\n"

Found = TypeVar("Found")
fetch = build_opener(ProxyHandler({})).open


def wait_for(what: str, find: Callable[[], Found | None]) -> Found:
    until = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < until:
        with suppress(OSError):  # the box is not listening yet
            if found := find():
                return found
        time.sleep(0.2)
    sys.exit(f"FAILED waiting for {what}")


class Handset:
    """A player at the box's pages, who goes by what is lit."""

    def __init__(self, url: str = "http://127.0.0.1:8081/") -> None:
        self._url = url

    def state(self) -> Any:
        return json.load(fetch(self._url + "state"))

    def oled(self) -> Image.Image:
        return Image.frombytes("1", (WIDTH, HEIGHT), base64.b64decode(self.state()["screen"]["oled"]))

    def press(self, key: str, until: str = "") -> None:
        """Holds it until the screen has changed, or says so."""
        before = self.state()["screen"]

        def done() -> bool:
            self._hold([key])
            return until in (screen := self.state()["screen"])["text"] and screen != before

        wait_for(f"the screen to answer {key}", done)
        self._hold([])

    def pick(self, item: str) -> None:
        alone = draw(Screen("", (item,), selected=0))
        highlighted = alone.crop(ImageChops.logical_xor(alone, draw(Screen(""))).getbbox()).tobytes()
        for _ in range(LONGEST_LIST):
            if highlighted in self.oled().tobytes():
                return self.press("ok")
            self.press("next")
        sys.exit(f"FAILED to find {item}")

    def scan(self, beginning: str) -> str:
        """Waits for a QR code that begins so, and reads it as a phone would."""

        def read() -> str | None:
            seen = ImageOps.expand(self.oled().convert("L").crop((0, 0, HEIGHT, HEIGHT)), 8, 255).resize((320, 320), 0)
            texts = (code.data.decode() for code in decode(seen, [ZBarSymbol.QRCODE]))
            return next((text for text in texts if text.startswith(beginning)), None)

        return wait_for(f"a code that begins {beginning}", read)

    def start_hotspot(self) -> tuple[str, str, str]:
        """From the main menu and back to it. Returns the network's name, its password and the page's address."""
        self.pick(PHONE_VIEW)
        self.press("ok")
        joining = dict(part.split(":") for part in self.scan("WIFI:").removeprefix("WIFI:").strip(";").split(";"))
        self.press("ok")
        address = self.scan("HTTP://")
        self.press("ok")
        return joining["S"], joining["P"], address

    def stop_hotspot(self) -> None:
        self.pick(PHONE_VIEW)
        self.press("a")

    def undo(self) -> Any:
        """Changes the record of the game in hand, and returns the game as it then stands."""
        before = wait_for("the saved game", lambda: self.state()["current"])
        self.press("back", until="Table menu")
        self.pick(UNDO)
        self.press("ok")
        return wait_for("the move to be undone", lambda: (now := self.state()["current"]) != before and now)

    def picture(self) -> Image.Image | None:
        answer = fetch(self._url + "preview.jpg")
        return Image.open(answer) if answer.status == 200 else None

    def _hold(self, keys: list[str]) -> None:
        fetch(Request(self._url + "keys", json.dumps({"held": keys}).encode(), {"Content-Type": "application/json"}))


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def expect(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED {what}")
    print(f"ok     {what}")


def service(fact: str) -> str:
    return run("systemctl", "show", "--value", f"--property={fact}", "companion")


def is_restarted_after(number: int) -> bool:
    before = service("MainPID")
    os.kill(int(before), number)
    wait_for("a new process", lambda: service("MainPID") not in (before, "0") and service("ActiveState") == "active")
    return bool(wait_for("its screen", Handset().state))


def watchdog_has_bitten() -> bool:
    return "Watchdog timeout" in run("journalctl", "--boot", "--unit=companion")


def give_away(device: str, host: str) -> None:
    """Makes another computer of a radio."""
    wait_for(device, Path("/sys/class/net", device).exists)
    radio = Path("/sys/class/net", device, "phy80211/name").read_text().strip()
    run("ip", "netns", "add", host)
    run("iw", "phy", radio, "set", "netns", "name", host)


def use_wifi(host: str, device: str, name: str, password: str, more: str = "") -> None:
    settings = SRV / f"{host}.conf"
    settings.write_text(f'network={{\nssid="{name}"\npsk="{password}"\nkey_mgmt=WPA-PSK\nproto=RSN\n{more}}}\n')
    subprocess.run(
        ["ip", "netns", "exec", host, "wpa_supplicant", "-B", "-qq", "-i", device, "-c", settings], check=True
    )


def try_the_hotspot(handset: Handset) -> None:
    wait_for("the hotspot's profile", lambda: "companion-hotspot" in run("nmcli", "-g", "NAME", "connection"))
    give_away("wlan1", "phone")
    give_away("wlan2", "router")
    wait_for("the radio", lambda: "wlan0:disconnected" in run("nmcli", "-g", "DEVICE,STATE", "device"))
    name, password, address = handset.start_hotspot()
    use_wifi("phone", "wlan1", name, password)
    phone = ("ip", "netns", "exec", "phone")
    (lease := SRV / "lease").write_text('#!/bin/sh\n[ "$1" != bound ] || ip address add "$ip/24" dev "$interface"\n')
    lease.chmod(0o755)
    run(*phone, "busybox", "udhcpc", "-i", "wlan1", "-n", "-q", "-t", "40", "-s", lease)
    browse = (*phone, "busybox", "wget", "-qO-", address.replace("HTTP", "http", 1))
    expect("a phone joins the hotspot by one code, and opens the page by the next", "<html" in run(*browse))
    expect("it is restarted after a kill", is_restarted_after(signal.SIGKILL))
    expect("the phone is still on the hotspot", "<html" in run(*browse))
    logs = run("journalctl", "--unit=companion*") + (STATE / "companion.log").read_text()
    expect("no log holds its password or the token", password not in logs and address.rpartition("/")[2] not in logs)
    use_wifi("router", "wlan2", "home", HOME_PASSWORD, "mode=2\nfrequency=2412\n")
    run("nmcli", "connection", "add", "type", "wifi", "con-name", "home", "ssid", "home", "ip4", "192.168.7.2/24",
        "wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", HOME_PASSWORD)  # fmt: skip
    handset.stop_hotspot()
    active = ("nmcli", "-g", "NAME,STATE", "connection", "show", "--active")
    expect("the box goes back to a known network", wait_for("home", lambda: "home:activated" in run(*active)))


def first_boot(handset: Handset) -> None:
    expect("the service comes up", service("ActiveState") == "active" and wait_for("its screen", handset.state))
    picture = wait_for("a frame", handset.picture)
    # The stand-in camera writes the time on each.
    wait_for("another frame", lambda: (later := handset.picture()) and later.tobytes() != picture.tobytes())
    expect("it takes frames", picture.width * 9 == picture.height * 16)
    try_the_hotspot(handset)
    expect("it feeds the watchdog", not watchdog_has_bitten())
    expect("it is restarted after a hang", is_restarted_after(signal.SIGSTOP) and watchdog_has_bitten())
    run("systemctl", "stop", "companion")
    shutil.copytree(SRV / "state-1", STATE, dirs_exist_ok=True)
    run("chown", "-R", "companion:", STATE)
    run("sync")
    run("systemctl", "start", "companion")
    # Only this file is synced: what becomes of the record is the box's affair.
    with open(os.open(BEFORE_THE_CUT, os.O_WRONLY | os.O_CREAT | os.O_SYNC), "w") as file:
        json.dump(handset.undo(), file)
    print("Cutting the power")
    time.sleep(0.2)  # for the words to leave the serial port
    Path("/proc/sysrq-trigger").write_text("o")
    time.sleep(PATIENCE_SECONDS)


def second_boot(handset: Handset) -> None:
    game = json.loads(BEFORE_THE_CUT.read_text())
    expect("it resumes its game after a power cut", wait_for("a game", lambda: handset.state()["current"]) == game)
    good = Path("/opt/companion/current").readlink()
    with (SRV / "checkout/companion/runtime/box.py").open("a") as source:
        source.write(HANG)
    upgrade = subprocess.run([SRV / "checkout/systemd/install.sh", "upgrade"], capture_output=True, text=True)
    print(upgrade.stdout + upgrade.stderr)
    refused = upgrade.returncode == 1 and "did not stay up" in upgrade.stderr
    expect("an upgrade that hangs is refused", refused and watchdog_has_bitten())
    resumed = wait_for("the old version", lambda: handset.state()["current"]) == game
    expect("it is rolled back, and the game goes on", resumed and Path("/opt/companion/current").readlink() == good)
    print("All passed")


if __name__ == "__main__":
    if not (SRV / "boot_trial.py").exists():
        sys.exit("This is only for the machine that .ci/boot makes.")
    try:
        (second_boot if BEFORE_THE_CUT.exists() else first_boot)(Handset())
    except BaseException:
        print(run("journalctl", "--boot", "--lines=60", "--no-pager"))
        raise
