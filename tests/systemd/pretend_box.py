"""`companion` as a process of its own on a pretend Pi, with the machine's parts in the working directory.

The panel's bytes go to the file `wire`, so that they outlive the process. Each line of standard input is a pin to tap,
or `jam`, after which the disk never finishes a sync.
"""

import json
import os
import resource
import threading
import time
from pathlib import Path

import pytest

from companion.appliance import running
from companion.commands.cli import main
from companion.runtime.keypad import BOUNCE_SECONDS
from tests.hardware.pretend_pi import become_a_pi


class Wire:
    def command(self, *values):
        self._note("command", values)

    def data(self, values):
        self._note("data", [values])

    def _note(self, *write):
        with open("wire", "a") as file:
            file.write(json.dumps(write) + "\n")


def never_sync(handle):
    Path("jammed").touch()
    threading.Event().wait()


def obey(pi):
    # Unbuffered, since a daemon thread must not hold the lock of sys.stdin when the process ends.
    for line in open(0, "rb", buffering=0):  # noqa: SIM115
        if line == b"jam\n":
            os.fsync = never_sync
            continue
        pi.lgpio.drive(int(line), 0)
        pi.lgpio.drive(int(line), 1)
        time.sleep(BOUNCE_SECONDS * 1.25)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    pi = become_a_pi(Path("dev").absolute(), pytest.MonkeyPatch())
    pi.panel = Wire()
    if Path("bare").exists():
        pi.chips({})
        pi.camera(models=[])
        pi.bus_error = FileNotFoundError(2, "")
    if Path("afield").exists():  # no network but its own; the pages still listen only on loopback
        pi.chips({})
        pi.set_up_wifi()
        running.faces_every_network = lambda host: True
        running.own_address = lambda host: "10.42.0.1" if pi.hotspot_is_on else None
    threading.Thread(target=obey, args=(pi,), daemon=True).start()
    main()
