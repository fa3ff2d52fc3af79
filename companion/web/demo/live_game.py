"""One game of the demo: the crew's steps slowed to be watched, and the visitor's deeds while the crew waits."""

from __future__ import annotations

import queue
import time
from contextlib import suppress

from companion.engine.record import PublicTable
from companion.runtime.box import asks_anew
from companion.simulator.bots import Bots, Seat
from companion.simulator.rig import FRAME_SECONDS, Rig
from companion.simulator.stage import Stage
from companion.web.demo.mailbox import Abandoned, Deed, Desk, Pressed
from companion.web.demo.orders import Deal, Peek, Put, Sit, TakeBack
from companion.web.demo.scenery import chairs
from companion.web.demo.snapshot import Sight
from companion.web.demo.words import Story, advice

# The least time for which each stays in view, in seconds at the ordinary speed.
KEY_SECONDS, SCREEN_SECONDS, TABLE_SECONDS, SENTENCE_SECONDS = 0.15, 0.4, 0.5, 1.2
VERDICT_SECONDS = 2.5
HASTE = 8  # through the deal, and up to the first turn of a visitor who has just sat down
HANDOVER_SECONDS = 1.0  # so that a quick visitor's first press is not taken for the crew's last, doubled
LONGEST_GAP = 2.0  # of the visitor's time that the box is told about: a laptop may have slept
PEEK = "Peek"  # the table menu's entry


class Sitting:
    def __init__(self, desk: Desk, deal: Deal, rig: Rig, stage: Stage, crew: Bots) -> None:
        assert rig.match
        self._desk, self._deal, self._rig, self._crew, self._match = desk, deal, rig, crew, rig.match
        self._sight = Sight(rig, stage)
        self._story = Story()
        self._seat: Seat | None = None
        self._waiting = False  # for the visitor, who then has the handset
        self._slip = ""  # why the visitor's last card could not be put down
        self._settled: Sit | None = None  # the wish to sit that has had its first turn
        self._handed = 0.0  # the real time at which the visitor got the handset
        self._heard = 0.0  # and up to which the box has been told of their doings
        self._seen = rig.now, rig.screen, frozenset(rig.held)

    def play(self) -> None:
        self._rig.observer = self._watch
        for sentence in self._crew.play():
            self._change_hands(waiting=sentence is None)
            if sentence is None:
                self._attend()
            else:
                self._story.sentence(sentence, self._rig.screen)
                self._desk.pace.told()
                self._linger(SENTENCE_SECONDS)
            if self._rig.match is not self._match:
                break
        self._change_hands(waiting=False)
        self._show()
        self._desk.show(self._deal, result=self._result())

    def _watch(self) -> None:
        """Called by the rig at each press and tick, in the middle of a crew's step."""
        rig = self._rig
        (then, screen, held), self._seen = self._seen, (rig.now, rig.screen, frozenset(rig.held))
        if verdict := asks_anew(screen, rig.screen) and not rig.screen.private:
            self._story.verdict(rig.screen)
        if self._waiting:
            return
        dwells = (
            VERDICT_SECONDS * verdict,
            TABLE_SECONDS * self._sight.refresh(),
            SCREEN_SECONDS * (rig.screen != screen),
            KEY_SECONDS * (rig.held != held),
        )
        self._linger(max(rig.now - then, *dwells))

    def _linger(self, seconds: float) -> None:
        self._show()
        hasty = not self._match.history or self._boarding
        self._desk.pace.linger(seconds / HASTE if hasty else seconds, self._heed)
        self._find_a_seat()

    def _heed(self) -> None:
        if self._desk.deal is not self._deal:
            raise Abandoned

    def _change_hands(self, waiting: bool) -> None:
        if waiting and not self._waiting:
            self._waiting = True
            self._rig.wait(HANDOVER_SECONDS)
            self._handed = self._heard = time.monotonic()
            self._settled = self._desk.sit
        if self._waiting and not waiting:
            for key in tuple(self._rig.held):
                self._rig.up(key)
        self._waiting = waiting
        self._find_a_seat()
        self._seat = self._crew.seat() if self._crew.visitor and not self._boarding else None

    @property
    def _boarding(self) -> bool:
        return self._desk.sit.seated and self._desk.sit is not self._settled

    def _find_a_seat(self) -> None:
        """A newcomer takes over from whoever is next to begin a turn, and so never waits for more than one."""
        if not self._desk.sit.seated:
            self._crew.visitor = self._seat = None
        elif self._boarding and self._waiting:
            self._settled = self._desk.sit
        elif self._boarding and (table := self._table()):
            self._crew.visitor, self._seat = table.turn, None

    def _attend(self) -> None:
        """Pass real time to the box, up to the visitor's next deed."""
        self._show()
        self._heed()
        deed: Deed | None = None
        at = time.monotonic() + FRAME_SECONDS / 2
        with suppress(queue.Empty):
            at, deed = self._desk.deeds.get(timeout=FRAME_SECONDS / 2)
        if at < self._handed:  # done while the crew had the handset
            return
        if at > self._heard and not self._desk.pace.unwatched:
            self._rig.wait(min(at - self._heard, LONGEST_GAP))
        self._heard = max(at, self._heard)
        if deed:
            self._do(deed)

    def _do(self, deed: Deed) -> None:
        self._slip = ""
        match deed:
            case Pressed(key, down):
                (self._rig.down if down else self._rig.up)(key)
            case Put(card, spot):
                try:
                    self._crew.put(card, spot)
                except ValueError as error:
                    self._slip = str(error)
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
            "hint": (self._waiting and (self._slip or advice(self._rig))) or self._seat.hint,
        }
        self._desk.show(
            self._deal,
            **self._sight.table(),
            handset=self._sight.handset(self._waiting),
            players=self._match.header.players,
            chairs=chairs(self._deal.game, self._deal.size),
            table=self._table(),
            seat=seat,
            story=tuple(self._story.lines),
            count={"presses": self._rig.presses, "questions": self._rig.questions, **vars(self._crew.tally)},
        )
