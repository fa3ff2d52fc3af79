import os
import socket
import sys
import uuid

import pytest

from hardware.notify import Notifier

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def systemd():
    name = uuid.uuid4().hex
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as listener:
        listener.bind("\0" + name)
        yield listener, {"NOTIFY_SOCKET": "@" + name, "WATCHDOG_USEC": "8000000"}


def heard(listener):
    messages = []
    while True:
        try:
            messages.append(listener.recv(100).decode())
        except BlockingIOError:
            return messages


def test_pings_are_rationed_but_come_well_inside_the_time_out(systemd):
    listener, environment = systemd
    notifier = Notifier(environment, clock=iter(range(6)).__next__)
    notifier.ready()
    for _ in range(6):
        notifier.ping()
    notifier.stopping()
    assert heard(listener) == ["READY=1", *["WATCHDOG=1"] * 3, "STOPPING=1"]


@pytest.mark.parametrize("change", [{"WATCHDOG_PID": str(os.getpid() + 1)}, {"WATCHDOG_USEC": ""}])
def test_a_process_that_is_not_watched_sends_no_pings(systemd, change):
    listener, environment = systemd
    Notifier(environment | change).ping()
    assert heard(listener) == []


def test_a_listener_that_never_reads_cannot_hold_up_the_loop(systemd):
    listener, environment = systemd
    notifier = Notifier(environment)
    for _ in range(2000):
        notifier.ready()
    assert 0 < len(heard(listener)) < 2000
