"""The screens that come before the phone view's code on a box that can make a network of its own."""

from __future__ import annotations

from contextlib import suppress

from companion.ui.events import Press
from companion.ui.flow import Back, Flow, Prompt
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ask, confirm, key_press, tell
from hardware.hotspot import Hotspot

CODES, STOP = Option("codes", "Codes"), Option("stop", "Stop")
GLANCE_SECONDS = 0.25


def gather_phones(hotspot: Hotspot, on_a_network: bool) -> Flow[None]:
    """Offers the hotspot where there is no network, and shows the code that joins it. Back skips what is left."""
    with suppress(Back):
        if hotspot.state == "on":
            yield from _offer_to_stop(hotspot)
        elif hotspot.state == "off" and not on_a_network:
            why = "The box is on no network. It can make its own for the phones"
            if (yield from confirm("Start a hotspot?", why, id="start-hotspot")):
                hotspot.start()
        yield from _wait(hotspot)
        if hotspot.state == "on" and (joining := hotspot.credentials):
            lines = ("Wi-Fi", joining.name, "Password", joining.password, "Then OK")
            yield from key_press(Screen("Scan to join", lines, qr=joining.code, id="join-hotspot"))


def why_no_network(hotspot: Hotspot) -> str:
    if hotspot.state == "off":
        return "The hotspot is off, and the box is on no other network yet"
    return "The hotspot needs a moment. Then choose Phone view again"


def _offer_to_stop(hotspot: Hotspot) -> Flow[None]:
    lines = ("Stop takes the box back to a network that it knows",)
    if (yield from ask(Screen("The hotspot is on", lines, (STOP, "", CODES), focus=2, id="hotspot-on"))) == STOP:
        hotspot.stop()


def _wait(hotspot: Hotspot) -> Flow[None]:
    """Any key leaves it to finish unwatched, so the table never waits for a radio."""
    while hotspot.state in ("starting", "stopping"):
        screen = Screen(f"Hotspot {hotspot.state}…", ("This takes a few seconds",), id="hotspot-busy")
        if isinstance((yield Prompt(screen, timeout=GLANCE_SECONDS)), Press):
            raise Back
    if fault := hotspot.fault:
        hotspot.fault = None
        yield from tell("Hotspot fault", str(fault), fault.advice, id="hotspot-fault")
