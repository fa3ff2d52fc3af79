"""Push buttons, each wired between a pin and ground."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from functools import partial

from gpiozero import DigitalInputDevice, Factory

from hardware.faults import DeviceFault
from hardware.gpio import claiming, pin_factory

# lgpio reports a level only once it has held this long, so a longer time would swallow quick presses.
BOUNCE_SECONDS = 0.02

log = logging.getLogger(__name__)


class Buttons:
    """Calls `on_change(name, is_down)` from the GPIO library's thread. Give gpiozero's MockFactory as a stand-in."""

    def __init__(
        self, pins: Mapping[str, int], on_change: Callable[[str, bool], None], factory: Factory | None = None
    ) -> None:
        self._on_change = on_change
        self._inputs: dict[str, DigitalInputDevice] = {}
        factory = factory or pin_factory()
        try:
            for name, pin in pins.items():
                with claiming(pin):
                    # Not gpiozero's Button, which adds only a thread a key for timing holds.
                    button = DigitalInputDevice(pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=factory)
                self._inputs[name] = button
                button.when_activated = partial(self._changed, name, True)
                button.when_deactivated = partial(self._changed, name, False)
        except DeviceFault:
            self.close()
            raise

    @property
    def down(self) -> tuple[str, ...]:
        """The buttons held now. One that was down from the start has reported no press."""
        return tuple(name for name, button in self._inputs.items() if button.is_active)

    def close(self) -> None:
        while self._inputs:
            self._inputs.popitem()[1].close()

    def _changed(self, name: str, is_down: bool) -> None:
        try:
            self._on_change(name, is_down)
        except Exception:  # every button shares one lgpio thread, which an exception would end for good
            log.exception("A change of the %s button was lost", name)
