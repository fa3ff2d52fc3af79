"""Where the page's threads and the game's thread meet: wishes go one way, and whole views the other."""

from __future__ import annotations

import queue
import time
from typing import Any, NamedTuple, TypeAlias

from flask import Flask

from companion.runtime.display import Display
from companion.runtime.window import Window
from companion.simulator.bots import WAIT
from companion.ui.events import Key
from companion.web.demo.orders import NewGame, Order, Pause, Put, Read, ShowRole, Sit, Speed, Step, TakeBack
from companion.web.demo.pace import Pace
from companion.web.demo.picture import Photo

_BEFORE_THE_DEAL: dict[str, Any] = {
    "frame": None,
    "areas": (),
    "marks": (),
    "handset": {"screen": {"oled": "", "text": "", "keys": (), "ids": ()}, "tone": "plain", "held": ()},
    "players": (),
    "chairs": (),
    "table": None,
    "seat": None,
    "call": "",
    "story": (),
    "count": None,
    "result": "",
    "recap": None,
}


class Pressed(NamedTuple):
    """A key of the handset went down or came up."""

    key: Key
    down: bool


Act: TypeAlias = Put | TakeBack | ShowRole | Pressed


class Abandoned(BaseException):
    """Unwinds a game from wherever it is. No handler of the box's or the crew's own may catch it."""


class Mailbox:
    """Holds the visitor's wishes for the game's thread, and that thread's latest view for the pages."""

    def __init__(self, wanted: NewGame) -> None:
        self.wanted: NewGame | None = wanted  # the game that is wanted; None ends the demo
        self.pace = Pace()
        self.sit = Sit(False)  # each wish to sit is a new object
        self.acts: queue.SimpleQueue[tuple[float, Act]] = queue.SimpleQueue()
        self.photo: Photo | None = None
        self.visitors_display: Display | None = None  # the box's, while the visitor may see all that it shows
        self.window: Window | None = None
        self.phone: Flask | None = None
        self.phone_url = ""  # where that is served
        self._shown = wanted, _BEFORE_THE_DEAL

    @property
    def private(self) -> bool:
        display = self.visitors_display
        return bool(display and display.screen.private)

    def show(self, wanted: NewGame, **news: object) -> None:
        self._shown = wanted, {**self._view_of(wanted), **news}

    def state(self) -> dict[str, Any]:
        self.pace.watched()
        wanted = self.wanted or self._shown[0]
        wishes = {"deal": wanted, "seated": self.sit.seated, "paused": self.pace.paused, "speed": self.pace.speed}
        return {**self._view_of(wanted), **wishes}

    def obey(self, order: Order) -> None:
        """Raises ValueError with a sentence for the visitor."""
        match order:
            case NewGame():
                self.wanted = self.wanted and order
                self.pace.pause(False)
            case Speed(times):
                self.pace.speed = times
            case Pause(paused):
                self.pace.pause(paused)
            case Step():
                self.pace.step()
            case Read(reading):
                self.pace.reading(reading)
            case Sit():
                self.sit = order
                self.pace.pause(False)
            case _ if not (self.state()["seat"] or {}).get("yours"):
                raise ValueError(WAIT)
            case _:
                self.acts.put((time.monotonic(), order))

    def on_key(self, key: Key, down: bool) -> None:
        self.acts.put((time.monotonic(), Pressed(key, down)))

    def _view_of(self, wanted: NewGame) -> dict[str, Any]:
        shown, view = self._shown
        return view if shown is wanted else _BEFORE_THE_DEAL
