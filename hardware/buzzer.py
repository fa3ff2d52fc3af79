"""An optional buzzer that says "accepted" or "look at me"."""

from __future__ import annotations

import logging
import queue
import threading
import time
from typing import Literal

from gpiozero import DigitalOutputDevice, Factory, InputDevice, PinFixedPull, PWMOutputDevice

from hardware.gpio import claiming, pin_factory

Sound = Literal["accepted", "attention"]

# The length of each beep, in seconds.
BEEPS: dict[Sound, tuple[float, ...]] = {"accepted": (0.05,), "attention": (0.1, 0.1, 0.1)}
GAP_SECONDS = 0.07
PITCH_HZ = 2400  # small piezo discs are loudest between 2 and 4 kHz
PULL_SECONDS = 0.01  # for the pin's weak pull to drain a piezo disc, which takes a millisecond

log = logging.getLogger(__name__)


class Buzzer:
    """An active buzzer makes its own tone; a passive one is fed a square wave."""

    def __init__(
        self, pin: int, passive: bool = False, factory: Factory | None = None, active_low: bool | None = None
    ) -> None:
        factory = factory or pin_factory()
        with claiming(pin):
            high = not (_sounds_when_low(pin, factory) if active_low is None else active_low)
            if passive:
                self._output = PWMOutputDevice(pin, active_high=high, frequency=PITCH_HZ, pin_factory=factory)
            else:
                self._output = DigitalOutputDevice(pin, active_high=high, pin_factory=factory)
        self._level = 0.5 if passive else 1
        self._sounds: queue.SimpleQueue[Sound | None] = queue.SimpleQueue()
        self._newest: Sound | None = None
        self._player = threading.Thread(target=self._play, name="buzzer", daemon=True)
        self._player.start()

    def sound(self, sound: Sound) -> None:
        """Returns at once. One sound may wait its turn, and an alert behind it; more would lag behind the table."""
        if self._sounds.empty() or (sound == "attention" and self._newest != sound):
            self._newest = sound
            self._sounds.put(sound)

    def close(self) -> None:
        self._sounds.put(None)
        self._player.join()
        self._output.close()

    def _play(self) -> None:
        while sound := self._sounds.get():
            try:
                for seconds in BEEPS[sound]:
                    self._output.value = self._level
                    time.sleep(seconds)
                    self._output.value = 0
                    time.sleep(GAP_SECONDS)
            except Exception:  # a game goes on well without sound
                log.exception("The buzzer failed")


def _sounds_when_low(pin: int, factory: Factory) -> bool:
    """Such a module has a PNP transistor, whose base holds the pin high against the Pi's own pull-down."""
    try:
        with InputDevice(pin, pull_up=False, pin_factory=factory) as line:
            time.sleep(PULL_SECONDS)
            return line.is_active
    except PinFixedPull:  # GPIO 2 and 3 are high whatever is on them
        return False


class Silent:
    """Stands in where no buzzer is fitted."""

    def sound(self, sound: Sound) -> None:
        pass

    def close(self) -> None:
        pass
