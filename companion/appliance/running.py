"""`play`: the box with its real devices, its pages, and its duties to systemd."""

from __future__ import annotations

import ctypes
import fcntl
import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.appliance import wiring
from companion.appliance.logs import last_words, logging_to
from companion.appliance.network import faces_every_network, own_address
from companion.errors import Unusable
from companion.recording.recorder import Recorder
from companion.runtime import loop
from companion.runtime.box import Box, Parts
from companion.runtime.mouth import Mouth
from companion.storage.settings import Settings, load
from companion.storage.settings.fallback import Mistake, keep_as_good, load_anyway
from companion.storage.spare import usual_places
from companion.storage.store import Store
from companion.ui.events import ACTION_KEYS, Key, Telling, Trouble
from hardware import board
from hardware.faults import DeviceFault, in_full
from hardware.hotspot import Hotspot
from hardware.notify import Notifier
from hardware.power import power_off

if TYPE_CHECKING:
    from companion.web.server import Server
    from hardware.oled import Oled

log = logging.getLogger(__name__)

M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES = -3, 2_000_000


def play(config: Path | None, record: bool | Path, say: Callable[[str], None], browse: bool = False) -> None:
    """Runs until it is told to stop. A device or a port that fails is reported, and the box goes on without it."""
    stop, notifier, on_a_pi = threading.Event(), Notifier(), board.on_a_pi()
    # A service that ended over a mistake would only start again, with its screen dark.
    settings, mistake = load_anyway(config) if notifier.supervised else (load(config), None)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda number, frame: stop.set())
    _give_back_large_blocks()
    with ExitStack() as stack:
        stack.enter_context(_alone_in(settings.state_dir))
        stack.enter_context(logging_to(settings.state_dir))
        stack.enter_context(last_words())
        oled, switch_off = (wiring.oled(settings), power_off) if on_a_pi else (None, stop.set)
        box = build(settings, record, oled, switch_off, mistake)
        box.evening.on_a_laptop = not on_a_pi
        stack.callback(box.panel.close)
        box.panel.paint()
        has_buttons = on_a_pi and _wire_buttons(settings, box, stack)
        notifier.ready()
        if mistake:
            log.warning("%s: %s", settings.source, mistake.sentence)
        elif notifier.supervised:
            keep_as_good(settings)
        wiring.ask_for_camera(settings)
        if notifier.supervised and settings.web.enabled and faces_every_network(settings.web.host):
            box.evening.hotspot = stack.enter_context(closing(Hotspot()))
        # Flask takes a second to load on a Pi, and no press is to wait for it.
        tell = log.warning if notifier.supervised else say  # a service's words are kept, and the log drops the token
        pages = _Pages(settings, box, tell, handset=not has_buttons, browse=browse and not on_a_pi)
        stack.callback(pages.close)
        stack.callback(notifier.stopping)
        if speaker := wiring.speaker(settings):
            speaker.on_failure = partial(_tell_of_silence, box)
            mouth = Mouth(lambda: box.window.calls, speaker.say)
            threading.Thread(target=mouth.step_until, args=(stop,), name="voice", daemon=True).start()
        loop.run(box, stop, notifier.ping)
    if box.recorder.last:
        say(f"Recording: {box.recorder.last}")


def build(
    settings: Settings,
    record: bool | Path,
    oled: Oled | None,
    switch_off: Callable[[], None],
    mistake: Mistake | None = None,
) -> Box:
    store = Store(
        settings.state_dir,
        settings.house_rules,
        playing=True,
        spare=usual_places(),
        hands_free=settings.hands_free,
        voice=settings.voice.enabled,
    )
    parts = Parts(
        clock=time.monotonic,
        oled=oled,
        camera=cache(partial(wiring.camera, settings)),
        sound=wiring.buzzer(settings).sound,
        power_off=switch_off,
        mistake=mistake,
        dim_after=settings.oled.dim_after,
        # A page has no panel to burn in, and a dark one looks broken.
        blank_after=settings.oled.blank_after if oled else float("inf"),
    )
    folder = record if isinstance(record, Path) else None
    box = Box(store, parts, Recorder(store, bool(record), folder, settings.recordings_mb))
    if settings.players != store.memory.listed:  # otherwise the names entered since then stand
        store.remember(listed=settings.players)
        if settings.players:
            box.evening.seat(settings.players)
    return box


def _give_back_large_blocks() -> None:
    """glibc otherwise keeps freed frames in each thread's heap, which costs 20 MB."""
    with suppress(OSError, AttributeError):  # another C library
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES)


def _tell_of_silence(box: Box) -> None:
    box.post(Trouble("speaker", "No sound: run doctor", time.monotonic(), Telling.ONCE))


def _wire_buttons(settings: Settings, box: Box, stack: ExitStack) -> bool:
    """Whether the box can be played. An action key can be spared, so each key is wired by itself."""
    faults: dict[Key, str] = {}
    for name, pin in settings.buttons.items():
        try:
            button = wiring.buttons(replace(settings, buttons={name: pin}), box.on_key)
        except DeviceFault as fault:
            faults[Key(name)] = in_full(fault)
        else:
            box.held_from_the_start(stack.enter_context(closing(button)).down)
    if faults:
        log.warning("buttons: %s", " ".join(dict.fromkeys(faults.values())))
        lost = "A key is dead" if faults.keys() <= {*ACTION_KEYS} else "No buttons"
        box.post(Trouble("buttons", f"{lost}: run doctor", time.monotonic()))
    return faults.keys() <= {*ACTION_KEYS}


class _Pages:
    """Starts the phone view and the browser's handset on a thread of their own."""

    def __init__(self, settings: Settings, box: Box, say: Callable[[str], None], handset: bool, browse: bool) -> None:
        self._web, self._box, self._say = settings.web, box, say
        self._servers: list[Server] = []
        self._starting = threading.Thread(target=self._start, args=(handset, browse), name="pages", daemon=True)
        self._starting.start()

    def close(self) -> None:
        self._starting.join()
        for server in self._servers:
            server.close()

    def _start(self, with_handset: bool, browse: bool) -> None:
        box, web = self._box, self._web
        if web.enabled:
            from companion.web import phone

            if view := self._serve(lambda port: phone.serve(web.host, port, box.window), web.port):
                box.evening.phone_address = lambda: self._address(view.port)
                if with_handset and (address := self._address(view.port)):
                    self._say(f"Names, rules and past games: {address.replace('HTTP', 'http', 1)}")
        if with_handset:
            from companion.web import handset

            senses = (lambda: box.display, box.on_key, box.window)
            if page := self._serve(lambda port: handset.serve(port, *senses), web.handset_port):
                self._say(f"The handset is at {page.url} (Ctrl+C stops)")
                if browse:
                    page.open_in_a_browser()

    def _serve(self, start: Callable[[int], Server], port: int) -> Server | None:
        """On the port that the settings name, or else on any."""
        for tried in dict.fromkeys((port, 0)):
            try:
                self._servers.append(start(tried))
                return self._servers[-1]
            except Unusable as error:
                log.warning("%s", error)
        return None

    def _address(self, port: int) -> str | None:
        # All in capitals, which a QR code packs tighter.
        host = own_address(self._web.host)
        return host and f"HTTP://{host.upper()}:{port}/{self._box.window.token}"


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two boxes writing one record would ruin it. The lock goes with the process, however that ends."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            handle = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Unusable(f"{folder}: another companion is playing from this folder; stop it first.") from None
        except OSError:
            pass  # a folder that cannot be written shows as "Not saved", and the game goes on
        yield
