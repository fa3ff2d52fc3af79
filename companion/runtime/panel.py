"""Keeps the OLED showing the latest picture, through write errors, from a thread of its own if given one."""

from __future__ import annotations

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from companion.ui.layout import HEIGHT, WIDTH
from hardware.faults import DeviceFault, in_full
from hardware.oled import Oled

log = logging.getLogger(__name__)

# Also the longest that a role outstays a write error on a panel that then recovers.
RETRY_SECONDS = 0.25
LEASE_SECONDS = 1.5  # for which a secret stays lit if the main thread hangs
DARK = Image.new("1", (WIDTH, HEIGHT))


@dataclass(frozen=True, eq=False)
class _Wanted:
    image: Image.Image | None
    dim: bool = False


_OFF = _Wanted(None)


class Panel:
    """The picture that the OLED should show, and the painting of it."""

    def __init__(self, oled: Oled | None, on_trouble: Callable[[str, str | None], None]) -> None:
        self._oled = oled
        self._on_trouble = on_trouble
        self._wanted = self._painted = _OFF
        self._lit_until = math.inf
        self._failing = False
        self._changed = threading.Event()

    @property
    def image(self) -> Image.Image:
        return self._wanted.image or DARK

    def show(self, image: Image.Image | None, dim: bool = False) -> None:
        """Never blocks: a frame takes up to 95 ms on I2C. None switches the panel off."""
        self._wanted = _Wanted(image, dim)
        self._changed.set()

    def renew(self, private: bool) -> None:
        """A private picture goes dark unless this is called again and again."""
        self._lit_until = time.monotonic() + LEASE_SECONDS if private else math.inf

    def paint(self, lapsed: bool = False) -> None:
        wanted = _OFF if lapsed else self._wanted
        if self._oled is None or wanted is self._painted:
            return
        try:
            if wanted.image is None:
                self._oled.blank()
            else:
                self._oled.show(wanted.image)
                if self._failing or wanted.dim != self._painted.dim:
                    self._oled.dim(wanted.dim)
        except DeviceFault as fault:
            if not self._failing:
                log.warning("screen: %s", in_full(fault))
                self._on_trouble("screen", "The screen had a fault")
            self._failing = True
            return
        if self._failing:
            self._on_trouble("screen", None)
        self._painted, self._failing = wanted, False

    def paint_until(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._changed.wait(RETRY_SECONDS)
            self._changed.clear()
            self.paint(lapsed=time.monotonic() > self._lit_until)

    def close(self) -> None:
        self.show(None)
        self.paint()
        if self._oled:
            self._oled.close()
