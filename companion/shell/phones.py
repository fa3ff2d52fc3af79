"""The phone view's code on the OLED, and before it the hotspot of a box that can make a network of its own."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from companion.shell.evening import Evening
from companion.ui.events import Press
from companion.ui.flow import Back, Flow, Prompt
from companion.ui.screen import Option, Screen
from companion.ui.widgets import LIVE_SECONDS, OK, as_long_as, ask, confirm, key_press, live, tell
from hardware.hotspot import Hotspot

PHONE_VIEW = Option("phone-view", "Phone view")
CODES, STOP = Option("codes", "Codes"), Option("stop", "Stop")
BUSY = "hotspot-busy"


def is_local(host: str) -> bool:
    """Whether an address with this host opens only on the computer that serves it."""
    return host.upper().startswith(("127.", "LOCALHOST"))


def phone_view(evening: Evening) -> Flow[None]:
    if evening.hotspot:
        with evening.recorder.ignoring_keys():  # a replay has no hotspot
            yield from _gather_phones(evening.hotspot, on_a_network=evening.phone_address() is not None)
    yield from live(partial(_phone_code, evening))


def _phone_code(evening: Evening) -> Screen:
    if (address := evening.phone_address()) is None:
        why = _why_no_network(evening.hotspot) if evening.hotspot else "It is switched off, or the box is on no network"
        return Screen("No phone view", (why,), ("", "", OK), 2, id="no-phone-view")
    host, _, token = address.removeprefix("HTTP://").partition("/")
    title = "Local only" if is_local(host) else "Scan me"
    lines = ("or open", *host.replace(":", " :").split(), f"/{token}", "TV: /table")
    return Screen(title, lines, qr=address, id=PHONE_VIEW.id)


def _gather_phones(hotspot: Hotspot, on_a_network: bool) -> Flow[None]:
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


def _why_no_network(hotspot: Hotspot) -> str:
    if hotspot.state == "off":
        return "The hotspot is off, and the box is on no other network yet"
    return "The hotspot needs a moment. Then choose Phone view again"


def _while_on(hotspot: Hotspot, dialog: Flow[object]) -> Flow[object]:
    return as_long_as(lambda: hotspot.state == "on", dialog)


def _offer_to_stop(hotspot: Hotspot) -> Flow[None]:
    lines = ("Stop takes the box back to a network that it knows",)
    if (yield from ask(Screen("The hotspot is on", lines, (STOP, "", CODES), focus=2, id="hotspot-on"))) == STOP:
        hotspot.stop()


def _wait(hotspot: Hotspot) -> Flow[None]:
    """Any key leaves it to finish unwatched, so the table never waits for a radio."""
    while hotspot.state in ("starting", "stopping"):
        screen = Screen(f"Hotspot {hotspot.state}…", ("This takes a few seconds",), id=BUSY)
        if isinstance((yield Prompt(screen, timeout=LIVE_SECONDS)), Press):
            raise Back


def _tell_fault(hotspot: Hotspot) -> Flow[None]:
    if fault := hotspot.fault:
        hotspot.fault = None
        yield from tell("Hotspot fault", str(fault), fault.advice, id="hotspot-fault")
