"""Tells a V4L2 webcam the frequency of the mains, a control for which OpenCV has no name."""

from __future__ import annotations

import fcntl
import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

# From linux/videodev2.h.
GET_CONTROL, SET_CONTROL = 0xC008561B, 0xC008561C
POWER_LINE_FREQUENCY = 0x00980918
CHOICES = {50: 1, 60: 2}
CONTROL = struct.Struct("Ii")  # which one, and its value


@contextmanager
def told(device: str, mains_hz: int) -> Iterator[None]:
    """Keeps bands out of the webcam's own exposure, where it has the control. It gets its old value back."""
    was = None
    with suppress(OSError):
        was = _control(device, GET_CONTROL)
        _control(device, SET_CONTROL, CHOICES[mains_hz])
    try:
        yield
    finally:
        if was is not None:
            with suppress(OSError):  # it may have been unplugged
                _control(device, SET_CONTROL, was)


def _control(device: str, request: int, value: int = 0) -> int:
    with ExitStack() as stack:
        handle = os.open(device, os.O_RDWR | os.O_NONBLOCK)
        stack.callback(os.close, handle)
        return CONTROL.unpack(fcntl.ioctl(handle, request, CONTROL.pack(POWER_LINE_FREQUENCY, value)))[1]
