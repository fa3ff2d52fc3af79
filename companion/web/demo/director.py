"""Runs game after game on one thread, which alone touches the rig, the stage and the crew."""

from __future__ import annotations

import logging
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES, seat_bots
from companion.simulator.rig import Rig
from companion.web import phone
from companion.web.demo.live_game import LiveGame
from companion.web.demo.mailbox import Abandoned, Mailbox
from companion.web.demo.orders import NewGame
from companion.web.demo.pace import GLANCE_SECONDS
from companion.web.demo.scenery import dress

log = logging.getLogger(__name__)


@contextmanager
def directing(mailbox: Mailbox, seed: int, record: bool | Path, lean: float = 0.0) -> Iterator[None]:
    thread = threading.Thread(target=_run, args=(mailbox, seed, record, lean), name="demo", daemon=True)
    thread.start()
    try:
        yield
    finally:
        mailbox.wanted = None
        thread.join()


def _run(mailbox: Mailbox, first_seed: int, record: bool | Path, lean: float) -> None:
    seeds = count(first_seed)
    while wanted := mailbox.wanted:
        with suppress(Abandoned):
            _play(mailbox, wanted, next(seeds), record, lean)


def _play(mailbox: Mailbox, wanted: NewGame, seed: int, record: bool | Path, lean: float) -> None:
    cast = Cast(NAMES[: wanted.size], seed, wanted.options, wanted.sloppy, lean, wanted.shows_off)
    try:
        with tempfile.TemporaryDirectory(prefix="companion-demo-") as folder:
            rig, stage, bots = seat_bots(wanted.game, cast, Path(folder), record)
            dress(stage, wanted.part)
            mailbox.window, mailbox.phone = rig.box.window, phone.app(rig.box.window)
            rig.box.evening.phone_address = lambda: mailbox.phone_url.upper() + rig.box.window.token
            with closing(rig), _keeping_misreads(rig, Path(folder)):
                LiveGame(mailbox, wanted, rig, stage, bots).play()
            _await_another(mailbox, wanted)  # the phone view still reads the record
    except Exception as error:  # the page stays up, and can deal again
        log.exception("The game with seed %d broke down", seed)
        mailbox.show(wanted, seat=None, result=f"The game broke down: {error}")
        _await_another(mailbox, wanted)


@contextmanager
def _keeping_misreads(rig: Rig, state: Path) -> Iterator[None]:
    """The state folder goes with its game, so whatever the visitor has saved in it is moved out."""
    try:
        yield
    finally:
        if (saved := rig.box.recorder.shelf.folder).is_relative_to(state) and saved.exists():
            print(f"Misreads are in {shutil.move(saved, tempfile.mkdtemp(prefix='companion-'))}", flush=True)


def _await_another(mailbox: Mailbox, wanted: NewGame) -> None:
    while mailbox.wanted is wanted:
        time.sleep(GLANCE_SECONDS)
