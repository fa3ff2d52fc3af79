"""One game of the demo: the crew's steps slowed to be watched, and the visitor's deeds while the crew waits."""

from __future__ import annotations

import queue
import time
from collections import deque
from contextlib import suppress

from companion.record import PublicTable
from companion.simulator.crew import Crew, Seat
from companion.simulator.rig import FRAME_SECONDS, Rig
from companion.simulator.stage import Stage
from companion.web.demo.desk import Abandoned, Deed, Desk, Pressed
from companion.web.demo.orders import Deal, Peek, Put, TakeBack
from companion.web.demo.sight import Sight

# The least time for which each stays in view, in seconds at the ordinary speed.
KEY_SECONDS, SCREEN_SECONDS, TABLE_SECONDS, SENTENCE_SECONDS = 0.15, 0.4, 0.5, 1.2
SET_UP_HASTE = 8  # a visitor should meet a game, not the deal
LONGEST_GAP = 2.0  # of the visitor's time that the box is told about: a laptop may have slept
STORY_LINES = 60
PEEK = "Peek"  # the table menu's entry


class Sitting:
    def __init__(self, desk: Desk, deal: Deal, rig: Rig, stage: Stage, crew: Crew) -> None:
        assert rig.match
        self._desk, self._deal, self._rig, self._crew, self._match = desk, deal, rig, crew, rig.match
        self._sight = Sight(rig, stage)
        self._story: deque[str] = deque(maxlen=STORY_LINES)
        self._seat: Seat | None = None
        self._waiting = False  # for the visitor, who then has the handset
        self._heard = 0.0  # the real time up to which the box has been told of the visitor's doings
        self._seen = rig.now, rig.screen, frozenset(rig.held)

    def play(self) -> None:
        self._rig.observer = self._watch
        for sentence in self._crew.play():
            self._change_hands(waiting=sentence is None)
            if sentence is None:
                self._attend()
            else:
                self._story.appendleft(sentence)
                self._desk.pace.told()
                self._linger(SENTENCE_SECONDS)
            if self._rig.match is not self._match:
                break
        self._change_hands(waiting=False)
        self._show()
        self._desk.show(self._deal, result=self._result())

    def _watch(self) -> None:
        """Called by the rig at each press and tick, in the middle of a crew's step."""
        if self._waiting:
            return
        rig = self._rig
        (then, screen, held), self._seen = self._seen, (rig.now, rig.screen, frozenset(rig.held))
        dwells = (
            TABLE_SECONDS * self._sight.refresh(),
            SCREEN_SECONDS * (rig.screen != screen),
            KEY_SECONDS * (rig.held != held),
        )
        self._linger(max(rig.now - then, *dwells))

    def _linger(self, seconds: float) -> None:
        self._show()
        self._desk.pace.linger(seconds if self._match.history else seconds / SET_UP_HASTE, self._heed)

    def _heed(self) -> None:
        if self._desk.deal is not self._deal:
            raise Abandoned

    def _change_hands(self, waiting: bool) -> None:
        if waiting and not self._waiting:
            self._heard = time.monotonic()
        if self._waiting and not waiting:
            for key in tuple(self._rig.held):
                self._rig.up(key)
        self._waiting = waiting
        if not self._desk.seated:
            self._crew.visitor = None
        elif self._crew.visitor is None and (table := self._table()):
            self._crew.visitor = table.turn
        self._seat = self._crew.seat() if self._crew.visitor else None

    def _attend(self) -> None:
        """Pass real time to the box, up to the visitor's next deed."""
        self._show()
        self._heed()
        deed: Deed | None = None
        at = time.monotonic() + FRAME_SECONDS / 2
        with suppress(queue.Empty):
            at, deed = self._desk.deeds.get(timeout=FRAME_SECONDS / 2)
        if at < self._heard:  # done while the crew had the handset
            return
        self._rig.wait(min(at - self._heard, LONGEST_GAP))
        self._heard = at
        if deed:
            self._do(deed)

    def _do(self, deed: Deed) -> None:
        match deed:
            case Pressed(key, down):
                (self._rig.down if down else self._rig.up)(key)
            case Put(card, spot):
                with suppress(ValueError):  # a second click, on a card that has already gone
                    self._crew.put(card, spot)
            case TakeBack():
                self._crew.take_back()
            case Peek() if self._has_roles and self._crew.visitor:
                with suppress(LookupError):  # the box offers none just now
                    self._rig.menu(PEEK)
                    self._rig.pick(self._match.name(self._crew.visitor))

    @property
    def _has_roles(self) -> bool:
        return self._match.header.options.get("roles") == "box"

    def _table(self) -> PublicTable | None:
        return self._match.game.public(self._match.table) if self._match.history else None

    def _result(self) -> str:
        if (table := self._table()) and table.turn is None:
            return table.headline
        if self._rig.match is not self._match:
            return "You left the game"
        return f"The crew gave up. {self._rig.box.notice}".strip()

    def _show(self) -> None:
        self._sight.refresh()
        self._desk.frame = self._sight.frame
        seat = self._seat and {
            "number": self._crew.visitor,
            "yours": self._waiting,
            "has_role": self._has_roles,
            "hand": tuple(self._seat.hand),
            "spots": self._sight.spots(self._seat) if self._waiting else (),
            "hint": self._seat.hint,
        }
        self._desk.show(
            self._deal,
            **self._sight.table(),
            handset=self._sight.handset(self._waiting),
            players=self._match.header.players,
            table=self._table(),
            seat=seat,
            story=tuple(self._story),
            count={"presses": self._rig.presses, "questions": self._rig.questions, **vars(self._crew.tally)},
        )
