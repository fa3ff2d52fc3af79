"""The address at which a phone can reach this machine. Nothing is sent to find it."""

from __future__ import annotations

import fcntl
import socket
import sys
from contextlib import suppress

_DOCUMENTATION_ADDRESS = ("192.0.2.1", 9)
_SIOCGIFADDR = 0x8915


def faces_every_network(listening_on: str) -> bool:
    return listening_on == "0.0.0.0"


def is_own(address: str) -> bool:
    with socket.socket() as probe, suppress(OSError):
        probe.bind((address, 0))
        return True
    return False


def own_address(listening_on: str) -> str | None:
    if not faces_every_network(listening_on):
        return listening_on
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        return _of_an_interface(probe) if sys.platform == "linux" else _of_the_default_route(probe)


def _of_an_interface(probe: socket.socket) -> str | None:
    """Wi-Fi first, then a cable. A box that is its own hotspot has no default route to ask."""
    names = [name for _, name in socket.if_nameindex() if name != "lo"]
    for name in sorted(names, key=lambda name: (not name.startswith("w"), not name.startswith("e"))):
        with suppress(OSError):
            return socket.inet_ntoa(fcntl.ioctl(probe, _SIOCGIFADDR, name.encode().ljust(40, b"\0"))[20:24])
    return None


def _of_the_default_route(probe: socket.socket) -> str | None:
    with suppress(OSError):
        probe.connect(_DOCUMENTATION_ADDRESS)
        return probe.getsockname()[0]
    return None
