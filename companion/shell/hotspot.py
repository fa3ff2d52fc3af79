"""The screens that come before the phone view's code on a box that can make a network of its own."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from companion.ui.events import Press, Timeout
from companion.ui.flow import Back, Flow, Prompt
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ask, confirm, key_press, tell
from hardware.hotspot import Hotspot

CODES, STOP = Option("codes", "Codes"), Option("stop", "Stop")
BUSY = "hotspot-busy"
GLANCE_SECONDS = 0.25


def gather_phones(hotspot: Hotspot, on_a_network: bool) -> Flow[None]:
    """Offers the hotspot where there is no network, and shows the code that joins it. Back skips what is left."""
    with suppress(Back):
        yield from _tell_fault(hotspot)
        if hotspot.state == "on":
            yield from _while_on(hotspot, _offer_to_stop(hotspot))
        elif hotspot.state == "off" and not on_a_network:
            why = "The box is on no network. It can make its own for the phones"
            if (yield from confirm("Start a hotspot?", why, id="start-hotspot")):
                hotspot.start()
        yield from _wait(hotspot)
        yield from _tell_fault(hotspot)
        if hotspot.state == "on" and (joining := hotspot.credentials):
            lines = ("Wi-Fi", joining.name, "Password", joining.password, "Then OK")
            yield from _while_on(hotspot, key_press(Screen("Scan to join", lines, qr=joining.code, id="join-hotspot")))


def unseen_fault(hotspot: Hotspot | None, screen: Screen) -> str | None:
    """A notice of a failure that nobody stayed to watch. Phone view gives its cause."""
    if hotspot is None or hotspot.fault is None or screen.id == BUSY:
        return None
    return {"off": "The hotspot did not start", "on": "The hotspot did not stop"}.get(hotspot.state)


def why_no_network(hotspot: Hotspot) -> str:
    if hotspot.state == "off":
        return "The hotspot is off, and the box is on no other network yet"
    return "The hotspot needs a moment. Then choose Phone view again"


def _while_on(hotspot: Hotspot, dialog: Flow[object]) -> Flow[None]:
    """Runs a dialog until it ends or the hotspot drops."""
    with suppress(StopIteration):
        prompt = next(dialog)
        while hotspot.state == "on":
            if not isinstance(event := (yield replace(prompt, timeout=GLANCE_SECONDS)), Timeout):
                prompt = dialog.send(event)


def _offer_to_stop(hotspot: Hotspot) -> Flow[None]:
    lines = ("Stop takes the box back to a network that it knows",)
    if (yield from ask(Screen("The hotspot is on", lines, (STOP, "", CODES), focus=2, id="hotspot-on"))) == STOP:
        hotspot.stop()


def _wait(hotspot: Hotspot) -> Flow[None]:
    """Any key leaves it to finish unwatched, so the table never waits for a radio."""
    while hotspot.state in ("starting", "stopping"):
        screen = Screen(f"Hotspot {hotspot.state}…", ("This takes a few seconds",), id=BUSY)
        if isinstance((yield Prompt(screen, timeout=GLANCE_SECONDS)), Press):
            raise Back


def _tell_fault(hotspot: Hotspot) -> Flow[None]:
    if fault := hotspot.fault:
        hotspot.fault = None
        yield from tell("Hotspot fault", str(fault), fault.advice, id="hotspot-fault")
