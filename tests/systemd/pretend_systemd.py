"""What systemd does for the unit, done by a test."""

import json
import socket
import subprocess
import sys
import uuid
from contextlib import closing, suppress
from pathlib import Path

import pytest

from companion.storage.settings.values import PRESETS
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
