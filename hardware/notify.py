"""Tells systemd that the box is ready, alive or stopping. Outside a service it does nothing."""

from __future__ import annotations

import contextlib
import math
import os
import socket
import time
from collections.abc import Callable, Mapping

# systemd asks for a ping every half of its time-out; a quarter leaves room for a slow turn of the loop.
PINGS_A_TIMEOUT = 4


class Notifier:
    """The box's end of systemd's notification socket and watchdog."""

    def __init__(self, environ: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic) -> None:
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = environ.get("WATCHDOG_USEC", "")
        watched = microseconds.isdecimal() and environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        self._interval = int(microseconds) / 1e6 / PINGS_A_TIMEOUT if watched else None
        self._clock = clock
        self._last_ping = -math.inf

    @property
    def supervised(self) -> bool:
        """Whether systemd started this, so that nobody is at a terminal and an exit only brings a restart."""
        return bool(self._address)

    def ready(self) -> None:
        self._send(b"READY=1")

    def ping(self) -> None:
        """Call it from the working loop at every turn, never from a timer: a hung loop must fall silent."""
        now = self._clock()
        if self._interval is not None and now - self._last_ping >= self._interval:
            self._last_ping = now
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if self._address:
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message, self._address)
