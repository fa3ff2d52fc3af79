"""Runs game after game on one thread, which alone touches the rig, the stage and the crew."""

from __future__ import annotations

import logging
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES, seat_bots
from companion.web import phone
from companion.web.demo.live_game import Sitting
from companion.web.demo.mailbox import Abandoned, Desk
from companion.web.demo.orders import Deal
from companion.web.demo.pace import GLANCE_SECONDS
from companion.web.demo.scenery import dress

log = logging.getLogger(__name__)


@contextmanager
def directing(desk: Desk, seed: int, record: bool | Path) -> Iterator[None]:
    thread = threading.Thread(target=_run, args=(desk, seed, record), name="demo", daemon=True)
    thread.start()
    try:
        yield
    finally:
        desk.deal = None
        thread.join()


def _run(desk: Desk, first_seed: int, record: bool | Path) -> None:
    seeds = count(first_seed)
    while deal := desk.deal:
        with suppress(Abandoned):
            _play(desk, deal, next(seeds), record)


def _play(desk: Desk, deal: Deal, seed: int, record: bool | Path) -> None:
    cast = Cast(NAMES[: deal.size], seed, deal.options, deal.sloppy)
    try:
        with tempfile.TemporaryDirectory(prefix="companion-demo-") as folder:
            rig, stage, crew = seat_bots(deal.game, cast, Path(folder), record)
            dress(stage, deal.game)
            desk.phone = phone.app(rig.box.window)
            with closing(rig):
                Sitting(desk, deal, rig, stage, crew).play()
            _await_another(desk, deal)  # the phone view still reads the record
    except Exception as error:  # the page stays up, and can deal again
        log.exception("The game with seed %d broke down", seed)
        desk.show(deal, seat=None, result=f"The game broke down: {error}")
        _await_another(desk, deal)


def _await_another(desk: Desk, deal: Deal) -> None:
    while desk.deal is deal:
        time.sleep(GLANCE_SECONDS)
