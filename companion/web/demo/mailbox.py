"""Where the page's threads and the game's thread meet: wishes go one way, and whole views the other."""

from __future__ import annotations

import queue
import time
from typing import Any, NamedTuple, TypeAlias

from flask import Flask

from companion.ui.events import Key
from companion.web.demo.orders import Deal, Order, Pause, Peek, Put, Sit, Speed, Step, TakeBack
from companion.web.demo.pace import Pace
from companion.web.demo.snapshot import Frame

_BEFORE_THE_DEAL: dict[str, Any] = {
    "frame": None,
    "areas": (),
    "marks": (),
    "handset": {"oled": "", "text": "", "tone": "plain", "keys": (), "held": (), "covered": ""},
    "players": (),
    "chairs": (),
    "table": None,
    "seat": None,
    "story": (),
    "count": None,
    "result": "",
}


class Pressed(NamedTuple):
    key: Key
    down: bool


Deed: TypeAlias = Put | TakeBack | Peek | Pressed


class Abandoned(BaseException):
    """Unwinds a game from wherever it is. No handler of the box's or the crew's own may catch it."""


class Desk:
    def __init__(self, deal: Deal) -> None:
        self.deal: Deal | None = deal  # the game that is wanted; None ends the demo
        self.pace = Pace()
        self.sit = Sit(False)  # each new wish to sit takes a new seat
        self.deeds: queue.SimpleQueue[tuple[float, Deed]] = queue.SimpleQueue()
        self.frame: Frame | None = None
        self.phone: Flask | None = None
        self._shown = deal, _BEFORE_THE_DEAL

    def show(self, deal: Deal, **news: object) -> None:
        self._shown = deal, {**self._view_of(deal), **news}

    def state(self) -> dict[str, Any]:
        self.pace.watched()
        deal = self.deal or self._shown[0]
        wishes = {"deal": deal, "seated": self.sit.seated, "paused": self.pace.paused, "speed": self.pace.speed}
        return {**self._view_of(deal), **wishes}

    def obey(self, order: Order) -> None:
        """Raises ValueError with a sentence for the visitor."""
        match order:
            case Deal():
                self.deal = self.deal and order
                self.pace.pause(False)
            case Speed(times):
                self.pace.speed = times
            case Pause(paused):
                self.pace.pause(paused)
            case Step():
                self.pace.step()
            case Sit():
                self.sit = order
                self.pace.pause(False)
            case _ if not (self.state()["seat"] or {}).get("yours"):
                raise ValueError("Wait for your turn.")
            case _:
                self.deeds.put((time.monotonic(), order))

    def on_key(self, key: Key, down: bool) -> None:
        self.deeds.put((time.monotonic(), Pressed(key, down)))

    def _view_of(self, deal: Deal) -> dict[str, Any]:
        shown, view = self._shown
        return view if shown is deal else _BEFORE_THE_DEAL
