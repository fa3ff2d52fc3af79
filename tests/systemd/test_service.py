"""The unit's own commands on a pretend Pi, with the test in systemd's place."""

import json
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path

import pytest

from companion.appliance import logs
from companion.simulator.rig import Rig
from companion.storage.settings.values import PRESETS
from companion.ui.draw import draw
from companion.ui.screen import Screen
from hardware.fake_bus import FakeBus
from tests.waiting import PATIENCE, eventually

HERE = Path(__file__).parent
UNIT = (HERE.parents[1] / "systemd/companion.service").read_text().splitlines()
WATCHDOG_SECONDS = 0.2
SETTINGS = '[web]\nhost = "127.0.0.1"\nport = 0\nhandset_port = 0\n'

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


class Systemd:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        name = uuid.uuid4().hex
        self.listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.listener.bind("\0" + name)
        # The only program on the path, so that the real one cannot be reached.
        (folder / "systemctl").write_text('#!/bin/sh\necho "$@" >asked\n')
        (folder / "systemctl").chmod(0o755)
        (folder / "settings.toml").write_text(SETTINGS + '[camera]\nkind = "none"')
        self.environment = {
            "PATH": str(folder),
            "PYTHONPATH": str(HERE.parents[1]),
            "COMPANION_CONFIG": str(folder / "settings.toml"),
            "STATE_DIRECTORY": str(folder / "state"),
            "CACHE_DIRECTORY": str(folder / "cache"),
            "NOTIFY_SOCKET": "@" + name,
            "WATCHDOG_USEC": str(int(WATCHDOG_SECONDS * 1e6)),
        }

    def start(self, directive):
        arguments = next(line for line in UNIT if line.startswith(f"{directive}=")).split(" companion ")[1].split()
        command = [sys.executable, HERE / "pretend_box.py", *arguments]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=self.environment, stdin=subprocess.PIPE))
        return self.processes[-1]

    def hear(self, seconds=PATIENCE):
        self.listener.settimeout(seconds)
        with suppress(TimeoutError, BlockingIOError):
            return self.listener.recv(100).decode()

    def drain(self):
        return list(iter(lambda: self.hear(0), None))

    def do(self, *actions):
        lines = (f"{PRESETS['loose'].buttons.get(action, action)}\n" for action in actions)
        self.processes[-1].stdin.write("".join(lines).encode())
        self.processes[-1].stdin.flush()

    def wait_for(self, name):
        eventually((self.folder / name).exists)

    @property
    def panel(self):
        bus = FakeBus()
        for line in (self.folder / "wire").read_text().split("\n")[:-1]:
            method, arguments = json.loads(line)
            getattr(bus, method)(*arguments)
        return bus

    def close(self):
        for process in self.processes:
            with process:
                process.kill()
        self.listener.close()


@pytest.fixture
def systemd(tmp_path):
    with closing(Systemd(tmp_path)) as systemd:
        yield systemd


def test_the_box_is_ready_with_its_menu_lit_then_pings_and_stops_dark(systemd, tmp_path):
    box = systemd.start("ExecStart")
    assert systemd.hear() == "READY=1"
    with closing(Rig(tmp_path / "another")) as rig:
        assert systemd.panel.image.tobytes() == draw(rig.screen).tobytes()
    assert [systemd.hear() for _ in range(3)] == ["WATCHDOG=1"] * 3
    box.terminate()
    assert "STOPPING=1" in iter(systemd.hear, None)
    assert box.wait(PATIENCE) == 0
    assert not systemd.panel.on


def test_pings_stop_when_the_loop_hangs_and_the_panel_is_blanked_after_the_kill(systemd):
    box = systemd.start("ExecStart")
    assert (systemd.hear(), systemd.hear()) == ("READY=1", "WATCHDOG=1")
    systemd.do("jam", "ok", "a", "ok")  # past the lesson, choosing the size of the crew saves it
    systemd.wait_for("jammed")
    systemd.drain()
    assert systemd.hear(5 * WATCHDOG_SECONDS) is None
    box.send_signal(signal.SIGABRT)
    assert box.wait(PATIENCE) == -signal.SIGABRT
    assert "runtime/loop.py" in logs.read(systemd.folder / "state")
    assert systemd.panel.image.getbbox()
    assert systemd.start("ExecStopPost").wait(PATIENCE) == 0
    assert not systemd.panel.on


def test_with_no_camera_pins_or_panel_the_box_is_still_ready_and_logs_all_three(systemd, tmp_path):
    (tmp_path / "bare").touch()
    (tmp_path / "settings.toml").write_text(SETTINGS)
    systemd.start("ExecStart")
    assert systemd.hear() == "READY=1"
    log, deadline = tmp_path / "state/companion.log", time.monotonic() + PATIENCE
    while "No camera" not in log.read_text() and time.monotonic() < deadline:
        assert systemd.hear() == "WATCHDOG=1"
    assert all(cause in log.read_text() for cause in ("No camera", "no GPIO pins", "no I2C bus"))


def test_shut_down_on_the_menu_asks_systemd_to_power_off(systemd):
    systemd.start("ExecStart")
    assert systemd.hear() == "READY=1"
    systemd.do("previous", "ok", "ok")
    systemd.wait_for("asked")


def test_mistyped_settings_are_shown_on_the_oled_and_the_box_plays_with_the_last_good_ones(systemd, tmp_path):
    good = 'wiring = "bonnet"\n' + (tmp_path / "settings.toml").read_text()
    (tmp_path / "settings.toml").write_text(good)
    box = systemd.start("ExecStart")
    assert (systemd.hear(), systemd.hear()) == ("READY=1", "WATCHDOG=1")
    menu = systemd.panel.image.tobytes()
    box.terminate()
    box.wait(PATIENCE)
    systemd.drain()
    (tmp_path / "settings.toml").write_text("playrs = []")
    systemd.start("ExecStart")
    assert systemd.hear() == "READY=1"
    told = Screen("Settings mistake", ("playrs: is not a", "setting; did you mean", "players?"), ("", "", "More"), 2)
    assert systemd.panel.image.tobytes() == draw(told).tobytes()
    systemd.do(*[PRESETS["bonnet"].buttons["ok"]] * 2)
    eventually(lambda: systemd.panel.image.tobytes() == menu)
    assert "did you mean players?" in (tmp_path / "state/companion.log").read_text()
    assert (tmp_path / "state/last-good-settings.toml").read_text() == good
