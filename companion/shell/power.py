"""Shutting down from a menu."""

from __future__ import annotations

from companion.shell.evening import Evening
from companion.ui.flow import Flow
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ask, confirm, tell, watch
from hardware.faults import DeviceFault

SHUT_DOWN = Option("shut-down", "Shut down")
# The panel goes dark a moment after the power-off is asked for, so the last screen is shown before that.
FAREWELL_SECONDS = 2.5
FAREWELL = Screen("Shutting down", ("Unplug ten seconds after this goes dark",), id="farewell")
LAPTOP_FAREWELL = Screen(FAREWELL.title, ("The program ends, and this page can be closed",), id="laptop-farewell")


def confirm_shut_down(*lines: str) -> Flow[bool]:
    return confirm("Shut down?", *lines, id=SHUT_DOWN.id)


def shut_down(evening: Evening) -> Flow[None]:
    disk, saved = evening.store.disk, "All is saved"
    if disk.catch_up():
        saved = "The newest moves are kept in a spare place" if disk.safe else "The newest moves are NOT saved"
    if not (yield from confirm_shut_down(saved)):
        return
    farewell = LAPTOP_FAREWELL if evening.on_a_laptop else FAREWELL
    yield from watch(farewell, seconds=FAREWELL_SECONDS, now=evening.senses.now)
    try:
        evening.power_off()
    except DeviceFault:
        yield from tell("Could not shut down", "Run the installer again", id="no-shut-down")
        return
    yield from ask(farewell)
