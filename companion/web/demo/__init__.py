"""The simulator in a browser: a crew at a virtual table, the real box above it, and a seat for the visitor."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.web import screens
from companion.web.demo.director import directing
from companion.web.demo.mailbox import Mailbox
from companion.web.demo.orders import NewGame
from companion.web.demo.routes import app, phone_view
from companion.web.keys import Keys
from companion.web.server import LOOPBACK, Server


@contextmanager
def running(
    wanted: NewGame, seed: int, port: int = 0, record: bool | Path = False, lean: float = 0.0
) -> Iterator[Server]:
    mailbox = Mailbox(wanted)
    with closing(Server(phone_view(mailbox), LOOPBACK, 0, threads=1)) as phones:
        mailbox.phone_url = phones.url
        page = app(mailbox)
        keys = Keys(page, mailbox.on_key, lambda: mailbox.private)
        screens.lend_private(page, keys, lambda: mailbox.visitors_display)
        server = Server(page, LOOPBACK, port, threads=4, tick=keys.expire)
        with closing(server), directing(mailbox, seed, record, lean):
            yield server


def serve(wanted: NewGame, seed: int, port: int, open_browser: bool, record: bool | Path, lean: float = 0.0) -> None:
    """Print the page's address, and serve it until interrupted."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), running(wanted, seed, port, record, lean) as server:
        print(f"The demo is at {server.url} (Ctrl+C stops it)", flush=True)
        if record:
            print(f"Recordings go to {record}", flush=True)
        if open_browser:
            server.open_in_a_browser()
        threading.Event().wait()
