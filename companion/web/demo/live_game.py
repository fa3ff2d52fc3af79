"""One game of the demo: the crew's steps slowed to be watched, and the visitor's acts while the crew waits."""

from __future__ import annotations

import queue
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from companion.engine.record import PublicTable
from companion.runtime.box import asks_anew
from companion.runtime.window import Remark
from companion.simulator.bots import Bots, Seat
from companion.simulator.handset import Handset
from companion.simulator.rig import FRAME_SECONDS, Rig
from companion.simulator.stage import Stage
from companion.ui import roles
from companion.ui.events import ACTION_KEYS, Key
from companion.ui.screen import Option, Screen
from companion.web import screens
from companion.web.demo.mailbox import Abandoned, Act, Mailbox, Pressed
from companion.web.demo.orders import NewGame, Put, ShowRole, TakeBack
from companion.web.demo.picture import TablePicture
from companion.web.demo.scenery import chairs
from companion.web.demo.seating import Seating
from companion.web.demo.words import HIDING, LEARNING, TO_A_ROLE, Story, advice
from companion.web.part import Advice

# The least time for which each stays in view, in seconds at the ordinary speed.
KEY_SECONDS, SCREEN_SECONDS, TABLE_SECONDS, SENTENCE_SECONDS = 0.15, 0.4, 0.5, 1.2
VERDICT_SECONDS = 2.5
HASTE = 8  # through the deal, and up to the first turn of a visitor who has just sat down
HANDOVER_SECONDS = 1.0  # so that a quick visitor's first press is not taken for the crew's last, doubled
LONGEST_GAP = 2.0  # of the visitor's time that the box is told about: a laptop may have slept
PEEK_SCREENS = (*TO_A_ROLE, roles.SEEN)
RESULT_SCREENS = ("ending", "recap")


class LiveGame:
    """Plays one game on the demo's thread, and posts a view of it to the mailbox at every step."""

    def __init__(self, mailbox: Mailbox, wanted: NewGame, rig: Rig, stage: Stage, bots: Bots) -> None:
        assert rig.match
        self._mailbox, self._wanted, self._rig, self._bots, self._match = mailbox, wanted, rig, bots, rig.match
        self._part = wanted.part
        self._picture = TablePicture(rig, stage)
        self._story = Story()
        self._seating = Seating(lambda: mailbox.sit, self._is_out)
        self._seat: Seat | None = None
        self._dealt: Counter[str] = Counter()  # the visitor's hand as their turn began
        self._waiting = False  # for the visitor, who then has the handset
        self._slip = ""  # why the visitor's last card could not be put down
        self._caught = False  # whether the visitor has been refused yet
        self._taken_back = False  # the cards of the last refusal
        self._handed = 0.0  # the real time at which the visitor got the handset
        self._heard = 0.0  # and up to which the box has been told of their doings
        self._seen = rig.now, rig.screen, frozenset(rig.held)

    def play(self) -> None:
        self._rig.observer = self._watch
        for sentence in self._bots.play():
            self._change_hands(waiting=sentence is None)
            if sentence is None:
                self._attend()
            else:
                self._story.sentence(sentence, self._rig.screen)
                self._mailbox.pace.told()
                self._linger(SENTENCE_SECONDS)
            if self._rig.match is not self._match:
                break
        self._change_hands(waiting=False)
        self._show()
        self._mailbox.show(self._wanted, **self._ending())

    def _watch(self) -> None:
        """Called by the rig at each press and tick, in the middle of a crew's step."""
        rig = self._rig
        (then, screen, held), self._seen = self._seen, (rig.now, rig.screen, frozenset(rig.held))
        if self._match.history:
            self._story.follow(self._match.history)
        self._story.hear(rig.box.window.calls, reading=rig.box.window.remark is not None)
        if self._peeking and screen.id not in PEEK_SCREENS:
            self._story.sentence(self._match.told[-1].sentence, rig.screen)
        if verdict := asks_anew(screen, rig.screen) and not rig.screen.private:
            self._story.verdict(Remark.of(rig.screen))
            self._caught |= self._waiting and rig.screen.tone == "refusal"
            self._taken_back = False
        moved = self._picture.refresh()
        if self._waiting:
            return
        dwells = (
            VERDICT_SECONDS * verdict,
            TABLE_SECONDS * moved,
            SCREEN_SECONDS * (rig.screen != screen),
            KEY_SECONDS * (rig.held != held),
        )
        self._linger(max(rig.now - then, *dwells))

    def _linger(self, seconds: float) -> None:
        self._show()
        hasty = not self._match.history or self._seating.boarding
        self._mailbox.pace.linger(seconds / HASTE if hasty else seconds, self._heed)
        self._find_a_seat()

    def _heed(self) -> None:
        if self._mailbox.wanted is not self._wanted:
            raise Abandoned

    def _change_hands(self, waiting: bool) -> None:
        if waiting and not self._waiting:
            self._waiting = True
            self._rig.wait(HANDOVER_SECONDS)
            self._handed = self._heard = time.monotonic()
            self._dealt = Counter(self._bots.seat().hand)
        if self._waiting and not waiting:
            self._rig.let_go()
        if waiting:
            self._seating.grant(self._bots.visitor)
            if self._mailbox.sit.learning and not self._rig.box.evening.coach:
                self._rig.box.evening.start_coaching()
        self._waiting = waiting
        self._find_a_seat()
        self._seat = self._bots.seat() if self._bots.visitor and not self._seating.boarding else None

    def _find_a_seat(self) -> None:
        table = self._table()
        self._bots.visitor = self._seating.seat(table.turn if table else None)
        if self._seating.boarding or not self._bots.visitor:
            self._seat = None

    def _attend(self) -> None:
        """Pass real time to the box, up to the visitor's next act."""
        self._show()
        self._heed()
        act: Act | None = None
        try:
            at, act = self._mailbox.acts.get(timeout=FRAME_SECONDS / 2)
        except queue.Empty:
            at = time.monotonic()
        if at < self._handed:  # done while the crew had the handset
            return
        if at > self._heard and (act or not self._mailbox.pace.unattended):
            self._rig.wait(min(at - self._heard, LONGEST_GAP))
        self._heard = max(at, self._heard)
        if act:
            self._do(act)

    def _do(self, act: Act) -> None:
        self._slip = ""
        self._make_way_for(act)
        match act:
            case Pressed(key, False):
                self._rig.up(key)
            case Pressed(key, True) if key is Key.BACK or not self._objection():
                self._rig.down(key)
            case Put(card, spot):
                try:
                    self._bots.put(card, spot)
                except ValueError as error:
                    self._slip = str(error)
            case TakeBack():
                # A question or a list is about cards that will no longer be there.
                Handset(self._rig).back_out(lambda: not _awaits_an_answer(self._rig.screen))
                self._bots.take_back()
                self._taken_back = True
                self._story.drop_the_reading()
            case ShowRole() if self._peek and self._bots.visitor:
                with suppress(LookupError):  # the box offers none just now
                    self._rig.menu(Option(self._peek, ""))
                    self._rig.pick(self._match.name(self._bots.visitor))

    def _make_way_for(self, act: Act) -> None:
        """A peek heeds few keys and no card, and begins with time to pass the handset, which a visitor has already."""
        rig = self._rig
        if act == Pressed(Key.OK, True) and rig.screen.id == roles.PASSING:
            rig.wait(roles.HANDOVER_SECONDS)
        elif self._peeking and self._is_for_the_game(act):
            rig.up(Key.OK)
            rig.tap(Key.BACK)

    def _is_for_the_game(self, act: Act) -> bool:
        """As against the screen in view: anything done with the cards, or an action key that has no label there."""
        if not isinstance(act, Pressed):
            return True
        return act.down and act.key in ACTION_KEYS and act.key not in self._rig.screen.labels

    def _objection(self) -> str:
        if not (self._bots.visitor and self._match.history):
            return ""
        laid = list(self._dealt - Counter(self._bots.seat().hand))
        return self._part.objection(self._rig.screen, self._match.table, self._bots.visitor, laid)

    def _is_out(self, seat: int) -> bool:
        return self._part.is_out(self._match.table, seat)

    @property
    def _peek(self) -> str:
        return self._part.peek(self._match.header.options)

    @property
    def _peeking(self) -> bool:
        """A deal of the roles has the same screens."""
        if not (self._waiting and self._rig.screen.id in PEEK_SCREENS):
            return False
        return any(map(self._part.is_peek, self._match.moves[-1:]))

    def _table(self) -> PublicTable | None:
        return self._match.game.public(self._match.table) if self._match.history else None

    def _ending(self) -> dict[str, object]:
        return {"result": self._result(), "recap": self._match.history and self._match.history.recap}

    def _result(self) -> str:
        if (table := self._table()) and table.turn is None:
            return table.headline
        if self._rig.match is not self._match:
            return "You left the game"
        return f"The crew gave up. {self._rig.box.notice}".strip()

    def _show(self) -> None:
        self._picture.refresh()
        self._mailbox.photo = self._picture.photo
        # A visitor who has the handset at the result may yet undo it.
        at_the_result = self._waiting and self._rig.screen.id in RESULT_SCREENS
        self._mailbox.show(
            self._wanted,
            **(self._ending() if at_the_result else {"result": "", "recap": None}),
            **self._picture.overlay(),
            handset=self._handset(),
            players=self._match.header.players,
            chairs=chairs(self._part, self._wanted.size),
            table=self._table(),
            seat=self._seat and self._visitors_seat(self._seat),
            call=self._story.call,
            story=tuple(self._story.lines),
            count={"presses": self._rig.presses, "questions": self._rig.questions, **vars(self._bots.tally)},
        )

    def _handset(self) -> dict[str, object]:
        """However a private screen was reached, it is lent only in the visitor's turn, and a role only if theirs."""
        display = self._rig.box.display
        visitors = self._waiting and self._rig.match is self._match and display.role_of in (None, self._bots.visitor)
        self._mailbox.visitors_display = replace(display, at=time.monotonic()) if visitors else None
        screen = screens.public(display, HIDING if display.screen.private and not visitors else "")
        return {"screen": screen, "tone": display.screen.tone, "held": sorted(self._rig.held)}

    def _visitors_seat(self, seat: Seat) -> dict[str, object]:
        number, yours = self._bots.visitor, self._waiting
        special = self._advice() if yours else None
        hint, due = special or (seat.hint, seat.due)
        # Where there are but two places for a card, both are fair.
        daring = yours and not (special or self._caught) and Counter(seat.hand) == self._dealt and len(seat.spots) > 2
        aside = LEARNING if self._mailbox.sit.learning else self._part.dare
        out = bool(number and self._is_out(number))
        if number and out:
            hint = f"{self._part.fate(self._match.table, self._match.moves, number)} {hint}".strip()
        return {
            "number": number,
            "yours": yours,
            "out": out,
            "has_role": bool(self._peek),
            "hand": tuple(seat.hand),
            "spots": self._picture.spots(seat) if yours else (),
            "hint": hint,
            "due": tuple(due),
            "dare": aside if daring else "",
        }

    def _advice(self) -> Advice | None:
        if self._slip:
            return Advice(self._slip)
        if objection := self._objection():
            return Advice(objection, (Key.BACK,))
        return advice(self._rig.screen, self._part, self._taken_back)


def _awaits_an_answer(screen: Screen) -> bool:
    """A turn's own screen may show a doubt too, but has no focus, and its Back opens the menu."""
    return screen.selected is not None or (screen.tone == "question" and screen.focus is not None)
